use std::borrow::Cow;

/// The moves of a record that has none, and says that there is no solution.
pub(super) const UNSOLVABLE: &str = "unsolvable";

/// What is read of one record.
pub(super) struct Fields<'a> {
    pub board: Cow<'a, str>,
    pub id: Option<Cow<'a, str>>,
    pub goal: Option<Cow<'a, str>>,
    pub moves: Option<Moves<'a>>,
}

pub(super) enum Moves<'a> {
    Text(Cow<'a, str>),
    /// The cells that the blank moves to.
    Path(Vec<u8>),
}
