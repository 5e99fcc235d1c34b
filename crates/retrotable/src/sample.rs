use std::ops::RangeInclusive;
use std::time::Instant;

use retrotable_puzzle::encoding::KeySpace;
use retrotable_query::{Random, check_count, sample_solvable};
use rustc_hash::FxHashSet;

use crate::{Boards, Error, Event, Result, Solver};

impl Solver {
    /// Draws `count` distinct boards uniformly from all solvable ones, whatever the depth. Needs no table.
    /// A seed gives the same boards on every machine.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Boards> {
        Ok(sample_solvable(self.puzzle(), count, seed)?)
    }

    /// Like [`sample`](Self::sample), from the boards at these distances.
    pub fn sample_at(&self, distances: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        if KeySpace::plain(self.puzzle()).is_none() {
            return self.sample_near_goal(&distances, count, seed);
        }
        // The boards that a seed draws follow the table's order.
        let from_table = self.tables.repairing(|tables| {
            let table = tables.always_reaching(Some(*distances.end()).filter(|&end| end < u16::MAX))?;
            Ok(table.map(|table| table.sample(distances.clone(), count, seed)).transpose()?)
        });
        from_table?.map_or_else(|| self.sample_by_search(&distances, count, seed), Ok)
    }

    /// For a puzzle too large to have keys: lists the boards around the goal as they are.
    fn sample_near_goal(&self, wanted: &RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        const MAX_BOARDS: usize = 1_000_000;
        let puzzle = self.puzzle();
        let (mut seen, mut layer, mut found) = (FxHashSet::from_iter([puzzle.goal()]), vec![puzzle.goal()], Vec::new());
        for distance in 0..=*wanted.end() {
            if distance > 0 {
                let moves =
                    layer.iter().flat_map(|board| puzzle.neighbours(board.blank()).iter().map(move |&to| (board, to)));
                let moved = moves.filter_map(|(board, to)| puzzle.moved(board, to));
                layer = moved.filter(|board| seen.insert(board.clone())).take(MAX_BOARDS).collect();
            }
            if seen.len() > MAX_BOARDS {
                return Err(Error::TooFarToSample { farthest: distance - 1 });
            }
            found.extend(layer.iter().filter(|_| wanted.contains(&distance)).cloned());
        }
        check_count(puzzle, count, found.len() as u128)?;
        Random::new(seed).shuffle(&mut found);
        let mut boards = Boards::new(puzzle);
        boards.extend(&found[..count]);
        Ok(boards)
    }

    /// Past any table: draws from all solvable boards, and keeps those that turn out to be at the right distance.
    fn sample_by_search(&self, wanted: &RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        /// The boards kept are the first that fit, so this number has no effect on them.
        const DRAWS: usize = 16;
        check_count(self.puzzle(), count, u128::MAX)?;
        let (mut random, mut seen, mut last_found) = (Random::new(seed), FxHashSet::default(), Instant::now());
        let (mut kept, mut drawn) = (Boards::new(self.puzzle()), Boards::new(self.puzzle()));
        while kept.len() < count {
            if self.options().time_limit.is_some_and(|limit| last_found.elapsed() > limit) {
                return Err(Error::RareBoards { found: kept.len() });
            } else if !self.options().report(Event::Waiting) {
                return Err(Error::Interrupted);
            }
            drawn.clear();
            (0..DRAWS).for_each(|_| random.push_solvable(self.puzzle(), &mut drawn));
            for (at, distance) in self.distances_within(&drawn, Some(*wanted.end()))?.into_iter().enumerate() {
                if distance.moves().is_some_and(|moves| wanted.contains(&moves)) && seen.insert(drawn.board(at)) {
                    kept.push_from(&drawn, at);
                    last_found = Instant::now();
                }
            }
        }
        kept.truncate(count);
        Ok(kept)
    }
}
