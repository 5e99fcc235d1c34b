//! Reads records of one fixed layout, a byte for each cell, with vector code. Every byte and board is checked.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x32};
use retrotable_model::{Boards, LANES, RawBoards};
use retrotable_platform::cpu;

use super::vector::{lanes, swizzle};
use super::weights::Weights;
use crate::legend::Legend;

/// Bytes that must follow a record, because loads run past its end.
pub(crate) const SLACK: usize = LANES;

#[derive(Debug)]
pub(crate) struct Template {
    kinds: usize,
    bytes: usize,
    /// For each vector of a board, the stretches of the record that fill it.
    vectors: Vec<Vec<Window>>,
    /// For each run of 16 byte values that holds labels: its first value, and each one's piece plus one.
    labels: Vec<(u8, [u8; 16])>,
    /// All ones in the lanes of a board's last vector that are cells.
    last_cells: [u8; LANES],
    weights: Vec<Weights>,
}

/// One vector's worth of a record.
#[derive(Clone, Copy, Debug)]
struct Window {
    offset: usize,
    expected: [u8; LANES],
    /// All ones where the byte is no cell, and must be as expected.
    fixed: [u8; LANES],
    /// By cell: its lane in the window.
    gather: [u8; LANES],
    /// Whether each cell is in its own lane already. Narrow vectors take many steps to gather.
    is_in_place: bool,
    /// All ones for the cells that are in the window.
    gathered: [u8; LANES],
}

impl Window {
    /// The window at `offset`, for a vector whose cells stand at `cells` and whose part of the record stops at `end`.
    fn new(record: &[u8], offset: usize, end: usize, cells: &[usize]) -> Self {
        let lane_of = |at: &usize| (at.wrapping_sub(offset) % LANES) as u8;
        let is_inside = |at: &usize| (offset..offset + LANES).contains(at);
        Self {
            offset,
            expected: std::array::from_fn(|lane| record.get(offset + lane).copied().unwrap_or(0)),
            fixed: lanes(|lane| offset + lane < end && !cells.contains(&(offset + lane))),
            gather: std::array::from_fn(|cell| cells.get(cell).map_or(0, lane_of)),
            is_in_place: cells.iter().zip(offset..).all(|(&at, own)| at == own),
            gathered: lanes(|cell| cells.get(cell).is_some_and(is_inside)),
        }
    }
}

impl Template {
    /// `offsets` are the cells' places in `record`; `spellings` has each piece's byte.
    pub fn new(legend: &Legend, record: &[u8], offsets: &[usize], spellings: &[u8]) -> Self {
        let mut vectors = Vec::new();
        for (index, cells) in offsets.chunks(LANES).enumerate() {
            // The vectors share out the whole record, so that every byte is checked.
            let start = if index == 0 { 0 } else { cells[0] };
            let end = offsets.get((index + 1) * LANES).copied().unwrap_or(record.len());
            let windows = (start..end).step_by(LANES).map(|offset| Window::new(record, offset, end, cells));
            vectors.push(windows.collect());
        }
        let mut runs = [[0; 16]; 16];
        for (piece, &byte) in spellings.iter().enumerate() {
            runs[usize::from(byte / 16)][usize::from(byte % 16)] = (piece as u8).wrapping_add(1);
        }
        Self {
            kinds: legend.counts().len(),
            bytes: record.len(),
            vectors,
            labels: (0..=u8::MAX).step_by(16).zip(runs).filter(|(_, run)| *run != [0; 16]).collect(),
            last_cells: lanes(|lane| lane <= (offsets.len() - 1) % LANES),
            weights: Weights::of(legend),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds the boards at the start of `text` that fit and are followed by [`SLACK`] bytes; returns how many.
    ///
    /// Records are read a tile at a time, and a tile passes or fails as a whole. Once one has failed, a bisection finds
    /// the first bad record: a tile that fails is halved, and one that passes is followed by another of its size.
    /// If record 21 of 32 is bad:
    ///
    /// ```text
    /// tile    0..16  16..32  16..24  16..20  20..24  20..22  20..21  21..22
    /// passes  yes    no      no      yes     no      no      yes     no, and half of 1 is 0: 21 boards
    /// ```
    pub fn read(&self, text: &[u8], boards: &mut Boards) -> usize {
        // Small, so that a form that no longer fits costs little.
        const FIRST_TILE: usize = 16;
        const MAX_TILE: usize = 256;
        let first = boards.len();
        let records = text.len().saturating_sub(SLACK) / self.bytes;
        let mut count = 0;
        let mut tile = FIRST_TILE;
        let mut is_bisecting = false;
        while count < records && tile > 0 {
            let wanted = tile.min(records - count);
            if self.read_tile(&text[count * self.bytes..], boards.grow(wanted)) {
                count += wanted;
                tile = if is_bisecting { wanted } else { MAX_TILE };
            } else {
                boards.truncate(first + count);
                is_bisecting = true;
                tile = wanted / 2;
            }
        }
        count
    }

    /// Fills `out` with boards, and returns whether they all fit and have the right pieces.
    #[inline]
    fn read_tile(&self, text: &[u8], out: &mut [u8]) -> bool {
        dispatch!(cpu::level(), simd => {
            let mut fits = match (&self.vectors[..], &self.labels[..]) {
                // The same code, with its loops unrolled for the commonest sizes.
                ([one], &[a]) if one.len() == 1 => self.fill(simd, &[[one[0]]], &[a], text, out),
                ([one], &[a, b]) if one.len() == 1 => self.fill(simd, &[[one[0]]], &[a, b], text, out),
                ([one], &[a]) if one.len() == 2 => self.fill(simd, &[[one[0], one[1]]], &[a], text, out),
                ([one], &[a, b]) if one.len() == 2 => self.fill(simd, &[[one[0], one[1]]], &[a, b], text, out),
                (vectors, labels) => self.fill(simd, vectors, labels, text, out),
            };
            for weights in &self.weights {
                fits &= match self.vectors.len() {
                    1 => weights.balance(simd, out, 1),
                    vectors => weights.balance(simd, out, vectors),
                };
            }
            fits
        })
    }

    /// Fills `out` with boards, and returns whether every byte was as expected or a label.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        vectors: &[impl AsRef<[Window]>],
        labels: &[(u8, [u8; 16])],
        text: &[u8],
        out: &mut [u8],
    ) -> bool {
        let zero = u8x32::splat(simd, 0);
        let last_cells = u8x32::load_array(simd, self.last_cells);
        let mut wrong = zero;
        let mut highest = zero;
        for (count, board) in out.chunks_exact_mut(vectors.len() * LANES).enumerate() {
            for (index, windows) in vectors.iter().enumerate() {
                let mut cells = zero;
                for window in windows.as_ref() {
                    let bytes = u8x32::from_slice(simd, &text[count * self.bytes + window.offset..][..LANES]);
                    wrong |= (bytes ^ u8x32::load_array(simd, window.expected)) & u8x32::load_array(simd, window.fixed);
                    let in_place = if window.is_in_place { bytes } else { bytes.swizzle_dyn(window.gather) };
                    cells |= in_place & u8x32::load_array(simd, window.gathered);
                }
                let mut pieces = zero;
                for &(start, run) in labels {
                    pieces |= (cells & 0xf0).simd_eq(start).select(swizzle(run, cells & 0x0f), zero);
                }
                // A byte that is no label becomes 255.
                pieces -= 1;
                if index + 1 == vectors.len() {
                    pieces &= last_cells;
                }
                highest = highest.max(pieces);
                pieces.store_slice(&mut board[index * LANES..][..LANES]);
            }
        }
        wrong.simd_eq(0).all_true() && usize::from(highest.reduce_max()) < self.kinds
    }
}
