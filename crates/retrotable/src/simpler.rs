//! The tables of simpler puzzles, which bound distances where there are no patterns of distinct pieces. A wider puzzle
//! is simpler with labels merged, and one of one blank with only a region known.

use std::sync::Arc;
use std::time::Duration;

use retrotable_generator::Plan;
use retrotable_query::Table;
use retrotable_search::{Merged, Merging, Regions, layouts, mergings};
use retrotable_text::{Parts, Puzzle};

use crate::error::Result;
use crate::tables::Tables;

/// The tables of one size.
#[derive(Clone, Default)]
pub(crate) struct Simpler {
    pub merged: Vec<Merged>,
    pub regions: Vec<Regions>,
}

impl Simpler {
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.merged.iter().map(Merged::table).chain(self.regions.iter().flat_map(Regions::tables))
    }
}

impl Tables {
    /// The processor time that it takes to get the tables of up to `boards` boards each. `None` if there are none.
    pub fn simpler_cost(&self, boards: u128) -> Option<Duration> {
        let merged = self.smaller(boards).filter_map(|(_, tables)| tables.cost(&Plan::Complete));
        let regions = layouts(&self.puzzle, boards).concat().into_iter().map(Plan::Region);
        let regions = regions.filter_map(|plan| self.cost(&plan).or_else(|| self.open(&plan).map(|_| Duration::ZERO)));
        merged.chain(regions).reduce(Duration::saturating_add)
    }

    /// Those tables, built if need be.
    pub fn obtain_simpler(&self, boards: u128) -> Result<Simpler> {
        let mut whole_layouts = Vec::new();
        for layout in layouts(&self.puzzle, boards) {
            whole_layouts.extend(self.obtain_all(layout.into_iter().map(Plan::Region))?);
        }
        let _turn = self.wait_for_turn()?;
        let mut merged = Vec::new();
        for (merging, tables) in self.smaller(boards) {
            if let Some(table) = tables.obtain(&Plan::Complete, None)? {
                merged.push(Merged::new(merging, table));
            }
        }
        Ok(Simpler { merged, regions: Regions::sharpest(&self.puzzle, whole_layouts) })
    }

    /// The tables of all these plans, built if need be. `None` if one is too large.
    pub fn obtain_all(&self, plans: impl Iterator<Item = Plan>) -> Result<Option<Vec<Arc<Table>>>> {
        plans.map(|plan| self.obtain(&plan, None)).collect()
    }

    fn smaller(&self, boards: u128) -> impl Iterator<Item = (Merging, Self)> {
        mergings(&self.puzzle, boards).into_iter().filter_map(|merging| {
            let tables = Self::new(merged_puzzle(&self.puzzle, &merging)?, self.options.clone(), None);
            // Damage is met in a search of the whole puzzle, so that is where it is noted.
            tables.change(|shelf| shelf.damaged = self.shelf().damaged.clone());
            Some((merging, tables))
        })
    }
}

fn merged_puzzle(puzzle: &Puzzle, merging: &Merging) -> Option<Puzzle> {
    let whole = puzzle.parts();
    let mut grid = whole.grid.clone();
    for (cell, &piece) in grid.iter_mut().flatten().flatten().zip(&merging.goal) {
        *cell = piece;
    }
    Puzzle::from_parts(Parts {
        name: format!("{} with merged labels", whole.name),
        labels: merging.originals().map(|piece| puzzle.label(piece).into()).collect(),
        grid,
        rules: merging.rules.clone(),
        depth: None,
        ..whole.clone()
    })
}
