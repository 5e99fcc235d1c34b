use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use retrotable_generator::BuildError;
use retrotable_query::{QueryError, Solutions, TableError};
use retrotable_text::{BoardError, Cause, CodeError, DefinitionError, MoveError, printable};

use crate::advice::Advice;

/// A result with this crate's error.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Every message is safe to print on a terminal, and none names an option:
/// what to do about it is the [`advice`](Self::advice).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "`{}` is no puzzle; give knights, eight, a size such as 4x4, a .toml definition or a .rtab table",
        shown(.0)
    )]
    UnknownPuzzle(PathBuf),
    #[error("the 8-puzzle has two usual goals; give eight for 123/804/765, or 3x3 for 123/456/780")]
    WhichEightPuzzle,
    #[error("{}: {cause}", shown(.origin))]
    Definition { origin: PathBuf, cause: DefinitionError },
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Options(Cause),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Query(QueryError),
    #[error(transparent)]
    Build(BuildError),
    #[error("{} exists", shown(.0))]
    Exists(PathBuf),
    #[error("a .toml file is a definition, so it cannot be the output; name a .rtab file")]
    DefinitionAsOutput,
    #[error("pattern tables are built into the cache, not into a file")]
    PatternsToFile,
    #[error(
        "this puzzle is too large for a table of those boards; give a smaller depth, or build one and name its file"
    )]
    NoTable,
    #[error("this puzzle is too large for tables, so its boards can only be drawn up to distance {farthest}")]
    TooFarToSample { farthest: u16 },
    #[error("a path is the way of one blank, and this puzzle has none or several; its solutions are moves")]
    NoPaths,
    #[error("there are {boards} boards, but {goals} goals")]
    GoalCount { boards: usize, goals: usize },
    #[error("there are 2^128 or more shortest solutions, which is too many to count")]
    TooManySolutions,
    #[error(
        "gave up on the board {} after {} s; it needs at least {bound} moves",
        printable(.board), .limit.as_secs_f64()
    )]
    TimeLimit {
        board: String,
        bound: u16,
        limit: Duration,
        /// The answers for the boards of the batch that came before it.
        before: Box<Solutions>,
    },
    #[error("found only {found} such boards within the time limit; few of the boards that are drawn fit")]
    RareBoards { found: usize },
    #[error("the system refused the build its memory")]
    OutOfMemory,
    #[error("interrupted")]
    Interrupted,
    #[error("cannot {action} {}: {cause}", shown(.path))]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    /// For a closure of [`Solver::stream`](crate::Solver::stream), if the input is sound but does not suit the job.
    #[error("{}", printable(.0))]
    Unsuitable(String),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot start threads: {0}")]
    Threads(String),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into()
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, a definition or a request is wrong.
    Input,
    /// A table file is missing, damaged, changed or too new.
    Table,
    /// A search ran past its limit.
    TimeLimit,
    /// The observer said to stop.
    Interrupted,
    /// Anything else, such as a full disk.
    Other,
}

impl Error {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::UnknownPuzzle(_)
            | Self::WhichEightPuzzle
            | Self::Definition { .. }
            | Self::Board(_)
            | Self::Options(_)
            | Self::Code(_)
            | Self::Move(_)
            | Self::Query(_)
            | Self::Build(_)
            | Self::Exists(_)
            | Self::DefinitionAsOutput
            | Self::Unsuitable(_)
            | Self::PatternsToFile
            | Self::NoTable
            | Self::NoPaths
            | Self::GoalCount { .. }
            | Self::TooFarToSample { .. } => ErrorKind::Input,
            Self::Table(_) => ErrorKind::Table,
            Self::TimeLimit { .. } | Self::RareBoards { .. } => ErrorKind::TimeLimit,
            Self::Interrupted => ErrorKind::Interrupted,
            Self::TooManySolutions
            | Self::OutOfMemory
            | Self::File { .. }
            | Self::Input(_)
            | Self::Output(_)
            | Self::Threads(_) => ErrorKind::Other,
        }
    }

    /// Whether the question was at fault, and not a file, the machine or the time allowed.
    pub fn is_bad_input(&self) -> bool {
        self.kind() == ErrorKind::Input
    }

    /// What may help, in the order in which to tell it.
    pub fn advice(&self) -> Vec<Advice> {
        match self {
            Self::Board(error) => error.advice().into_iter().map(Advice::Read).collect(),
            Self::Move(error) => error.advice().into_iter().map(Advice::Read).collect(),
            Self::Table(error) => error.remedy().into_iter().map(Advice::Table).collect(),
            Self::Exists(_) => vec![Advice::Force],
            Self::TimeLimit { .. } => vec![Advice::MoreTime],
            Self::Build(BuildError::TooLittleMemory { compact_fits: true, .. }) => vec![Advice::Compact],
            Self::Build(BuildError::TooSparse { .. }) => vec![Advice::Complete],
            Self::Build(BuildError::TooLittleMemory { .. }) => vec![Advice::MoreMemoryOrDepth],
            Self::OutOfMemory => vec![Advice::LessMemory],
            _ => Vec::new(),
        }
    }

    /// The message with its advice, as `word` puts it. Each piece follows the fault that it mends, after a semicolon.
    pub fn worded(&self, word: impl Fn(&Advice) -> String) -> String {
        if let Self::Board(error) = self {
            return error.worded(&|advice| word(&Advice::Read(advice.clone())));
        }
        let parts: Vec<String> = std::iter::once(self.to_string()).chain(self.advice().iter().map(word)).collect();
        parts.join("; ")
    }

    pub(crate) fn no_threads(cause: io::Error) -> Self {
        Self::Threads(cause.to_string())
    }

    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }
}

impl From<QueryError> for Error {
    fn from(error: QueryError) -> Self {
        match error {
            QueryError::Table(error) => Self::Table(error),
            QueryError::TooFarToSample { farthest } => Self::TooFarToSample { farthest },
            QueryError::Interrupted => Self::Interrupted,
            error => Self::Query(error),
        }
    }
}
