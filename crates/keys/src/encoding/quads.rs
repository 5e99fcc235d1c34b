//! A few kinds of piece on up to 32 cells: four pieces at a time look up their share of the rank.
//!
//! A *quad* is four pieces as one number, in the base of the number of kinds. Its share depends on which pieces are
//! still to come, so the table has a row for each choice of those.
//!
//! For example, `aabbc` has 30 arrangements, and `bacab` is one. Its first quad is 1020 in base 3. In the row for
//! `aabbc`, that quad's share is 16: 12 sequences start with `a`, 2 with `baa` and 2 with `bab`. Its entry also
//! names the row for `b`, where the only quad has the share 0. The rank is the sum of the shares.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, u8x16, u8x32, u16x16, u32x8};
use retrotable_model::counting::arrangements;
use retrotable_model::{BLANK, Cell, LANES, Piece};

use super::lanes::{NO_LANE, cell_lanes};
use super::ranker::{Ranker, are_distinct, sequence_length};
use super::slot::Slot;

const MAX_ENTRIES: usize = 1 << 18;
/// An [`Entry`]'s low bits are where the next row starts, and the rest is its share.
const ROW_BITS: u32 = 18;
/// Fewer kinds have a faster method.
const MIN_KINDS: usize = 3;
// The low bits of an entry hold the start of any row, and nothing else.
const _: () = assert!(MAX_ENTRIES == 1 << ROW_BITS);
// A row's number fits `Step::next_row`.
const _: () = assert!(MAX_ENTRIES / MIN_KINDS.pow(4) <= u16::MAX as usize);
/// Each row's ranks are cut into this many parts, to find a rank's quad by.
const HINT_BITS: u32 = 8;

#[derive(Debug)]
pub(super) struct Quads {
    kinds: u16,
    /// In a sequence. The last is filled up with the first kind.
    quads: usize,
    entries: Vec<Entry>,
    rows: Vec<Row>,
    lane_of_cell: Vec<[u8; LANES]>,
    inverse: OnceLock<Inverse>,
}

/// The pieces still to come, and how many sequences they make.
#[derive(Debug)]
struct Row {
    rest: Vec<usize>,
    sequences: u64,
}

/// What one quad does in one row.
#[derive(Clone, Copy, Debug)]
struct Entry(u64);

impl Entry {
    fn new(share: u64, next_start: usize) -> Self {
        Self(share << ROW_BITS | next_start as u64)
    }

    /// How many of the row's sequences start with a smaller quad.
    #[inline(always)]
    fn share(self) -> u64 {
        self.0 >> ROW_BITS
    }

    /// The first entry of the row for the pieces that are left.
    #[inline(always)]
    fn next_start(self) -> usize {
        self.0 as usize % MAX_ENTRIES
    }
}

/// The quads that each row allows, in order, each row's followed by two that no rank reaches.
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
/// `quad` holds the `digits` pieces that are chosen already.
fn each_quad(rest: &mut [usize], digits: u32, quad: usize, visit: &mut impl FnMut(usize, &[usize])) {
    if digits == 4 || rest.iter().all(|&count| count == 0) {
        return visit(quad * rest.len().pow(4 - digits), rest);
    }
    for kind in 0..rest.len() {
        if rest[kind] > 0 {
            rest[kind] -= 1;
            each_quad(rest, digits + 1, quad * rest.len() + kind, visit);
            rest[kind] += 1;
        }
    }
}

impl Quads {
    fn row_length(&self) -> usize {
        usize::from(self.kinds).pow(4)
    }

    /// Finds every row that whole quads lead to, starting from the row of all the pieces.
    fn tabulate(counts: &[usize], sequences: u64, choices: usize) -> (Vec<Row>, Vec<Entry>) {
        let row_length = counts.len().pow(4);
        let mut rows = vec![Row { rest: counts.to_vec(), sequences }];
        let mut entries = Vec::new();
        let mut row_of_choice = vec![None; choices];
        while let Some(row) = rows.get(entries.len() / row_length) {
            let start = entries.len();
            entries.resize(start + row_length, Entry(0));
            let mut share = 0;
            each_quad(&mut row.rest.clone(), 0, 0, &mut |quad, rest| {
                let next = *row_of_choice[choice_number(rest, counts)].get_or_insert(rows.len());
                if next == rows.len() {
                    let sequences = arrangements(rest).expect("a part of the whole") as u64;
                    rows.push(Row { rest: rest.to_vec(), sequences });
                }
                entries[start + quad] = Entry::new(share, next * row_length);
                share += rows[next].sequences;
            });
        }
        (rows, entries)
    }

    #[cold]
    fn invert(&self) -> Inverse {
        let mut steps = Vec::new();
        let mut hints = Vec::new();
        for (number, row) in self.rows.iter().enumerate() {
            let first_hint = number << HINT_BITS;
            let part_size = 1 << hint_shift(row.sequences);
            each_quad(&mut row.rest.clone(), 0, 0, &mut |quad, _| {
                let step = self.step(number, quad);
                // The parts that start before this quad's ranks end, and have no step yet, get this one.
                let end = step.share + self.rows[usize::from(step.next_row)].sequences;
                hints.resize(first_hint + end.div_ceil(part_size) as usize, steps.len() as u32);
                steps.push(step);
            });
            hints.resize(first_hint + (1 << HINT_BITS), 0);
            steps.extend([Step { share: u64::MAX, ..Step::default() }; 2]);
        }
        Inverse { steps, hints }
    }

    fn step(&self, row: usize, quad: usize) -> Step {
        let kinds = usize::from(self.kinds);
        let entry = self.entries[row * self.row_length() + quad];
        let next_row = entry.next_start() / self.row_length();
        Step {
            share: entry.share(),
            pieces: [3, 2, 1, 0].map(|place| (quad / kinds.pow(place) % kinds + 1) as Piece),
            next_row: next_row as u16,
            next_shift: hint_shift(self.rows[next_row].sequences),
        }
    }
}

/// Numbers the choices of pieces out of `counts`, with a digit for each kind.
fn choice_number(rest: &[usize], counts: &[usize]) -> usize {
    rest.iter().zip(counts).fold(0, |number, (left, count)| number * (count + 1) + left)
}

impl Ranker for Quads {
    type View = View;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = false;

    fn new(counts: &[usize]) -> Option<Self> {
        let length = sequence_length(counts);
        // A share must fit the high bits of an entry.
        let sequences = arrangements(counts).filter(|&sequences| sequences >> (64 - ROW_BITS) == 0)? as u64;
        let row_length = counts.len().pow(4);
        let choices = counts.iter().try_fold(1usize, |choices, count| choices.checked_mul(count + 1))?;
        // About one in four choices of the pieces to come is a row.
        let is_small = choices.saturating_mul(row_length) / 4 <= MAX_ENTRIES;
        if length > LANES || are_distinct(counts) || counts.len() < MIN_KINDS || !is_small {
            return None;
        }
        let (rows, entries) = Self::tabulate(counts, sequences, choices);
        (entries.len() <= MAX_ENTRIES).then(|| Self {
            kinds: counts.len() as u16,
            quads: length.div_ceil(4),
            entries,
            rows,
            lane_of_cell: cell_lanes(length, NO_LANE, |position| position),
            inverse: OnceLock::new(),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> View {
        let mut view = View { cells: [blank.0; LANES], digits: [0; 16] };
        view.cells[..cells.len()].copy_from_slice(cells);
        for (digit, piece) in view.digits.iter_mut().zip(pieces).skip(usize::from(BLANK) + 1) {
            *digit = piece - 1;
        }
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
        let mut rank = 0;
        let mut row = 0;
        for &quad in &quads[..self.quads] {
            let entry = self.entries[row + quad as usize];
            rank += entry.share();
            row = entry.next_start();
        }
        (rank.into(), false)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        let Inverse { steps, hints } = self.inverse.get_or_init(|| self.invert());
        let mut rank = rank as u64;
        let mut row = 0;
        let mut shift = hint_shift(self.rows[0].sequences);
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
            rank -= steps[at].share;
            row = steps[at].next_row.into();
            shift = steps[at].next_shift;
        }
        let pieces = sequence.bitcast::<u8x32<S>>().swizzle_dyn_precise(self.lane_of_cell[slot.blank.index()]);
        pieces.store_slice(&mut board[..LANES]);
    }
}
