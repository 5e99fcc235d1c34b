//! Computes the keys of batches, in the way that suits the puzzle.

use std::ops::Range;

use retrotable_model::{Boards, RawBoards};

use super::key::Key;
use super::method::{Method, run};
use super::space::KeySpace;
use super::wider::Stages;

/// Solved boards that get their keys at a time.
const GOAL_TILE: usize = 256;

/// A [`KeySpace`] with the tables that compute its keys.
#[derive(Debug)]
pub struct Encoding {
    space: KeySpace,
    pub(super) method: Method,
    /// `None` with one blank and one goal, where the method does everything in one pass.
    pub(super) stages: Option<Stages>,
}

impl std::ops::Deref for Encoding {
    type Target = KeySpace;

    #[inline]
    fn deref(&self) -> &KeySpace {
        &self.space
    }
}

impl Encoding {
    /// Builds the tables of the fastest method that fits.
    pub fn new(space: KeySpace) -> Self {
        Self { method: Method::fastest(&space), stages: Stages::new(&space), space }
    }

    /// Fills `keys` with the keys of the boards from `first` on.
    pub fn keys<K: Key>(&self, boards: &Boards, first: usize, keys: &mut [K]) {
        let padded = boards.padded(first..first + keys.len());
        match &self.stages {
            Some(stages) => stages.keys(&self.method, padded, keys),
            None => run!(&self.method, keys(&self.space, padded, boards.stride(), keys)),
        }
    }

    /// The goal's key.
    pub fn goal_key<K: Key>(&self) -> K {
        let mut key = [K::NONE];
        self.keys(self.model().goal().as_batch(), 0, &mut key);
        key[0]
    }

    /// The key of every solved board, in no order and perhaps more than once.
    pub fn goal_keys<K: Key>(&self) -> impl Iterator<Item = K> {
        let mut goals = self.model().goal_boards();
        let mut boards = Boards::new(self.model());
        let next_tile = move || {
            boards.clear();
            for pieces in goals.by_ref().take(GOAL_TILE) {
                boards.push_pieces(&pieces);
            }
            let mut keys = vec![K::NONE; boards.len()];
            self.keys(&boards, 0, &mut keys);
            (!keys.is_empty()).then_some(keys)
        };
        std::iter::from_fn(next_tile).flatten()
    }

    /// Appends, board by board, the key after each of its moves, in the order of the model's moves.
    pub fn neighbour_keys<K: Key>(&self, boards: &Boards, range: Range<usize>, keys: &mut Vec<K>) {
        let padded = boards.padded(range);
        match &self.stages {
            Some(stages) => stages.neighbour_keys(&self.method, padded, keys),
            None => run!(&self.method, neighbour_keys(&self.space, padded, boards.stride(), keys)),
        }
    }

    /// Appends the board that each key stands for. Keys must be less than [`KeySpace::count`].
    pub fn boards<K: Key>(&self, keys: &[K], boards: &mut Boards) {
        let stride = boards.stride();
        let padded = boards.grow(keys.len());
        match &self.stages {
            Some(stages) => stages.boards(&self.method, keys, padded),
            None => run!(&self.method, boards(&self.space, keys, padded, stride)),
        }
    }
}
