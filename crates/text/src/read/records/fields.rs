use std::borrow::Cow;

/// The moves of a record that has none, and says that there is no solution.
pub(super) const NO_SOLUTION: &str = "-1";

/// What is read of one record.
pub(super) struct Fields<'a> {
    pub board: Cow<'a, str>,
    pub id: Option<Cow<'a, str>>,
    pub goal: Option<Cow<'a, str>>,
    pub moves: Option<Cow<'a, str>>,
    /// The cells that the blank moves to.
    pub path: Option<Vec<u8>>,
}
