//! The passes of a search, each for longer solutions than the last.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use retrotable_model::{Board, Distance, Family, Model, Move, Mover, RawBoard};
use retrotable_platform::clock;
use retrotable_query::{QueryError, Table};

use crate::estimate::Estimate;
use crate::flood::{Flood, Tide};
use crate::groundwork::{Aids, Groundwork};
use crate::iteration::{End, Iteration};
use crate::merged::Merged;
use crate::pattern_estimate::PatternEstimate;
use crate::patterns::Patterns;
use crate::walker::Walker;
use crate::wider_estimate::WiderEstimate;

/// About how long the visit of one board takes.
const NANOS_A_BOARD: u64 = 20;

/// What guides a search.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    /// The puzzle.
    pub groundwork: &'a Groundwork,
    /// A table of the boards near the goal.
    pub perimeter: Option<&'a Table>,
    /// Without these, each piece counts the moves to its nearest goal cell.
    pub patterns: Option<&'a Patterns>,
    /// Tables that bound a wider puzzle.
    pub merged: &'a [Merged],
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

impl Outcome {
    const UNSOLVABLE: Self = Self::Answered(Distance::Unsolvable, Vec::new());
}

impl<'a> Guide<'a> {
    /// With no tables.
    pub fn new(groundwork: &'a Groundwork) -> Self {
        Self { groundwork, perimeter: None, patterns: None, merged: &[] }
    }

    /// A lower bound on a solvable board's distance. Another puzzle's board is an error.
    pub fn estimate(self, board: &Board) -> Result<u32, QueryError> {
        self.check_own(board)?;
        let estimate = match (&self.groundwork.aids, self.patterns) {
            (_, Some(patterns)) => PatternEstimate::new(patterns, board)?.value(),
            (Aids::OneBlank(homing), None) => homing.estimate(board).value(),
            (Aids::Wider(aids), None) => WiderEstimate::new(self.model(), aids, &[], board).value(),
        };
        Ok(estimate.max(self.merged_bound(board)?.unwrap_or(0).into()))
    }

    /// Solves a board. Inside a pool of threads, it shares long passes among them. Another puzzle's board is an error.
    pub fn solve(self, board: &Board, request: Request) -> Result<Outcome, QueryError> {
        self.check_own(board)?;
        let model = self.model();
        if model.is_proven_unsolvable(board.pieces()) {
            return Ok(Outcome::UNSOLVABLE);
        }
        if let Some(moves) = self.moves_in_perimeter(board)? {
            let distance = Distance::Moves(moves.len() as u16).within(request.depth);
            return Ok(Outcome::Answered(distance, moves));
        }
        if model.is_goal(board.pieces()) {
            return Ok(Outcome::Answered(Distance::Moves(0), Vec::new()));
        }
        if let Some(patterns) = self.patterns {
            return self.deepen(patterns.one_blank(), PatternEstimate::new(patterns, board)?, board, request);
        }
        match (model.family(), &self.groundwork.aids) {
            (Family::OneBlank(mover), Aids::OneBlank(homing)) => {
                self.deepen(mover, homing.estimate(board), board, request)
            }
            (Family::Wider(wider), Aids::Wider(aids)) => {
                self.deepen(wider.mover(), WiderEstimate::new(model, aids, self.merged, board), board, request)
            }
            _ => unreachable!("the aids are those of the puzzle's family"),
        }
    }

    fn model(self) -> &'a Model {
        &self.groundwork.model
    }

    fn check_own(self, board: &Board) -> Result<(), QueryError> {
        if board.as_batch().belong_to(self.model()) { Ok(()) } else { Err(QueryError::OtherPuzzle) }
    }

    /// The highest bound from the tables of merged labels. `None` if one shows that there is no solution.
    fn merged_bound(self, board: &Board) -> Result<Option<u16>, QueryError> {
        let mut highest = 0;
        for merged in self.merged {
            let Some(bound) = merged.bound(board.pieces(), &mut merged.scratch())? else { return Ok(None) };
            highest = highest.max(bound);
        }
        Ok(Some(highest))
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
        if let Some(odd) = self.model().has_odd_distance(board.pieces()) {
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
        let model = self.model();
        let Some(merged_bound) = self.merged_bound(board)? else { return Ok(Outcome::UNSOLVABLE) };
        let bounds = self.bounds(board, estimate.value().max(merged_bound.into()), request.depth);
        let root = Walker::new(model, mover, board, estimate);
        let visited = AtomicU64::new(0);
        let is_in_doubt = model.wider().is_some() && model.solvability(board.pieces()).is_none();
        let mut flood = is_in_doubt.then(|| Flood::new(model, board.pieces()));
        for bound in bounds {
            // The first pass always begins, so that a trivial board is answered.
            if !(request.go_on)(bound, 0) && visited.load(Relaxed) > 0 {
                return Ok(Outcome::Stopped { bound });
            }
            if let Some(rising) = &mut flood {
                match rising.spread(mover, bound, visited.load(Relaxed), || (request.go_on)(bound, 0)) {
                    Tide::Closed => return Ok(Outcome::UNSOLVABLE),
                    Tide::Futile => flood = None,
                    Tide::Rising => {}
                }
            }
            let go_on = |more| {
                visited.fetch_add(more, Relaxed);
                clock::count_work(Duration::from_nanos(more * NANOS_A_BOARD));
                (request.go_on)(bound, more)
            };
            let iteration = Iteration {
                root: &root,
                model,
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
