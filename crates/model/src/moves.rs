use crate::piece::{Cell, Piece};

/// One move of a puzzle. Moves compare in the order that decides between equally short solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(2))]
pub struct Move {
    /// Where the piece comes from.
    pub from: Cell,
    /// Where it goes.
    pub to: Cell,
}

/// Lists and makes moves. Loops that visit many boards are generic over it, so that the kind of puzzle is settled once.
///
/// A board's `pieces` may run on past its last cell. The default [`Move`] is never a candidate.
pub trait Mover: Sync {
    /// In order, the moves that may be legal on a board. `last` is the move that led to it, where that is known.
    fn candidates(&self, pieces: &[Piece], last: Option<Move>) -> &[Move];

    /// Whether one of a board's candidates is legal.
    fn allows(&self, pieces: &[Piece], candidate: Move) -> bool;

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

    /// A board's legal moves, in order.
    #[inline(always)]
    fn legal(&self, pieces: &[Piece]) -> impl Iterator<Item = Move> {
        self.candidates(pieces, None).iter().copied().filter(move |&candidate| self.allows(pieces, candidate))
    }
}

/// Runs an expression with `$mover` standing for a [`Model`](crate::Model)'s [`Mover`].
#[macro_export]
macro_rules! with_mover {
    ($model:expr, $mover:ident => $body:expr) => {{
        let $mover = $model.one_blank();
        $body
    }};
}
