//! What cuts short the search of a wider puzzle, kept up to date as pieces move.

use retrotable_model::{AnyMover, Board, Model, Move, Piece};
use retrotable_query::TableError;

use crate::estimate::Estimate;
use crate::groundwork::WiderAids;
use crate::merged::Merged;
use crate::wider_homing::Sums;

#[derive(Clone)]
pub struct WiderEstimate<'a> {
    aids: &'a WiderAids,
    sums: Sums,
    made: Vec<Move>,
    /// The tables that are worth their lookups, each with a board of its own puzzle.
    merged: Vec<(&'a Merged, Board)>,
}

#[derive(Clone, Copy, Default)]
pub struct Change {
    sums: Sums,
    /// The move to make. `None` takes back the last.
    step: Option<Move>,
}

impl<'a> WiderEstimate<'a> {
    pub fn new(model: &Model, aids: &'a WiderAids, merged: &'a [Merged], board: &Board) -> Self {
        let without_tables = aids.homing.mean_bound(model.counts());
        let sharper = merged.iter().filter(|merged| merged.mean_bound() > without_tables);
        let merged = sharper.map(|merged| (merged, merged.scratch())).collect();
        Self { aids, sums: aids.homing.sums(board.pieces()), made: Vec::new(), merged }
    }
}

impl Estimate<AnyMover> for WiderEstimate<'_> {
    type Change = Change;

    fn value(&self) -> u32 {
        self.aids.homing.bound(self.sums)
    }

    #[inline(always)]
    fn prepare(&self, mover: &AnyMover, pieces: &[Piece], step: Move) -> Change {
        Change { sums: self.aids.homing.moved(self.sums, mover, pieces, step), step: Some(step) }
    }

    #[inline(always)]
    fn bound(&self, change: &mut Change) -> Result<u32, TableError> {
        Ok(self.aids.homing.bound(change.sums))
    }

    #[inline(always)]
    fn toggle(&mut self, change: &mut Change) {
        std::mem::swap(&mut self.sums, &mut change.sums);
        match change.step.take() {
            Some(step) => self.made.push(step),
            None => change.step = self.made.pop(),
        }
    }

    #[inline(always)]
    fn is_duplicate(&self, mover: &AnyMover, step: Move) -> bool {
        self.aids.duplicates.include(mover, &self.made, step)
    }

    #[inline(always)]
    fn needs_more_than(&mut self, moves: u32, pieces: &[Piece]) -> Result<bool, TableError> {
        for (merged, scratch) in &mut self.merged {
            if moves < merged.farthest() && merged.bound(pieces, scratch)?.is_none_or(|bound| moves < bound.into()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
