use retrotable_model::{Model, Piece};
use rustc_hash::FxHashSet;

/// The boards that have been drawn. One that fits in a number is kept as that, in a fraction of the memory.
#[derive(Debug)]
pub struct BoardSet {
    piece_bits: u32,
    kept: Kept,
}

#[derive(Debug)]
enum Kept {
    Narrow(FxHashSet<u64>),
    Wide(FxHashSet<u128>),
    Whole(FxHashSet<Box<[Piece]>>),
}

impl BoardSet {
    /// An empty set with room for `count` of a puzzle's boards.
    pub fn new(model: &Model, count: usize) -> Self {
        let piece_bits = model.counts().len().next_power_of_two().ilog2();
        let kept = match model.cells() as u32 * piece_bits {
            ..=64 => Kept::Narrow(with_room(count)),
            65..=128 => Kept::Wide(with_room(count)),
            _ => Kept::Whole(with_room(count)),
        };
        Self { piece_bits, kept }
    }

    /// Returns whether the board is new.
    pub fn insert(&mut self, pieces: &[Piece]) -> bool {
        let bits = self.piece_bits;
        match &mut self.kept {
            Kept::Narrow(set) => set.insert(pieces.iter().fold(0, |number, &piece| number << bits | u64::from(piece))),
            Kept::Wide(set) => set.insert(pieces.iter().fold(0, |number, &piece| number << bits | u128::from(piece))),
            Kept::Whole(set) => set.insert(pieces.into()),
        }
    }
}

fn with_room<T>(count: usize) -> FxHashSet<T> {
    /// A request may be for far more boards than will be found.
    const MOST: usize = 1 << 22;
    FxHashSet::with_capacity_and_hasher(count.min(MOST), Default::default())
}
