//! Draws where the boards cannot be numbered: makes random ones, and keeps the first that fit and are new.

use std::ops::RangeInclusive;

use retrotable_model::{Board, Boards};
use retrotable_platform::clock::Stopwatch;
use retrotable_query::internal::{BoardSet, Random, check_count};
use retrotable_query::{GoOn, QueryError};

use super::Sampling;
use crate::error::{Error, Result};
use crate::solver::Solver;

/// How random boards are tried.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// How many at a time.
    pub batch: usize,
    /// Whether there may be too few. The sieve then ends, short of boards, once nearly all tries are in vain.
    pub may_run_dry: bool,
}

impl Sieve {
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
        let sieve = Sieve { batch: 16, may_run_dry: false };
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
        let puzzle = self.puzzle();
        check_count(puzzle, sampling.count, puzzle.solvable_boards().unwrap_or(u128::MAX))?;
        let sieve = Sieve { batch: 1, may_run_dry: true };
        let boards =
            self.sift(sieve, sampling, |random, fitting, go_on| Ok(random.push_walk(puzzle, moves, fitting, go_on)?))?;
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
        mut try_batch: impl FnMut(&mut Random, &mut Boards, GoOn) -> Result<()>,
    ) -> Result<Boards> {
        let mut random = Random::new(sampling.seed);
        let mut seen = BoardSet::new(self.puzzle());
        let mut kept = Boards::new(self.puzzle());
        let mut fitting = Boards::new(self.puzzle());
        let mut tries = 0;
        let mut distinct = 0;
        let mut last_found = Stopwatch::start();
        self.options().interruptible(|go_on| {
            while kept.len() < sampling.count && !sieve.is_dry(tries, distinct) {
                if self.options().time_limit.is_some_and(|limit| last_found.elapsed() > limit) {
                    return Err(Error::RareBoards { found: kept.len() });
                }
                go_on.ask()?;
                fitting.clear();
                try_batch(&mut random, &mut fitting, go_on)?;
                tries = tries.saturating_add(sieve.batch);
                let before = kept.len();
                for at in (0..fitting.len()).filter(|&at| seen.insert(fitting.pieces(at))) {
                    distinct += 1;
                    if kept.len() < sampling.count && (!sampling.unique || self.is_unique(&fitting.board(at))?) {
                        kept.push_from(&fitting, at);
                    }
                }
                if kept.len() > before {
                    last_found = Stopwatch::start();
                }
            }
            Ok(kept)
        })
    }

    /// Whether a board has exactly one shortest solution.
    fn is_unique(&self, board: &Board) -> Result<bool> {
        let solutions: Result<Vec<_>> = self.all_moves(board)?.take(2).collect();
        Ok(solutions?.len() == 1)
    }
}
