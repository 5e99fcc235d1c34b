//! The passes of a search, each for longer solutions than the last.
//!
//! The last pass costs more than all before it. So where any shortest solution will do, a beam first looks for one of
//! the pass's length, and often spares it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use retrotable_model::{Board, Boards, Distance, Model, Move, with_mover};
use retrotable_platform::{clock, threads};
use retrotable_query::{QueryError, Table, TableError};

use crate::beam::Beam;
use crate::bound::{Bound, UNSOLVABLE};
use crate::branching::Branching;
use crate::finish::Finish;
use crate::flood::{Flood, Tide};
use crate::groundwork::Groundwork;
use crate::iteration::{End, Iteration};
use crate::merged::Merged;
use crate::patterns::Patterns;
use crate::regions::Regions;
use crate::tree::{Buds, Tree};

/// About how long the visit of one board takes.
const NANOS_A_BOARD: u64 = 40;

/// What guides a search.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    /// The puzzle.
    pub groundwork: &'a Groundwork,
    /// A table of the boards near the goal.
    pub perimeter: Option<&'a Table>,
    /// Without these, each piece counts the moves to its nearest goal cell.
    pub patterns: Option<&'a Patterns>,
    /// Tables that bound a puzzle of one blank whose pieces repeat.
    pub regions: &'a [Regions],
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
    /// Whether it must visit the same boards on every run. It then keeps to one thread.
    pub is_steady: bool,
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
    const BEYOND: Self = Self::Answered(Distance::Beyond, Vec::new());
}

impl<'a> Guide<'a> {
    /// With no tables.
    pub fn new(groundwork: &'a Groundwork) -> Self {
        Self { groundwork, perimeter: None, patterns: None, regions: &[], merged: &[] }
    }

    /// A lower bound on each board's distance, or `None` if it is shown to be unsolvable. Another puzzle's boards are
    /// an error.
    pub fn estimates(self, boards: &Boards) -> Result<Vec<Option<u32>>, QueryError> {
        self.check_own(boards)?;
        let bounds = self.bounds()?;
        let tree = self.tree(Branching::Onward, &bounds);
        let estimate = |pieces| match self.model().is_proven_unsolvable(pieces) {
            true => Ok(None),
            false => Ok(Some(tree.root(pieces)?.links[0].bound).filter(|&bound| bound != UNSOLVABLE)),
        };
        boards.iter().map(estimate).collect()
    }

    /// Solves a board. Inside a pool of threads, it shares long passes among them. Another puzzle's board is an error.
    pub fn solve(self, board: &Board, request: Request) -> Result<Outcome, QueryError> {
        self.check_own(board.as_batch())?;
        if self.model().is_proven_unsolvable(board.pieces()) {
            return Ok(Outcome::UNSOLVABLE);
        }
        match self.finish().solution(board)? {
            None if self.finish().holds_all() => Ok(Outcome::UNSOLVABLE),
            Some(moves) => Ok(Outcome::Answered(Distance::Moves(moves.len() as u16).within(request.depth), moves)),
            None => self.deepen(board, request),
        }
    }

    pub(crate) fn model(self) -> &'a Model {
        &self.groundwork.model
    }

    pub(crate) fn finish(self) -> Finish<'a> {
        Finish { model: self.model(), perimeter: self.perimeter }
    }

    /// The bounds from tables.
    pub(crate) fn bounds(self) -> Result<Vec<Box<dyn Bound + 'a>>, TableError> {
        let mut bounds = self.patterns.map_or(Ok(Vec::new()), Patterns::bounds)?;
        for regions in self.regions {
            bounds.push(regions.bound()?);
        }
        let without_tables = self.groundwork.mean_bound();
        bounds.extend(self.merged.iter().map(|merged| merged.bound(self.model(), without_tables)));
        Ok(bounds)
    }

    /// Before those `bounds` comes the one that needs no table, unless patterns make it needless.
    pub(crate) fn tree<'t>(self, branching: Branching<'t>, bounds: &'t [Box<dyn Bound + 'a>]) -> Tree<'t>
    where
        'a: 't,
    {
        let homing = self.patterns.is_none().then(|| self.groundwork.homing());
        Tree::new(self.model(), branching, homing.into_iter().chain(bounds.iter().map(|bound| &**bound as &dyn Bound)))
    }

    fn check_own(self, boards: &Boards) -> Result<(), QueryError> {
        if boards.belong_to(self.model()) { Ok(()) } else { Err(QueryError::OtherPuzzle) }
    }

    /// The lengths that a solution could have, for a board that lies outside the finish.
    fn lengths(self, board: &Board, estimate: u32, depth: u16) -> impl Iterator<Item = u16> {
        let mut least = estimate.max(u32::from(self.finish().radius()) + 1);
        let mut stride = 1;
        if let Some(odd) = self.model().has_odd_distance(board.pieces()) {
            least += u32::from((least % 2 == 1) != odd);
            stride = 2;
        }
        (least..=depth.into()).step_by(stride).map(|bound| bound as u16)
    }

    fn deepen(self, board: &Board, request: Request) -> Result<Outcome, QueryError> {
        let model = self.model();
        let bounds = self.bounds()?;
        let mut tree = self.tree(Branching::Onward, &bounds);
        let mut nodes = tree.root(board.pieces())?;
        if nodes.links[0].bound == UNSOLVABLE {
            return Ok(Outcome::UNSOLVABLE);
        }
        let mut buds = Buds::default();
        let counted = AtomicU64::new(0);
        let is_in_doubt = model.wider().is_some() && model.solvability(board.pieces()).is_none();
        let mut flood = is_in_doubt.then(|| Flood::new(model, board.pieces()));
        for bound in self.lengths(board, nodes.links[0].bound, request.depth) {
            let visited = counted.load(Relaxed);
            // The first pass always begins, so that a trivial board is answered.
            if !(request.go_on)(bound, 0) && visited > 0 {
                return Ok(Outcome::Stopped { bound });
            }
            if let Some(rising) = &mut flood {
                match with_mover!(model, mover => rising.spread(mover, bound, visited, || (request.go_on)(bound, 0))) {
                    Tide::Closed => return Ok(Outcome::UNSOLVABLE),
                    Tide::Futile => flood = None,
                    Tide::Rising => {}
                }
            }
            tree.branching =
                self.groundwork.branching(if request.is_steady { visited } else { self.groundwork.visited() });
            nodes.links[0].state = tree.branching.first_state(board.pieces());
            let go_on = |more| {
                counted.fetch_add(more, Relaxed);
                self.groundwork.count_visits(more);
                clock::count_work(Duration::from_nanos(more * NANOS_A_BOARD));
                (request.go_on)(bound, more)
            };
            let iteration = Iteration {
                tree: &tree,
                finish: self.finish(),
                bound,
                first_path: request.first_path,
                visited,
                threads: if request.is_steady { 1 } else { threads::pool_size() },
                go_on: &go_on,
            };
            let mut end = End::Exhausted;
            for width in beam_widths(visited, bound).filter(|_| !request.first_path) {
                if let End::Exhausted = end {
                    end = Beam::new(&tree, &nodes, width).run(self.finish(), Some(bound), go_on)?;
                }
            }
            if let End::Exhausted = end {
                end = iteration.run(&mut nodes, &mut buds)?;
            }
            match end {
                End::Exhausted => {}
                End::Stopped => return Ok(Outcome::Stopped { bound }),
                End::Found(moves) => {
                    return Ok(Outcome::Answered(Distance::Moves(bound), self.finish().complete(board, moves)?));
                }
            }
        }
        Ok(Outcome::BEYOND)
    }
}

/// A narrow beam, and then one that visits half as many boards as the passes so far. Those too narrow to be of use are
/// left out.
fn beam_widths(visited: u64, length: u16) -> impl Iterator<Item = usize> {
    const LEAST: u64 = 8;
    const MOST: u64 = 1 << 18;
    let width = (visited / 2 / u64::from(length)).min(MOST);
    [width / 8, width].into_iter().filter(|&width| width >= LEAST).map(|width| width as usize)
}
