//! Draws from a table: numbers the wanted boards in the order of a scan, and picks those at random places.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_keys::with_key;
use retrotable_model::Boards;
use retrotable_model::symmetry::apply_each;
use retrotable_table::Fault;

use super::draw::{Draw, check_count};
use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;
use crate::table::Table;
use crate::walk::TILE;

impl Table {
    /// Draws `count` distinct boards uniformly from those whose distance is `wanted`.
    pub fn sample(&self, wanted: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards, QueryError> {
        Draw { count, seed, go_on: GoOn::ALWAYS }.within(self, &wanted)
    }
}

impl Draw<'_> {
    /// From the boards of a table whose distance is `wanted`.
    pub fn within(self, table: &Table, wanted: &RangeInclusive<u16>) -> Result<Boards, QueryError> {
        let keyed = table.keyed()?;
        let available = boards_within(table, wanted)?;
        let farthest = (table.histogram().len() - 1) as u16;
        if *wanted.start() > farthest {
            return Err(QueryError::PastFarthest { farthest });
        }
        check_count(table.puzzle(), self.count, available.into())?;

        with_key!(keyed.encoding, K => {
            let mut distances = Vec::new();
            let mut parts = 0..keyed.parts();
            self.among::<K>(table, keyed.encoding, available, |keys| {
                let Some(part) = parts.next() else { return Ok(false) };
                keyed.scan(part, wanted, keys, &mut distances)?;
                Ok(true)
            })
        })
    }

    /// From the `available` boards that some keys stand for. `next_keys` replaces its argument with the next of those
    /// keys, and returns whether there were any left.
    pub(super) fn among<K: Key>(
        self,
        table: &Table,
        encoding: &Encoding,
        available: u64,
        mut next_keys: impl FnMut(&mut Vec<K>) -> Result<bool, QueryError>,
    ) -> Result<Boards, QueryError> {
        let mut random = Random::new(self.seed);
        let places = random.rising(self, available)?;
        table.check_unchanged()?;
        let group = encoding.symmetries().len();
        let mut picker = Picker { picks: Vec::with_capacity(places.len()), places, passed: 0, group };
        let mut keys = Vec::new();
        while !picker.is_done() {
            self.go_on.ask()?;
            if !next_keys(&mut keys)? {
                return Err(table.blame(Fault::content("it holds fewer boards than its histogram says")).into());
            }
            picker.pass_classes(encoding, &keys);
        }
        table.check_unchanged()?;
        let Picker { mut picks, places, .. } = picker;
        drop(places);
        random.shuffle(&mut picks, self.go_on)?;
        boards_of(encoding, &picks, self.go_on)
    }
}

/// How many boards have a distance that is `wanted`.
pub(super) fn boards_within(table: &Table, wanted: &RangeInclusive<u16>) -> Result<u64, QueryError> {
    table.holding()?;
    if let Some(depth) = table.depth().filter(|depth| depth < wanted.end()) {
        return Err(QueryError::PastDepth { distance: *wanted.end(), depth });
    }
    let layers = table.histogram().iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance));
    Ok(layers.map(|(boards, _)| boards).sum())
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

/// Counts the boards of a scan, and keeps those at the chosen places.
struct Picker<K> {
    /// In rising order.
    places: Vec<u64>,
    picks: Vec<Pick<K>>,
    /// How many boards have gone by.
    passed: u64,
    /// How many symmetries there are.
    group: usize,
}

impl<K: Key> Picker<K> {
    fn is_done(&self) -> bool {
        self.picks.len() == self.places.len()
    }

    fn pass_classes(&mut self, encoding: &Encoding, keys: &[K]) {
        // Small classes are rare, and cut the keys into runs of full ones.
        let mut run_start = 0;
        encoding.small_classes(keys, |at, size| {
            self.pass(&keys[run_start..at], self.group);
            self.pass(&keys[at..=at], size);
            run_start = at + 1;
        });
        self.pass(&keys[run_start..], self.group);
    }

    /// Goes past a run of keys that each stand for `size` boards.
    fn pass(&mut self, keys: &[K], size: usize) {
        let end = self.passed + (keys.len() * size) as u64;
        for &place in self.places[self.picks.len()..].iter().take_while(|&&place| place < end) {
            let offset = (place - self.passed) as u32;
            let key = keys[(offset / size as u32) as usize];
            let image = (offset % size as u32) as u8;
            self.picks.push(Pick { key, image, is_small_class: size < self.group });
        }
        self.passed = end;
    }
}

fn boards_of<K: Key>(encoding: &Encoding, picks: &[Pick<K>], go_on: GoOn) -> Result<Boards, QueryError> {
    let mut boards = Boards::new(encoding.model());
    for picks in picks.chunks(TILE) {
        go_on.ask()?;
        let first = boards.len();
        let keys: Vec<K> = picks.iter().map(|pick| pick.key).collect();
        encoding.boards(&keys, &mut boards);
        let mut symmetries: Vec<u8> = picks.iter().map(|pick| pick.image).collect();
        for (at, pick) in picks.iter().enumerate() {
            if pick.is_small_class {
                symmetries[at] = encoding.distinct_images(boards.pieces(first + at))[usize::from(pick.image)];
            }
        }
        apply_each(encoding.symmetries(), &symmetries, &mut boards);
    }
    Ok(boards)
}
