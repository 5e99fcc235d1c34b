//! What every way of ranking a sequence offers.

use fearless_simd::Simd;
use retrotable_model::{Cell, Piece};

use super::slot::Slot;

/// Ranks sequences in dictionary order. Boards are passed with their padding.
pub(super) trait Ranker: Sized {
    /// How to read a sequence off a board.
    type View: Clone + std::fmt::Debug;

    /// Whether every board that the method fits is one vector long.
    const ONE_VECTOR: bool;
    /// Whether the method can be given distinct pieces, whose ranks may be halved.
    const HAS_PARITY: bool;

    /// For sequences that have `counts[k]` pieces of kind `k + 1`. `None` if the method does not fit them.
    fn new(counts: &[usize]) -> Option<Self>;

    /// The sequence on `cells`, with its pieces renamed to `pieces`, of a board that has its blank on `blank`.
    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> Self::View;

    /// The rank, and for distinct pieces whether the permutation is odd.
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &Self::View) -> (u128, bool);

    /// Writes the sequence of this rank around the slot's blank. Where the slot has a parity, the rank is even, and
    /// stands for whichever of itself and the next has that parity.
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]);
}

/// How many pieces a sequence with these counts has.
pub(super) fn sequence_length(counts: &[usize]) -> usize {
    counts.iter().sum()
}

/// Whether no two pieces of the sequence are alike.
pub(super) fn are_distinct(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count == 1)
}
