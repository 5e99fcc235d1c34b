//! One pass of the search, for solutions of one length.
//!
//! The pass is cut into subtrees by its first few moves. Threads take these in dictionary order, each a few at a
//! time, and step through them in turn so that one's wait for memory is another's time to work.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use retrotable_model::{Board, Model, Move, Mover, RawBoard};
use retrotable_platform::{cpu, threads};
use retrotable_query::internal::stored_distance;
use retrotable_query::{QueryError, Table};

use crate::estimate::Estimate;
use crate::walker::{Step, Walker};

/// Subtrees that a thread has under way at once.
const LANES: usize = 4;
/// Boards between calls to ask whether to go on.
const TICK: u64 = 1 << 11;
/// Boards that make a subtree worth its set-up.
const SUBTREE_NODES: u64 = 100;
/// Each further move of the prefixes replays them all, which is a waste on a tree that hardly branches.
const MAX_PREFIX: u16 = 64;
/// Lies past every cut, so a lane that has it takes a subtree on its turn.
const NO_SUBTREE: usize = usize::MAX;

pub enum End {
    /// The moves to the goal, or to the perimeter.
    Found(Vec<Move>),
    Exhausted,
    Stopped,
}

pub struct Iteration<'a, M: Mover, E: Estimate<M>> {
    pub root: &'a Walker<'a, M, E>,
    pub model: &'a Model,
    pub board: &'a Board,
    pub perimeter: Option<&'a Table>,
    /// No shorter solution exists. It is more than the perimeter's depth.
    pub bound: u16,
    pub first_path: bool,
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

/// A walker, with the number of the subtree that it is in.
#[derive(Clone)]
struct Lane<W> {
    walker: W,
    subtree: usize,
}

/// What the threads of a pass share.
struct Subtrees {
    /// The first moves of each subtree.
    prefixes: Vec<Vec<Move>>,
    next: AtomicUsize,
    /// Those from this one on no longer matter.
    cut: AtomicUsize,
    end: Mutex<Result<End, QueryError>>,
}

impl Subtrees {
    fn new(prefixes: Vec<Vec<Move>>) -> Self {
        Self { prefixes, next: 0.into(), cut: NO_SUBTREE.into(), end: Ok(End::Exhausted).into() }
    }

    #[inline(always)]
    fn matters(&self, subtree: usize) -> bool {
        subtree < self.cut.load(Relaxed)
    }

    /// Makes `end` the outcome, unless one with an earlier cut already is.
    fn conclude(&self, cut: usize, end: Result<End, QueryError>) {
        let mut outcome = self.end.lock().expect("no panic");
        if cut < self.cut.fetch_min(cut, Relaxed) {
            *outcome = end;
        }
    }
}

impl<M: Mover, E: Estimate<M>> Iteration<'_, M, E> {
    /// `nodes` is how many boards the passes before this one visited.
    pub fn run(&self, nodes: u64) -> Result<End, QueryError> {
        let threads = threads::pool_size();
        let worthwhile = (nodes / SUBTREE_NODES) as usize;
        let prefixes = self.prefixes(worthwhile.min(256 * LANES * threads))?;
        let helpers = threads.min(prefixes.len() / (4 * LANES)).saturating_sub(1);
        let subtrees = Subtrees::new(prefixes);
        let work = || {
            if let Err(error) = dispatch!(cpu::level(), _ => self.work(&subtrees)) {
                subtrees.conclude(0, Err(error));
            }
        };
        threads::with_helpers(helpers, work);
        subtrees.end.into_inner().expect("no panic")
    }

    /// The moves to make before the goal or the perimeter must be reached.
    fn length(&self) -> u16 {
        self.bound - self.perimeter.and_then(Table::depth).unwrap_or(0)
    }

    /// The ways that a solution could start, made long enough to be at least `count` if possible.
    fn prefixes(&self, count: usize) -> Result<Vec<Vec<Move>>, QueryError> {
        let mut prefixes = vec![Vec::new()];
        let mut walker = self.root.clone();
        for length in 1..self.length().min(MAX_PREFIX) {
            if !(1..count).contains(&prefixes.len()) {
                break;
            }
            for prefix in std::mem::take(&mut prefixes) {
                walker.begin(&prefix, length, self.bound)?;
                while walker.step()? == Step::Arrived {
                    prefixes.push(walker.moves());
                }
            }
        }
        Ok(prefixes)
    }

    #[inline(always)]
    fn work(&self, subtrees: &Subtrees) -> Result<(), QueryError> {
        let mut lanes =
            vec![Lane { walker: self.root.clone(), subtree: NO_SUBTREE }; LANES.min(subtrees.prefixes.len())];
        let mut met = self.board.clone();
        let mut visited = 0;
        let mut turn = 0;
        while !lanes.is_empty() {
            turn = if turn + 1 < lanes.len() { turn + 1 } else { 0 };
            let Lane { walker, subtree } = &mut lanes[turn];
            let step = if subtrees.matters(*subtree) { walker.step()? } else { Step::Exhausted };
            match step {
                Step::Onward => {}
                Step::Arrived => {
                    met.pieces_mut().copy_from_slice(walker.pieces());
                    if self.ends_search(&met)? {
                        // An earlier subtree may still hold a solution that comes first.
                        let cut = if self.first_path { *subtree } else { 0 };
                        subtrees.conclude(cut, Ok(End::Found(walker.moves())));
                    }
                }
                Step::Exhausted => {
                    *subtree = subtrees.next.fetch_add(1, Relaxed);
                    match subtrees.prefixes.get(*subtree) {
                        Some(prefix) if subtrees.matters(*subtree) => {
                            walker.begin(prefix, self.length(), self.bound)?
                        }
                        _ => drop(lanes.swap_remove(turn)),
                    }
                }
            }
            visited += 1;
            if visited == TICK || lanes.is_empty() {
                let goes_on = (self.go_on)(visited);
                visited = 0;
                if !goes_on && !lanes.is_empty() {
                    // A solution that was found may not have been the first.
                    subtrees.conclude(0, Ok(End::Stopped));
                }
            }
        }
        Ok(())
    }

    /// Whether a board lies within the perimeter or, with none, is a goal.
    #[inline(always)]
    fn ends_search(&self, board: &Board) -> Result<bool, QueryError> {
        match self.perimeter {
            Some(table) => Ok(stored_distance(table, board)?.is_some()),
            None => Ok(self.model.is_goal(board.pieces())),
        }
    }
}
