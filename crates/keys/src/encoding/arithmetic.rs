//! Any pieces, with no tables: arithmetic coding, a *stretch* of several pieces at a time.
//!
//! Of the sequences that are left, a fraction goes on with a smaller stretch, and a fraction with the same one. Both
//! fit a word, so only the step from one stretch to the next needs 128 bits.
//!
//! For example, `aabbc` has 30 arrangements, and 5 * 4 ways to draw two pieces. Of those, 8 come before `ba` and 4
//! are `ba`. So 30 * 8 / 20 sequences come before those that start with `ba`, of which there are 30 * 4 / 20.

use retrotable_model::Piece;
use retrotable_model::counting::arrangements;

use super::general::Scalar;
use super::ranker::sequence_length;

/// More than the kinds of any puzzle that has keys, since 35! is past 2^128.
const KINDS: usize = 40;
/// A float estimates a number below this to within one.
const MAX_DRAWS: u64 = 1 << 48;

#[derive(Debug)]
pub(super) struct Arithmetic {
    pieces: usize,
    all: Stock,
    sequences: u128,
    stretches: Vec<Stretch>,
}

/// Some consecutive positions.
#[derive(Debug)]
struct Stretch {
    /// For each position: the pieces that are left there, and the ways to draw those of the later positions.
    positions: Vec<(u64, u64)>,
    /// The ways to draw its pieces from those that are left, if no two were alike.
    draws: u64,
}

/// The pieces still to come. By kind: how many are smaller.
#[derive(Clone, Copy, Debug)]
struct Stock([u16; KINDS]);

impl Stock {
    /// Removes a piece, and returns how many were smaller and how many were alike.
    #[inline(always)]
    fn take(&mut self, piece: usize) -> (u64, u64) {
        let smaller = self.0[piece];
        let alike = self.0[piece + 1] - smaller;
        for (kind, count) in (0u16..).zip(&mut self.0) {
            *count -= u16::from(kind > piece as u16);
        }
        (smaller.into(), alike.into())
    }

    /// The piece that has this place when they are sorted.
    #[inline(always)]
    fn nth(&self, place: u16) -> usize {
        let reached: u16 = self.0.iter().map(|&smaller| u16::from(smaller <= place)).sum();
        usize::from(reached) - 1
    }
}

impl Stretch {
    /// The longest that starts with `left` pieces to come.
    fn longest(left: usize) -> Self {
        let mut stretch = Self { positions: Vec::new(), draws: 1 };
        for left in (1..=left as u64).rev() {
            if stretch.draws * left > MAX_DRAWS {
                break;
            }
            for (_, later) in &mut stretch.positions {
                *later *= left;
            }
            stretch.positions.push((left, 1));
            stretch.draws *= left;
        }
        stretch
    }
}

/// Some sequences, shared evenly among the draws of a stretch.
struct Shares {
    each: u128,
    rest: u128,
    draws: u128,
}

impl Shares {
    #[inline(always)]
    fn new(sequences: u128, stretch: &Stretch) -> Self {
        let draws = u128::from(stretch.draws);
        let each = sequences / draws;
        Self { each, rest: sequences - each * draws, draws }
    }

    /// What this many draws get, rounded up.
    #[inline(always)]
    fn of(&self, draws: u64) -> u128 {
        self.each * u128::from(draws) + (self.rest * u128::from(draws)).div_ceil(self.draws)
    }
}

impl Scalar for Arithmetic {
    fn new(counts: &[usize]) -> Option<Self> {
        let sequences = arrangements(counts)?;
        let pieces = sequence_length(counts);
        let smaller = |piece: usize| counts.iter().take(piece.saturating_sub(1)).sum::<usize>() as u16;
        let mut stretches = Vec::new();
        let mut left = pieces;
        while left > 0 {
            let stretch = Stretch::longest(left);
            left -= stretch.positions.len();
            stretches.push(stretch);
        }
        Some(Self { pieces, all: Stock(std::array::from_fn(smaller)), sequences, stretches })
    }

    #[inline(always)]
    fn rank(&self, mut sequence: impl Iterator<Item = usize>) -> u128 {
        let mut rank = 0;
        let mut stock = self.all;
        let mut sequences = self.sequences;
        for stretch in &self.stretches {
            let mut before = 0;
            let mut same = 1;
            for (&(left, _), piece) in stretch.positions.iter().zip(&mut sequence) {
                let (smaller, alike) = stock.take(piece);
                before = before * left + same * smaller;
                same *= alike;
            }
            let shares = Shares::new(sequences, stretch);
            rank += shares.of(before);
            sequences = shares.of(same);
        }
        rank
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u128, sequence: &mut [Piece]) {
        let mut stock = self.all;
        let mut sequences = self.sequences;
        let mut places = sequence.iter_mut();
        for stretch in &self.stretches {
            let shares = Shares::new(sequences, stretch);
            // The last draw whose share starts no later than the rank.
            let estimate = (rank as f64 / sequences as f64 * stretch.draws as f64) as u64;
            let mut draw = (estimate + 1).min(stretch.draws - 1);
            while shares.of(draw) > rank {
                draw -= 1;
            }

            let mut before = 0;
            let mut same = 1;
            for (&(_, later), place) in stretch.positions.iter().zip(&mut places) {
                let draws_of_each = same * later;
                let piece = stock.nth(((draw - before) / draws_of_each) as u16);
                let (smaller, alike) = stock.take(piece);
                *place = piece as Piece;
                before += smaller * draws_of_each;
                same *= alike;
            }
            rank -= shares.of(before);
            sequences = shares.of(same);
        }
    }

    fn len(&self) -> usize {
        self.pieces
    }
}
