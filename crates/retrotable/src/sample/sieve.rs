//! Draws where the boards cannot be numbered: makes random ones, and keeps the first that fit and are new.

use std::ops::RangeInclusive;

use retrotable_model::{Board, Boards};
use retrotable_platform::threads;
use retrotable_query::internal::{BoardSet, Random, check_count};
use retrotable_query::{GoOn, QueryError};

use super::Sampling;
use crate::error::{Error, Result};
use crate::solver::Solver;

/// How random boards are tried.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// How many in a batch.
    pub batch: usize,
    /// How many batches at a time. Several each get a seed of their own, so that threads can share them.
    pub batches: usize,
    /// Whether there may be too few. The sieve then ends, short of boards, once nearly all tries are in vain.
    pub may_run_dry: bool,
}

impl Sieve {
    /// For `count` boards, where a try takes about `moves` moves.
    pub fn for_quick_tries(count: usize, moves: usize, may_run_dry: bool) -> Self {
        const MOVES_A_BATCH: usize = 1 << 16;
        const MOST_BATCHES: usize = 32;
        let batch = (MOVES_A_BATCH / moves.max(1)).min(count).max(1);
        let batches = if moves > MOVES_A_BATCH { 1 } else { (count / batch).clamp(1, MOST_BATCHES) };
        Self { batch, batches, may_run_dry }
    }

    /// Drawing all of n equally likely boards takes about n ln n tries, which is well within this.
    fn is_dry(self, tries: usize, distinct: usize) -> bool {
        const TRIES_A_BOARD: usize = 32;
        const FIRST_TRIES: usize = 1 << 14;
        self.may_run_dry && tries > TRIES_A_BOARD.saturating_mul(distinct).saturating_add(FIRST_TRIES)
    }
}

impl Solver {
    /// Past any table: draws from all solvable boards, and keeps those that turn out to be at the right distance.
    pub(super) fn draw_by_search(&self, wanted: &RangeInclusive<u16>, sampling: &Sampling) -> Result<Boards> {
        if !self.puzzle().can_draw() {
            self.check_goals_fit()?;
            return Err(QueryError::UnknownSolvable.into());
        }
        let sieve = Sieve { batch: 16, batches: 1, may_run_dry: false };
        self.sift(sieve, sampling, |random, fitting, _| {
            let mut drawn = Boards::new(self.puzzle());
            for _ in 0..sieve.batch {
                random.push_solvable(self.puzzle(), &mut drawn);
            }
            for (at, distance) in self.distances_within(&drawn, Some(*wanted.end()))?.into_iter().enumerate() {
                if distance.moves().is_some_and(|moves| wanted.contains(&moves)) {
                    fitting.push_from(&drawn, at);
                }
            }
            Ok(())
        })
    }

    pub(super) fn draw_walks(&self, moves: u32, sampling: &Sampling) -> Result<Boards> {
        const LONGEST_WALK: u32 = 1_000_000;
        if moves > LONGEST_WALK {
            return Err(QueryError::WalkTooLong { limit: LONGEST_WALK }.into());
        }
        let puzzle = self.puzzle();
        check_count(puzzle, sampling.count, puzzle.solvable_boards().unwrap_or(u128::MAX))?;
        let sieve = Sieve::for_quick_tries(sampling.count, moves as usize, true);
        let boards = self.sift(sieve, sampling, |random, fitting, go_on| {
            Ok(random.push_walks(puzzle, moves, sieve.batch, fitting, go_on)?)
        })?;
        if boards.len() < sampling.count {
            return Err(QueryError::TooFewWalks { wanted: sampling.count, found: boards.len(), moves }.into());
        }
        Ok(boards)
    }

    /// `try_batch` makes a batch of random boards, and adds those that fit. The time limit is for finding one more.
    pub(super) fn sift(
        &self,
        sieve: Sieve,
        sampling: &Sampling,
        try_batch: impl Fn(&mut Random, &mut Boards, GoOn) -> Result<()> + Sync,
    ) -> Result<Boards> {
        let mut random = Random::new(sampling.seed);
        let mut seen = BoardSet::new(self.puzzle(), sampling.count);
        let mut kept = Boards::new(self.puzzle());
        let mut batches = vec![Boards::new(self.puzzle()); sieve.batches];
        let mut tries = 0;
        let mut distinct = 0;
        let mut since_last_found = self.tables.start_timing();
        self.options().interruptible(|go_on| {
            while kept.len() < sampling.count && !sieve.is_dry(tries, distinct) {
                if self.options().time_limit.is_some_and(|limit| since_last_found() > limit) {
                    return Err(Error::RareBoards { found: kept.len() });
                }
                go_on.ask()?;
                self.fill(&mut batches, &mut random, go_on, &try_batch)?;
                tries = tries.saturating_add(sieve.batch * sieve.batches);
                let before = kept.len();
                for fitting in &batches {
                    for at in (0..fitting.len()).filter(|&at| seen.insert(fitting.pieces(at))) {
                        distinct += 1;
                        if kept.len() < sampling.count && (!sampling.unique || self.is_unique(&fitting.board(at))?) {
                            kept.push_from(fitting, at);
                        }
                    }
                }
                if kept.len() > before {
                    since_last_found = self.tables.start_timing();
                }
            }
            Ok(kept)
        })
    }

    /// Replaces each batch with the boards that fit of a new one.
    fn fill(
        &self,
        batches: &mut [Boards],
        random: &mut Random,
        go_on: GoOn,
        try_batch: &(impl Fn(&mut Random, &mut Boards, GoOn) -> Result<()> + Sync),
    ) -> Result<()> {
        for batch in batches.iter_mut() {
            batch.clear();
        }
        if let [only] = batches {
            return try_batch(random, only, go_on);
        }
        let seeded = batches.iter_mut().map(|batch| (Random::new(random.seed()), batch)).collect();
        let work = |(): &mut (), (mut random, batch)| try_batch(&mut random, batch, GoOn::ALWAYS);
        self.options().in_pool(|| threads::map(seeded, || (), work).into_iter().collect())
    }

    /// Whether a board has exactly one shortest solution.
    fn is_unique(&self, board: &Board) -> Result<bool> {
        let solutions: Result<Vec<_>> = self.all_moves(board)?.take(2).collect();
        Ok(solutions?.len() == 1)
    }
}
