//! Answers a batch by search: easy boards at once, the others on all threads with tables built to guide them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use retrotable_puzzle::MAX_DISTANCE;
use retrotable_search::{Guide, Outcome, Request};

use crate::batch::Question;
use crate::options::Report;
use crate::tables::Tables;
use crate::{Boards, BuildError, Distance, Error, Event, Result, Solutions, Solver};

/// Boards that a solver visits in all, some milliseconds' worth, before tables are worth their set-up.
const UNGUIDED_NODES: u64 = 400_000;

impl Solver {
    pub(crate) fn search(&self, tables: &Tables, boards: &Boards, question: Question) -> Result<Solutions> {
        let guide = Guide { puzzle: self.puzzle(), perimeter: tables.near()?.map(|table| &**table), patterns: None };
        let go_on = |_, visited| self.unguided_nodes.fetch_add(visited, Relaxed) < UNGUIDED_NODES;
        let request =
            Request { depth: question.depth.unwrap_or(MAX_DISTANCE), first_path: question.paths, go_on: &go_on };
        let mut solutions = Solutions::default();
        for board in (0..boards.len()).take_while(|_| !tables.has_guidance()) {
            let Outcome::Answered(distance, path) = guide.solve(&boards.board(board), request)? else { break };
            solutions.push(distance, request.first_path.then_some(&path));
        }
        if solutions.distances().len() < boards.len() {
            solutions = self.search_guided(tables, boards, request, solutions)?;
        }
        if question.depth.is_none() && solutions.distances().contains(&Distance::Beyond) {
            return Err(Error::Build(BuildError::TooDeep));
        }
        Ok(solutions)
    }

    /// Adds the answers that `solutions` lacks.
    fn search_guided(
        &self,
        tables: &Tables,
        boards: &Boards,
        request: Request,
        mut solutions: Solutions,
    ) -> Result<Solutions> {
        let (guidance, options) = (tables.guidance()?, self.options());
        let guide = Guide {
            puzzle: self.puzzle(),
            perimeter: guidance.perimeter.as_deref(),
            patterns: guidance.patterns.as_ref(),
        };
        let outcomes: Vec<OnceLock<_>> = (0..boards.len()).map(|_| OnceLock::new()).collect();
        let first = solutions.distances().len();
        // The next board to take, and the first whose answer is no longer wanted.
        let (next, end) = (AtomicUsize::new(first), AtomicUsize::new(boards.len()));
        let work = |report: Report| {
            while let board = next.fetch_add(1, Relaxed)
                && board < end.load(Relaxed)
            {
                let started = Instant::now();
                let go_on = |bound, _| {
                    let (elapsed, large_patterns_help) = (started.elapsed(), guidance.large_patterns_help);
                    if !report(Event::Searching { bound, elapsed, large_patterns_help }) {
                        end.store(0, Relaxed);
                    }
                    board < end.load(Relaxed) && options.time_limit.is_none_or(|limit| elapsed < limit)
                };
                let outcome = guide.solve(&boards.board(board), Request { go_on: &go_on, ..request });
                if !matches!(outcome, Ok(Outcome::Answered(..))) {
                    end.fetch_min(board, Relaxed);
                }
                outcomes[board].get_or_init(|| outcome);
            }
        };
        // Each thread takes whole boards. Once they run out, it helps with the subtrees of the others.
        options.watched(|report| options.in_pool(|| Ok(rayon::broadcast(|_| work(report)))))?;
        for (board, outcome) in outcomes.into_iter().enumerate().skip(first) {
            match outcome.into_inner().expect("boards are taken in order")? {
                Outcome::Answered(distance, path) => solutions.push(distance, request.first_path.then_some(&path)),
                Outcome::Stopped { bound } => {
                    let (board, limit) =
                        (self.puzzle().text(boards.pieces(board)), options.time_limit.unwrap_or_default());
                    return Err(Error::TimeLimit { board, bound, limit, before: Box::new(solutions) });
                }
            }
        }
        Ok(solutions)
    }
}
