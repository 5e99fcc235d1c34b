//! Gets the tables that guide a search onto the shelf. `policy.rs` says when.

use std::sync::Arc;

use retrotable_generator::Plan;
use retrotable_search::{Patterns, partition};

use crate::error::Result;
use crate::shelf::Guides;
use crate::solver::Solver;

/// The most entries in all of a puzzle's pattern tables, if its pieces are distinct. The large ones stay within 1 GB at
/// two bits each.
pub(crate) const SMALL_PATTERN_ENTRIES: u64 = 51_200_000;
pub(crate) const LARGE_PATTERN_ENTRIES: u64 = 3_900_000_000;
/// The most boards in each table of merged labels, or keys in each of a region, as a search goes on.
pub(crate) const SIMPLER_LADDER: [u128; 3] = [100_000, 4_000_000, 100_000_000];

impl Solver {
    pub(crate) fn open_simpler(&self, boards: u128) -> Result<()> {
        let simpler = self.tables.obtain_simpler(boards)?;
        self.tables.change(|shelf| {
            shelf.simpler_rungs.retain(|&(larger, _)| larger > boards);
            if simpler.tables().next().is_some() {
                shelf.simpler = simpler.clone();
            }
        });
        Ok(())
    }

    /// The large pattern tables if the cache has them, or else the small ones. Those of simpler puzzles get their price.
    pub(crate) fn open_patterns(&self) -> Result<()> {
        let large = self.pattern_plans(LARGE_PATTERN_ENTRIES);
        let cached: Option<Vec<_>> = large.iter().map(|plan| self.tables.open(plan)).collect();
        let guides = match cached.filter(|tables| !tables.is_empty()) {
            Some(tables) => {
                Guides::Open { patterns: Arc::new(Patterns::new(self.puzzle(), &tables)?), are_small: false }
            }
            None => {
                let are_small = self.pattern_plans(SMALL_PATTERN_ENTRIES) != large;
                self.small_patterns()?.map_or(Guides::Missing, |patterns| Guides::Open { patterns, are_small })
            }
        };
        let priced = |boards| Some((boards, self.tables.simpler_cost(boards)?));
        let simpler_rungs: Vec<_> = SIMPLER_LADDER.into_iter().filter_map(priced).collect();
        self.tables.change(|shelf| {
            shelf.guides = guides.clone();
            shelf.simpler_rungs = simpler_rungs.clone();
        });
        Ok(())
    }

    /// Built if need be.
    pub(crate) fn small_patterns(&self) -> Result<Option<Arc<Patterns>>> {
        if let Some(patterns) = &self.tables.shelf().small_patterns {
            return Ok(Some(patterns.clone()));
        }
        let tables = self.tables.obtain_all(self.pattern_plans(SMALL_PATTERN_ENTRIES).into_iter())?;
        let Some(tables) = tables.filter(|tables| !tables.is_empty()) else { return Ok(None) };
        let patterns = Arc::new(Patterns::new(self.puzzle(), &tables)?);
        self.tables.change(|shelf| shelf.small_patterns = Some(patterns.clone()));
        Ok(Some(patterns))
    }

    pub(crate) fn pattern_plans(&self, entries: u64) -> Vec<Plan> {
        partition(self.puzzle(), entries).into_iter().flatten().map(Plan::Pattern).collect()
    }
}
