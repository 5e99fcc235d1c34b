//! Draws from a table's boards that have exactly one shortest solution.
//!
//! Nothing tells how many there are. So ever larger samples are sifted, until that would cost more than listing
//! them all. They are listed from the goal outwards: a board is one of them if exactly one move leads closer, and that
//! to another of them.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance, Mover, with_mover};

use super::draw::Draw;
use super::random::Random;
use super::within::boards_within;
use crate::error::QueryError;
use crate::table::Table;

/// The largest sample that is sifted. It is held in memory.
const MAX_CANDIDATES: usize = 1 << 23;

impl Draw<'_> {
    /// From the boards of a table whose distance is `wanted` and that have exactly one shortest solution. If there
    /// are too few, it gives them all.
    pub fn unique_within(self, table: &Table, wanted: &RangeInclusive<u16>) -> Result<Boards, QueryError> {
        const GROWTH: usize = 8;
        let mut random = Random::new(self.seed);
        let most = boards_within(table, wanted)?.min(MAX_CANDIDATES as u64) as usize;
        // A candidate is followed for many moves, and a board that is listed takes one.
        let steps = u64::from(*wanted.start()).max(1);
        let listing_cost = boards_within(table, &(0..=*wanted.end()))? / steps;
        let mut count = self.count.saturating_mul(GROWTH).max(256);
        while count < most && (count as u64) < listing_cost {
            let candidates = Draw { count, seed: random.seed(), ..self }.within(table, wanted)?;
            let boards = self.first_unique(table, &candidates)?;
            if boards.len() == self.count {
                return Ok(boards);
            }
            count *= GROWTH;
        }
        with_key!(table.keyed()?.encoding, K => Draw { seed: random.seed(), ..self }.of_all_unique::<K>(table, wanted))
    }

    fn first_unique(self, table: &Table, candidates: &Boards) -> Result<Boards, QueryError> {
        const BATCH: usize = 256;
        let mut boards = Boards::new(table.puzzle());
        for first in (0..candidates.len()).step_by(BATCH) {
            if boards.len() >= self.count {
                break;
            }
            self.go_on.ask()?;
            let batch = candidates.slice(first..candidates.len().min(first + BATCH));
            for at in unique_places(table, &batch)? {
                boards.push_from(&batch, at);
            }
        }
        boards.truncate(self.count);
        Ok(boards)
    }

    fn of_all_unique<K: Key>(self, table: &Table, wanted: &RangeInclusive<u16>) -> Result<Boards, QueryError> {
        const BATCH: usize = 1 << 10;
        let encoding = table.keyed()?.encoding;
        let mut listed = Vec::new();
        let mut candidates: Vec<K> = encoding.goal_keys().collect();
        for distance in 0..=*wanted.end() {
            if candidates.is_empty() {
                break;
            }
            // Two moves of a symmetric board may lead to the same key.
            candidates.sort_unstable();
            candidates.dedup();
            let mut layer = Layer { table, distance, unique: Vec::new(), farther: Vec::new() };
            for keys in candidates.chunks(BATCH) {
                self.go_on.ask()?;
                with_mover!(table.puzzle(), mover => layer.sift(mover, keys))?;
            }
            if wanted.contains(&distance) {
                listed.append(&mut layer.unique);
            }
            candidates = layer.farther;
        }
        let available = encoding.count_boards(&listed);
        let draw = Draw { count: available.min(self.count as u64) as usize, ..self };
        draw.among(table, encoding, available, |keys| {
            *keys = std::mem::take(&mut listed);
            Ok(!keys.is_empty())
        })
    }
}

/// The boards at one distance that have exactly one shortest solution.
struct Layer<'a, K> {
    table: &'a Table,
    distance: u16,
    unique: Vec<K>,
    /// Where their moves away from the goal lead.
    farther: Vec<K>,
}

impl<K: Key> Layer<'_, K> {
    /// Adds those of some keys that are goals, or have only one move closer.
    fn sift(&mut self, mover: &impl Mover, keys: &[K]) -> Result<(), QueryError> {
        let keyed = self.table.keyed()?;
        let mut boards = Boards::new(self.table.puzzle());
        let mut moved = Vec::<K>::new();
        keyed.encoding.boards(keys, &mut boards);
        keyed.encoding.neighbour_keys(&boards, 0..keys.len(), &mut moved);
        let after = keyed.distances(&moved)?;

        let own = Distance::Moves(self.distance);
        let mut end = 0;
        for (&key, pieces) in keys.iter().zip(boards.iter()) {
            let moves = end..end + mover.legal(pieces).count();
            end = moves.end;
            if after[moves.clone()].iter().filter(|&&distance| distance < own).count() <= 1 {
                self.unique.push(key);
                self.farther.extend(moves.filter(|&at| after[at] > own).map(|at| moved[at]));
            }
        }
        Ok(())
    }
}

/// A board on its way to the goal, which has had no choice of moves so far.
#[derive(Clone, Copy)]
struct Forced {
    /// Its place in the batch.
    origin: usize,
    distance: Distance,
}

/// In rising order, the places of the boards from which exactly one move leads closer, all the way to the goal.
fn unique_places(table: &Table, batch: &Boards) -> Result<Vec<usize>, QueryError> {
    let mut boards = batch.clone();
    let distances = table.distances(batch)?.into_iter().enumerate();
    let mut forced: Vec<Forced> = distances.map(|(origin, distance)| Forced { origin, distance }).collect();
    let mut places = Vec::new();
    let mut moved = Boards::new(table.puzzle());
    while !forced.is_empty() {
        let arrived = forced.iter().filter(|board| board.distance == Distance::Moves(0));
        places.extend(arrived.map(|board| board.origin));

        let mut parents = Vec::new();
        moved.clear();
        table.puzzle().expand(&boards, &mut moved, |parent, _| parents.push(parent));
        let after = table.distances(&moved)?;
        let closer: Vec<usize> = (0..moved.len()).filter(|&at| after[at] < forced[parents[at]].distance).collect();

        let mut still_forced = Vec::new();
        boards.clear();
        for choices in closer.chunk_by(|&a, &b| parents[a] == parents[b]) {
            if let &[only] = choices {
                boards.push_from(&moved, only);
                still_forced.push(Forced { origin: forced[parents[only]].origin, distance: after[only] });
            }
        }
        forced = still_forced;
    }
    places.sort_unstable();
    Ok(places)
}
