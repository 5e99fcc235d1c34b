//! Searches for the boards of a batch that no table holds, and hands on the answers in order as they are found.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use retrotable_generator::BuildError;
use retrotable_model::{Boards, Distance, MAX_DISTANCE, Move};
use retrotable_platform::clock::Stopwatch;
use retrotable_platform::threads;
use retrotable_search::{Guide, Outcome, Request};

use crate::error::{Error, Result};
use crate::handover::InOrder;
use crate::options::{Event, Report};
use crate::policy::Allowance;
use crate::question::Question;
use crate::shelf::{Guides, Shelf};
use crate::solver::Solver;

/// A search this short is done before threads would have started.
const ALONE: Duration = Duration::from_millis(1);

/// Takes each answer in turn.
pub(crate) type Found<'a> = &'a mut dyn FnMut(Distance, &[Move]) -> Result<()>;

pub(crate) struct Search<'a> {
    pub solver: &'a Solver,
    pub shelf: &'a Shelf,
    pub boards: &'a Boards,
    pub question: Question,
    pub allowance: Allowance,
    /// What earlier searches have used of the first board's time limit.
    pub spent: Duration,
}

/// How a thread fared with one board.
struct Attempt {
    board: usize,
    outcome: Result<Outcome>,
    /// Of the board's time limit.
    spent: Duration,
}

/// Which boards the threads take.
struct Queue {
    next: AtomicUsize,
    /// The first board whose answer is no longer wanted.
    end: AtomicUsize,
    started: Stopwatch,
    /// When the allowance runs out.
    deadline: Option<Duration>,
}

impl Queue {
    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.started.elapsed() > deadline)
    }
}

impl Search<'_> {
    /// Ends early, with no error, when a table is due. It then returns what the next board has used of its time limit.
    pub fn run(&self, found: Found) -> Result<Duration> {
        let answered = self.alone(found)?;
        let allowance_left = self.allowance.next.is_none_or(|allowance| allowance > ALONE);
        if answered < self.boards.len() && allowance_left {
            return self.on_threads(answered, found);
        }
        Ok(self.spent_on(answered))
    }

    fn spent_on(&self, board: usize) -> Duration {
        if board == 0 { self.spent } else { Duration::ZERO }
    }

    /// Answers easy boards on this thread, and returns how many.
    fn alone(&self, found: Found) -> Result<usize> {
        /// Visited whatever the clock says, so that a busy machine builds nothing for a trivial board.
        const LEAST_BOARDS: u64 = 1000;
        if !self.solver.options().report(Event::Waiting) {
            return Err(Error::Interrupted);
        }
        let started = Stopwatch::start();
        let visited = AtomicU64::new(0);
        let go_on = |_, more| visited.fetch_add(more, Relaxed) < LEAST_BOARDS || started.elapsed() < ALONE;
        let mut answered = 0;
        while answered < self.boards.len() && (answered == 0 || started.elapsed() < ALONE) {
            let Outcome::Answered(distance, path) = self.solve(answered, &go_on)? else { break };
            found(distance, &path)?;
            answered += 1;
        }
        self.solver.tables.charge_search(started.elapsed());
        Ok(answered)
    }

    /// Each thread takes whole boards. Once they run out, it helps with the subtrees of the others.
    fn on_threads(&self, first: usize, found: Found) -> Result<Duration> {
        let options = self.solver.options();
        let threads = options.thread_count() as u32;
        let started = Stopwatch::start();
        let deadline = self.allowance.next.map(|allowance| allowance / threads);
        let queue = Queue { next: first.into(), end: self.boards.len().into(), started, deadline };

        let mut attempts = InOrder::starting_at(first);
        let mut unfinished = None;
        let receive = |attempt: Attempt| {
            attempts.insert(attempt.board, attempt);
            while unfinished.is_none()
                && let Some((board, Attempt { outcome, spent, .. })) = attempts.pop()
            {
                match outcome? {
                    Outcome::Answered(distance, path) => found(distance, &path)?,
                    Outcome::Stopped { .. } if queue.is_late() => unfinished = Some(spent),
                    // A table is the way on, even before it has been paid for.
                    Outcome::Stopped { .. } if let Some(allowance) = self.allowance.rescue => {
                        self.solver.tables.charge_search(allowance.saturating_sub(started.elapsed() * threads));
                        unfinished = Some(Duration::ZERO);
                    }
                    Outcome::Stopped { bound } => return Err(self.solver.time_limit(self.boards.pieces(board), bound)),
                }
            }
            Ok(())
        };
        let work = |report: Report, send: &(dyn Fn(_) + Sync)| {
            options.in_pool(|| {
                threads::on_each(|| self.take_boards(&queue, report, send));
                Ok(())
            })
        };
        let outcome = options.watched_with(work, receive);
        self.solver.tables.charge_search(started.elapsed() * threads);
        outcome.map(|()| unfinished.unwrap_or_default())
    }

    fn take_boards(&self, queue: &Queue, report: Report, send: &(dyn Fn(Attempt) + Sync)) {
        let large_patterns_help = matches!(self.shelf.guides, Guides::Open { are_small: true, .. });
        while let board = queue.next.fetch_add(1, Relaxed)
            && board < queue.end.load(Relaxed)
        {
            let started = Stopwatch::start();
            let spent = || self.spent_on(board) + started.elapsed();
            let go_on = |bound, _| {
                let elapsed = spent();
                report.tell(Event::Searching { bound, elapsed, large_patterns_help })
                    && board < queue.end.load(Relaxed)
                    && self.question.time_limit.is_none_or(|limit| elapsed < limit)
                    && !queue.is_late()
            };
            let outcome = self.solve(board, &go_on);
            if queue.is_late() || !report.goes_on() || !matches!(outcome, Ok(Outcome::Answered(..))) {
                queue.end.fetch_min(board + 1, Relaxed);
            }
            send(Attempt { board, outcome, spent: spent() });
        }
    }

    fn solve(&self, board: usize, go_on: &(dyn Fn(u16, u64) -> bool + Sync)) -> Result<Outcome> {
        let perimeter = self.shelf.best(self.question.depth).map(|table| &**table);
        let guide = Guide { perimeter, ..self.shelf.guide(self.solver.tables.groundwork()) };
        let go_on = |bound, visited| go_on(bound, visited) && self.shelf.check_unchanged_lately().is_ok();
        let depth = self.question.depth.unwrap_or(MAX_DISTANCE);
        let request = Request { depth, first_path: self.question.paths, is_steady: false, go_on: &go_on };
        let outcome = guide.solve(&self.boards.board(board), request);
        self.shelf.check_unchanged()?;
        match outcome? {
            Outcome::Answered(Distance::Beyond, _) if self.question.depth.is_none() => {
                Err(Error::Build(BuildError::TooDeep))
            }
            outcome => Ok(outcome),
        }
    }
}
