use std::fmt;

/// The most cells that a puzzle can have.
pub const MAX_CELLS: usize = 256;

/// A kind of piece. The blank is 0; the others count from 1, in the order that they first appear in the goal.
pub type Piece = u8;

/// The blank, as a [`Piece`].
pub const BLANK: Piece = 0;

/// A cell, numbered from 0 in reading order with holes left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    /// The cell's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` cells.
    pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(|cell| Self(cell as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The cell of the first blank.
#[inline]
pub(crate) fn blank_of(pieces: &[Piece]) -> Cell {
    Cell(memchr::memchr(BLANK, pieces).expect("the board has a blank") as u8)
}
