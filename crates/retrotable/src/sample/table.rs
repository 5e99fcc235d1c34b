//! Which table a sample is drawn from.
//!
//! The boards that a seed draws at a distance follow the order of a table. So that table follows from the puzzle and
//! the distance alone, and never from what the cache holds or how much memory there is. Sorted tables of any depth
//! give the same boards.

use std::sync::Arc;

use retrotable_generator::{BuildError, Limits, Plan};
use retrotable_query::{Layout, Table};

use crate::error::{Error, Result};
use crate::shelf::{Shelf, reaches};
use crate::solver::Solver;
use crate::tables::UNASKED_BYTES;

impl Solver {
    /// The first that reaches `depth` and takes at most 1 GB: the puzzle's own table, the complete one, a sorted one.
    /// A compact table is too slow to go through.
    pub(super) fn table_to_draw_from(&self, shelf: &Shelf, depth: Option<u16>) -> Result<Option<Arc<Table>>> {
        if let Some(given) = &shelf.given
            && reaches(given, depth)
            && given.layout() != Layout::Compact
        {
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
}
