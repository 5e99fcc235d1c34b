//! The shortest solutions that come first in a chosen order of directions.

use retrotable_model::{Boards, Distance, Move};
use retrotable_query::internal::{Fault, RawSolutions, blame};
use retrotable_query::{Solutions, Table};

use crate::error::Result;
use crate::solver::Solver;

impl Solver {
    /// The preferred solutions of boards that lie at these distances.
    pub(crate) fn preferred(&self, boards: &Boards, distances: &[Distance]) -> Result<Solutions> {
        let farthest = distances.iter().filter_map(|distance| distance.moves()).max().unwrap_or(0);
        let all_moves = match self.tables.shelf().reaching(Some(farthest)) {
            Some(table) => self.descend_together(table, boards, distances, farthest)?,
            None => (0..boards.len()).map(|at| self.descend_alone(boards, at)).collect::<Result<_>>()?,
        };
        let mut solutions = Solutions::default();
        for (&distance, moves) in distances.iter().zip(all_moves) {
            solutions.push(distance, Some(moves));
        }
        Ok(solutions)
    }

    fn descend_alone(&self, boards: &Boards, at: usize) -> Result<Vec<Move>> {
        self.all_moves(&boards.board(at))?.next().unwrap_or(Ok(Vec::new()))
    }

    /// Each round moves the boards that are farthest, so that their lookups are one batch.
    fn descend_together(
        &self,
        table: &Table,
        boards: &Boards,
        distances: &[Distance],
        farthest: u16,
    ) -> Result<Vec<Vec<Move>>> {
        let mut all_moves = vec![Vec::new(); boards.len()];
        // The boards under way, and the index of each.
        let mut moving = Boards::new(self.puzzle());
        let mut indexes = Vec::new();
        let mut moved = Boards::new(self.puzzle());
        for distance in (1..=farthest).rev() {
            for index in (0..boards.len()).filter(|&index| distances[index] == Distance::Moves(distance)) {
                moving.push_from(boards, index);
                indexes.push(index);
                all_moves[index].reserve_exact(distance.into());
            }
            let mut steps = Vec::new();
            moved.clear();
            self.puzzle().expand(&moving, &mut moved, |board, step| steps.push((board, step)));
            let after = self.distances_within(&moved, Some(distance - 1))?;
            let mut best = vec![(u8::MAX, 0); moving.len()];
            for (at, &(board, step)) in steps.iter().enumerate() {
                let rank = if after[at] == Distance::Moves(distance - 1) { self.rank(step) } else { u8::MAX };
                best[board] = best[board].min((rank, at));
            }
            if best.iter().any(|&(rank, _)| rank == u8::MAX) {
                return Err(blame(table, Fault::content("a board has no move that leads closer")).into());
            }
            moving.clear();
            for (&index, (_, at)) in indexes.iter().zip(best) {
                moving.push_from(&moved, at);
                all_moves[index].push(steps[at].1);
            }
        }
        Ok(all_moves)
    }
}
