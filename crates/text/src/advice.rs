//! What would make refused text readable. Each front end words it in terms of its own options.

/// An option that would, or might, mend an error in boards or moves. Its text is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAdvice {
    /// If each line starts with an id, take [`ids`](crate::ReadOptions::ids).
    Ids,
    /// If the word that starts with `#` is an id, put it in double quotes and take ids. If it starts a comment, put a
    /// space after the `#`.
    QuotedIds,
    /// The label that the error quotes may be the [`blank`](crate::ReadOptions::blank).
    LabelIsBlank(String),
    /// This word, of which the error quotes only one character, may be the blank.
    WordIsBlank(String),
    /// An empty field may be the blank, which is spelled `""`.
    EmptyFieldIsBlank,
    /// A space may be the blank, which is spelled `" "`.
    SpaceIsBlank,
    /// The line at fault may be a [`header`](crate::ReadOptions::header).
    Header,
    /// Say whether a line of column numbers is a header.
    HeaderOrNot {
        /// Counted from 1.
        line: u64,
        /// Whether other lines stand above it. They must go before it can be skipped as a header.
        is_below_text: bool,
    },
    /// Skip the line at fault as a header if it is a count, or say that there is no header if it is a row.
    HeaderOrRow,
    /// The moves may be the labels of pieces: see [`Notation::label`](crate::Notation::label).
    LabelNotation,
    /// The moves may be the numbers of cells: see [`Notation::cells`](crate::Notation::cells).
    CellNotation,
    /// The moves may be either of those.
    LabelOrCellNotation,
}
