use std::ops::Range;

use retrotable_model::Boards;

use crate::legend::Legend;

/// Boards that were read, with what came with them: an id, a goal or moves. All boards have one, or none has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The boards, in input order.
    pub boards: Boards,
    pub(super) goals: Boards,
    ids: Texts,
    moves: Texts,
}

/// Strings, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Texts {
    all: String,
    ends: Vec<usize>,
}

impl Texts {
    #[inline]
    fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        Some(&self.all[start..end])
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.all.push_str(text);
        self.ends.push(self.all.len());
    }

    fn truncate(&mut self, len: usize) {
        self.ends.truncate(len);
        self.all.truncate(self.ends.last().copied().unwrap_or(0));
    }
}

impl Batch {
    /// An empty batch.
    pub fn new(legend: &Legend) -> Self {
        let boards = Boards::new(legend);
        Self { goals: boards.clone(), boards, ids: Texts::default(), moves: Texts::default() }
    }

    /// One board's id, if the boards had ids.
    #[inline]
    pub fn id(&self, index: usize) -> Option<&str> {
        self.ids.get(index)
    }

    /// Each board's own goal, if they came in [pairs](crate::ReadOptions::pairs) or with a `goal` field.
    #[inline]
    pub fn goals(&self) -> Option<&Boards> {
        (!self.goals.is_empty()).then_some(&self.goals)
    }

    /// The text of one board's moves, if the boards were JSON, or CSV with a `moves` column.
    pub fn moves(&self, index: usize) -> Option<&str> {
        self.moves.get(index)
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        self.boards.clear();
        self.goals.clear();
        self.ids.truncate(0);
        self.moves.truncate(0);
    }

    /// Adds some of the boards of another batch.
    ///
    /// # Panics
    /// If that is another puzzle's batch, or has no such boards.
    pub fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        for index in range {
            self.push_from(other, index);
        }
    }

    #[inline]
    pub(super) fn push_from(&mut self, other: &Self, index: usize) {
        self.boards.push_from(&other.boards, index);
        if let Some(goals) = other.goals() {
            self.goals.push_from(goals, index);
        }
        if let Some(id) = other.id(index) {
            self.push_id(id);
        }
        if let Some(moves) = other.moves(index) {
            self.push_moves(moves);
        }
    }

    #[inline]
    pub(super) fn push_id(&mut self, id: &str) {
        self.ids.push(id);
    }

    pub(super) fn push_moves(&mut self, moves: &str) {
        self.moves.push(moves);
    }

    /// Drops the ids that have no board.
    pub(super) fn trim_ids(&mut self) {
        self.ids.truncate(self.boards.len());
    }
}
