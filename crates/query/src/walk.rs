//! Shortest solutions: from each board, take the first move that leads one closer.
//!
//! Many boards walk at once, so that their lookups overlap. Each has one move *on trial*: it has been made, and is
//! taken back unless the next round of lookups shows that it led closer. This is a walk to the goal `123/450`, with
//! moves written as `from-to`:
//!
//! | Board | Left | On trial | Leads to | Distance | So |
//! |---|---|---|---|---|---|
//! | `123/045` | 2 | 0-3 | `023/145` | 3 | take it back |
//! | `123/045` | 2 | 4-3 | `123/405` | 1 | keep it |
//! | `123/405` | 1 | 1-4 | `103/425` | 2 | take it back, and skip 3-4, which undoes the move kept |
//! | `123/405` | 1 | 5-4 | `123/450` | 0 | keep it, and end |

use std::hint::select_unpredictable;

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance, Move, Mover, Piece, RawBoards, with_mover};
use retrotable_table::{Fault, Index};

use crate::error::QueryError;
use crate::lookup::TILE;
use crate::solutions::Solutions;
use crate::table::Table;

impl Table {
    /// A shortest solution for each board that lies within the table's depth, on this thread.
    pub fn solutions(&self, boards: &Boards) -> Result<Solutions, QueryError> {
        let index = self.index_for(boards)?;
        let mut solutions = Solutions::with_room(self.distances(boards)?);
        let walked = with_mover!(self.puzzle(), mover => {
            with_key!(index.encoding, K => walk_all::<K, _>(mover, index, boards, &mut solutions))
        });
        walked.map_err(|fault| self.blame(fault))?;
        self.check_unchanged()?;
        Ok(solutions)
    }
}

/// A board on its way to the goal. Whether a trial leads closer cannot be predicted, so nothing branches on it.
#[derive(Clone, Copy)]
struct Walk<'a> {
    /// Where its next move goes among the solutions.
    place: usize,
    /// The distance before the trial.
    left: u16,
    trial: Move,
    /// The candidates that come after the trial.
    untried: &'a [Move],
    /// Undoes the last move kept, and so cannot lead closer.
    back: Move,
}

impl<'a> Walk<'a> {
    /// A walk with no move on trial yet.
    #[inline(always)]
    fn new(mover: &'a impl Mover, pieces: &[Piece], place: usize, left: u16) -> Self {
        Self { place, left, trial: Move::default(), untried: mover.candidates(pieces, None), back: Move::default() }
    }

    /// Keeps the trial if it led closer, and otherwise takes it back.
    #[inline(always)]
    fn settle(&mut self, mover: &'a impl Mover, pieces: &mut [Piece], closer: bool) {
        self.place += usize::from(closer);
        self.left -= u16::from(closer);
        let onward = mover.candidates(pieces, Some(self.trial));
        self.untried = select_unpredictable(closer, onward, self.untried);
        self.back = select_unpredictable(closer, mover.reverse(self.trial), self.back);
        mover.take_back_unless(closer, pieces, self.trial);
    }

    /// Puts the next legal move on trial.
    #[inline(always)]
    fn try_next(&mut self, mover: &impl Mover, pieces: &mut [Piece]) -> Result<(), Fault> {
        loop {
            let skipped = usize::from(*self.untried.first().ok_or_else(lost)? == self.back);
            let (&candidate, rest) = self.untried[skipped..].split_first().ok_or_else(lost)?;
            self.untried = rest;
            if mover.allows(pieces, candidate) {
                mover.play(pieces, candidate);
                self.trial = candidate;
                return Ok(());
            }
        }
    }
}

#[cold]
fn lost() -> Fault {
    Fault::content("a board has no neighbour closer to the goal")
}

/// Fills in the moves of `solutions`, which has the distances of `boards`.
fn walk_all<K: Key, M: Mover>(
    mover: &M,
    index: Index,
    boards: &Boards,
    solutions: &mut Solutions,
) -> Result<(), Fault> {
    let mut waiting = 0..boards.len();
    // A walk and its board have the same index, their lane.
    let mut walks = Vec::<Walk>::new();
    let mut walking = Boards::new(index.encoding.model());
    let mut keys = [K::zero(); TILE];
    let mut found = [Distance::Beyond; TILE];
    loop {
        while walks.len() < TILE
            && let Some(at) = waiting.next()
        {
            let places = solutions.places(at);
            if places.is_empty() {
                continue;
            }
            walking.push_from(boards, at);
            let mut walk = Walk::new(mover, boards.pieces(at), places.start, places.len() as u16);
            walk.try_next(mover, walking.pieces_mut(walks.len()))?;
            walks.push(walk);
        }

        let keys = &mut keys[..walks.len()];
        let found = &mut found[..walks.len()];
        index.encoding.keys(&walking, 0, keys);
        match keys.len() {
            0 => return Ok(()),
            1 => index.find::<K, 1>(keys, found)?,
            _ => index.find::<K, TILE>(keys, found)?,
        }

        // Backwards, so that the walk that takes over a free lane has had its turn.
        for (lane, &distance) in found.iter().enumerate().rev() {
            let mut walk = walks[lane];
            let pieces = walking.pieces_mut(lane);
            // A trial that fails is overwritten by the next.
            solutions.set(walk.place, walk.trial);
            let closer = distance == Distance::Moves(walk.left - 1);
            walk.settle(mover, pieces, closer);
            if walk.left == 0 {
                walks.swap_remove(lane);
                walking.swap_remove(lane);
                continue;
            }
            walk.try_next(mover, pieces)?;
            walks[lane] = walk;
        }
    }
}
