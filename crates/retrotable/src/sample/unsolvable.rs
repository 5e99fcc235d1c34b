//! Draws boards that have no solution: shuffles the pieces, and keeps the arrangements that are proven unsolvable.

use retrotable_model::counting::arrangements;
use retrotable_model::{Boards, Distance};
use retrotable_query::internal::check_count;
use retrotable_query::{QueryError, Table};

use super::Sampling;
use super::sieve::Sieve;
use crate::error::Result;
use crate::solver::Solver;

impl Solver {
    pub(super) fn draw_unsolvable(&self, sampling: &Sampling) -> Result<Boards> {
        if self.puzzle().knows_solvable_boards() {
            return self.sift_unsolvable(None, sampling);
        }
        self.tables.repairing(|shelf| {
            let complete = self.table_to_draw_from(shelf, None)?;
            self.sift_unsolvable(complete.as_deref(), sampling)
        })
    }

    fn sift_unsolvable(&self, complete: Option<&Table>, sampling: &Sampling) -> Result<Boards> {
        let puzzle = self.puzzle();
        let available = self.unsolvable_boards(complete);
        if available == Some(0) && sampling.count > 0 {
            return Err(QueryError::AllSolvable.into());
        }
        check_count(puzzle, sampling.count, available.unwrap_or(u128::MAX))?;
        let sieve = Sieve { batch: 64, may_run_dry: available.is_none() };
        let mut drawn = Boards::new(puzzle);
        let boards = self.sift(sieve, sampling, |random, fitting, _| {
            drawn.clear();
            for _ in 0..sieve.batch {
                random.push_arrangement(puzzle, &mut drawn)?;
            }
            for (at, is_unsolvable) in self.are_unsolvable(complete, &drawn)?.into_iter().enumerate() {
                if is_unsolvable {
                    fitting.push_from(&drawn, at);
                }
            }
            Ok(())
        })?;
        if boards.len() < sampling.count {
            return Err(QueryError::TooFewUnsolvable { wanted: sampling.count, found: boards.len() }.into());
        }
        Ok(boards)
    }

    /// How many there are, if that is known and there are fewer than 2^128 boards.
    fn unsolvable_boards(&self, complete: Option<&Table>) -> Option<u128> {
        let solvable = match complete {
            Some(table) => table.histogram().iter().sum::<u64>().into(),
            None => self.puzzle().solvable_boards()?,
        };
        arrangements(self.puzzle().counts())?.checked_sub(solvable)
    }

    fn are_unsolvable(&self, complete: Option<&Table>, boards: &Boards) -> Result<Vec<bool>> {
        match complete {
            Some(table) => Ok(table.distances(boards)?.iter().map(|&found| found == Distance::Unsolvable).collect()),
            None => Ok(boards.iter().map(|pieces| self.puzzle().is_proven_unsolvable(pieces)).collect()),
        }
    }
}
