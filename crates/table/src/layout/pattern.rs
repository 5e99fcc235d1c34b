//! The layouts of lower bounds: as the dense or the compact one, but for the keys of a pattern or of a region.

use retrotable_keys::blocks::{PatternSpace, RegionSpace};
use retrotable_model::{Cell, Piece};

use super::levels::Levels;
use super::opening::Opening;
use crate::array::{Array, Checks, Codes};
use crate::coding::{Coding, Residues};
use crate::fault::Fault;

pub(crate) struct Pattern {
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
        Self::open_if(is_pattern, opening, Coding::of(puzzle))
    }

    pub fn open_compact(opening: Opening, pieces: &[Piece]) -> Result<Self, Fault> {
        let pattern = Self::open(opening, pieces)?;
        let has_residues = opening.header.code_bits == Residues::of(opening.puzzle).bits();
        if has_residues { Ok(pattern) } else { Err(Fault::inconsistent_header()) }
    }

    pub fn open_region(opening: Opening, cells: &[Cell]) -> Result<Self, Fault> {
        let space = RegionSpace::new(opening.puzzle, cells);
        Self::open_if(space.is_some_and(|space| space.key_count() == opening.header.entries), opening, Coding::WHOLE)
    }

    fn open_if(is_consistent: bool, opening: Opening, coding: Coding) -> Result<Self, Fault> {
        if !is_consistent {
            return Err(Fault::inconsistent_header());
        }
        Ok(Self { coding, codes: opening.code_for_each_key()? })
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> PatternReader<'a> {
        PatternReader { coding: self.coding, codes: Array::new(&self.codes, file) }
    }
}

/// Reads a table of lower bounds.
#[derive(Clone, Copy)]
pub struct PatternReader<'a> {
    coding: Coding,
    codes: Array<'a>,
}

impl<'a> PatternReader<'a> {
    /// The entries in bulk, unless they are residues.
    pub fn levels(self) -> Levels<'a> {
        Levels { codes: self.codes, coding: self.coding }
    }

    /// The entries, once all have passed their checks.
    pub fn checked_codes(self) -> Result<Codes<'a>, Fault> {
        self.codes.checked_codes()
    }
}
