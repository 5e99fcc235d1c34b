use crate::advice::ReadAdvice;

/// What is wrong with board text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BoardError {
    /// Counted from 1. For a fault of a whole board, the line where it starts.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
}

impl BoardError {
    /// As [`Cause::advice`].
    pub fn advice(&self) -> Vec<ReadAdvice> {
        self.cause.advice()
    }

    /// As [`Cause::worded`], after the line's number.
    pub fn worded(&self, word: &dyn Fn(&ReadAdvice) -> String) -> String {
        format!("line {}: {}", self.line, self.cause.worded(word))
    }
}

/// What is wrong with board text. Quoted text is already safe to print. The message names no option: those are in the
/// [`advice`](Self::advice).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error("`{found}` is not one of this puzzle's labels ({labels})")]
    UnknownLabel { found: String, labels: String },
    #[error("{found} is not one of this puzzle's codes ({codes})")]
    UnknownCode { found: i128, codes: String },
    #[error("found {found} cells, but {expected}")]
    CellCount { found: usize, expected: String },
    #[error("the rows here have {found} cells, but the puzzle's have {expected}")]
    RowLengths { found: String, expected: String },
    #[error("`#` marks a hole where the puzzle has none")]
    MisplacedHole,
    #[error("a cell of the box holds more than one label")]
    CrowdedCell,
    #[error("a cell of the box is empty, but every cell of this puzzle holds a piece")]
    EmptyCell,
    #[error("the board that starts here has only some of its rows in a box")]
    PartlyBoxed,
    #[error("this reads as the border of a box, but no row between bars follows it")]
    BorderAlone,
    #[error("this reads as the rows and columns of a board, but no board follows it")]
    SizeAlone,
    #[error("the board has {found} of {piece}, but needs {expected}")]
    PieceCount { piece: String, found: usize, expected: usize },
    #[error("the board that starts here ends after {found} of its {expected} rows")]
    RowsMissing { found: usize, expected: usize },
    #[error("the board that starts here has an empty line between some of its rows only; is a row missing?")]
    UnevenRows,
    #[error("the count is {expected}, but the number of boards after it is {found}")]
    WrongCount { found: u64, expected: u64 },
    #[error("this could be a count of boards or a board's first row")]
    CountOrRow,
    #[error("this reads as a title, but no board follows it")]
    TitleAlone,
    #[error("a cell holds the spreadsheet error {0}")]
    SpreadsheetError(String),
    #[error("a cell is missing here, but neither an empty field nor the columns show where the blank is")]
    NoPlaceForBlank,
    #[error("these could be the numbers of the columns, or cells")]
    ColumnNumbers,
    #[error("`{0}` could be a board's id or the start of a comment")]
    IdOrComment(String),
    #[error("the id has no board after it")]
    IdAlone,
    #[error("the last board has no goal after it")]
    GoalMissing,
    #[error("the text gives a goal of its own, but only boards are read here")]
    OwnGoal,
    #[error("this record cannot be read: {0}")]
    BadRecord(String),
    #[error("the line is longer than {limit} bytes")]
    LongLine { limit: usize },
    #[error("expected one board, found {found}")]
    NotOneBoard { found: usize },
    #[error("the blank cannot be written as `{0}`: {1}")]
    BadBlank(String, &'static str),
    #[error("a spelling of the blank was given, but this puzzle has none")]
    NoBlank,
    #[error("{0}; {1}")]
    Hinted(Box<Cause>, String),
    #[error("{0}")]
    Advised(Box<Cause>, ReadAdvice),
    /// The text fails whether its first number is a row or a count.
    #[error("{as_row}; or, if line {line} is a count, {as_count}")]
    EitherWay { as_row: Box<Cause>, line: u64, as_count: Box<BoardError> },
}

impl Cause {
    /// The options that may mend the text, in the order in which to tell them.
    pub fn advice(&self) -> Vec<ReadAdvice> {
        match self {
            Self::CountOrRow => vec![ReadAdvice::HeaderOrRow],
            Self::Hinted(cause, _) => cause.advice(),
            Self::Advised(cause, advice) => [cause.advice(), vec![advice.clone()]].concat(),
            Self::EitherWay { as_row, as_count, .. } => [as_row.advice(), as_count.advice()].concat(),
            _ => Vec::new(),
        }
    }

    /// The message with its advice, as `word` puts it. Each piece follows the fault that it mends, after a semicolon.
    pub fn worded(&self, word: &dyn Fn(&ReadAdvice) -> String) -> String {
        match self {
            Self::CountOrRow => format!("{self}; {}", word(&ReadAdvice::HeaderOrRow)),
            Self::Hinted(cause, remark) => format!("{}; {remark}", cause.worded(word)),
            Self::Advised(cause, advice) => format!("{}; {}", cause.worded(word), word(advice)),
            Self::EitherWay { as_row, line, as_count } => {
                format!("{}; or, if line {line} is a count, {}", as_row.worded(word), as_count.worded(word))
            }
            _ => self.to_string(),
        }
    }

    /// The fault itself, without remarks and advice.
    pub(super) fn bare(&self) -> &Self {
        match self {
            Self::Hinted(cause, _) | Self::Advised(cause, _) => cause.bare(),
            _ => self,
        }
    }

    pub(crate) fn at(self, line: u64) -> BoardError {
        BoardError { line, cause: self }
    }

    pub(super) fn advise(self, advice: ReadAdvice) -> Self {
        Self::Advised(Box::new(self), advice)
    }

    /// Adds a remark that needs no option.
    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self::Hinted(Box::new(self), hint.into())
    }
}

/// The first few items, set apart by commas.
pub(crate) fn list(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 16;
    let has_more = items.len() > SHOWN;
    let mut shown: Vec<String> = items.take(SHOWN).map(|item| item.to_string()).collect();
    if has_more {
        shown.push("…".into());
    }
    shown.join(", ")
}
