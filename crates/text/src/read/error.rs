/// What is wrong with board text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BoardError {
    /// Counted from 1. For a fault of a whole board, the line where it starts.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with board text. Quoted text is already safe to print.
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
    #[error("the board has {found} of {piece}, but needs {expected}")]
    PieceCount { piece: String, found: usize, expected: usize },
    #[error("the board that starts here ends after {found} of its {expected} rows")]
    RowsMissing { found: usize, expected: usize },
    #[error("the board that starts here has an empty line between some of its rows only; is a row missing?")]
    UnevenRows,
    #[error("the count is {expected}, but the number of boards after it is {found}")]
    WrongCount { found: u64, expected: u64 },
    #[error(
        "this could be a count of boards or a board's first row; add --header to skip it, or --no-header if it is a row"
    )]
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
    #[error("the line is longer than {limit} bytes")]
    LongLine { limit: usize },
    #[error("expected one board, found {found}")]
    NotOneBoard { found: usize },
    #[error("the blank cannot be written as `{0}`: {1}")]
    BadBlank(String, &'static str),
    #[error("{0}; {1}")]
    Hinted(Box<Cause>, String),
}

impl Cause {
    pub(super) fn at(self, line: u64) -> BoardError {
        BoardError { line, cause: self }
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self::Hinted(Box::new(self), hint.into())
    }
}

/// The first few items, set apart by commas.
pub(super) fn list(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 16;
    let more = (items.len() > SHOWN).then(|| "…".to_owned());
    items.take(SHOWN).map(|item| item.to_string()).chain(more).collect::<Vec<_>>().join(", ")
}
