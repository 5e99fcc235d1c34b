//! Splits boards into their slots and their sequences, and joins them again.
//!
//! A slot is the place of a set of blank cells among all such sets, taken as numbers with a bit for each cell. That is
//! the sum, over the blanks in order, of the ways to choose `nth` cells below the `nth` blank's.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, mask8x32, u8x32};
use retrotable_model::{BLANK, LANES, Model, Piece};
use retrotable_platform::cpu;

use super::shuffle::{Vector, stride_of};
use crate::encoding::combinations::Combinations;

#[derive(Debug)]
pub(super) struct Blanks {
    cells: usize,
    stride: usize,
    /// The bytes from one sequence to the next. A list of sequences needs room for one more vector.
    pub sequence_stride: usize,
    pub slots: Slots,
}

#[derive(Debug)]
pub(super) enum Slots {
    /// Where a board is one vector.
    Masks(Combinations),
    /// By blank and cell: what it adds to the slot. Those that overflow are never added.
    Sums(Vec<Vec<u128>>),
}

/// Pascal's triangle, without the choices of nothing.
fn binomials(cells: usize, blanks: usize) -> Vec<Vec<u128>> {
    let mut rows = vec![vec![1u128; cells]];
    for chosen in 1..=blanks {
        let mut row = vec![0u128; cells];
        for cell in 1..cells {
            row[cell] = row[cell - 1].saturating_add(rows[chosen - 1][cell - 1]);
        }
        rows.push(row);
    }
    rows.split_off(1)
}

impl Blanks {
    /// `None` if the puzzle has none.
    pub fn new(model: &Model) -> Option<Self> {
        let cells = model.cells();
        let blanks = model.blanks();
        if blanks == 0 {
            return None;
        }
        let slots = match cells {
            ..=LANES => Slots::Masks(Combinations::new(cells, blanks)),
            _ => Slots::Sums(binomials(cells, blanks)),
        };
        Some(Self { cells, stride: stride_of(model), sequence_stride: (cells - blanks).next_multiple_of(LANES), slots })
    }

    /// Writes each board's sequence, and the first key of its slot.
    pub fn split(&self, boards: &[Piece], keys_in_slot: u128, keys: &mut [u128], sequences: &mut [Piece]) {
        dispatch!(cpu::level(), simd => match &self.slots {
            Slots::Masks(masks) => {
                let each = boards.chunks_exact(LANES).zip(sequences.chunks_exact_mut(LANES));
                for ((board, sequence), key) in each.zip(keys) {
                    let blanks = !compress(simd, board, sequence) & self.cells_from(0);
                    *key = u128::from(masks.rank(blanks)) * keys_in_slot;
                }
            }
            Slots::Sums(binomials) => {
                for (index, (board, key)) in boards.chunks_exact(self.stride).zip(keys).enumerate() {
                    let sequence = &mut sequences[index * self.sequence_stride..];
                    *key = self.split_long(simd, binomials, board, sequence) * keys_in_slot;
                }
            }
        });
    }

    /// Writes the board of each slot and sequence.
    pub fn join(&self, slots: &[u128], sequences: &[Piece], boards: &mut [Piece]) {
        let each = boards.chunks_exact_mut(self.stride).zip(sequences.chunks_exact(self.sequence_stride)).zip(slots);
        match &self.slots {
            Slots::Masks(masks) => dispatch!(cpu::level(), simd => {
                for ((board, sequence), &slot) in each {
                    let taken = !masks.unrank(slot as u32) & self.cells_from(0);
                    u8x32::load(simd, sequence).expand(mask8x32::from_bitmask(simd, taken.into())).store(board);
                }
            }),
            Slots::Sums(binomials) => {
                for ((board, sequence), &slot) in each {
                    self.join_long(binomials, slot, sequence, board);
                }
            }
        }
    }

    /// A bit for each lane that is a cell, in the vector that starts at `first`.
    #[inline(always)]
    fn cells_from(&self, first: usize) -> u32 {
        u32::MAX >> (first + LANES).saturating_sub(self.cells)
    }

    /// Returns the slot.
    #[inline(always)]
    fn split_long<S: Simd>(&self, simd: S, binomials: &[Vec<u128>], board: &[Piece], sequence: &mut [Piece]) -> u128 {
        let mut slot = 0;
        let mut length = 0;
        let mut rows = binomials.iter();
        for first in (0..self.cells).step_by(LANES) {
            let taken = compress(simd, &board[first..], &mut sequence[length..]);
            length += taken.count_ones() as usize;
            let blanks = !taken & self.cells_from(first);
            for (lane, row) in cpu::ones(blanks.into()).zip(&mut rows) {
                slot += row[first + lane];
            }
        }
        slot
    }

    fn join_long(&self, binomials: &[Vec<u128>], mut slot: u128, sequence: &[Piece], board: &mut [Piece]) {
        let mut blanks = binomials.len();
        for cell in (0..self.cells).rev() {
            if blanks > 0 && binomials[blanks - 1][cell] <= slot {
                blanks -= 1;
                slot -= binomials[blanks][cell];
                board[cell] = BLANK;
            } else {
                board[cell] = sequence[cell - blanks];
            }
        }
    }
}

/// Copies the pieces of one vector, without its blanks and with zeros after them. Returns a bit for each one's lane.
#[inline(always)]
fn compress<S: Simd>(simd: S, pieces: &[Piece], sequence: &mut [Piece]) -> u32 {
    let pieces = u8x32::load(simd, pieces);
    let taken = pieces.simd_ne(BLANK);
    pieces.compress(taken).store(sequence);
    taken.to_bitmask() as u32
}
