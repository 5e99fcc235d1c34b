use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use retrotable_model::{Boards, Model};
use retrotable_platform::cpu::ones;
use rustc_hash::FxHashSet;

use super::draw::Draw;
use crate::error::QueryError;
use crate::stop::GoOn;

/// Draws are defined here, on a fixed generator, so that no upgrade of a library changes a seed's boards.
#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The numbers of one seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform on `0..bound`, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            // The first test nearly always spares the division.
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Adds a uniformly random solvable board.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn push_solvable(&mut self, model: &Model, boards: &mut Boards) {
        model.push_random(&mut |bound| self.below(bound as u64) as usize, boards);
    }

    /// A seed for another draw.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound` that is not yet in `seen`, and is from now on.
    #[inline]
    pub(super) fn unseen(&mut self, bound: u64, seen: &mut Seen) -> u64 {
        loop {
            let number = self.below(bound);
            if seen.insert(number) {
                return number;
            }
        }
    }

    /// `draw.count` distinct numbers below `bound`, in rising order.
    pub(super) fn rising(&mut self, draw: Draw, bound: u64) -> Result<Vec<u64>, QueryError> {
        let mut numbers = Vec::with_capacity(draw.count);
        let mut seen = Seen::new(draw.count, bound);
        for drawn in 0..draw.count {
            draw.go_on.ask_at(drawn)?;
            numbers.push(self.unseen(bound, &mut seen));
        }
        match seen {
            Seen::Few(_) => numbers.sort_unstable(),
            Seen::Many(words) => {
                numbers.clear();
                for (word, first) in words.into_iter().zip((0..).step_by(64)) {
                    numbers.extend(ones(word).map(|bit| first + bit as u64));
                }
            }
        }
        Ok(numbers)
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T], go_on: GoOn) -> Result<(), QueryError> {
        for last in 1..items.len() {
            go_on.ask_at(last)?;
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
        Ok(())
    }
}

/// The numbers that have been drawn.
pub(super) enum Seen {
    Few(FxHashSet<u64>),
    /// A bit for each number that could be.
    Many(Vec<u64>),
}

impl Seen {
    pub fn new(count: usize, bound: u64) -> Self {
        if bound / 256 > count as u64 {
            Self::Few(FxHashSet::with_capacity_and_hasher(count, Default::default()))
        } else {
            Self::Many(vec![0; bound.div_ceil(64) as usize])
        }
    }

    /// Returns whether the number is new.
    #[inline]
    fn insert(&mut self, number: u64) -> bool {
        match self {
            Self::Few(numbers) => numbers.insert(number),
            Self::Many(words) => {
                let word = &mut words[(number / 64) as usize];
                let bit = 1 << (number % 64);
                let is_new = *word & bit == 0;
                *word |= bit;
                is_new
            }
        }
    }
}
