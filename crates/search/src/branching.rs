//! Which moves are worth trying from a board.

use retrotable_model::{Model, Move, Mover, Piece, with_mover};

use crate::detours::Detours;
use crate::duplicates::Duplicates;
use crate::nodes::{Link, Nodes};

/// Each leaves out moves that the first of a board's shortest solutions never makes.
#[derive(Clone, Copy)]
pub enum Branching<'a> {
    /// Only the move straight back. A node's state is passed on as it is.
    Onward,
    /// Also those that a wider puzzle makes in another order.
    Unique(&'a Duplicates),
    /// Also those that end a detour of the one blank.
    Direct(&'a Detours),
}

impl Branching<'_> {
    pub fn first_state(self, pieces: &[Piece]) -> u32 {
        match self {
            Self::Direct(detours) => detours.first_state(pieces),
            Self::Onward | Self::Unique(_) => 0,
        }
    }

    /// Replaces `candidates` with the moves of some nodes, in order.
    #[inline(always)]
    pub fn list(
        self,
        model: &Model,
        nodes: &Nodes,
        parents: impl ExactSizeIterator<Item = u32>,
        candidates: &mut Vec<Link>,
    ) {
        if let Self::Direct(detours) = self {
            return detours.list(nodes, parents, candidates);
        }
        candidates.clear();
        with_mover!(model, mover => {
            for parent in parents {
                let Link { step: last, state, .. } = nodes.links[parent as usize];
                let pieces = nodes.pieces(parent);
                let last = (last != Move::default()).then_some(last);
                let back = last.map(|last| mover.reverse(last));
                for &step in mover.candidates(pieces, last) {
                    if Some(step) != back && mover.allows(pieces, step) && !self.is_duplicate(mover, nodes, parent, step) {
                        candidates.push(Link { parent, step, state, bound: 0, score: 0 });
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn is_duplicate(self, mover: &impl Mover, nodes: &Nodes, parent: u32, step: Move) -> bool {
        matches!(self, Self::Unique(duplicates) if duplicates.include(mover, nodes.moves_back(parent), step))
    }
}
