//! A short solution, where a shortest one would take too long. Its effort is counted in boards, so that the answer is the
//! same on every run.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_model::{Board, Distance, Move};
use retrotable_query::QueryError;

use crate::beam::Beam;
use crate::branching::Branching;
use crate::guide::{Guide, Outcome, Request};
use crate::iteration::End;
use crate::naming::named;
use crate::stages::Stages;

/// At an effort of 1, the boards of the exact search with pattern tables and without, of one beam, and of all stages.
const GUIDED_BOARDS: u64 = 2_000_000;
const UNGUIDED_BOARDS: u64 = 500_000;
const BEAM_BOARDS: u64 = 5_000_000;
const STAGED_BOARDS: u64 = 14_000_000;
/// On more cells of distinct pieces, pattern tables are too weak to keep a beam from getting stuck.
const MOST_CELLS_FOR_A_BEAM: usize = 25;

/// What a quick search has found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quick {
    /// A solution that is proven to be shortest.
    Shortest(Vec<Move>),
    /// A solution that may not be.
    Found {
        /// The solution.
        moves: Vec<Move>,
        /// None is shorter than this.
        bound: u16,
    },
    /// There is no solution.
    Unsolvable,
    /// No solution was found, though there may be one.
    NotFound {
        /// None is shorter than this.
        bound: u16,
    },
}

impl Quick {
    /// The solution, if there is one.
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Shortest(moves) | Self::Found { moves, .. } => Some(moves),
            Self::Unsolvable | Self::NotFound { .. } => None,
        }
    }

    /// No solution is shorter than this. `None` if there is none at all.
    pub fn bound(&self) -> Option<u16> {
        match self {
            Self::Shortest(moves) => Some(moves.len() as u16),
            Self::Found { bound, .. } | Self::NotFound { bound } => Some(*bound),
            Self::Unsolvable => None,
        }
    }

    /// `solved`, `found`, `unsolvable` or `not_found`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Shortest(_) => "solved",
            Self::Found { .. } => "found",
            Self::Unsolvable => "unsolvable",
            Self::NotFound { .. } => "not_found",
        }
    }
}

/// Says whether to go on. If it does not, the answer means nothing.
type GoOn<'a> = &'a (dyn Fn() -> bool + Sync);

impl Guide<'_> {
    /// The exact search alone, for about so many boards.
    pub fn try_exactly(self, board: &Board, boards: u64, go_on: GoOn) -> Result<Quick, QueryError> {
        let visited = AtomicU64::new(0);
        let go_on = |_, more| visited.fetch_add(more, Relaxed) < boards && go_on();
        let request =
            Request { depth: retrotable_model::MAX_DISTANCE, first_path: true, is_steady: true, go_on: &go_on };
        Ok(match self.solve(board, request)? {
            Outcome::Answered(Distance::Moves(_), moves) => Quick::Shortest(moves),
            Outcome::Answered(Distance::Unsolvable, _) => Quick::Unsolvable,
            Outcome::Answered(Distance::Beyond, _) => Quick::NotFound { bound: u16::MAX },
            Outcome::Stopped { bound } => Quick::NotFound { bound },
        })
    }

    /// The exact search for a while, then a beam, then stages. `effort` multiplies the boards of each.
    pub fn solve_quickly(self, board: &Board, effort: u64, go_on: GoOn) -> Result<Quick, QueryError> {
        let model = self.model();
        // Every move of a board is weighed, and a sliding puzzle has about three.
        let afforded = |boards: u64| effort * boards / (model.mean_moves() as u64 / 3).max(1);
        let exact_boards = if self.patterns.is_some() { GUIDED_BOARDS } else { UNGUIDED_BOARDS };
        let bound = match self.try_exactly(board, afforded(exact_boards), go_on)? {
            Quick::NotFound { bound } => bound,
            settled => return Ok(settled),
        };
        let is_for_stages = model.one_blank().is_some() && model.is_distinct() && model.cells() > MOST_CELLS_FOR_A_BEAM;
        let mut found = if is_for_stages { None } else { self.by_beam(board, bound, afforded(BEAM_BOARDS), go_on)? };
        if found.is_none() {
            found = self.by_stages(board, effort * STAGED_BOARDS, go_on)?;
        }
        Ok(match found {
            Some(moves) if moves.len() == usize::from(bound) => Quick::Shortest(moves),
            Some(moves) => Quick::Found { moves, bound },
            None => Quick::NotFound { bound },
        })
    }

    /// Its width allows for a solution a quarter longer than `bound`, and it gives up at twice its `boards`.
    fn by_beam(self, board: &Board, bound: u16, boards: u64, go_on: GoOn) -> Result<Option<Vec<Move>>, QueryError> {
        let width = (boards / (u64::from(bound) * 5 / 4 + 20)).clamp(1, u32::MAX.into());
        let bounds = self.bounds()?;
        let tree = self.tree(Branching::Onward, &bounds);
        let mut visited = 0;
        let go_on = |more| {
            visited += more;
            visited < 2 * boards && go_on()
        };
        match Beam::new(&tree, &tree.root(board.pieces())?, width as usize).run(self.finish(), None, go_on)? {
            End::Found(moves) => Ok(Some(self.finish().complete(board, moves)?)),
            End::Exhausted | End::Stopped => Ok(None),
        }
    }

    fn by_stages(self, board: &Board, boards: u64, go_on: GoOn) -> Result<Option<Vec<Move>>, QueryError> {
        let Some((model, pieces)) = self.model().one_blank().and_then(|rules| named(rules, board.pieces())) else {
            return Ok(None);
        };
        let rules = model.one_blank().expect("the moves are the same");
        match Stages::new(&model, rules).solve(&pieces, boards, &|_| go_on())? {
            End::Found(moves) => Ok(Some(moves)),
            End::Exhausted | End::Stopped => Ok(None),
        }
    }
}
