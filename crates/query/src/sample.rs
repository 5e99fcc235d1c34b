//! Random boards: exactly uniform, distinct, and the same for a seed on every machine.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_keys::with_key;
use retrotable_model::Boards;
use retrotable_model::symmetry::apply_each;
use retrotable_platform::cpu::ones;
use retrotable_table::Fault;
use retrotable_text::Puzzle;
use rustc_hash::FxHashSet;

use crate::table::TILE;
use crate::{GoOn, QueryError, Table};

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

    /// `draw.count` distinct numbers below `bound`, in the order that they came.
    fn distinct(&mut self, draw: Draw, bound: u64) -> Result<(Vec<u64>, Seen), QueryError> {
        let mut numbers = Vec::with_capacity(draw.count);
        let mut seen = Seen::new(draw.count, bound);
        while numbers.len() < draw.count {
            let number = self.below(bound);
            if seen.insert(number) {
                draw.go_on.ask_at(numbers.len())?;
                numbers.push(number);
            }
        }
        Ok((numbers, seen))
    }

    /// The same numbers in rising order.
    fn rising(&mut self, draw: Draw, bound: u64) -> Result<Vec<u64>, QueryError> {
        let (mut numbers, seen) = self.distinct(draw, bound)?;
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

    pub fn shuffle<T>(&mut self, items: &mut [T], go_on: GoOn) -> Result<(), QueryError> {
        for last in 1..items.len() {
            go_on.ask_at(last)?;
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
        Ok(())
    }
}

/// The numbers that have been drawn.
enum Seen {
    Few(FxHashSet<u64>),
    /// A bit for each number that could be.
    Many(Vec<u64>),
}

impl Seen {
    fn new(count: usize, bound: u64) -> Self {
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

/// A request for distinct boards.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    /// How many.
    pub count: usize,
    /// Decides which.
    pub seed: u64,
    /// Asked now and then.
    pub go_on: GoOn<'a>,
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
    Draw { count, seed, go_on: GoOn::ALWAYS }.solvable(puzzle)
}

impl Table {
    /// Draws `count` distinct boards uniformly from those whose distance is `wanted`.
    pub fn sample(&self, wanted: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards, QueryError> {
        Draw { count, seed, go_on: GoOn::ALWAYS }.within(self, &wanted)
    }
}

impl Draw<'_> {
    /// From all solvable boards.
    pub fn solvable(self, puzzle: &Puzzle) -> Result<Boards, QueryError> {
        check_count(puzzle, self.count, puzzle.solvable_boards().unwrap_or(u128::MAX))?;
        let mut random = Random::new(self.seed);
        let mut boards = Boards::new(puzzle);
        if let Some(space) = KeySpace::plain(puzzle).filter(|space| space.decides_solvability() && !space.is_wide()) {
            let (keys, _) = random.distinct(self, space.count() as u64)?;
            let encoding = Encoding::new(space);
            for keys in keys.chunks(1 << 16) {
                self.go_on.ask()?;
                encoding.boards(keys, &mut boards);
            }
        } else {
            let mut seen = FxHashSet::default();
            while seen.len() < self.count {
                self.go_on.ask_at(seen.len())?;
                random.push_solvable(puzzle, &mut boards);
                seen.insert(Box::<[u8]>::from(boards.pieces(boards.len() - 1)));
                boards.truncate(seen.len());
            }
        }
        Ok(boards)
    }

    /// From the boards of a table whose distance is `wanted`.
    pub fn within(self, table: &Table, wanted: &RangeInclusive<u16>) -> Result<Boards, QueryError> {
        let index = table.index()?;
        if let Some(depth) = table.depth().filter(|depth| depth < wanted.end()) {
            return Err(QueryError::PastDepth { distance: *wanted.end(), depth });
        }
        let layers = table.histogram().iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance));
        let available: u64 = layers.map(|(boards, _)| boards).sum();
        let farthest = (table.histogram().len() - 1) as u16;
        if *wanted.start() > farthest {
            return Err(QueryError::PastFarthest { farthest });
        }
        check_count(table.puzzle(), self.count, available.into())?;

        let mut random = Random::new(self.seed);
        let places = random.rising(self, available)?;
        table.check_unchanged()?;
        with_key!(index.encoding, K => {
            let mut picks = pick::<K>(table, wanted, places, self.go_on)?;
            table.check_unchanged()?;
            random.shuffle(&mut picks, self.go_on)?;
            boards_of(index.encoding, &picks, self.go_on)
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
fn pick<K: Key>(
    table: &Table,
    wanted: &RangeInclusive<u16>,
    places: Vec<u64>,
    go_on: GoOn,
) -> Result<Vec<Pick<K>>, QueryError> {
    let index = table.index()?;
    let (mut keys, mut distances, mut small) = (Vec::<K>::new(), Vec::new(), Vec::new());
    let (group, mut picks, mut start) = (index.encoding.symmetries().len(), Vec::with_capacity(places.len()), 0);
    for part in 0..index.parts() {
        if picks.len() == places.len() {
            break;
        }
        go_on.ask()?;
        index.scan(part, wanted, &mut keys, &mut distances).map_err(|fault| table.blame(fault))?;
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
    if picks.len() < places.len() {
        return Err(table.blame(Fault::content("it holds fewer boards than its histogram says")).into());
    }
    Ok(picks)
}

fn boards_of<K: Key>(encoding: &Encoding, picks: &[Pick<K>], go_on: GoOn) -> Result<Boards, QueryError> {
    let mut boards = Boards::new(encoding.model());
    for picks in picks.chunks(TILE) {
        go_on.ask()?;
        let first = boards.len();
        encoding.boards(&picks.iter().map(|pick| pick.key).collect::<Vec<K>>(), &mut boards);
        let symmetry = |(pick, at): (&Pick<K>, usize)| match pick.is_small_class {
            true => encoding.distinct_images(boards.pieces(at))[usize::from(pick.image)],
            false => pick.image,
        };
        let which: Vec<u8> = picks.iter().zip(first..).map(symmetry).collect();
        apply_each(encoding.symmetries(), &which, &mut boards);
    }
    Ok(boards)
}
