//! What every way of ranking a sequence offers.

use fearless_simd::Simd;
use retrotable_model::{Cell, Piece};

use super::slot::Slot;

/// Ranks sequences in dictionary order. Boards are passed with their padding.
pub(super) trait Ranker: Sized {
    /// How to read a sequence off a board.
    type View: Clone + std::fmt::Debug;

    /// Whether the method reads just one vector of a board.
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

    /// The rank of a sequence that stands alone, followed by zeros. `view` reads it as it is.
    #[inline(always)]
    fn rank_alone<S: Simd>(&self, simd: S, sequence: &[Piece], view: &Self::View) -> u128 {
        self.rank(simd, sequence, view).0
    }

    /// Writes the sequence of each rank alone, as if it were a board whose blank is `after` it.
    #[inline(always)]
    fn unrank_alone<S: Simd>(&self, simd: S, ranks: &[u128], after: Cell, sequences: &mut [Piece], stride: usize) {
        for (&rank, sequence) in ranks.iter().zip(sequences.chunks_exact_mut(stride)) {
            self.unrank(simd, rank, Slot { blank: after, parity: None }, sequence);
        }
    }
}

/// How many pieces a sequence with these counts has.
pub(super) fn sequence_length(counts: &[usize]) -> usize {
    counts.iter().sum()
}

/// Whether no two pieces of the sequence are alike.
pub(super) fn are_distinct(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count == 1)
}
