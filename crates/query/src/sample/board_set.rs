use retrotable_model::{Model, Piece};
use rustc_hash::FxHashSet;

/// The boards that have been drawn. One that fits in a number is kept as that, in a third of the memory.
#[derive(Debug)]
pub struct BoardSet {
    piece_bits: u32,
    packed: FxHashSet<u128>,
    whole: FxHashSet<Box<[Piece]>>,
}

impl BoardSet {
    /// An empty set for a puzzle's boards.
    pub fn new(model: &Model) -> Self {
        let piece_bits = model.counts().len().next_power_of_two().ilog2();
        Self { piece_bits, packed: FxHashSet::default(), whole: FxHashSet::default() }
    }

    /// Returns whether the board is new.
    pub fn insert(&mut self, pieces: &[Piece]) -> bool {
        if pieces.len() as u32 * self.piece_bits > u128::BITS {
            return self.whole.insert(pieces.into());
        }
        let number = pieces.iter().fold(0, |number, &piece| number << self.piece_bits | u128::from(piece));
        self.packed.insert(number)
    }
}
