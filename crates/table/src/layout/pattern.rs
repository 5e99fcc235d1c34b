//! The pattern layout: as the dense one, but for the keys of a few pieces, whose moves alone are counted.

use retrotable_keys::blocks::PatternSpace;
use retrotable_model::Piece;

use super::levels::Levels;
use super::opening::Opening;
use crate::array::{Array, Checks};
use crate::coding::Coding;
use crate::fault::Fault;

pub(crate) struct Pattern {
    pieces: Vec<Piece>,
    coding: Coding,
    codes: Checks,
}

impl Pattern {
    pub fn open(opening: Opening, pieces: &[Piece]) -> Result<Self, Fault> {
        let puzzle = opening.puzzle;
        let is_piece = |&piece: &Piece| (1..puzzle.cells()).contains(&piece.into());
        let is_pattern = PatternSpace::exists(puzzle, pieces.len())
            && pieces.is_sorted_by(|a, b| a < b)
            && pieces.iter().all(is_piece);
        if !is_pattern {
            return Err(Fault::inconsistent_header());
        }
        let codes = opening.code_for_each_key()?;
        Ok(Self { pieces: pieces.to_vec(), coding: Coding::of(puzzle), codes })
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> PatternReader<'a> {
        PatternReader { pieces: &self.pieces, coding: self.coding, codes: Array::new(&self.codes, file) }
    }
}

/// Reads a pattern table. Keys must be less than its number of entries.
#[derive(Clone, Copy)]
pub struct PatternReader<'a> {
    pieces: &'a [Piece],
    coding: Coding,
    codes: Array<'a>,
}

impl<'a> PatternReader<'a> {
    /// The pieces whose moves count, in rising order.
    pub fn pieces(&self) -> &'a [Piece] {
        self.pieces
    }

    /// The entries in bulk.
    pub fn levels(&self) -> Levels<'a> {
        Levels { codes: self.codes, coding: self.coding }
    }

    /// Starts loading an entry into the cache. Any key will do.
    #[inline(always)]
    pub fn prefetch(&self, key: usize) {
        self.codes.prefetch(key);
    }

    /// The moves that the pattern's pieces need. `odd` is what [`PatternSpace::is_odd`] says of them and their goal.
    #[inline(always)]
    pub fn bound(&self, key: usize, odd: bool) -> Result<u16, Fault> {
        let code = self.codes.get(key)?;
        Ok(self.coding.dense_distance(code as u32, odd))
    }

    /// The bound of a key that is one move from a key whose bound is `before`.
    #[inline(always)]
    pub fn bound_after(&self, key: usize, before: u16) -> Result<u16, Fault> {
        self.bound(key, self.coding.omits_parity() & before.is_multiple_of(2))
    }
}
