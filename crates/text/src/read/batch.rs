use std::ops::Range;

use retrotable_model::Boards;

use crate::legend::Legend;

/// Boards that were read, with their ids if they had any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The boards, in input order.
    pub boards: Boards,
    /// Every id, one after another.
    ids: String,
    id_ends: Vec<usize>,
}

impl Batch {
    /// An empty batch.
    pub fn new(legend: &Legend) -> Self {
        Self { boards: Boards::new(legend), ids: String::new(), id_ends: Vec::new() }
    }

    /// One board's id, if the boards had ids.
    #[inline]
    pub fn id(&self, index: usize) -> Option<&str> {
        let end = *self.id_ends.get(index)?;
        let start = if index == 0 { 0 } else { self.id_ends[index - 1] };
        Some(&self.ids[start..end])
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        self.boards.clear();
        self.ids.clear();
        self.id_ends.clear();
    }

    /// Adds some of the boards of another batch.
    ///
    /// # Panics
    /// If that is another puzzle's batch, or has no such boards.
    pub fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        for index in range {
            self.boards.push_from(&other.boards, index);
            if let Some(id) = other.id(index) {
                self.push_id(id);
            }
        }
    }

    #[inline]
    pub(super) fn push_id(&mut self, id: &str) {
        self.ids.push_str(id);
        self.id_ends.push(self.ids.len());
    }

    /// Drops the ids that have no board.
    pub(super) fn trim_ids(&mut self) {
        self.id_ends.truncate(self.boards.len());
        self.ids.truncate(self.id_ends.last().copied().unwrap_or(0));
    }
}
