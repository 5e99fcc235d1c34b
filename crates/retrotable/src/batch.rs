//! Answers many boards at once: from the best table at hand, and the rest as `policy.rs` decides.

use std::borrow::Cow;
use std::time::Duration;

use retrotable_platform::threads;
use retrotable_query::internal::RawSolutions;

use crate::policy::Next;
use crate::search::Search;
use crate::shelf::{Shelf, reaches};
use crate::{Boards, CodeError, Distance, Error, Move, Result, Solutions, Solver, Table};

/// Boards that a thread takes on at a time.
const SHARE: usize = 1 << 13;
/// Boards that stay in a core's cache from one step to the next.
const TILE: usize = 1 << 11;
/// Fewer lookups are done before threads have started. A stream's batches are all smaller.
const WORTH_THREADS: usize = 1 << 17;

/// What is asked about each board of a batch. Asking for paths may also give distances past the depth.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub depth: Option<u16>,
    pub paths: bool,
    pub time_limit: Option<Duration>,
}

/// Takes the answers of a batch, a run of boards at a time and in order.
struct Answers<'a> {
    /// How many boards have been answered.
    count: usize,
    take: &'a mut dyn FnMut(usize, Solutions) -> Result<()>,
}

impl Answers<'_> {
    fn give(&mut self, run: Solutions) -> Result<()> {
        let first = self.count;
        self.count += run.distances().len();
        (self.take)(first, run)
    }
}

impl Solver {
    /// Each board's distance. Large batches and searches run on all threads.
    pub fn distances(&self, boards: &Boards) -> Result<Vec<Distance>> {
        self.distances_within(boards, self.depth())
    }

    /// The [`distances`](Self::distances) of boards whose [codes](crate::Puzzle::codes) stand one after another.
    pub fn distances_of_codes<C: Copy + Into<i128> + Sync>(&self, codes: &[C]) -> Result<Vec<Distance>> {
        self.distances_of_codes_as(codes, |distance| distance)
    }

    /// The same, each converted while it is still in the cache.
    #[doc(hidden)]
    pub fn distances_of_codes_as<C: Copy + Into<i128> + Sync, T: Clone + Send>(
        &self,
        codes: &[C],
        convert: impl Fn(Distance) -> T + Sync,
    ) -> Result<Vec<T>> {
        let (puzzle, cells) = (self.puzzle(), self.puzzle().cells());
        let read = |first: usize, count: usize, boards: &mut Boards| {
            let codes = &codes[first * cells..codes.len().min((first + count) * cells)];
            boards.clear();
            puzzle.boards_from_codes(codes, boards).map_err(|error| CodeError { index: first + error.index, ..error })
        };
        let count = codes.len().div_ceil(cells);
        self.tables.repairing(|shelf| {
            let Some(table) = shelf.reaching(self.depth()) else {
                let mut boards = Boards::new(puzzle);
                read(0, count, &mut boards)?;
                return Ok(self.distances(&boards)?.into_iter().map(&convert).collect());
            };
            self.in_tiles(table, count, self.depth(), &convert, |first, distances, boards| {
                read(first, distances.len(), boards)?;
                Ok(table.fill_distances(boards, 0, distances)?)
            })
        })
    }

    /// A shortest solution for each board, whatever the depth: the same one from any table and on any threads.
    pub fn solutions(&self, boards: &Boards) -> Result<Solutions> {
        self.answer(boards, self.question(None, true))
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
        self.answer_as_found(boards, self.question(None, true), &mut |first, run| found(first, &run))
    }

    pub(crate) fn distances_within(&self, boards: &Boards, depth: Option<u16>) -> Result<Vec<Distance>> {
        Ok(self.answer(boards, self.question(depth, false))?.into_distances())
    }

    pub(crate) fn answer(&self, boards: &Boards, question: Question) -> Result<Solutions> {
        let mut all = Solutions::default();
        let outcome = self.answer_as_found(boards, question, &mut |_, run| {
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

    fn question(&self, depth: Option<u16>, paths: bool) -> Question {
        Question { depth, paths, time_limit: self.options().time_limit }
    }

    fn answer_as_found(
        &self,
        boards: &Boards,
        question: Question,
        take: &mut dyn FnMut(usize, Solutions) -> Result<()>,
    ) -> Result<()> {
        self.check_own(boards)?;
        let mut answers = Answers { count: 0, take };
        while answers.count < boards.len() {
            self.tables.repairing(|shelf| {
                let rest = match answers.count {
                    0 => Cow::Borrowed(boards),
                    done => Cow::Owned(boards.slice(done..boards.len())),
                };
                self.answer_some(shelf, &rest, question, &mut answers)
            })?;
        }
        Ok(())
    }

    /// Answers boards from the first on, until a better table than the shelf has is due.
    fn answer_some(&self, shelf: &Shelf, boards: &Boards, question: Question, answers: &mut Answers) -> Result<()> {
        let table = shelf.best(question.depth);
        let known = match table {
            Some(table) => self.look_up(table, boards, question)?,
            None if boards.len() > TILE && matches!(self.next(None, question.depth)?, Next::LookAgain) => return Ok(()),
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
        let search = Search { solver: self, shelf: &shelf, boards: &open, question, allowance };
        search.run(&mut |distance, path| give(Some((distance, path))))
    }

    /// What is known of boards with no table and no search.
    fn without_a_table(&self, boards: &Boards) -> Solutions {
        let known =
            |pieces| if self.puzzle().is_proven_unsolvable(pieces) { Distance::Unsolvable } else { Distance::Beyond };
        Solutions::without_paths(boards.iter().map(known).collect())
    }

    fn look_up(&self, table: &Table, boards: &Boards, question: Question) -> Result<Solutions> {
        if !question.paths {
            let fill = |first, distances: &mut _, _: &mut _| Ok(table.fill_distances(boards, first, distances)?);
            return self
                .in_tiles(table, boards.len(), question.depth, |distance| distance, fill)
                .map(Solutions::without_paths);
        }
        if !self.is_worth_threads(boards.len()) {
            return Ok(table.solutions(boards)?);
        }
        let starts = (0..boards.len()).step_by(SHARE).collect();
        let share =
            |(): &mut (), start: usize| Ok(table.solutions(&boards.slice(start..boards.len().min(start + SHARE)))?);
        let shares: Vec<Solutions> =
            self.options().in_pool(|| threads::map(starts, || (), share).into_iter().collect())?;
        let mut solutions = Solutions::default();
        shares.into_iter().for_each(|share| solutions.append(share));
        Ok(solutions)
    }

    /// `count` distances within `depth`. `fill` looks up a tile of them, given the first one's index and a spare batch.
    fn in_tiles<T: Clone + Send>(
        &self,
        table: &Table,
        count: usize,
        depth: Option<u16>,
        convert: impl Fn(Distance) -> T + Sync,
        fill: impl Fn(usize, &mut [Distance], &mut Boards) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let (mut distances, depth) =
            (vec![convert(Distance::Moves(0)); count], depth.filter(|_| depth != table.depth()));
        let share = |(index, share): (usize, &mut [T])| {
            let (mut found, mut spare) = ([Distance::Beyond; TILE], Boards::new(self.puzzle()));
            for (tile, first) in share.chunks_mut(TILE).zip((index * SHARE..).step_by(TILE)) {
                fill(first, &mut found[..tile.len()], &mut spare)?;
                if let Some(depth) = depth {
                    found.iter_mut().for_each(|distance| *distance = distance.within(depth));
                }
                tile.iter_mut().zip(&found).for_each(|(out, &distance)| *out = convert(distance));
            }
            Ok(())
        };
        if self.is_worth_threads(count) {
            let shares = distances.chunks_mut(SHARE).enumerate().collect();
            self.options()
                .in_pool(|| threads::map(shares, || (), |(), item| share(item)).into_iter().collect::<Result<()>>())?;
        } else {
            distances.chunks_mut(SHARE).enumerate().try_for_each(share)?;
        }
        Ok(distances)
    }

    fn is_worth_threads(&self, boards: usize) -> bool {
        boards >= WORTH_THREADS && self.options().thread_count() > 1
    }
}
