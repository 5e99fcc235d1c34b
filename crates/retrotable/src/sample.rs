//! Random boards.
//!
//! The boards that a seed draws at a distance follow the order of a table. So that table follows from the puzzle and
//! the distance alone, and never from what the cache holds or how much memory there is. Sorted tables of any depth
//! give the same boards.

use std::ops::RangeInclusive;
use std::sync::Arc;

use retrotable_generator::{BuildError, Limits, Plan};
use retrotable_keys::encoding::KeySpace;
use retrotable_model::Boards;
use retrotable_platform::clock::Stopwatch;
use retrotable_query::internal::{Random, check_count};
use retrotable_query::{Draw, QueryError, Table};
use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::options::Event;
use crate::shelf::{Shelf, reaches};
use crate::solver::Solver;
use crate::tables::UNASKED_BYTES;

impl Solver {
    /// Draws `count` distinct boards uniformly from all solvable ones, whatever the depth. A seed gives the same boards
    /// on every machine. It takes the complete table only where no theorem tells which boards are solvable.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Boards> {
        if !self.puzzle().can_draw() {
            return self.sample_at(0..=u16::MAX, count, seed);
        }
        self.options().interruptible(|go_on| Ok(Draw { count, seed, go_on }.solvable(self.puzzle())?))
    }

    /// Like [`sample`](Self::sample), from the boards at these distances.
    pub fn sample_at(&self, distances: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        self.options().interruptible(|go_on| {
            let draw = Draw { count, seed, go_on };
            if KeySpace::plain(self.puzzle()).is_none() {
                return Ok(draw.near_goal(self.puzzle(), &distances)?);
            }
            let depth = Some(*distances.end()).filter(|&end| end < u16::MAX);
            self.tables.repairing(|shelf| match self.table_to_draw_from(shelf, depth)? {
                Some(table) => Ok(draw.within(&table, &distances)?),
                None => self.sample_by_search(&distances, count, seed),
            })
        })
    }

    /// The first that reaches `depth` and takes at most 1 GB: the puzzle's own table, the complete one, a sorted one.
    fn table_to_draw_from(&self, shelf: &Shelf, depth: Option<u16>) -> Result<Option<Arc<Table>>> {
        if let Some(given) = shelf.given.as_ref().filter(|given| reaches(given, depth)) {
            return Ok(Some(given.clone()));
        }
        if let Some(own) = self.puzzle().depth().filter(|&own| depth.is_some_and(|depth| depth <= own))
            && let Some(table) = self.sorted_to_draw_from(own)?
        {
            return Ok(Some(table));
        }
        let any_memory = Limits { memory: u64::MAX, bytes: Some(UNASKED_BYTES) };
        if retrotable_generator::check(self.puzzle(), &Plan::Complete, any_memory).is_err() {
            return depth.map_or(Ok(None), |depth| self.sorted_to_draw_from(depth));
        }
        let _turn = self.tables.wait_for_turn()?;
        match self.tables.open(&Plan::Complete) {
            Some(table) => Ok(Some(table)),
            None => self.build_to_draw_from(&Plan::Complete, self.tables.is_damaged(&Plan::Complete)),
        }
    }

    /// A sorted table that reaches `depth`, if a build to that depth is within the limit. Its layers decide that.
    fn sorted_to_draw_from(&self, depth: u16) -> Result<Option<Arc<Table>>> {
        let _turn = self.tables.wait_for_turn()?;
        let fits = || self.tables.growth().filter(|growth| growth.bytes(depth) <= UNASKED_BYTES as f64);
        let Some(growth) = fits() else { return Ok(None) };
        if let Some(table) = self.sorted_at_hand(depth)
            && growth.layers().len() >= table.histogram().len().min(depth.into())
        {
            return Ok(Some(table));
        }
        Ok(self.build_to_draw_from(&Plan::Depth(depth), true)?.filter(|_| fits().is_some()))
    }

    /// The shallowest that reaches `depth`, unless a smaller one is built sooner than this one is read.
    fn sorted_at_hand(&self, depth: u16) -> Option<Arc<Table>> {
        const QUICKLY_READ: u64 = 1 << 22;
        const READS_FOR_A_BUILD: u64 = 16;
        let mut depths = vec![depth];
        for plan in self.tables.cached_plans() {
            if let Plan::Depth(deeper) = plan
                && deeper > depth
            {
                depths.push(deeper);
            }
        }
        depths.sort_unstable();
        let table = depths.into_iter().find_map(|depth| self.tables.open(&Plan::Depth(depth)))?;
        let needed: u64 = table.histogram().iter().take(usize::from(depth) + 1).sum();
        (table.entries() <= QUICKLY_READ.max(READS_FOR_A_BUILD * needed)).then_some(table)
    }

    /// Too little memory is an error here, since another table would draw other boards.
    fn build_to_draw_from(&self, plan: &Plan, replace: bool) -> Result<Option<Arc<Table>>> {
        let limits = Limits { memory: self.options().memory_limit(), bytes: Some(UNASKED_BYTES) };
        match self.tables.build(plan, limits, replace) {
            Err(Error::Build(BuildError::TooLarge { .. } | BuildError::TooManyGoals)) => Ok(None),
            built => built.map(Some),
        }
    }

    /// Past any table: draws from all solvable boards, and keeps those that turn out to be at the right distance.
    fn sample_by_search(&self, wanted: &RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        /// The boards kept are the first that fit, so this number has no effect on them.
        const DRAWS: usize = 16;
        if !self.puzzle().can_draw() {
            self.check_goals_fit()?;
            return Err(QueryError::UnknownSolvable.into());
        }
        check_count(self.puzzle(), count, u128::MAX)?;
        let mut random = Random::new(seed);
        let mut seen = FxHashSet::default();
        let mut last_found = Stopwatch::start();
        let mut kept = Boards::new(self.puzzle());
        let mut drawn = Boards::new(self.puzzle());
        while kept.len() < count {
            if self.options().time_limit.is_some_and(|limit| last_found.elapsed() > limit) {
                return Err(Error::RareBoards { found: kept.len() });
            }
            if !self.options().report(Event::Waiting) {
                return Err(Error::Interrupted);
            }
            drawn.clear();
            for _ in 0..DRAWS {
                random.push_solvable(self.puzzle(), &mut drawn);
            }
            for (at, distance) in self.distances_within(&drawn, Some(*wanted.end()))?.into_iter().enumerate() {
                if distance.moves().is_some_and(|moves| wanted.contains(&moves)) && seen.insert(drawn.board(at)) {
                    kept.push_from(&drawn, at);
                    last_found = Stopwatch::start();
                }
            }
        }
        kept.truncate(count);
        Ok(kept)
    }
}
