//! Answers as numbers. The C header is made from this file too.

use retrotable_query::Distance;

/// The distance of a board that has no solution within the depth.
pub const BEYOND: i32 = -1;
/// The distance of a board that has no solution at all.
pub const UNSOLVABLE: i32 = -2;

/// A step, a push, a swap or a turn. Cells are numbered from 0 in reading order, and holes are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Move {
    /// The cell that the piece leaves; in a push, the piece that is farthest from the blank.
    pub from: u8,
    /// The blank that it moves to, or the other cell of a swap.
    pub to: u8,
    /// In a puzzle of turns, the turn's place in the geometry, and the cells mean nothing. In any other, -1.
    pub turn: i16,
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Hint {
    /// The move.
    pub step: Move,
    /// The distance after it.
    pub distance: i32,
}

/// The moves of a shortest solution, [`BEYOND`] or [`UNSOLVABLE`].
#[inline]
pub fn number_of(distance: Distance) -> i32 {
    match distance {
        Distance::Moves(moves) => moves.into(),
        Distance::Beyond => BEYOND,
        Distance::Unsolvable => UNSOLVABLE,
    }
}
