//! Short solutions, where shortest ones would take too long.
//!
//! They stand outside the rule of `policy.rs`. The tables that guide them follow from the puzzle alone, and never from
//! what the cache holds, so that a board gets the same solution on every run.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_generator::Plan;
use retrotable_model::{Board, Boards, Move};
use retrotable_platform::threads;
use retrotable_query::Table;
use retrotable_search::{Guide, Patterns, Quick};

use crate::error::Result;
use crate::guides::SIMPLER_LADDER;
use crate::handover::{CallerError, InOrder};
use crate::options::Report;
use crate::policy::MOMENT;
use crate::shelf::Shelf;
use crate::simpler::Simpler;
use crate::solver::Solver;

/// A board that takes no more of a search than this is solved with no table.
const EASY_BOARDS: u64 = 10_000;
const QUICK_PERIMETER: Plan = Plan::Entries(100_000);

/// The tables of a quick search.
struct QuickGuides {
    patterns: Option<Arc<Patterns>>,
    perimeter: Option<Arc<Table>>,
    simpler: Simpler,
}

impl Solver {
    /// A short solution within about a second, and a shortest one where that is as quick. It is the same on every run
    /// and on any threads. `effort` multiplies the work, and the time limit does not apply.
    ///
    /// Any solvable sliding puzzle gets a solution. For other puzzles the search may find none.
    pub fn solve_quickly(&self, board: &Board, effort: NonZero<u16>) -> Result<Quick> {
        let mut answer = None;
        self.quick_as_found(board.as_batch(), effort, |_, quick| {
            answer = Some(quick);
            Ok(())
        })?;
        Ok(answer.expect("a board has an answer"))
    }

    /// Hands each board's index and [quick answer](Self::solve_quickly) to `found`, in order. It runs on all threads.
    pub fn quick_as_found(
        &self,
        boards: &Boards,
        effort: NonZero<u16>,
        mut found: impl FnMut(usize, Quick) -> Result<()>,
    ) -> Result<()> {
        self.check_own(boards)?;
        if self.is_solved_by_a_table() {
            let solutions = self.solutions(boards)?;
            let moves = |at| solutions.moves(at).map(Vec::<Move>::from_iter);
            return (0..boards.len())
                .try_for_each(|at| found(at, moves(at).map_or(Quick::Unsolvable, Quick::Shortest)));
        }
        let mut answers = InOrder::starting_at(0);
        let mut refusal = CallerError::default();
        let outcome = self.search_quickly(boards, effort, |at, quick| {
            answers.insert(at, quick);
            while let Some((at, quick)) = answers.pop() {
                found(at, quick).map_err(|error| refusal.set_aside(error))?;
            }
            Ok(())
        });
        refusal.or(outcome)
    }

    /// Hands the answers to `found` in any order. Easy boards come first, since they need no table.
    fn search_quickly(
        &self,
        boards: &Boards,
        effort: NonZero<u16>,
        mut found: impl FnMut(usize, Quick) -> Result<()>,
    ) -> Result<()> {
        let mut hard = Vec::new();
        self.options().interruptible(|go_on| {
            for at in 0..boards.len() {
                go_on.ask()?;
                match Guide::new(self.tables.groundwork()).try_exactly(&boards.board(at), EASY_BOARDS, &|| true)? {
                    Quick::NotFound { .. } => hard.push(at),
                    settled => found(at, settled)?,
                }
            }
            Ok(())
        })?;
        let mut answered = vec![false; boards.len()];
        self.tables.repairing(|shelf| {
            hard.retain(|&at| !answered[at]);
            self.solve_hard(shelf, boards, &hard, effort, |at, quick| {
                answered[at] = true;
                found(at, quick)
            })
        })
    }

    /// Whether a complete table was named, or takes a moment.
    fn is_solved_by_a_table(&self) -> bool {
        let is_named = self.tables.shelf().given.as_ref().is_some_and(|given| given.depth().is_none());
        is_named || self.complete_cost().is_some_and(|cost| cost <= MOMENT)
    }

    /// Solves the boards at some places, and hands them to `found` in any order.
    fn solve_hard(
        &self,
        shelf: &Shelf,
        boards: &Boards,
        places: &[usize],
        effort: NonZero<u16>,
        mut found: impl FnMut(usize, Quick) -> Result<()>,
    ) -> Result<()> {
        if places.is_empty() {
            return Ok(());
        }
        let QuickGuides { patterns, perimeter, simpler } = self.quick_guides(shelf)?;
        let guide = Guide {
            patterns: patterns.as_deref(),
            perimeter: perimeter.as_deref(),
            regions: &simpler.regions,
            merged: &simpler.merged,
            ..Guide::new(self.tables.groundwork())
        };
        let next = AtomicUsize::new(0);
        let work = |report: Report, send: &(dyn Fn(_) + Sync)| {
            self.options().in_pool(|| {
                threads::on_each(|| {
                    while let Some(&at) = places.get(next.fetch_add(1, Relaxed)).filter(|_| report.goes_on()) {
                        send((at, guide.solve_quickly(&boards.board(at), effort.get().into(), &|| report.goes_on())));
                    }
                });
                Ok(())
            })
        };
        self.options().watched_with(work, |(at, quick)| {
            self.check_unchanged()?;
            simpler.tables().try_for_each(|table| table.check_unchanged())?;
            found(at, quick?)
        })
    }

    fn quick_guides(&self, shelf: &Shelf) -> Result<QuickGuides> {
        if let Some(patterns) = self.small_patterns()? {
            return Ok(QuickGuides { patterns: Some(patterns), perimeter: None, simpler: Simpler::default() });
        }
        let perimeter = match &shelf.given {
            Some(given) => Some(given.clone()),
            None => self.tables.obtain(&QUICK_PERIMETER, None)?,
        };
        let simpler = match &shelf.quick_simpler {
            Some(simpler) => simpler.clone(),
            None => {
                let simpler = self.tables.obtain_simpler(SIMPLER_LADDER[1])?;
                self.tables.change(|shelf| shelf.quick_simpler = Some(simpler.clone()));
                simpler
            }
        };
        Ok(QuickGuides { patterns: None, perimeter, simpler })
    }
}
