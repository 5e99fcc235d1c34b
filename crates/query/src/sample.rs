//! Random boards: exactly uniform, distinct, and the same for a seed on every machine.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use retrotable_puzzle::cpu::ones;
use retrotable_puzzle::encoding::{Encoding, Key, KeySpace};
use retrotable_puzzle::symmetry::apply_each;
use retrotable_puzzle::{Boards, Puzzle, with_key};
use retrotable_table::{Fault, Index};
use rustc_hash::FxHashSet;

use crate::table::TILE;
use crate::{QueryError, Table};

/// The most boards in a sample of up to 32 cells. It is held in memory.
const MAX_SAMPLE: usize = 100_000_000;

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

    /// Calls `keep` with `count` distinct numbers below `bound`, in random order. Returns a bit for each number, if
    /// they are dense enough for that.
    fn distinct(&mut self, count: usize, bound: u64, keep: impl FnMut(u64)) -> Option<Vec<u64>> {
        let draws = std::iter::repeat_with(|| self.below(bound));
        if bound / 256 > count as u64 {
            let mut seen = FxHashSet::with_capacity_and_hasher(count, Default::default());
            draws.filter(|&number| seen.insert(number)).take(count).for_each(keep);
            return None;
        }
        let mut seen = vec![0u64; bound.div_ceil(64) as usize];
        let is_new = |&number: &u64| {
            let (word, bit) = (&mut seen[(number / 64) as usize], 1 << (number % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        draws.filter(is_new).take(count).for_each(keep);
        Some(seen)
    }

    /// `count` distinct numbers below `bound`, in rising order.
    fn rising(&mut self, count: usize, bound: u64) -> Vec<u64> {
        let mut numbers = Vec::with_capacity(count);
        if let Some(seen) = self.distinct(count, bound, |number| numbers.push(number)) {
            numbers.clear();
            seen.into_iter().zip(0..).for_each(|(word, at)| numbers.extend(ones(word).map(|bit| 64 * at + bit as u64)));
        }
        numbers.sort_unstable();
        numbers
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last as u64 + 1) as usize));
    }
}

/// Refuses a sample of more boards than exist, or than memory should hold.
pub fn check_count(puzzle: &Puzzle, wanted: usize, available: u128) -> Result<(), QueryError> {
    let limit = MAX_SAMPLE / puzzle.cells().div_ceil(32);
    if wanted as u128 > available {
        Err(QueryError::TooFewBoards { wanted, available })
    } else if wanted > limit {
        Err(QueryError::SampleTooLarge { limit })
    } else {
        Ok(())
    }
}

/// Draws `count` distinct boards uniformly from all solvable ones. Needs no table.
pub fn sample_solvable(puzzle: &Puzzle, count: usize, seed: u64) -> Result<Boards, QueryError> {
    check_count(puzzle, count, puzzle.solvable_boards().unwrap_or(u128::MAX))?;
    let (mut random, mut boards) = (Random::new(seed), Boards::new(puzzle));
    if let Some(space) = KeySpace::plain(puzzle).filter(|space| space.decides_solvability() && !space.is_wide()) {
        let mut keys = Vec::with_capacity(count);
        random.distinct(count, space.count() as u64, |key| keys.push(key));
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
        let farthest = (self.histogram().len() - 1) as u16;
        if *wanted.start() > farthest {
            return Err(QueryError::PastFarthest { farthest });
        }
        check_count(self.puzzle(), count, available.into())?;

        let mut random = Random::new(seed);
        let places = random.rising(count, available);
        with_key!(index.encoding, K => {
            let mut picks = pick::<K>(index, &wanted, places).map_err(|fault| self.blame(fault))?;
            random.shuffle(&mut picks);
            Ok(boards_of(index.encoding, &picks))
        })
    }
}

/// A key, and which of its distinct images is meant.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Pick<K> {
    key: K,
    image: u8,
    /// Whether two symmetries give the same image.
    is_small_class: bool,
}

/// The boards at these places, in rising order, of a scan.
fn pick<K: Key>(index: Index, wanted: &RangeInclusive<u16>, places: Vec<u64>) -> Result<Vec<Pick<K>>, Fault> {
    let (mut keys, mut distances, mut small) = (Vec::<K>::new(), Vec::new(), Vec::new());
    let (group, mut picks, mut start) = (index.encoding.symmetries().len(), Vec::with_capacity(places.len()), 0);
    for part in 0..index.parts() {
        if picks.len() == places.len() {
            break;
        }
        index.scan(part, wanted, &mut keys, &mut distances)?;
        // Runs of keys whose classes have one size.
        let mut take = |keys: &[K], size: usize| {
            let end = start + (keys.len() * size) as u64;
            for at in places[picks.len()..].iter().take_while(|&&place| place < end).map(|place| (place - start) as u32)
            {
                let (key, image) = (keys[(at / size as u32) as usize], (at % size as u32) as u8);
                picks.push(Pick { key, image, is_small_class: size < group });
            }
            start = end;
        };
        index.encoding.small_classes(&keys, |at, size| small.push((at, size)));
        let mut next = 0;
        for (at, size) in small.drain(..) {
            take(&keys[std::mem::replace(&mut next, at + 1)..at], group);
            take(&keys[at..=at], size);
        }
        take(&keys[next..], group);
    }
    let is_whole = picks.len() == places.len();
    is_whole.then_some(picks).ok_or_else(|| Fault::content("it holds fewer boards than its histogram says"))
}

fn boards_of<K: Key>(encoding: &Encoding, picks: &[Pick<K>]) -> Boards {
    let mut boards = Boards::new(encoding.puzzle());
    for picks in picks.chunks(TILE) {
        let first = boards.len();
        encoding.boards(&picks.iter().map(|pick| pick.key).collect::<Vec<K>>(), &mut boards);
        let symmetry = |(pick, at): (&Pick<K>, usize)| match pick.is_small_class {
            true => encoding.distinct_images(boards.pieces(at))[usize::from(pick.image)],
            false => pick.image,
        };
        let which: Vec<u8> = picks.iter().zip(first..).map(symmetry).collect();
        apply_each(encoding.symmetries(), &which, &mut boards);
    }
    boards
}
