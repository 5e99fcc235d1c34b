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
use crate::lookup::TILE;
use crate::stop::GoOn;
use crate::table::Table;

impl Table {
    /// Draws `count` distinct boards uniformly from those whose distance is `wanted`.
    pub fn sample(&self, wanted: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards, QueryError> {
        Draw { count, seed, go_on: GoOn::ALWAYS }.within(self, &wanted)
    }
}

impl Draw<'_> {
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

/// The boards at these places, in rising order, of a scan.
fn pick<K: Key>(
    table: &Table,
    wanted: &RangeInclusive<u16>,
    places: Vec<u64>,
    go_on: GoOn,
) -> Result<Vec<Pick<K>>, QueryError> {
    let index = table.index()?;
    let group = index.encoding.symmetries().len();
    let mut picker = Picker { picks: Vec::with_capacity(places.len()), places, passed: 0, group };
    let mut keys = Vec::<K>::new();
    let mut distances = Vec::new();
    for part in 0..index.parts() {
        if picker.is_done() {
            break;
        }
        go_on.ask()?;
        index.scan(part, wanted, &mut keys, &mut distances).map_err(|fault| table.blame(fault))?;
        // Small classes are rare, and cut the keys into runs of full ones.
        let mut run_start = 0;
        index.encoding.small_classes(&keys, |at, size| {
            picker.pass(&keys[run_start..at], group);
            picker.pass(&keys[at..=at], size);
            run_start = at + 1;
        });
        picker.pass(&keys[run_start..], group);
    }
    if !picker.is_done() {
        return Err(table.blame(Fault::content("it holds fewer boards than its histogram says")).into());
    }
    Ok(picker.picks)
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
