//! Answers many boards at once: from the best table at hand, and the rest as `policy.rs` decides.

use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use retrotable_model::{Boards, Distance, Move};
use retrotable_query::Solutions;
use retrotable_query::internal::RawSolutions;
use retrotable_text::CodeError;

use crate::error::{Error, Result};
use crate::handover::CallerError;
use crate::lookup::Lookup;
use crate::policy::Next;
use crate::question::Question;
use crate::search::Search;
use crate::shelf::{Shelf, reaches};
use crate::solver::Solver;

/// Takes a run of answers, with the index of its first board.
type Take<'a> = &'a mut dyn FnMut(usize, Solutions) -> Result<()>;

/// Takes the answers of a batch, a run of boards at a time and in order.
struct Answers<'a> {
    /// How many boards have been answered.
    count: usize,
    /// How long the next board has been searched for, before a table fell due.
    spent: Duration,
    take: Take<'a>,
    refusal: CallerError,
}

impl Answers<'_> {
    fn give(&mut self, run: Solutions) -> Result<()> {
        let first = self.count;
        self.count += run.distances().len();
        if self.count > first {
            self.spent = Duration::ZERO;
        }
        (self.take)(first, run).map_err(|error| self.refusal.set_aside(error))
    }
}

impl Solver {
    /// Each board's distance. Large batches and searches run on all threads.
    pub fn distances(&self, boards: &Boards) -> Result<Vec<Distance>> {
        self.distances_within(boards, self.depth())
    }

    /// The [`distances`](Self::distances) of boards whose [codes](crate::Legend::codes) stand one after another.
    pub fn distances_of_codes<C: Copy + Into<i128> + Sync>(&self, codes: &[C]) -> Result<Vec<Distance>> {
        self.distances_of_codes_as(codes, |distance| distance)
    }

    /// The same, each converted while it is still in the cache.
    pub fn distances_of_codes_as<C: Copy + Into<i128> + Sync, T: Clone + Send>(
        &self,
        codes: &[C],
        convert: impl Fn(Distance) -> T + Sync,
    ) -> Result<Vec<T>> {
        let puzzle = self.puzzle();
        let count = codes.len().div_ceil(puzzle.cells());
        self.tables.repairing(|shelf| {
            let Some(table) = shelf.reaching(self.depth()) else {
                let mut boards = Boards::new(puzzle);
                self.read_codes(codes, 0..count, &mut boards)?;
                return Ok(self.distances(&boards)?.into_iter().map(&convert).collect());
            };
            Lookup { table, options: self.options(), count }.distances(
                self.depth(),
                &convert,
                |first, distances, boards| {
                    self.read_codes(codes, first..first + distances.len(), boards)?;
                    Ok(table.fill_distances(boards, 0, distances)?)
                },
            )
        })
    }

    /// Replaces `boards` with some of those whose codes stand one after another.
    pub(crate) fn read_codes<C: Copy + Into<i128>>(
        &self,
        codes: &[C],
        wanted: Range<usize>,
        boards: &mut Boards,
    ) -> Result<()> {
        let cells = self.puzzle().cells();
        boards.clear();
        let read =
            self.puzzle().boards_from_codes(&codes[wanted.start * cells..codes.len().min(wanted.end * cells)], boards);
        Ok(read.map_err(|error| CodeError { index: wanted.start + error.index, ..error })?)
    }

    /// A shortest solution for each board, whatever the depth: the same one from any table and on any threads.
    pub fn solutions(&self, boards: &Boards) -> Result<Solutions> {
        gathered(|take| self.solve_as_found(boards, take))
    }

    /// Hands the [`distances`](Self::distances) to `found` in order, each as soon as those before it are known, so that
    /// none waits for a later search. `found` gets a run of them, and the index of its first board.
    pub fn distances_as_found(
        &self,
        boards: &Boards,
        mut found: impl FnMut(usize, &[Distance]) -> Result<()>,
    ) -> Result<()> {
        self.answer_as_found(boards, self.question(self.depth(), false), &mut |first, run| {
            found(first, run.distances())
        })
    }

    /// The same for the [`solutions`](Self::solutions).
    pub fn solutions_as_found(
        &self,
        boards: &Boards,
        mut found: impl FnMut(usize, &Solutions) -> Result<()>,
    ) -> Result<()> {
        self.solve_as_found(boards, &mut |first, run| found(first, &run))
    }

    fn solve_as_found(&self, boards: &Boards, take: Take) -> Result<()> {
        if !self.has_preference() {
            return self.answer_as_found(boards, self.question(None, true), take);
        }
        self.answer_as_found(boards, self.question(None, false), &mut |first, run| {
            let answered = boards.slice(first..first + run.distances().len());
            take(first, self.preferred(&answered, run.distances())?)
        })
    }

    pub(crate) fn distances_within(&self, boards: &Boards, depth: Option<u16>) -> Result<Vec<Distance>> {
        Ok(self.answer(boards, self.question(depth, false))?.into_distances())
    }

    pub(crate) fn answer(&self, boards: &Boards, question: Question) -> Result<Solutions> {
        gathered(|take| self.answer_as_found(boards, question, take))
    }

    fn question(&self, depth: Option<u16>, paths: bool) -> Question {
        Question { depth, paths, time_limit: self.options().time_limit }
    }

    fn answer_as_found(&self, boards: &Boards, question: Question, take: Take) -> Result<()> {
        self.check_own(boards)?;
        let mut answers = Answers { count: 0, spent: Duration::ZERO, take, refusal: CallerError::default() };
        let mut outcome = Ok(());
        while answers.count < boards.len() && outcome.is_ok() {
            outcome = self.tables.repairing(|shelf| {
                let rest = match answers.count {
                    0 => Cow::Borrowed(boards),
                    done => Cow::Owned(boards.slice(done..boards.len())),
                };
                self.answer_some(shelf, &rest, question, &mut answers)
            });
        }
        answers.refusal.or(outcome)
    }

    /// Answers boards from the first on, until a better table than the shelf has is due.
    fn answer_some(&self, shelf: &Shelf, boards: &Boards, question: Question, answers: &mut Answers) -> Result<()> {
        const MANY: usize = 1000;
        let table = shelf.best(question.depth);
        let known = match table {
            Some(table) => Lookup { table, options: self.options(), count: boards.len() }.answer(boards, question)?,
            // A table that is due spares working out which of many boards are solvable.
            None if boards.len() > MANY && matches!(self.next(None, question.depth)?, Next::LookAgain) => return Ok(()),
            None => self.without_a_table(boards),
        };
        let is_final = table.is_some_and(|table| reaches(table, question.depth));
        if is_final || !known.distances().contains(&Distance::Beyond) {
            return answers.give(known);
        }
        let Next::Search { shelf, allowance } = self.next(table, question.depth)? else { return Ok(()) };

        let mut open = Boards::new(self.puzzle());
        for at in (0..boards.len()).filter(|&at| known.distances()[at] == Distance::Beyond) {
            open.push_from(boards, at);
        }
        // Each answer goes out with those that the table gave after it.
        let start = answers.count;
        let first_is_open = known.distances()[0] == Distance::Beyond;
        let spent = if first_is_open { answers.spent } else { Duration::ZERO };
        let mut give = |searched: Option<(Distance, &[Move])>| {
            let mut run = Solutions::default();
            if let Some((distance, path)) = searched {
                run.push(distance, question.paths.then_some(path.iter().copied()));
            }
            let next = answers.count - start + run.distances().len();
            for at in (next..boards.len()).take_while(|&at| known.distances()[at] != Distance::Beyond) {
                run.push(known.distances()[at], known.moves(at));
            }
            answers.give(run)
        };
        give(None)?;
        let search = Search { solver: self, shelf: &shelf, boards: &open, question, allowance, spent };
        answers.spent = search.run(&mut |distance, path| give(Some((distance, path))))?;
        Ok(())
    }

    /// What is known of boards with no table and no search.
    fn without_a_table(&self, boards: &Boards) -> Solutions {
        let known =
            |pieces| if self.puzzle().is_proven_unsolvable(pieces) { Distance::Unsolvable } else { Distance::Beyond };
        Solutions::without_paths(boards.iter().map(known).collect())
    }
}

/// All the runs that `answer` hands over. At the time limit, the error holds those so far.
fn gathered(answer: impl FnOnce(Take) -> Result<()>) -> Result<Solutions> {
    let mut all = Solutions::default();
    let outcome = answer(&mut |_, run| {
        all.append(run);
        Ok(())
    });
    match outcome {
        Ok(()) => Ok(all),
        Err(Error::TimeLimit { board, bound, limit, .. }) => {
            Err(Error::TimeLimit { board, bound, limit, before: Box::new(all) })
        }
        Err(error) => Err(error),
    }
}
