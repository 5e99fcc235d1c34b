//! Distinct pieces: the rank's digits, in the factorial number system, count the later pieces that are smaller.

use fearless_simd::{Simd, i8x16, i16x8, prelude::*, u8x16, u16x8, u64x2};

use super::Slot;
use super::general::{Scalar, ScalarView};
use super::kernels::Ranker;
use crate::{BLANK, Cell, Piece, Puzzle};

/// Up to 16 cells, in one vector. The sequence ends in the last lane, so lane `i` always has the radix `16 - i`.
#[derive(Debug)]
pub(super) struct FewDistinct {
    /// `FILLER` in the lanes before the sequence.
    filler: [i8; 16],
    /// By the blank's cell: each cell's lane, or no lane at all for the blank and the padding.
    lane_of_cell: Vec<[u8; 16]>,
}

/// Compares above every piece and digit.
const FILLER: i8 = i8::MAX;

#[derive(Debug)]
pub(super) struct View {
    /// Each lane's cell. Lanes before the sequence read the blank.
    cells: [u8; 16],
    /// Each piece's new name, in reverse order so that the zeros which shifts bring in never count.
    values: [i8; 16],
}

/// Runs a statement for each shift that can bring two lanes of the sequence together.
macro_rules! for_each_shift {
    ($shift:ident => $body:expr) => {
        for_each_shift!($shift => $body; 1 2 3 4 5 6 7 8 9 10 11 12 13 14)
    };
    ($shift:ident => $body:expr; $($value:literal)*) => {
        { $({ const $shift: usize = $value; $body; })* }
    };
}

impl Ranker for FewDistinct {
    type View = View;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = true;

    fn new(puzzle: &Puzzle) -> Option<Self> {
        let cells = puzzle.cells();
        let lane = |blank: usize, cell: usize| {
            if cell == blank || cell >= cells { u8::MAX } else { (17 + cell - cells - usize::from(cell > blank)) as u8 }
        };
        (puzzle.is_distinct() && cells <= 16).then(|| Self {
            filler: std::array::from_fn(|lane| if lane + cells < 17 { FILLER } else { 0 }),
            lane_of_cell: (0..cells).map(|blank| std::array::from_fn(|cell| lane(blank, cell))).collect(),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> View {
        let mut view = View { cells: [blank.0; 16], values: [0; 16] };
        view.cells[16 - cells.len()..].copy_from_slice(cells);
        view.values.iter_mut().zip(pieces).for_each(|(value, &piece)| *value = 16 - piece as i8);
        view.values[usize::from(BLANK)] = FILLER;
        view
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &View) -> (u128, bool) {
        let sequence = u8x16::from_slice(simd, &board[..16]).swizzle_dyn(view.cells);
        let values = i8x16::load_array(simd, view.values).swizzle_dyn(sequence);
        let mut digits = i8x16::splat(simd, 0);
        for_each_shift!(SHIFT => digits -= values.shift_elements_left::<SHIFT>(0).simd_gt(values).to_vector());
        let odd = (digits & 1).simd_eq(1).to_bitmask().count_ones() % 2 == 1;

        // Fold neighbouring digits together. The product's high byte is `first * radix + second`.
        let radices = [15u16, 13, 11, 9, 7, 5, 3, 1].map(|radix| radix << 8 | 1);
        let pairs = (digits.bitcast::<u16x8<S>>() * u16x8::load_array(simd, radices)) >> 8;
        let fours = pairs.bitcast::<i16x8<S>>().pairwise_dot_product([14 * 13, 1, 10 * 9, 1, 6 * 5, 1, 2, 1]);
        let eights = fours.saturating_narrow(fours).pairwise_dot_product([12 * 11 * 10 * 9, 1, 24, 1, 0, 0, 0, 0]);
        let eights = eights.bitcast::<u64x2<S>>().to_array()[0];
        (((eights & 0xffff_ffff) * 40_320 + (eights >> 32)).into(), odd)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        // As a fraction of 15!, the rank yields a digit for each multiplication by a radix.
        const RECIPROCAL: u128 = u128::MAX / 1_307_674_368_000 + 1;
        let mut fraction = ((rank * RECIPROCAL) >> 64) as u64 + 1;
        let mut halves = [0u64; 2];
        for lane in 1..15 {
            let product = u128::from(fraction) * (16 - lane as u128);
            fraction = product as u64;
            halves[lane / 8] |= ((product >> 64) as u64) << (lane % 8 * 8);
        }
        if let Some(odd) = slot.parity {
            let is_odd = ((halves[0] ^ halves[1]) & 0x0101_0101_0101_0101).count_ones() % 2 == 1;
            halves[1] |= u64::from(is_odd != odd) << 48;
        }
        // Each earlier piece that is no larger pushes a lane's value up by one.
        let digits = u64x2::load_array(simd, halves).bitcast::<i8x16<S>>();
        let earlier = digits | i8x16::load_array(simd, self.filler);
        let mut values = digits + 1;
        for_each_shift!(SHIFT => {
            values -= values.simd_gt(earlier.shift_elements_right::<SHIFT>(FILLER)).to_vector()
        });
        let pieces = values.bitcast::<u8x16<S>>().swizzle_dyn_precise(self.lane_of_cell[slot.blank.index()]);
        pieces.store_slice(&mut board[..16]);
    }
}

/// Up to nine cells: the first four pieces and the last four each look up their share of the rank.
#[derive(Debug)]
pub(super) struct EightDistinct {
    few: FewDistinct,
    /// By the first four pieces, of three bits each: their share, which is even, plus their parity.
    first: Box<[u16; 1 << 12]>,
    /// By the last four: twice their share, plus their parity.
    last: Box<[u8; 1 << 12]>,
}

/// Shorter sequences are led by made-up pieces, smaller than all real ones, which add nothing to the rank.
#[derive(Debug)]
pub(super) struct EightView {
    cells: [u8; 16],
    values: [u8; 16],
    made_up: [u8; 16],
}

impl Ranker for EightDistinct {
    type View = EightView;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = true;

    fn new(puzzle: &Puzzle) -> Option<Self> {
        let few = FewDistinct::new(puzzle).filter(|_| puzzle.cells() <= 9)?;
        let pieces = |index: usize| [0, 3, 6, 9].map(|shift| index as u16 >> shift & 7);
        let below = |x: u16, y: u16| u16::from(x < y);
        // Each digit counts the smaller pieces not yet seen. Entries with a piece twice are never read.
        let first = |[a, b, c, d]: [u16; 4]| {
            let seen = [below(a, b), below(a, c) + below(b, c), below(a, d) + below(b, d) + below(c, d)];
            let (b, c, d) = (b - seen[0], c.saturating_sub(seen[1]), d.saturating_sub(seen[2]));
            a * 5040 + b * 720 + c * 120 + d * 24 + (a ^ b ^ c ^ d) % 2
        };
        // Each digit counts the smaller pieces that follow.
        let last = |[a, b, c, d]: [u16; 4]| {
            let (a, b, c) = (below(b, a) + below(c, a) + below(d, a), below(c, b) + below(d, b), below(d, c));
            (2 * (a * 6 + b * 2 + c) + (a ^ b ^ c) % 2) as u8
        };
        Some(Self {
            few,
            first: Box::new(std::array::from_fn(|index| first(pieces(index)))),
            last: Box::new(std::array::from_fn(|index| last(pieces(index)))),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> EightView {
        let lead = 8 - cells.len();
        let mut view = EightView { cells: [blank.0; 16], values: [0; 16], made_up: [0; 16] };
        view.cells[lead..8].copy_from_slice(cells);
        view.values.iter_mut().zip(pieces).skip(1).for_each(|(value, &piece)| *value = piece - 1 + lead as u8);
        (0..lead).for_each(|lane| view.made_up[lane] = lane as u8);
        view
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &EightView) -> (u128, bool) {
        let sequence = u8x16::from_slice(simd, &board[..16]).swizzle_dyn(view.cells);
        let values = u8x16::load_array(simd, view.values).swizzle_dyn(sequence) | u8x16::load_array(simd, view.made_up);
        let pairs = (values.bitcast::<u16x8<S>>() * (1 << 8 | 8)) >> 8;
        let fours = pairs.bitcast::<i16x8<S>>().pairwise_dot_product([1, 64, 1, 64, 0, 0, 0, 0]);
        let fours = fours.bitcast::<u64x2<S>>().to_array()[0];
        let first = u32::from(self.first[fours as usize & 0xfff]);
        let last = u32::from(self.last[(fours >> 32) as usize & 0xfff]);
        (((first & !1) + last / 2).into(), (first ^ last) % 2 == 1)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        self.few.unrank(simd, rank, slot, board);
    }
}

/// As many cells as keys allow: 34.
#[derive(Debug)]
pub(super) struct ManyDistinct {
    pieces: usize,
}

impl Scalar for ManyDistinct {
    fn new(puzzle: &Puzzle) -> Option<Self> {
        puzzle.is_distinct().then(|| Self { pieces: puzzle.cells() - 1 })
    }

    #[inline(always)]
    fn rank(&self, board: &[Piece], view: &ScalarView) -> (u128, bool) {
        let (mut rank, mut sum, mut unused) = (0u128, 0, u64::MAX << 1);
        for (position, piece) in view.sequence(board).enumerate() {
            let digit = (unused & ((1 << piece) - 1)).count_ones();
            unused ^= 1 << piece;
            rank = rank * (self.pieces - position) as u128 + u128::from(digit);
            sum += digit;
        }
        (rank, sum % 2 == 1)
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u128, parity: Option<bool>, sequence: &mut [Piece]) {
        for (position, digit) in sequence.iter_mut().enumerate().rev() {
            let radix = (self.pieces - position) as u128;
            (*digit, rank) = ((rank % radix) as u8, rank / radix);
        }
        if let Some(odd) = parity {
            sequence[self.pieces - 2] = sequence.iter().fold(u8::from(odd), |sum, digit| sum ^ digit) & 1;
        }
        for position in (0..self.pieces).rev() {
            sequence[position] += 1;
            let piece = sequence[position];
            sequence[position + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= piece));
        }
    }

    fn len(&self) -> usize {
        self.pieces
    }
}
