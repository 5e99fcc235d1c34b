//! The passes of a search, each for longer solutions than the last.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use retrotable_model::{Board, Distance, Model, Move, Mover, RawBoard, with_mover};
use retrotable_platform::clock;
use retrotable_query::{QueryError, Table};

use crate::estimate::Estimate;
use crate::homing::Homing;
use crate::iteration::{End, Iteration};
use crate::pattern_estimate::PatternEstimate;
use crate::patterns::Patterns;
use crate::walker::Walker;

/// About how long the visit of one board takes.
const NANOS_A_BOARD: u64 = 20;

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
    /// The distance, with a shortest solution if it is a number of moves.
    Answered(Distance, Vec<Move>),
    /// It was told to stop.
    Stopped {
        /// No solution is shorter than this.
        bound: u16,
    },
}

impl Guide<'_> {
    /// A lower bound on a solvable board's distance. Another puzzle's board is an error.
    pub fn estimate(self, board: &Board) -> Result<u32, QueryError> {
        self.check_own(board)?;
        Ok(match self.patterns {
            Some(patterns) => PatternEstimate::new(patterns, board)?.value(),
            None => Estimate::<retrotable_model::OneBlank>::value(&Homing::new(self.model).estimate(board)),
        })
    }

    /// Solves a board. Inside a pool of threads, it shares long passes among them. Another puzzle's board is an error.
    pub fn solve(self, board: &Board, request: Request) -> Result<Outcome, QueryError> {
        self.check_own(board)?;
        if self.model.is_proven_unsolvable(board.pieces()) {
            return Ok(Outcome::Answered(Distance::Unsolvable, Vec::new()));
        }
        if let Some(moves) = self.moves_in_perimeter(board)? {
            let distance = Distance::Moves(moves.len() as u16).within(request.depth);
            return Ok(Outcome::Answered(distance, moves));
        }
        if self.model.is_goal(board.pieces()) {
            return Ok(Outcome::Answered(Distance::Moves(0), Vec::new()));
        }
        if let Some(patterns) = self.patterns {
            return self.deepen(patterns.one_blank(), PatternEstimate::new(patterns, board)?, board, request);
        }
        let homing = Homing::new(self.model);
        with_mover!(self.model, mover => self.deepen(mover, homing.estimate(board), board, request))
    }

    fn check_own(self, board: &Board) -> Result<(), QueryError> {
        if board.as_batch().belong_to(self.model) { Ok(()) } else { Err(QueryError::OtherPuzzle) }
    }

    /// The solution of a board that lies within the perimeter.
    fn moves_in_perimeter(self, board: &Board) -> Result<Option<Vec<Move>>, QueryError> {
        let Some(table) = self.perimeter else { return Ok(None) };
        let solutions = table.solutions(board.as_batch())?;
        Ok(solutions.moves(0).map(Vec::from_iter))
    }

    /// The lengths that a solution could have, for a board that is no goal and lies outside the perimeter.
    fn bounds(self, board: &Board, estimate: u32, depth: u16) -> impl Iterator<Item = u16> {
        let radius = self.perimeter.and_then(Table::depth).unwrap_or(0);
        let mut least = estimate.max(u32::from(radius) + 1);
        let mut stride = 1;
        if let Some(odd) = self.model.has_odd_distance(board.pieces()) {
            least += u32::from((least % 2 == 1) != odd);
            stride = 2;
        }
        (least..=depth.into()).step_by(stride).map(|bound| bound as u16)
    }

    fn deepen<M: Mover, E: Estimate<M>>(
        self,
        mover: &M,
        estimate: E,
        board: &Board,
        request: Request,
    ) -> Result<Outcome, QueryError> {
        let bounds = self.bounds(board, estimate.value(), request.depth);
        let root = Walker::new(self.model, mover, board, estimate);
        let visited = AtomicU64::new(0);
        for bound in bounds {
            // The first pass always begins, so that a trivial board is answered.
            if !(request.go_on)(bound, 0) && visited.load(Relaxed) > 0 {
                return Ok(Outcome::Stopped { bound });
            }
            let go_on = |more| {
                visited.fetch_add(more, Relaxed);
                clock::count_work(Duration::from_nanos(more * NANOS_A_BOARD));
                (request.go_on)(bound, more)
            };
            let iteration = Iteration {
                root: &root,
                model: self.model,
                board,
                perimeter: self.perimeter,
                bound,
                first_path: request.first_path,
                go_on: &go_on,
            };
            match iteration.run(visited.load(Relaxed))? {
                End::Exhausted => {}
                End::Stopped => return Ok(Outcome::Stopped { bound }),
                End::Found(moves) => return self.complete(mover, board, moves),
            }
        }
        Ok(Outcome::Answered(Distance::Beyond, Vec::new()))
    }

    /// Adds the moves from where the search met the perimeter to the goal.
    fn complete(self, mover: &impl Mover, board: &Board, mut moves: Vec<Move>) -> Result<Outcome, QueryError> {
        let mut met = board.clone();
        for &step in &moves {
            mover.play(met.pieces_mut(), step);
        }
        moves.extend(self.moves_in_perimeter(&met)?.unwrap_or_default());
        Ok(Outcome::Answered(Distance::Moves(moves.len() as u16), moves))
    }
}
