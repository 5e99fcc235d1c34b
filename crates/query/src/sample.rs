//! Random boards: exactly uniform, distinct, and the same for a seed on every machine.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use retrotable_puzzle::encoding::{Encoding, Key, KeySpace};
use retrotable_puzzle::{Boards, Puzzle, with_key};
use retrotable_table::{Fault, Index};
use rustc_hash::FxHashSet;

use crate::scan::expand;
use crate::{QueryError, Table};

/// The most boards in a sample. It is held in memory.
pub const MAX_SAMPLE: usize = 100_000_000;

/// Draws are defined here, on a fixed generator, so that no upgrade of a library changes a seed's boards.
#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

#[allow(missing_docs, reason = "hidden from users")]
impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform on `0..bound`, by Lemire's method.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    pub fn push_solvable(&mut self, puzzle: &Puzzle, boards: &mut Boards) {
        puzzle.push_random(&mut |bound| self.below(bound as u64) as usize, boards);
    }

    /// `count` distinct numbers below `bound`, in random order.
    fn distinct(&mut self, count: usize, bound: u64) -> Vec<u64> {
        let draws = std::iter::repeat_with(|| self.below(bound));
        let mut numbers = Vec::with_capacity(count);
        if bound / 256 <= count as u64 {
            let mut seen = vec![0u64; bound.div_ceil(64) as usize];
            let is_new = |&number: &u64| {
                let (word, bit) = (&mut seen[(number / 64) as usize], 1 << (number % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            };
            numbers.extend(draws.filter(is_new).take(count));
        } else {
            let mut seen = FxHashSet::with_capacity_and_hasher(count, Default::default());
            numbers.extend(draws.filter(|&number| seen.insert(number)).take(count));
        }
        numbers
    }
}

fn check_count(wanted: usize, available: u128) -> Result<(), QueryError> {
    if wanted as u128 > available {
        Err(QueryError::TooFewBoards { wanted, available })
    } else if wanted > MAX_SAMPLE {
        Err(QueryError::SampleTooLarge { limit: MAX_SAMPLE })
    } else {
        Ok(())
    }
}

/// Draws `count` distinct boards uniformly from all solvable ones. Needs no table.
pub fn sample_solvable(puzzle: &Puzzle, count: usize, seed: u64) -> Result<Boards, QueryError> {
    check_count(count, puzzle.solvable_boards().unwrap_or(u128::MAX))?;
    let (mut random, mut boards) = (Random::new(seed), Boards::new(puzzle));
    if let Some(space) = KeySpace::plain(puzzle).filter(|space| space.decides_solvability() && !space.is_wide()) {
        let keys = random.distinct(count, space.count() as u64);
        Encoding::new(space).boards(&keys, &mut boards);
    } else {
        let mut seen = FxHashSet::default();
        while seen.len() < count {
            random.push_solvable(puzzle, &mut boards);
            seen.insert(Box::<[u8]>::from(boards.pieces(boards.len() - 1)));
            boards.truncate(seen.len());
        }
    }
    Ok(boards)
}

impl Table {
    /// Draws `count` distinct boards uniformly from those whose distance is `wanted`.
    pub fn sample(&self, wanted: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards, QueryError> {
        let index = self.index()?;
        if let Some(depth) = self.depth().filter(|depth| depth < wanted.end()) {
            return Err(QueryError::PastDepth { distance: *wanted.end(), depth });
        }
        let layers = self.histogram().iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance));
        let available: u64 = layers.map(|(boards, _)| boards).sum();
        check_count(count, available.into())?;

        let mut random = Random::new(seed);
        let mut places = random.distinct(count, available);
        places.sort_unstable();
        let found =
            with_key!(index.encoding, K => pick::<K>(index, &wanted, &places)).map_err(|fault| self.blame(fault))?;
        let mut order: Vec<usize> = (0..count).collect();
        (1..count).for_each(|last| order.swap(last, random.below(last as u64 + 1) as usize));
        let mut boards = Boards::new(self.puzzle());
        order.into_iter().for_each(|at| boards.push_from(&found, at));
        Ok(boards)
    }
}

/// The boards at these places, in rising order, of a scan.
fn pick<K: Key>(index: Index, wanted: &RangeInclusive<u16>, mut places: &[u64]) -> Result<Boards, Fault> {
    let (mut keys, mut distances) = (Vec::<K>::new(), Vec::new());
    let (mut picked, mut start) = (Boards::new(index.encoding.puzzle()), 0);
    for part in 0..index.parts() {
        if places.is_empty() {
            break;
        }
        index.scan(part, wanted, &mut keys, &mut distances)?;
        let end = start + index.encoding.count_boards(&keys);
        let here = places.split_off(..places.partition_point(|&place| place < end)).expect("it is a prefix");
        let here = here.iter().map(|place| (place - start) as usize);
        if index.encoding.symmetries().len() == 1 {
            index.encoding.boards(&here.map(|at| keys[at]).collect::<Vec<K>>(), &mut picked);
        } else if here.len() > 0 {
            let (boards, _) = expand(index, &keys, std::mem::take(&mut distances));
            here.for_each(|at| picked.push_from(&boards, at));
        }
        start = end;
    }
    if places.is_empty() { Ok(picked) } else { Err(Fault::content("it holds fewer boards than its histogram says")) }
}
