/// What board text cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Another spelling of the blank. With `""` or `" "` it is an empty field, or a gap among the columns.
    pub blank: Option<String>,
    /// Each board starts with an id.
    pub ids: bool,
    /// Each board is followed by its goal, and a count counts pairs.
    pub pairs: bool,
    /// Whether the first line that is not empty is a header, to be skipped whatever it holds. With `Some(false)` it
    /// is a board or a row wherever it can be one. With `None`, column numbers above other boards are an error.
    pub header: Option<bool>,
}
