//! A few kinds of piece on up to 32 cells: four pieces at a time look up their share of the rank.
//!
//! A *quad* is four pieces as one number, in the base of the number of kinds. Its share depends on which pieces are
//! still to come, so the table has a row for each choice of those.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, u8x16, u8x32, u16x16, u32x8};
use retrotable_model::{BLANK, Cell, LANES, Model, Piece};

use super::kernels::Ranker;
use super::{Slot, arrangements, cell_lanes};

const MAX_ENTRIES: usize = 1 << 18;
/// An entry's low bits are where the next row starts, and the rest is its share.
const ROW_BITS: u32 = 18;
/// Each row's ranks are cut into this many parts, to find a rank's quad by.
const HINT_BITS: u32 = 8;

#[derive(Debug)]
pub(super) struct Quads {
    kinds: u16,
    /// In a sequence. The last is filled up with the first kind.
    quads: usize,
    entries: Vec<u64>,
    /// The pieces still to come in each row, and how many sequences they make.
    rows: Vec<(Vec<usize>, u64)>,
    lane_of_cell: Vec<[u8; LANES]>,
    inverse: OnceLock<Inverse>,
}

/// The quads that each row allows, in order, each row's followed by one that no rank reaches.
#[derive(Debug)]
struct Inverse {
    steps: Vec<Step>,
    /// By row and part: the first step that reaches into it.
    hints: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    share: u64,
    pieces: [Piece; 4],
    next_row: u16,
    /// What takes the next row's ranks to their parts.
    next_shift: u8,
}

#[derive(Clone, Debug)]
pub(super) struct View {
    /// Each lane's cell. Lanes after the sequence read the blank.
    cells: [u8; LANES],
    /// Each piece's digit.
    digits: [u8; 16],
}

fn hint_shift(sequences: u64) -> u8 {
    (sequences.ilog2() + 1).saturating_sub(HINT_BITS) as u8
}

/// Visits each way to go on with up to four of the pieces in `rest`, in order: its quad, and the pieces left.
fn each_quad(rest: &mut [usize], (digits, quad): (u32, usize), visit: &mut impl FnMut(usize, &[usize])) {
    if digits == 4 || rest.iter().all(|&count| count == 0) {
        return visit(quad * rest.len().pow(4 - digits), rest);
    }
    for kind in 0..rest.len() {
        if rest[kind] > 0 {
            rest[kind] -= 1;
            each_quad(rest, (digits + 1, quad * rest.len() + kind), visit);
            rest[kind] += 1;
        }
    }
}

impl Quads {
    fn row_length(&self) -> usize {
        usize::from(self.kinds).pow(4)
    }

    #[cold]
    fn invert(&self) -> Inverse {
        let (mut inverse, kinds) = (Inverse { steps: Vec::new(), hints: Vec::new() }, usize::from(self.kinds));
        for (row, (rest, sequences)) in self.rows.iter().enumerate() {
            each_quad(&mut rest.clone(), (0, 0), &mut |quad, _| {
                let entry = self.entries[row * self.row_length() + quad];
                let (share, next_row) = (entry >> ROW_BITS, entry as usize % MAX_ENTRIES / self.row_length());
                let parts = (share + self.rows[next_row].1).div_ceil(1 << hint_shift(*sequences));
                inverse.hints.resize((row << HINT_BITS) + parts as usize, inverse.steps.len() as u32);
                let pieces = [3, 2, 1, 0].map(|place| (quad / kinds.pow(place) % kinds + 1) as Piece);
                let (next_row, next_shift) = (next_row as u16, hint_shift(self.rows[next_row].1));
                inverse.steps.push(Step { share, pieces, next_row, next_shift });
            });
            inverse.hints.resize((row + 1) << HINT_BITS, 0);
            inverse.steps.extend([Step { share: u64::MAX, ..Step::default() }; 2]);
        }
        inverse
    }
}

impl Ranker for Quads {
    type View = View;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = false;

    fn new(model: &Model) -> Option<Self> {
        let counts = &model.counts()[1..];
        let sequences = arrangements(counts).filter(|&sequences| sequences >> (64 - ROW_BITS) == 0)? as u64;
        let row_length = counts.len().pow(4);
        let choices = counts.iter().try_fold(1usize, |choices, count| choices.checked_mul(count + 1))?;
        // About one in four choices of the pieces to come is a row.
        let is_small = choices.saturating_mul(row_length) / 4 <= MAX_ENTRIES;
        if model.cells() > LANES || model.is_distinct() || counts.len() < 3 || !is_small {
            return None;
        }
        let (mut rows, mut entries, mut row_of) = (vec![(counts.to_vec(), sequences)], Vec::new(), vec![None; choices]);
        while let Some((rest, _)) = rows.get(entries.len() / row_length) {
            let (start, mut share) = (entries.len(), 0);
            entries.resize(start + row_length, 0);
            each_quad(&mut rest.clone(), (0, 0), &mut |quad, rest| {
                let choice = rest.iter().zip(counts).fold(0, |choice, (left, count)| choice * (count + 1) + left);
                let next = *row_of[choice].get_or_insert_with(|| {
                    rows.push((rest.to_vec(), arrangements(rest).expect("a part of the whole") as u64));
                    rows.len() - 1
                });
                entries[start + quad] = share << ROW_BITS | (next * row_length) as u64;
                share += rows[next].1;
            });
        }
        (entries.len() <= MAX_ENTRIES).then(|| Self {
            kinds: counts.len() as u16,
            quads: (model.cells() - 1).div_ceil(4),
            entries,
            rows,
            lane_of_cell: cell_lanes(model, |position| position),
            inverse: OnceLock::new(),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> View {
        let mut view = View { cells: [blank.0; LANES], digits: [0; 16] };
        view.cells[..cells.len()].copy_from_slice(cells);
        view.digits.iter_mut().zip(pieces).skip(usize::from(BLANK) + 1).for_each(|(digit, piece)| *digit = piece - 1);
        view
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &View) -> (u128, bool) {
        let sequence = u8x32::from_slice(simd, &board[..LANES]).swizzle_dyn(view.cells);
        let digits = u8x32::block_splat(u8x16::load_array(simd, view.digits)).swizzle_dyn_within_blocks(sequence);
        // The product's high byte is `first * kinds + second`.
        let pairs = (digits.bitcast::<u16x16<S>>() * (self.kinds << 8 | 1)) >> 8;
        let places = u32x8::splat(simd, 1 << 16 | u32::from(self.kinds * self.kinds)).bitcast::<i16x16<S>>();
        let quads = pairs.bitcast::<i16x16<S>>().pairwise_dot_product(places).to_array();
        let (mut rank, mut row) = (0, 0);
        for &quad in &quads[..self.quads] {
            let entry = self.entries[row + quad as usize];
            (rank, row) = (rank + (entry >> ROW_BITS), entry as usize % MAX_ENTRIES);
        }
        (rank.into(), false)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        let Inverse { steps, hints } = self.inverse.get_or_init(|| self.invert());
        let (mut rank, mut row, mut shift) = (rank as u64, 0, hint_shift(self.rows[0].1));
        let mut sequence = u32x8::splat(simd, 0);
        for lane in 0..self.quads as u32 {
            let mut at = hints[(row << HINT_BITS) + (rank >> shift) as usize] as usize;
            // One step on is common, and more are rare.
            at += usize::from(steps[at + 1].share <= rank);
            while steps[at + 1].share <= rank {
                at += 1;
            }
            let here = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_eq(lane);
            sequence = here.select(u32x8::splat(simd, u32::from_ne_bytes(steps[at].pieces)), sequence);
            (rank, row, shift) = (rank - steps[at].share, steps[at].next_row.into(), steps[at].next_shift);
        }
        let pieces = sequence.bitcast::<u8x32<S>>().swizzle_dyn_precise(self.lane_of_cell[slot.blank.index()]);
        pieces.store_slice(&mut board[..LANES]);
    }
}
