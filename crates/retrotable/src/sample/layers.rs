//! Draws boards by their distance.

use std::ops::RangeInclusive;
use std::sync::Arc;

use retrotable_keys::encoding::KeySpace;
use retrotable_model::Boards;
use retrotable_query::internal::{NearGoal, check_count};
use retrotable_query::{Draw, Layout, QueryError, Table};

use super::Sampling;
use crate::error::Result;
use crate::shelf::Shelf;
use crate::solver::Solver;

/// Where the boards within some depth come from.
pub(super) enum Layers {
    Table(Arc<Table>),
    /// For a puzzle that has no keys, and so no tables.
    Listed(NearGoal),
    /// No table lists them, so random boards are solved. A compact table has their histogram.
    Searched(Option<Vec<u64>>),
}

impl Layers {
    /// How many boards lie at each distance, if that is known.
    pub fn histogram(&self) -> Option<Vec<u64>> {
        match self {
            Self::Table(table) => Some(table.histogram().to_vec()),
            Self::Listed(near_goal) => Some(near_goal.histogram()),
            Self::Searched(histogram) => histogram.clone(),
        }
    }

    /// How many boards lie at these distances, if that is known.
    fn boards_at(&self, wanted: &RangeInclusive<u16>) -> Option<u64> {
        let sizes = self.histogram()?.into_iter().zip(0..=u16::MAX);
        Some(sizes.filter(|(_, distance)| wanted.contains(distance)).map(|(boards, _)| boards).sum())
    }

    fn farthest(&self) -> Option<u16> {
        Some((self.histogram()?.len() - 1) as u16)
    }
}

impl Solver {
    pub(super) fn draw_at(&self, wanted: &RangeInclusive<u16>, sampling: &Sampling) -> Result<Boards> {
        let boards = self.tables.repairing(|shelf| {
            let layers = self.layers_to(shelf, *wanted.end())?;
            if let Some(farthest) = layers.farthest().filter(|farthest| farthest < wanted.start()) {
                return Err(QueryError::PastFarthest { farthest }.into());
            }
            check_count(self.puzzle(), sampling.count, layers.boards_at(wanted).map_or(u128::MAX, u128::from))?;
            if sampling.spread {
                self.spread(shelf, &layers, wanted, sampling)
            } else {
                self.at_most(&layers, wanted, sampling)
            }
        })?;
        if sampling.unique && boards.len() < sampling.count {
            return Err(QueryError::TooFewUnique { wanted: sampling.count, available: boards.len() }.into());
        }
        check_count(self.puzzle(), sampling.count, boards.len() as u128)?;
        Ok(boards)
    }

    /// The greatest distance of any board.
    pub(super) fn farthest(&self) -> Result<u16> {
        let layers = self.tables.repairing(|shelf| self.layers_to(shelf, u16::MAX))?;
        Ok(layers.farthest().ok_or(QueryError::UnknownFarthest)?)
    }

    /// A `depth` of `u16::MAX` asks for every layer.
    pub(super) fn layers_to(&self, shelf: &Shelf, depth: u16) -> Result<Layers> {
        if KeySpace::plain(self.puzzle()).is_none() {
            let near_goal = self.options().interruptible(|go_on| Ok(NearGoal::list(self.puzzle(), depth, go_on)?))?;
            return Ok(Layers::Listed(near_goal));
        }
        match self.table_to_draw_from(shelf, Some(depth).filter(|&depth| depth < u16::MAX))? {
            Some(table) if table.layout() == Layout::Pattern => Err(QueryError::PatternTable.into()),
            Some(table) => Ok(Layers::Table(table)),
            None => Ok(match shelf.given.as_ref().filter(|given| given.layout() == Layout::Compact) {
                Some(compact) if !self.puzzle().can_draw() => Layers::Table(compact.clone()),
                compact => Layers::Searched(compact.map(|compact| compact.histogram().to_vec())),
            }),
        }
    }

    /// As many boards as `sampling` asks for, or all that there are.
    pub(super) fn at_most(&self, layers: &Layers, wanted: &RangeInclusive<u16>, sampling: &Sampling) -> Result<Boards> {
        let available = layers.boards_at(wanted).unwrap_or(u64::MAX);
        if available == 0 {
            return Ok(Boards::new(self.puzzle()));
        }
        let count = available.min(sampling.count as u64) as usize;
        self.options().interruptible(|go_on| {
            let draw = Draw { count, seed: sampling.seed, go_on };
            match layers {
                Layers::Table(table) if sampling.unique => Ok(draw.unique_within(table, wanted)?),
                Layers::Table(table) => Ok(draw.within(table, wanted)?),
                Layers::Listed(near_goal) => Ok(near_goal.at_most(draw, wanted, sampling.unique)?),
                Layers::Searched(_) => self.draw_by_search(wanted, sampling),
            }
        })
    }
}
