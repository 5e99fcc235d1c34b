//! The library's errors, with their advice in words that suit both bindings.

use retrotable_query::{BoardError, DefinitionError, QueryError, Remedy, TableError};
use retrotable_text::ReadAdvice;

/// A result with a [`Failure`].
pub type Result<T> = std::result::Result<T, Failure>;

/// Why a call failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What sort of thing went wrong.
    pub kind: Kind,
    /// The cause, and what may help.
    pub message: String,
    /// The line of a definition or of board text that is at fault, counted from 1.
    pub line: Option<u64>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A board, a definition or a request is wrong.
    Input,
    /// A table is missing, damaged, changed or too new.
    Table,
    /// A search ran past its limit.
    TimeLimit,
    /// The caller said to stop.
    Interrupted,
    /// Anything else, such as a lack of memory.
    Other,
}

impl Failure {
    /// One with no line.
    pub fn new(kind: Kind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), line: None }
    }

    /// One for which the caller is to blame.
    pub fn input(message: impl ToString) -> Self {
        Self::new(Kind::Input, message)
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self { line: Some(error.line), ..Self::input(error.worded(&about_reading)) }
    }
}

impl From<DefinitionError> for Failure {
    fn from(error: DefinitionError) -> Self {
        Self { line: error.line.map(|line| line as u64), ..Self::input(error) }
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error.remedy() {
            Some(remedy) => Self::new(Kind::Table, format!("{error}; {}", about_a_table(remedy))),
            None => Self::new(Kind::Table, error),
        }
    }
}

impl From<QueryError> for Failure {
    fn from(error: QueryError) -> Self {
        match error {
            QueryError::Table(error) => error.into(),
            error => Self::input(error),
        }
    }
}

#[cfg(feature = "solver")]
impl From<retrotable::Error> for Failure {
    fn from(error: retrotable::Error) -> Self {
        use retrotable::{Advice, ErrorKind};
        let kind = match error.kind() {
            ErrorKind::Input => Kind::Input,
            ErrorKind::Table => Kind::Table,
            ErrorKind::TimeLimit => Kind::TimeLimit,
            ErrorKind::Interrupted => Kind::Interrupted,
            _ => Kind::Other,
        };
        let in_words = |advice: &Advice| match advice {
            Advice::Read(advice) => about_reading(advice),
            Advice::Table(remedy) => about_a_table(*remedy).into(),
            Advice::MoreTime => "raise the time limit, or settle for a quick solution".into(),
            Advice::MoreMemoryOrDepth => "allow more memory, or build a table that stops at a depth".into(),
            Advice::Compact => "a compact table has the same boards, and would fit".into(),
            Advice::Complete => "build the complete table".into(),
            Advice::LessMemory => "allow less memory, to keep within what there is".into(),
            _ => "see the manual".into(),
        };
        Self::new(kind, error.worded(in_words))
    }
}

fn about_a_table(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Upgrade => "upgrade retrotable, or build the table again",
        Remedy::Use64Bits => "open it in a 64-bit program",
        Remedy::RenameOver => "to replace a table, rename another over it",
        _ => "copy it again, or build it again",
    }
}

fn about_reading(advice: &ReadAdvice) -> String {
    let as_blank = |what: &str| format!("if {what} is the blank, give that as the blank's spelling");
    match advice {
        ReadAdvice::LabelIsBlank(text) | ReadAdvice::WordIsBlank(text) => as_blank(&format!("`{text}`")),
        ReadAdvice::EmptyFieldIsBlank => as_blank("an empty field"),
        ReadAdvice::SpaceIsBlank => as_blank("a space"),
        ReadAdvice::Ids => "if each line starts with an id, leave that out".into(),
        ReadAdvice::QuotedIds => "leave out an id, or put a space after a comment's `#`".into(),
        ReadAdvice::Header | ReadAdvice::HeaderOrRow => "if this line is a header, leave it out".into(),
        ReadAdvice::HeaderOrNot { line, .. } => format!("if line {line} is a header, leave it out"),
        _ => "see the manual".into(),
    }
}
