//! Finds shortest solutions that no table holds, by iterative deepening (IDA*) forward from the board.
//!
//! The search is handed its tables. Pattern tables sharpen its estimate of the moves left. A sorted table is a
//! *perimeter* around the goal: the search ends where it meets it, and a board that is not in it is too far away.
//! This crate serves the `retrotable` crate, whose `Solver` is the supported way to use it.

mod estimate;
mod iteration;
mod partition;
mod patterns;
mod walker;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_model::{Board, Cell, Distance, Model};
use retrotable_query::{QueryError, Table};

use self::estimate::{Estimate, Homing};
use self::iteration::{End, Iteration};
pub use self::partition::partition;
pub use self::patterns::Patterns;
use self::walker::Walker;

/// What guides a search.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    /// The puzzle.
    pub model: &'a Model,
    /// A table of the boards near the goal.
    pub perimeter: Option<&'a Table>,
    /// Without these, each piece counts the moves to its nearest goal cell.
    pub patterns: Option<&'a Patterns>,
}

/// What to search for, and for how long.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The most moves of interest.
    pub depth: u16,
    /// Whether the path must be the first in dictionary order, or any shortest one will do.
    pub first_path: bool,
    /// Told the current bound and how many more boards were visited, every few thousand. Returns whether to go on.
    pub go_on: &'a (dyn Fn(u16, u64) -> bool + Sync),
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The distance, with a shortest path if it is a number of moves.
    Answered(Distance, Vec<Cell>),
    /// It was told to stop.
    Stopped {
        /// No solution is shorter than this.
        bound: u16,
    },
}

impl Guide<'_> {
    /// A lower bound on a solvable board's distance.
    pub fn estimate(self, board: &Board) -> Result<u32, QueryError> {
        Ok(match self.patterns {
            Some(patterns) => patterns.estimate(board)?.value(),
            None => Homing::costs(self.model).estimate(board).value(),
        })
    }

    /// Solves a board. Inside a rayon pool, it shares long iterations among the pool's threads.
    pub fn solve(self, board: &Board, request: Request) -> Result<Outcome, QueryError> {
        if !self.model.is_solvable(board) {
            return Ok(Outcome::Answered(Distance::Unsolvable, Vec::new()));
        }
        if let Some(path) = self.table_path(board)? {
            return Ok(Outcome::Answered(Distance::Moves(path.len() as u16).within(request.depth), path));
        }
        match self.patterns {
            Some(patterns) => self.deepen(board, patterns.estimate(board)?, request),
            None => self.deepen(board, Homing::costs(self.model).estimate(board), request),
        }
    }

    fn table_path(self, board: &Board) -> Result<Option<Vec<Cell>>, QueryError> {
        let solutions = self.perimeter.map(|table| table.solutions(board.as_batch())).transpose()?;
        Ok(solutions.and_then(|solutions| solutions.path(0).map(<[Cell]>::to_vec)))
    }

    fn deepen<E: Estimate>(self, board: &Board, estimate: E, request: Request) -> Result<Outcome, QueryError> {
        let radius = self.perimeter.and_then(Table::depth);
        let mut least = estimate.value().max(radius.map_or(0, |radius| u32::from(radius) + 1));
        if least == 0 {
            return Ok(Outcome::Answered(Distance::Moves(0), Vec::new()));
        }
        let mut step = 1;
        if self.model.is_bipartite() {
            least += u32::from((least % 2 == 1) != self.model.one_blank().is_odd(board.blank()));
            step = 2;
        }
        let root = Walker::new(self.model, board, estimate);
        let nodes = AtomicU64::new(0);
        for bound in (least..=request.depth.into()).step_by(step).map(|bound| bound as u16) {
            if !(request.go_on)(bound, 0) && nodes.load(Relaxed) > 0 {
                return Ok(Outcome::Stopped { bound });
            }
            let go_on = |visited| {
                nodes.fetch_add(visited, Relaxed);
                (request.go_on)(bound, visited)
            };
            let (perimeter, first_path) = (self.perimeter, request.first_path);
            match (Iteration { root: &root, board, perimeter, bound, first_path, go_on: &go_on })
                .run(nodes.load(Relaxed))?
            {
                End::Exhausted => {}
                End::Stopped => return Ok(Outcome::Stopped { bound }),
                End::Found(mut path) => {
                    let mut met = board.clone();
                    path.iter().for_each(|&cell| met.swap(met.blank(), cell));
                    path.extend(self.table_path(&met)?.unwrap_or_default());
                    return Ok(Outcome::Answered(Distance::Moves(path.len() as u16), path));
                }
            }
        }
        Ok(Outcome::Answered(Distance::Beyond, Vec::new()))
    }
}
