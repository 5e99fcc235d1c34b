use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use retrotable_text::printable;

use crate::{BoardError, BuildError, Cause, CodeError, DefinitionError, MoveError, QueryError, Solutions, TableError};

/// Why something could not be done. Every message is safe to print on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "`{}` is no puzzle; give knights, eight, a size such as 4x4, a .toml definition or a .rtab table",
        shown(.0)
    )]
    UnknownPuzzle(PathBuf),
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
    #[error("{} exists; use --force to replace it", shown(.0))]
    Exists(PathBuf),
    #[error("pattern tables are built into the cache, not into a file")]
    PatternsToFile,
    #[error(
        "this puzzle is too large for a table of those boards; give a smaller depth, or build one and name its file"
    )]
    NoTable,
    #[error("this puzzle is too large for tables, so its boards can only be drawn up to distance {farthest}")]
    TooFarToSample { farthest: u16 },
    #[error("there are 2^128 or more shortest solutions, which is too many to count")]
    TooManySolutions,
    #[error(
        "gave up on the board {} after {} s; it needs at least {bound} moves. Raise --time-limit to go on",
        printable(.board), .limit.as_secs_f64()
    )]
    TimeLimit {
        board: String,
        bound: u16,
        limit: Duration,
        /// The answers for the boards of the batch that came before it.
        before: Box<Solutions>,
    },
    #[error(
        "found only {found} such boards within the time limit; no table reaches them, and few random boards are there"
    )]
    RareBoards { found: usize },
    #[error("the system refused the build its memory; a lower --memory keeps within what there is")]
    OutOfMemory,
    #[error("interrupted")]
    Interrupted,
    #[error("cannot {action} {}: {cause}", shown(.path))]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot start threads: {0}")]
    Threads(String),
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into()
}

impl Error {
    /// Whether the question was at fault, and not a file, the machine or the time allowed.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::UnknownPuzzle(_)
                | Self::Definition { .. }
                | Self::Board(_)
                | Self::Options(_)
                | Self::PatternsToFile
                | Self::Code(_)
                | Self::Move(_)
                | Self::Query(_)
                | Self::Build(_)
                | Self::Exists(_)
                | Self::NoTable
                | Self::TooFarToSample { .. }
        )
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
            QueryError::Interrupted => Self::Interrupted,
            error => Self::Query(error),
        }
    }
}
