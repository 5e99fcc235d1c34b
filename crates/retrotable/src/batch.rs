//! Answers many boards at once: from the nearest table first, then the rest from the complete one or by search.

use rayon::prelude::*;

use crate::tables::reaches;
use crate::{Boards, CodeError, Distance, Error, Result, Solutions, Solver, Table};

/// Boards that a thread takes on at a time.
const SHARE: usize = 1 << 13;
/// Boards that stay in the nearest cache from one step to the next.
const TILE: usize = 1 << 8;
/// Fewer lookups are done before threads have started. A stream's batches are all smaller.
const WORTH_THREADS: usize = 1 << 17;

/// What is asked about each board of a batch. Paths are only asked for with no depth.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub depth: Option<u16>,
    pub paths: bool,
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
        self.tables.repairing(|tables| {
            let Some(table) = reaches(tables.first()?, self.depth()) else {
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
        self.answer(boards, Question { depth: None, paths: true })
    }

    pub(crate) fn distances_within(&self, boards: &Boards, depth: Option<u16>) -> Result<Vec<Distance>> {
        Ok(self.answer(boards, Question { depth, paths: false })?.into_distances())
    }

    fn answer(&self, boards: &Boards, question: Question) -> Result<Solutions> {
        self.check_own(boards)?;
        if boards.is_empty() {
            return Ok(Solutions::default());
        }
        self.tables.repairing(|tables| {
            let Some(first) = tables.first()? else { return self.search(tables, boards, question) };
            let near = self.look_up(first, boards, question)?;
            if reaches(Some(first), question.depth).is_some() || !near.distances().contains(&Distance::Beyond) {
                return Ok(near);
            }
            let mut rest = Boards::new(self.puzzle());
            (0..boards.len())
                .filter(|&at| near.distances()[at] == Distance::Beyond)
                .for_each(|at| rest.push_from(boards, at));
            let mut far = match tables.complete()? {
                Some(complete) => self.look_up(complete, &rest, question),
                None => self.search(tables, &rest, question),
            };
            if let Err(Error::TimeLimit { before, .. }) = &mut far {
                **before = merge(&near, before);
            }
            Ok(merge(&near, &far?))
        })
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
        let starts = (0..boards.len()).into_par_iter().step_by(SHARE);
        let share = |start: usize| Ok(table.solutions(&boards.slice(start..boards.len().min(start + SHARE)))?);
        let shares: Vec<Solutions> = self.options().in_pool(|| starts.map(share).collect())?;
        let mut solutions = Solutions::default();
        shares.into_iter().for_each(|share| solutions.append(&share));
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
            let shares = distances.par_chunks_mut(SHARE).enumerate();
            self.options().in_pool(|| shares.map(share).find_first(Result::is_err).unwrap_or(Ok(())))?;
        } else {
            distances.chunks_mut(SHARE).enumerate().try_for_each(share)?;
        }
        Ok(distances)
    }

    fn is_worth_threads(&self, boards: usize) -> bool {
        boards >= WORTH_THREADS && self.options().thread_count() > 1
    }
}

/// `near`, with the answers of `far` in place of those beyond its depth, for as long as `far` lasts.
fn merge(near: &Solutions, far: &Solutions) -> Solutions {
    let (mut merged, mut rest) = (Solutions::default(), 0..far.distances().len());
    for (at, &distance) in near.distances().iter().enumerate() {
        let (source, at) = match distance {
            Distance::Beyond if rest.is_empty() => break,
            Distance::Beyond => (far, rest.next().expect("it is not empty")),
            _ => (near, at),
        };
        merged.push(source.distances()[at], source.path(at));
    }
    merged
}
