//! Random boards: what can be asked for, and which way each request goes.

mod layers;
mod sieve;
mod spread;
mod table;
mod unsolvable;

use std::ops::RangeInclusive;

use retrotable_model::Boards;
use retrotable_query::{Draw, QueryError};

use crate::error::Result;
use crate::solver::Solver;

const ANY_DISTANCE: RangeInclusive<u16> = 0..=u16::MAX;

/// A request for distinct random boards. It gives the same boards on every machine, whatever the solver's depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many boards.
    pub count: usize,
    /// Decides which.
    pub seed: u64,
    /// What they are drawn from.
    pub pool: Pool,
    /// Draws equally many at each distance, the nearest first. A distance with too few gives all that it has, and the
    /// others make up for it. Not for walks or unsolvable boards.
    pub spread: bool,
    /// Draws only boards with exactly one shortest solution. Not for unsolvable boards.
    pub unique: bool,
}

/// The boards that a sample is drawn from. Except for walks, each is equally likely.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pool {
    /// All solvable boards.
    Solvable,
    /// Those at these distances. An end of `u16::MAX` is no end.
    Distances(RangeInclusive<u16>),
    /// Those at the greatest distance, which takes the complete table.
    Farthest,
    /// Those with no solution. Where neither a theorem nor the complete table tells, those that an invariant rules out.
    Unsolvable,
    /// The ends of walks of this many random moves from a goal, up to a million, which needs no table. No move undoes
    /// the one before, unless it is the only one.
    Walk(u32),
}

impl Sampling {
    /// A request for `count` of all solvable boards.
    pub fn new(count: usize, seed: u64) -> Self {
        Self { count, seed, pool: Pool::Solvable, spread: false, unique: false }
    }
}

impl Solver {
    /// Draws `count` distinct boards uniformly from all solvable ones, whatever the depth. A seed gives the same boards
    /// on every machine. It takes the complete table only where no theorem tells which boards are solvable.
    pub fn sample(&self, count: usize, seed: u64) -> Result<Boards> {
        self.draw(&Sampling::new(count, seed))
    }

    /// Like [`sample`](Self::sample), from the boards at these distances.
    pub fn sample_at(&self, distances: RangeInclusive<u16>, count: usize, seed: u64) -> Result<Boards> {
        self.draw(&Sampling { pool: Pool::Distances(distances), ..Sampling::new(count, seed) })
    }

    /// Draws the boards that `sampling` asks for. It is an error if there are too few.
    pub fn draw(&self, sampling: &Sampling) -> Result<Boards> {
        let Sampling { count, seed, spread, unique, .. } = *sampling;
        match &sampling.pool {
            Pool::Solvable if self.draws_by_theorem(sampling) => {
                self.options().interruptible(|go_on| Ok(Draw { count, seed, go_on }.solvable(self.puzzle())?))
            }
            Pool::Solvable => self.draw_at(&ANY_DISTANCE, sampling),
            Pool::Distances(distances) if distances.is_empty() => Err(QueryError::NoDistances.into()),
            Pool::Distances(distances) => self.draw_at(distances, sampling),
            Pool::Farthest => {
                let farthest = self.farthest()?;
                // The open end keeps to the complete table.
                self.draw_at(&(farthest..=u16::MAX), sampling)
            }
            Pool::Unsolvable if spread || unique => Err(QueryError::UnsolvableLevels.into()),
            Pool::Unsolvable => self.draw_unsolvable(sampling),
            Pool::Walk(_) if spread => Err(QueryError::SpreadWalks.into()),
            Pool::Walk(moves) => self.draw_walks(*moves, sampling),
        }
    }

    /// Hands the boards of [`draw`](Self::draw) to `take`, a batch at a time. A large sample of all solvable boards is
    /// then not held at once, if their keys fit in 64 bits. A request that cannot be met fails before the first batch.
    pub fn draw_in_batches(&self, sampling: &Sampling, mut take: impl FnMut(&Boards) -> Result<()>) -> Result<()> {
        if !self.draws_by_theorem(sampling) {
            return take(&self.draw(sampling)?);
        }
        let Sampling { count, seed, .. } = *sampling;
        self.options().interruptible(|go_on| Draw { count, seed, go_on }.solvable_in_batches(self.puzzle(), take))
    }

    fn draws_by_theorem(&self, sampling: &Sampling) -> bool {
        sampling.pool == Pool::Solvable && !sampling.spread && !sampling.unique && self.puzzle().can_draw()
    }
}
