//! Draws boards that have no solution: shuffles the pieces, and keeps the arrangements that are proven unsolvable.

use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_keys::with_key;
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
        let sieve = Sieve::for_quick_tries(sampling.count, puzzle.cells(), available.is_none());
        let encoding = KeySpace::plain(puzzle).filter(KeySpace::decides_solvability).map(Encoding::new);
        let boards = self.sift(sieve, sampling, |random, fitting, _| {
            let mut drawn = Boards::new(puzzle);
            drawn.extend(std::iter::repeat_n(&puzzle.goal(), sieve.batch));
            random.shuffle_each(&mut drawn)?;
            let verdicts = match &encoding {
                Some(encoding) => with_key!(encoding, K => lack_keys::<K>(encoding, &drawn)),
                None => self.are_unsolvable(complete, &drawn)?,
            };
            for (at, is_unsolvable) in verdicts.into_iter().enumerate() {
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

/// Where only solvable boards have keys, this is the quickest test.
fn lack_keys<K: Key>(encoding: &Encoding, boards: &Boards) -> Vec<bool> {
    let mut keys = vec![K::NONE; boards.len()];
    encoding.keys(boards, 0, &mut keys);
    keys.into_iter().map(|key| key == K::NONE).collect()
}
