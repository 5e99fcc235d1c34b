/// The largest distance that a table or a search can hold.
pub const MAX_DISTANCE: u16 = u16::MAX - 1;

/// How far a board is from the goal. Nearer boards sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16, align(4))]
pub enum Distance {
    /// A shortest solution has this many moves.
    Moves(u16),
    /// No solution lies within the depth. With one blank and one goal, a longer one exists.
    Beyond,
    /// No solution exists.
    Unsolvable,
}

impl Distance {
    /// The length of a shortest solution, if it is known.
    #[inline]
    pub fn moves(self) -> Option<u16> {
        match self {
            Self::Moves(moves) => Some(moves),
            _ => None,
        }
    }

    /// The number that judges print: the moves, or else -1.
    #[inline]
    pub fn or_minus_one(self) -> i32 {
        self.moves().map_or(-1, i32::from)
    }

    /// This distance as a table that stops at `depth` would give it.
    #[inline]
    pub fn within(self, depth: u16) -> Self {
        if self.moves().is_some_and(|moves| moves > depth) { Self::Beyond } else { self }
    }
}
