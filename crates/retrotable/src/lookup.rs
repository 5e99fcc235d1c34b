//! Looks many boards up in one table, on all threads if they are enough.

use retrotable_model::{Boards, Distance};
use retrotable_platform::threads;
use retrotable_query::internal::RawSolutions;
use retrotable_query::{Solutions, Table};

use crate::error::Result;
use crate::options::Options;
use crate::question::Question;

/// Boards that a thread takes on at a time.
const SHARE: usize = 1 << 13;
/// Boards that stay in a core's cache from one step to the next.
const TILE: usize = 1 << 11;
/// Fewer lookups are done before threads have started. A stream's batches are all smaller.
const WORTH_THREADS: usize = 1 << 17;

pub(crate) struct Lookup<'a> {
    pub table: &'a Table,
    pub options: &'a Options,
    pub count: usize,
}

impl Lookup<'_> {
    pub fn answer(&self, boards: &Boards, question: Question) -> Result<Solutions> {
        if question.paths {
            return self.solutions(boards);
        }
        let fill = |first, distances: &mut _, _: &mut _| Ok(self.table.fill_distances(boards, first, distances)?);
        Ok(Solutions::without_paths(self.distances(question.depth, |distance| distance, fill)?))
    }

    /// The distances within `depth`. `fill` looks up a tile of them, given the first one's index and a spare batch.
    pub fn distances<T: Clone + Send>(
        &self,
        depth: Option<u16>,
        convert: impl Fn(Distance) -> T + Sync,
        fill: impl Fn(usize, &mut [Distance], &mut Boards) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut distances = vec![convert(Distance::Moves(0)); self.count];
        let cut_off = depth.filter(|_| depth != self.table.depth());
        let look_up = |(index, share): (usize, &mut [T])| {
            let mut spare = Boards::new(self.table.puzzle());
            let mut found = vec![Distance::Beyond; share.len().min(TILE)];
            for (tile, first) in share.chunks_mut(TILE).zip((index * SHARE..).step_by(TILE)) {
                let found = &mut found[..tile.len()];
                fill(first, found, &mut spare)?;
                if let Some(depth) = cut_off {
                    for distance in found.iter_mut() {
                        *distance = distance.within(depth);
                    }
                }
                for (out, &distance) in tile.iter_mut().zip(&*found) {
                    *out = convert(distance);
                }
            }
            Ok(())
        };
        let mut shares = distances.chunks_mut(SHARE).enumerate();
        if self.is_worth_threads() {
            self.on_threads(shares.collect(), look_up)?;
        } else {
            shares.try_for_each(look_up)?;
        }
        Ok(distances)
    }

    fn solutions(&self, boards: &Boards) -> Result<Solutions> {
        if !self.is_worth_threads() {
            return Ok(self.table.solutions(boards)?);
        }
        let solve = |start: usize| Ok(self.table.solutions(&boards.slice(start..self.count.min(start + SHARE)))?);
        let mut solutions = Solutions::default();
        for share in self.on_threads((0..self.count).step_by(SHARE).collect(), solve)? {
            solutions.append(share);
        }
        Ok(solutions)
    }

    /// Of several errors, the first share's counts.
    fn on_threads<Share: Send, T: Send>(
        &self,
        shares: Vec<Share>,
        work: impl Fn(Share) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let work = &work;
        self.options.in_pool(|| threads::map(shares, || (), |(), share| work(share)).into_iter().collect())
    }

    fn is_worth_threads(&self) -> bool {
        self.count >= WORTH_THREADS && self.options.thread_count() > 1
    }
}
