//! The answers for a batch.

use std::ops::Range;

use retrotable_model::{Cell, Distance, Move};

/// A distance for each board of a batch, and a solution for those that have a number of moves.
///
/// Of all shortest solutions it is the first in dictionary order.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    distances: Vec<Distance>,
    /// Where each board's moves begin.
    starts: Vec<usize>,
    /// The two cells of each move are kept apart, so that a path is a slice.
    from: Vec<Cell>,
    to: Vec<Cell>,
}

impl Solutions {
    /// Each board's distance.
    pub fn distances(&self) -> &[Distance] {
        &self.distances
    }

    /// The same, without a copy.
    pub fn into_distances(self) -> Vec<Distance> {
        self.distances
    }

    /// One board's moves, if it has a solution.
    #[inline]
    pub fn moves(&self, index: usize) -> Option<impl ExactSizeIterator<Item = Move> + Clone> {
        let span = self.span(index)?;
        let from = self.from.get(span.clone())?;
        Some(from.iter().zip(&self.to[span]).map(|(&from, &to)| Move { from, to }))
    }

    /// One board's solution as a *path*: the cell that each move's piece comes from, which is where the blank goes.
    #[inline]
    pub fn path(&self, index: usize) -> Option<&[Cell]> {
        self.from.get(self.span(index)?)
    }

    #[inline]
    fn span(&self, index: usize) -> Option<Range<usize>> {
        let start = *self.starts.get(index)?;
        let length = self.distances[index].moves()?;
        Some(start..start + usize::from(length))
    }

    /// Answers with a place for each move, still to be [`set`](Self::set).
    pub(crate) fn with_room(distances: Vec<Distance>) -> Self {
        let mut starts = Vec::with_capacity(distances.len());
        let mut places = 0;
        for distance in &distances {
            starts.push(places);
            places += usize::from(distance.moves().unwrap_or(0));
        }
        Self { distances, starts, from: vec![Cell(0); places], to: vec![Cell(0); places] }
    }

    /// The places of one board's moves.
    #[inline]
    pub(crate) fn places(&self, index: usize) -> Range<usize> {
        self.span(index).unwrap_or_default()
    }

    /// Leaves the last places of a board's moves unused.
    #[inline]
    pub(crate) fn shorten(&mut self, index: usize, unused: u16) {
        if let Distance::Moves(moves) = &mut self.distances[index] {
            *moves -= unused;
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, place: usize, step: Move) {
        self.from[place] = step.from;
        self.to[place] = step.to;
    }
}

/// Puts [`Solutions`] together. Either every distance of a batch comes with its moves, or none does.
pub trait RawSolutions {
    /// Answers whose moves were not asked for.
    fn without_paths(distances: Vec<Distance>) -> Self;
    /// Adds one board's answer. The moves are ignored unless the distance is their number.
    fn push(&mut self, distance: Distance, moves: Option<impl IntoIterator<Item = Move>>);
    /// Adds the answers for the boards that follow.
    fn append(&mut self, other: Self);
}

impl RawSolutions for Solutions {
    fn without_paths(distances: Vec<Distance>) -> Self {
        Self { distances, ..Self::default() }
    }

    fn push(&mut self, distance: Distance, moves: Option<impl IntoIterator<Item = Move>>) {
        self.distances.push(distance);
        self.starts.push(self.from.len());
        for step in moves.into_iter().flatten() {
            self.from.push(step.from);
            self.to.push(step.to);
        }
    }

    fn append(&mut self, other: Self) {
        if self.distances.is_empty() {
            *self = other;
            return;
        }
        // Answers without paths have no starts.
        self.starts.resize(self.distances.len(), 0);
        self.distances.extend_from_slice(&other.distances);
        self.starts.extend(other.starts.iter().map(|start| self.from.len() + start));
        self.from.extend_from_slice(&other.from);
        self.to.extend_from_slice(&other.to);
    }
}
