//! Distinct pieces: the rank's digits, in the factorial number system, count the later pieces that are smaller.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x8, u8x16, u8x32, u8x64, u16x8, u64x2};
use retrotable_model::{Cell, Piece};

use super::general::ScalarView;
use super::lehmer::{Digits, placements, sorted};
use super::ranker::{Ranker, are_distinct, sequence_length};
use super::slot::Slot;

/// Keys of 128 bits hold no more, unless the blank is shut in.
pub(super) const MAX_CELLS: usize = 34;

/// Up to 16 cells, in one vector.
#[derive(Debug)]
pub(super) struct FewDistinct {
    pieces: usize,
    sorted: [Piece; 16],
    placements: Vec<[[u8; 16]; 2]>,
    digits: OnceLock<Digits<16>>,
}

/// A set of pieces takes two bytes, one in each half of a vector.
#[derive(Clone, Debug)]
pub(super) struct View {
    /// Each lane's cell. The sequence ends in the last lane, so lane `i` has the radix `16 - i`; earlier lanes read
    /// the blank.
    cells: [u8; 16],
    /// By piece: the set that holds it, once it is renamed.
    own: [u8; 32],
    /// By piece: the set of the pieces that are then smaller.
    smaller: [u8; 32],
}

impl Ranker for FewDistinct {
    type View = View;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = true;

    fn new(counts: &[usize]) -> Option<Self> {
        let pieces = sequence_length(counts);
        (are_distinct(counts) && pieces < 16).then(|| Self {
            pieces,
            sorted: sorted(pieces),
            placements: placements(pieces),
            digits: OnceLock::new(),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> View {
        let mut view = View { cells: [blank.0; 16], own: [0; 32], smaller: [0; 32] };
        view.cells[16 - cells.len()..].copy_from_slice(cells);
        for (piece, own) in pieces.iter().map(|renamed| 1u16 << renamed).enumerate().skip(1) {
            [view.own[piece], view.own[16 + piece]] = own.to_le_bytes();
            [view.smaller[piece], view.smaller[16 + piece]] = (own - 1).to_le_bytes();
        }
        view
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &View) -> (u128, bool) {
        let sequence = u8x32::block_splat(u8x16::from_slice(simd, &board[..16]).swizzle_dyn(view.cells));
        // Each lane gathers the set of the pieces from it onwards.
        let mut later = u8x32::load_array(simd, view.own).swizzle_dyn_within_blocks(sequence);
        later |= later.slide_within_blocks::<1>(0);
        later |= later.slide_within_blocks::<2>(0);
        later |= later.slide_within_blocks::<4>(0);
        later |= later.slide_within_blocks::<8>(0);
        let smaller = u8x32::load_array(simd, view.smaller).swizzle_dyn_within_blocks(sequence);
        let (low, high) = (later & smaller).count_ones().split();
        let digits = low + high;
        let odd = (digits & 1).simd_eq(1).to_bitmask().count_ones() % 2 == 1;

        // Fold neighbouring digits together. The product's high byte is `first * radix + second`.
        let radices = [15u16, 13, 11, 9, 7, 5, 3, 1].map(|radix| radix << 8 | 1);
        let pairs = (digits.bitcast::<u16x8<S>>() * u16x8::load_array(simd, radices)) >> 8;
        let fours = pairs.bitcast::<i16x8<S>>().pairwise_dot_product([14 * 13, 1, 10 * 9, 1, 6 * 5, 1, 2, 1]);
        let eights = fours.saturating_narrow(fours).pairwise_dot_product([12 * 11 * 10 * 9, 1, 24, 1, 0, 0, 0, 0]);
        let halves = eights.bitcast::<u64x2<S>>().to_array()[0];
        let rank = (halves & 0xffff_ffff) * 40_320 + (halves >> 32);
        (rank.into(), odd)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        let digits = self.digits.get_or_init(|| Digits::new(self.pieces, 0..self.pieces));
        let mut sequence = u8x16::load_array(simd, self.sorted);
        let mut odd = false;
        for (&shuffle, is_odd) in digits.shuffles(rank as u64) {
            sequence = sequence.swizzle_dyn(shuffle);
            odd ^= is_odd;
        }
        // Swapping the last two pieces gives the next rank, which has the other parity.
        let swap = slot.parity == Some(!odd);
        let placement = self.placements[slot.blank.index()][usize::from(swap)];
        sequence.swizzle_dyn(placement).store_slice(&mut board[..16]);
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
#[derive(Clone, Debug)]
pub(super) struct EightView {
    cells: [u8; 16],
    values: [u8; 16],
    made_up: [u8; 16],
}

fn four_pieces(index: usize) -> [u16; 4] {
    [0, 3, 6, 9].map(|shift| index as u16 >> shift & 7)
}

fn below(x: u16, y: u16) -> u16 {
    u16::from(x < y)
}

/// Each digit counts the smaller pieces not yet seen. Entries with a piece twice are never read.
fn first_entry([a, b, c, d]: [u16; 4]) -> u16 {
    let second = b - below(a, b);
    let third = c.saturating_sub(below(a, c) + below(b, c));
    let fourth = d.saturating_sub(below(a, d) + below(b, d) + below(c, d));
    let share = a * 5040 + second * 720 + third * 120 + fourth * 24;
    share + (a ^ second ^ third ^ fourth) % 2
}

/// Each digit counts the smaller pieces that follow.
fn last_entry([a, b, c, d]: [u16; 4]) -> u8 {
    let first = below(b, a) + below(c, a) + below(d, a);
    let second = below(c, b) + below(d, b);
    let third = below(d, c);
    let share = first * 6 + second * 2 + third;
    (2 * share + (first ^ second ^ third) % 2) as u8
}

impl Ranker for EightDistinct {
    type View = EightView;

    const ONE_VECTOR: bool = true;
    const HAS_PARITY: bool = true;

    fn new(counts: &[usize]) -> Option<Self> {
        let pieces = sequence_length(counts);
        if pieces > 8 {
            return None;
        }
        Some(Self {
            few: FewDistinct::new(counts)?,
            first: Box::new(std::array::from_fn(|index| first_entry(four_pieces(index)))),
            last: Box::new(std::array::from_fn(|index| last_entry(four_pieces(index)))),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], blank: Cell) -> EightView {
        let lead = 8 - cells.len();
        let mut view = EightView { cells: [blank.0; 16], values: [0; 16], made_up: [0; 16] };
        view.cells[lead..8].copy_from_slice(cells);
        for (value, &piece) in view.values.iter_mut().zip(pieces).skip(1) {
            *value = piece - 1 + lead as u8;
        }
        for lane in 0..lead {
            view.made_up[lane] = lane as u8;
        }
        view
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, board: &[Piece], view: &EightView) -> (u128, bool) {
        let sequence = u8x16::from_slice(simd, &board[..16]).swizzle_dyn(view.cells);
        let values = u8x16::load_array(simd, view.values).swizzle_dyn(sequence) | u8x16::load_array(simd, view.made_up);
        let pairs = (values.bitcast::<u16x8<S>>() * (1 << 8 | 8)) >> 8;
        let fours = pairs.bitcast::<i16x8<S>>().pairwise_dot_product([1, 64, 1, 64, 0, 0, 0, 0]);
        let indices = fours.bitcast::<u64x2<S>>().to_array()[0];
        let first = u32::from(self.first[indices as usize & 0xfff]);
        let last = u32::from(self.last[(indices >> 32) as usize & 0xfff]);
        let rank = (first & !1) + last / 2;
        (rank.into(), (first ^ last) % 2 == 1)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        self.few.unrank(simd, rank, slot, board);
    }
}

/// Up to 33 pieces. The last 20 digits make one `u64`, and those before them another.
#[derive(Debug)]
pub(super) struct ManyDistinct {
    /// What each position's digit is worth in its `u64`.
    places: Vec<u64>,
    sorted: [Piece; 64],
    placements: Vec<[[u8; 64]; 2]>,
    digits: OnceLock<[Digits<64>; 2]>,
}

const LOW_DIGITS: usize = 20;
/// 20!
const LOW_RANGE: u128 = 2_432_902_008_176_640_000;

impl ManyDistinct {
    fn high_digits(&self) -> usize {
        self.places.len().saturating_sub(LOW_DIGITS)
    }
}

impl Ranker for ManyDistinct {
    type View = ScalarView;

    const ONE_VECTOR: bool = false;
    const HAS_PARITY: bool = true;

    fn new(counts: &[usize]) -> Option<Self> {
        let pieces = sequence_length(counts);
        let place = |later: usize| (later / LOW_DIGITS * LOW_DIGITS + 1..=later).map(|radix| radix as u64).product();
        (are_distinct(counts) && pieces < MAX_CELLS).then(|| Self {
            places: (0..pieces).rev().map(place).collect(),
            sorted: sorted(pieces),
            placements: placements(pieces),
            digits: OnceLock::new(),
        })
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], _: Cell) -> ScalarView {
        ScalarView::new(cells, pieces)
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, _: S, board: &[Piece], view: &ScalarView) -> (u128, bool) {
        let mut sequence = view.sequence(board);
        let mut halves = [0; 2];
        let mut sum = 0;
        let mut unused = u64::MAX << 1;
        let (high_places, low_places) = self.places.split_at(self.high_digits());
        for (half, places) in halves.iter_mut().zip([high_places, low_places]) {
            for (place, piece) in places.iter().zip(&mut sequence) {
                let digit = (unused & ((1 << piece) - 1)).count_ones();
                *half += u64::from(digit) * place;
                sum += digit;
                unused ^= 1 << piece;
            }
        }
        (u128::from(halves[0]) * LOW_RANGE + u128::from(halves[1]), sum % 2 == 1)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, simd: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        let pieces = self.places.len();
        let high = self.high_digits();
        let digits =
            self.digits.get_or_init(|| [0..high, high..pieces].map(|positions| Digits::new(pieces, positions)));
        let mut sequence = u8x64::load_array(simd, self.sorted);
        let mut odd = false;
        for (half_digits, half) in digits.iter().zip([rank / LOW_RANGE, rank % LOW_RANGE]) {
            for (&shuffle, is_odd) in half_digits.shuffles(half as u64) {
                sequence = sequence.swizzle_dyn(shuffle);
                odd ^= is_odd;
            }
        }
        // Swapping the last two pieces gives the next rank, which has the other parity.
        let swap = slot.parity == Some(!odd);
        let placement = self.placements[slot.blank.index()][usize::from(swap)];
        board.copy_from_slice(&sequence.swizzle_dyn(placement).to_array()[..board.len()]);
    }
}
