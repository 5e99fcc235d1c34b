//! The complete tables of smaller puzzles with merged labels, which bound a wider puzzle's distances.

use std::time::Duration;

use retrotable_generator::Plan;
use retrotable_search::{Merged, Merging, mergings};
use retrotable_text::{Parts, Puzzle};

use crate::error::Result;
use crate::tables::Tables;

impl Tables {
    /// The processor time that it takes to get the tables of up to `boards` boards each. `None` if there are none.
    pub fn merged_cost(&self, boards: u128) -> Option<Duration> {
        let costs = self.smaller(boards).filter_map(|(_, tables)| tables.cost(&Plan::Complete));
        costs.reduce(Duration::saturating_add)
    }

    /// Those tables, built if need be.
    pub fn obtain_merged(&self, boards: u128) -> Result<Vec<Merged>> {
        let _turn = self.wait_for_turn()?;
        let mut merged = Vec::new();
        for (merging, tables) in self.smaller(boards) {
            if let Some(table) = tables.obtain(&Plan::Complete, None)? {
                merged.push(Merged::new(merging, table));
            }
        }
        Ok(merged)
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
