use crate::piece::{Cell, Piece};

/// One move of a puzzle. Moves compare in the order that decides between equally short solutions.
///
/// A swap has its lower cell first. A turn has no cells: the two bytes hold its [number](Self::turn).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(2))]
pub struct Move {
    /// Where the piece comes from.
    pub from: Cell,
    /// Where it goes.
    pub to: Cell,
}

impl Move {
    /// The move that is a puzzle's turn with this number, counted from 0 with the reverses.
    #[inline]
    pub fn of_turn(turn: usize) -> Self {
        let [high, low] = (turn as u16 + 1).to_be_bytes();
        Self { from: Cell(high), to: Cell(low) }
    }

    /// The number of a move that is a turn.
    #[inline]
    pub fn turn(self) -> usize {
        usize::from(u16::from_be_bytes([self.from.0, self.to.0]).wrapping_sub(1))
    }
}

/// Lists and makes moves. Loops that visit many boards are generic over it, so that the kind of puzzle is settled once.
///
/// A board's `pieces` may run on past its last cell. The default [`Move`] is never a candidate.
pub trait Mover: Sync {
    /// In order, the moves that may be legal on a board. `last` is the move that led to it, where that is known.
    fn candidates(&self, pieces: &[Piece], last: Option<Move>) -> &[Move];

    /// Whether one of a board's candidates is legal.
    fn allows(&self, pieces: &[Piece], candidate: Move) -> bool;

    /// Whether any move is legal.
    #[inline(always)]
    fn is_legal(&self, pieces: &[Piece], step: Move) -> bool {
        self.candidates(pieces, None).binary_search(&step).is_ok() && self.allows(pieces, step)
    }

    /// Makes a legal move.
    fn play(&self, pieces: &mut [Piece], step: Move);

    /// The move that undoes `step`.
    fn reverse(&self, step: Move) -> Move;

    /// Undoes `step`, the last move made, unless it is `kept`. That is too hard to predict to be worth a branch.
    #[inline(always)]
    fn take_back_unless(&self, kept: bool, pieces: &mut [Piece], step: Move) {
        if !kept {
            self.play(pieces, self.reverse(step));
        }
    }

    /// One of the legal moves that do not undo `last`, or else the one that does. `pick(n)` chooses a place below `n`.
    #[inline(always)]
    fn onward(&self, pieces: &[Piece], last: Option<Move>, pick: impl FnOnce(usize) -> usize) -> Option<Move> {
        let back = last.map(|step| self.reverse(step));
        let candidates = self.candidates(pieces, last).iter().copied();
        let mut onward = candidates.filter(|&step| Some(step) != back && self.allows(pieces, step));
        match onward.clone().count() {
            0 => back,
            count => onward.nth(pick(count)),
        }
    }

    /// A board's legal moves, in order.
    #[inline(always)]
    fn legal(&self, pieces: &[Piece]) -> impl Iterator<Item = Move> {
        self.candidates(pieces, None).iter().copied().filter(move |&candidate| self.allows(pieces, candidate))
    }
}
