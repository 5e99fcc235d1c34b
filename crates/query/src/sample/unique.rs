//! Draws from a table's boards that have exactly one shortest solution.
//!
//! Nothing tells how many there are. So ever larger samples are sifted, and if those hold too few, every board is.

use std::ops::RangeInclusive;

use retrotable_model::{Boards, Distance, RawBoards};

use super::draw::Draw;
use super::random::Random;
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
        let mut count = self.count.saturating_mul(GROWTH).max(256);
        while count < most {
            let candidates = Draw { count, seed: random.seed(), ..self }.within(table, wanted)?;
            let boards = self.first_unique(table, &candidates)?;
            if boards.len() == self.count {
                return Ok(boards);
            }
            count *= GROWTH;
        }
        self.by_scan(table, wanted, &mut random)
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

    /// A reservoir sample, kept in a random order as it fills.
    fn by_scan(self, table: &Table, wanted: &RangeInclusive<u16>, random: &mut Random) -> Result<Boards, QueryError> {
        let mut boards = Boards::new(table.puzzle());
        let mut met = 0;
        for part in table.scan(wanted.clone())? {
            self.go_on.ask()?;
            let (batch, _) = part?;
            for at in unique_places(table, &batch)? {
                met += 1;
                let place = random.below(met);
                if place >= self.count as u64 {
                    continue;
                }
                let place = place as usize;
                if boards.len() < self.count {
                    // The board that is displaced goes to the end.
                    boards.push_from(&batch, at);
                    let displaced = boards.board(place);
                    boards.pieces_mut(boards.len() - 1).copy_from_slice(displaced.pieces());
                }
                boards.pieces_mut(place).copy_from_slice(batch.pieces(at));
            }
        }
        Ok(boards)
    }
}

fn boards_within(table: &Table, wanted: &RangeInclusive<u16>) -> Result<u64, QueryError> {
    table.index()?;
    let layers = table.histogram().iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance));
    Ok(layers.map(|(boards, _)| boards).sum())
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
