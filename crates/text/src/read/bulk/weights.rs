//! Checks that boards have the right number of each piece, with one sum for a run of up to 16 kinds.
//!
//! The weights are the places of a mixed-radix number whose digits are the right counts. No other counts reach that
//! number with as few pieces, and a board has no pieces to spare. With counts of 1, 2 and 3, the weights are 1, 2
//! and 6, and a right board weighs 1 + 2 * 2 + 3 * 6 = 23.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x32, u16x16};
use retrotable_model::LANES;

use super::vector::swizzle;
use crate::legend::Legend;

#[derive(Debug, Default)]
pub(super) struct Weights {
    /// The run's first kind, unless the run has them all.
    first: Option<u8>,
    low: [u8; 16],
    high: [u8; 16],
    /// With the padding, which counts as blanks.
    total: u16,
}

impl Weights {
    pub fn of(legend: &Legend) -> Vec<Self> {
        let cells = legend.cells();
        let counts = legend.counts();
        let mut runs = Vec::new();
        let mut piece = 0;
        while piece < counts.len() {
            let first = piece;
            let mut run = Self::default();
            let mut weight = 1;
            while piece < counts.len() && piece - first < 16 && can_weigh(legend, counts[piece], weight) {
                // A blank that the puzzle lacks weighs nothing, so that it cannot stand in for the next kind.
                let own_weight = if counts[piece] == 0 { 0 } else { weight };
                let [low, high] = (own_weight as u16).to_le_bytes();
                run.low[piece - first] = low;
                run.high[piece - first] = high;
                weight *= counts[piece] + 1;
                piece += 1;
            }
            let padding = if first == 0 && legend.blanks() > 0 { cells.next_multiple_of(LANES) - cells } else { 0 };
            run.total = (weight - 1 + padding) as u16;
            let has_every_kind = first == 0 && piece == counts.len();
            run.first = (!has_every_kind).then_some(first as u8);
            runs.push(run);
        }
        runs
    }

    /// Whether every board, of `vectors` vectors, has the right number of each piece.
    #[inline(always)]
    pub fn balance<S: Simd>(&self, simd: S, boards: &[u8], vectors: usize) -> bool {
        const AT_ONCE: usize = 8;
        let zero = u16x16::splat(simd, 0);
        let mut off = zero;
        let mut eights = boards.chunks_exact(AT_ONCE * vectors * LANES);
        for eight in &mut eights {
            let mut sums = [zero; AT_ONCE];
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = self.weigh(simd, &eight[at * vectors * LANES..][..vectors * LANES]);
            }
            let [a, b, c, d, e, f, g, h] = sums;
            let all = fold(fold(fold(a, b), fold(c, d)), fold(fold(e, f), fold(g, h)));
            off |= fold(all, all) ^ self.total;
        }
        for board in eights.remainder().chunks_exact(vectors * LANES) {
            off |= self.weigh(simd, board).reduce_sum() ^ self.total;
        }
        off.simd_eq(0).all_true()
    }

    /// Lanes that add up to one board's weight. It borrows, since in WebAssembly a copy is a call.
    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, board: &[u8]) -> u16x16<S> {
        let mut sum = u16x16::splat(simd, 0);
        for pieces in board.as_chunks().0 {
            let mut pieces = u8x32::load_array_ref(simd, pieces);
            let mut in_run = u8x32::splat(simd, u8::MAX);
            if let Some(first) = self.first {
                pieces -= first;
                in_run = pieces.simd_lt(16).to_vector().bitcast();
            }
            sum += (swizzle(self.low, pieces) & in_run).pairwise_widening_add();
            if self.high != [0; 16] {
                sum += (swizzle(self.high, pieces) & in_run).pairwise_widening_add() << 8;
            }
        }
        sum
    }
}

/// Whether a run's 16-bit sum has room for `count` pieces of this weight.
fn can_weigh(legend: &Legend, count: usize, weight: usize) -> bool {
    let next_weight = weight * (count + 1);
    // The sum wraps. That is harmless if it cannot wrap onto the total, or if the radices are all two.
    let could_wrap = legend.cells().saturating_sub(count + 1) * weight + 1 >= 1 << 16;
    next_weight <= 1 << 16 && (legend.is_distinct() || !could_wrap)
}

/// The wrapping sums of neighbouring lanes: those of `a`, then those of `b`.
#[inline(always)]
fn fold<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    a.unzip_low(b) + a.unzip_high(b)
}
