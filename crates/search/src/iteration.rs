//! One pass of the search, for solutions of one length.
//!
//! The pass is cut into subtrees by its first few moves. Threads take these in dictionary order, each a few at a
//! time, and step through them in turn so that one's wait for memory is another's time to work.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use retrotable_model::{Board, Cell, RawBoard};
use retrotable_platform::{cpu, threads};
use retrotable_query::{QueryError, Table};

use crate::estimate::Estimate;
use crate::walker::{Step, Walker};

/// Subtrees that a thread has under way at once.
const LANES: usize = 4;
/// Boards between calls to ask whether to go on.
const TICK: u64 = 1 << 11;
/// Boards that make a subtree worth its set-up.
const SUBTREE_NODES: u64 = 100;

pub enum End {
    /// The moves to the goal, or to the perimeter.
    Found(Vec<Cell>),
    Exhausted,
    Stopped,
}

pub struct Iteration<'a, E: Estimate> {
    pub root: &'a Walker<'a, E>,
    pub board: &'a Board,
    pub perimeter: Option<&'a Table>,
    /// No shorter solution exists. It is more than the perimeter's depth.
    pub bound: u16,
    pub first_path: bool,
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

struct Subtrees {
    prefixes: Vec<Vec<Cell>>,
    next: AtomicUsize,
    /// Those from this one on no longer matter.
    cut: AtomicUsize,
    end: Mutex<Result<End, QueryError>>,
}

impl Subtrees {
    /// Makes `end` the outcome, unless one with an earlier cut already is.
    fn conclude(&self, cut: usize, end: Result<End, QueryError>) {
        let mut outcome = self.end.lock().expect("no panic");
        if cut < self.cut.fetch_min(cut, Relaxed) {
            *outcome = end;
        }
    }
}

impl<E: Estimate> Iteration<'_, E> {
    /// `nodes` is how many boards the passes before this one visited.
    pub fn run(&self, nodes: u64) -> Result<End, QueryError> {
        let threads = threads::pool_size();
        let prefixes = self.prefixes(((nodes / SUBTREE_NODES) as usize).min(256 * LANES * threads))?;
        let helpers = threads.min(prefixes.len() / (4 * LANES)).saturating_sub(1);
        let subtrees = Subtrees { prefixes, next: 0.into(), cut: usize::MAX.into(), end: Ok(End::Exhausted).into() };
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
    fn prefixes(&self, count: usize) -> Result<Vec<Vec<Cell>>, QueryError> {
        let (mut prefixes, mut walker) = (vec![Vec::new()], self.root.clone());
        for length in 1..self.length() {
            if !(1..count).contains(&prefixes.len()) {
                break;
            }
            for prefix in std::mem::take(&mut prefixes) {
                walker.begin(&prefix, length, self.bound)?;
                while walker.step()? == Step::Arrived {
                    prefixes.push([&prefix[..], &[walker.blank()]].concat());
                }
            }
        }
        Ok(prefixes)
    }

    #[inline(always)]
    fn work(&self, subtrees: &Subtrees) -> Result<(), QueryError> {
        let (mut met, mut visited) = (self.board.clone(), 0);
        // Each with the number of its subtree, while it is in one.
        let mut lanes = vec![(self.root.clone(), usize::MAX); LANES.min(subtrees.prefixes.len())];
        let mut lane = 0;
        while !lanes.is_empty() {
            lane = if lane + 1 < lanes.len() { lane + 1 } else { 0 };
            let (walker, subtree) = &mut lanes[lane];
            match if *subtree < subtrees.cut.load(Relaxed) { walker.step()? } else { Step::Exhausted } {
                Step::Onward => {}
                Step::Arrived => {
                    met.pieces_mut().copy_from_slice(walker.pieces());
                    if self
                        .perimeter
                        .map_or(Ok(true), |table| table.distance(&met).map(|found| found.moves().is_some()))?
                    {
                        subtrees.conclude(if self.first_path { *subtree } else { 0 }, Ok(End::Found(walker.path())));
                    }
                }
                Step::Exhausted => {
                    *subtree = subtrees.next.fetch_add(1, Relaxed);
                    match subtrees.prefixes.get(*subtree).filter(|_| *subtree < subtrees.cut.load(Relaxed)) {
                        Some(prefix) => walker.begin(prefix, self.length(), self.bound)?,
                        None => drop(lanes.swap_remove(lane)),
                    }
                }
            }
            visited += 1;
            if (visited == TICK || lanes.is_empty()) && !(self.go_on)(std::mem::take(&mut visited)) && !lanes.is_empty()
            {
                // A path that was found may not have been the first.
                subtrees.conclude(0, Ok(End::Stopped));
            }
        }
        Ok(())
    }
}
