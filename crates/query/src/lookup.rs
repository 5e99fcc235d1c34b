//! From boards to distances and solutions.

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Board, Boards, Distance};
use retrotable_table::Index;

use crate::error::{QueryError, TableError};
use crate::solutions::Solutions;
use crate::table::{Holding, Table};
use crate::walk::{TILE, walk};

impl Table {
    /// One board's distance.
    pub fn distance(&self, board: &Board) -> Result<Distance, QueryError> {
        let boards = board.as_batch();
        let holding = self.holding_for(boards)?;
        self.check_unchanged_lately()?;
        let mut distance = [Distance::Beyond];
        match holding {
            Holding::Distances(index) => {
                with_key!(index.encoding, K => self.look_up::<K, 1>(index, boards, 0, &mut distance))?
            }
            Holding::Residues(compact) => self.descend_for_distances(compact, boards, 0, &mut distance)?,
        }
        Ok(distance[0])
    }

    /// Each board's distance, on this thread.
    pub fn distances(&self, boards: &Boards) -> Result<Vec<Distance>, QueryError> {
        let mut distances = vec![Distance::Beyond; boards.len()];
        self.fill_distances(boards, 0, &mut distances)?;
        Ok(distances)
    }

    /// Fills `distances` with those of the boards from `first` on, on this thread.
    ///
    /// # Panics
    /// If there are not that many boards.
    pub fn fill_distances(&self, boards: &Boards, first: usize, distances: &mut [Distance]) -> Result<(), QueryError> {
        let holding = self.holding_for(boards)?;
        // A file that has been cut short must not be read.
        self.check_unchanged_lately()?;
        match holding {
            Holding::Distances(index) => {
                for (tile, first) in distances.chunks_mut(TILE).zip((first..).step_by(TILE)) {
                    with_key!(index.encoding, K => self.look_up::<K, TILE>(index, boards, first, tile))?;
                }
            }
            Holding::Residues(compact) => self.descend_for_distances(compact, boards, first, distances)?,
        }
        Ok(self.check_unchanged()?)
    }

    /// A shortest solution for each board that lies within the table's depth, on this thread.
    pub fn solutions(&self, boards: &Boards) -> Result<Solutions, QueryError> {
        let holding = self.holding_for(boards)?;
        self.check_unchanged_lately()?;
        let solutions = match holding {
            Holding::Distances(index) => {
                walk(&index, boards, self.distances(boards)?).map_err(|fault| self.blame(fault))?
            }
            Holding::Residues(compact) => self.descend_for_solutions(compact, boards)?,
        };
        self.check_unchanged()?;
        Ok(solutions)
    }

    #[inline]
    fn look_up<K: Key, const N: usize>(
        &self,
        index: Index,
        boards: &Boards,
        first: usize,
        distances: &mut [Distance],
    ) -> Result<(), TableError> {
        let keys = &mut [K::zero(); N][..distances.len()];
        index.encoding.keys(boards, first, keys);
        index.find::<K, N>(keys, distances).map_err(|fault| self.blame(fault))?;
        if index.encoding.decides_solvability() {
            return Ok(());
        }
        // A search that ended before its depth has found every solvable board.
        let is_exhaustive = self.depth().is_none_or(|depth| self.histogram().len() <= depth.into());
        // An unsolvable board has a key too, which the table lacks like that of a board past its depth.
        for (distance, at) in distances.iter_mut().zip(first..) {
            if *distance != Distance::Beyond {
                continue;
            }
            if is_exhaustive || self.puzzle().is_proven_unsolvable(boards.pieces(at)) {
                *distance = Distance::Unsolvable;
            }
        }
        Ok(())
    }
}
