//! Two kinds of piece on up to 32 cells: a sequence is a bit mask, with its first piece in the highest bit.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x32, u8x32};
use retrotable_model::{Cell, LANES, Piece};

use super::combinations::Combinations;
use super::lanes::{NO_LANE, cell_lanes};
use super::ranker::{Ranker, sequence_length};
use super::slot::Slot;

#[derive(Debug)]
pub(super) struct TwoKinds {
    masks: Combinations,
    /// By the blank's cell: each cell's bit, or no lane at all for the blank and the padding.
    bit_of_cell: Vec<[u8; LANES]>,
}

#[derive(Clone, Debug)]
pub(super) struct View {
    /// Each bit's cell. Spare bits read the blank.
    cells: [u8; LANES],
    /// The piece that sets a bit.
    second: Piece,
}

impl Ranker for TwoKinds {
    type View = View;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = false;

    fn new(counts: &[usize]) -> Option<Self> {
        let length = sequence_length(counts);
        (counts.len() == 2 && length <= LANES).then(|| Self {
            masks: Combinations::new(length, counts[1]),
            bit_of_cell: cell_lanes(length, NO_LANE, |position| length - 1 - position),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> View {
        let mut lanes = [blank.0; LANES];
        for (lane, &cell) in lanes.iter_mut().zip(cells.iter().rev()) {
            *lane = cell;
        }
        // Two kinds are either kept or swapped, so the renaming is its own inverse.
        View { cells: lanes, second: pieces[2] }
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &View) -> (u128, bool) {
        let sequence = u8x32::from_slice(simd, &board[..LANES]).swizzle_dyn(view.cells);
        let mask = sequence.simd_eq(view.second).to_bitmask() as u32;
        (self.masks.rank(mask).into(), false)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        let second = mask8x32::from_bitmask(simd, self.masks.unrank(rank as u32).into());
        let sequence = second.select(u8x32::splat(simd, 2), u8x32::splat(simd, 1));
        sequence.swizzle_dyn_precise(self.bit_of_cell[slot.blank.index()]).store_slice(&mut board[..LANES]);
    }
}
