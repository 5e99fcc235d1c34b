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

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance, Move, Mover, Piece, RawBoards, with_mover};
use retrotable_table::{Fault, Index};

use crate::solutions::Solutions;

/// Boards whose lookups are under way at once.
pub(crate) const TILE: usize = 128;

/// Tells whether a move has led closer.
pub(crate) trait Gauge {
    /// What is read of a key.
    type Reading: Copy + PartialEq;

    fn encoding(&self) -> &Encoding;

    /// Reads up to `N` keys.
    fn read<K: Key, const N: usize>(&self, keys: &[K], readings: &mut [Self::Reading]) -> Result<(), Fault>;

    /// The reading of a board at this distance.
    fn reading_at(&self, distance: u16) -> Self::Reading;

    /// Whether a walk is over that has room for `left` more moves. `key` is that of `pieces`, or none if the last
    /// trial was taken back.
    fn has_arrived<K: Key>(&self, left: u16, key: K, pieces: &[Piece]) -> Result<bool, Fault>;
}

impl Gauge for Index<'_> {
    type Reading = Distance;

    fn encoding(&self) -> &Encoding {
        self.encoding
    }

    #[inline(always)]
    fn read<K: Key, const N: usize>(&self, keys: &[K], distances: &mut [Distance]) -> Result<(), Fault> {
        self.find::<K, N>(keys, distances)
    }

    #[inline(always)]
    fn reading_at(&self, distance: u16) -> Distance {
        Distance::Moves(distance)
    }

    #[inline(always)]
    fn has_arrived<K: Key>(&self, left: u16, _: K, _: &[Piece]) -> Result<bool, Fault> {
        Ok(left == 0)
    }
}

/// A solution for each of `boards` whose `room` is a number of moves. That is its distance, or else a larger one
/// that has the same reading.
pub(crate) fn walk(gauge: &impl Gauge, boards: &Boards, room: Vec<Distance>) -> Result<Solutions, Fault> {
    let mut solutions = Solutions::with_room(room);
    with_mover!(gauge.encoding().model(), mover => {
        with_key!(gauge.encoding(), K => walk_all::<K, _>(mover, gauge, boards, &mut solutions))
    })?;
    Ok(solutions)
}

/// A board on its way to the goal. Whether a trial leads closer cannot be predicted, so nothing branches on it.
#[derive(Clone, Copy)]
struct Walk<'a> {
    /// Its board's place in the batch.
    board: usize,
    /// Where its next move goes among the solutions.
    place: usize,
    /// The room before the trial.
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
    fn new(mover: &'a impl Mover, pieces: &[Piece], board: usize, place: usize, left: u16) -> Self {
        Self {
            board,
            place,
            left,
            trial: Move::default(),
            untried: mover.candidates(pieces, None),
            back: Move::default(),
        }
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

fn walk_all<K: Key, M: Mover>(
    mover: &M,
    gauge: &impl Gauge,
    boards: &Boards,
    solutions: &mut Solutions,
) -> Result<(), Fault> {
    let mut waiting = 0..boards.len();
    // A walk and its board have the same index, their lane.
    let mut walks = Vec::<Walk>::new();
    let mut walking = Boards::new(gauge.encoding().model());
    let mut keys = [K::zero(); TILE];
    let mut found = [gauge.reading_at(0); TILE];
    loop {
        while walks.len() < TILE
            && let Some(at) = waiting.next()
        {
            let places = solutions.places(at);
            if places.is_empty() {
                continue;
            }
            walking.push_from(boards, at);
            let mut walk = Walk::new(mover, boards.pieces(at), at, places.start, places.len() as u16);
            walk.try_next(mover, walking.pieces_mut(walks.len()))?;
            walks.push(walk);
        }

        let keys = &mut keys[..walks.len()];
        let found = &mut found[..walks.len()];
        gauge.encoding().keys(&walking, 0, keys);
        match keys.len() {
            0 => return Ok(()),
            1 => gauge.read::<K, 1>(keys, found)?,
            _ => gauge.read::<K, TILE>(keys, found)?,
        }

        // Backwards, so that the walk that takes over a free lane has had its turn.
        for (lane, &reading) in found.iter().enumerate().rev() {
            let mut walk = walks[lane];
            let pieces = walking.pieces_mut(lane);
            // A trial that fails is overwritten by the next.
            solutions.set(walk.place, walk.trial);
            let closer = reading == gauge.reading_at(walk.left - 1);
            walk.settle(mover, pieces, closer);
            if gauge.has_arrived(walk.left, select_unpredictable(closer, keys[lane], K::NONE), pieces)? {
                solutions.shorten(walk.board, walk.left);
                walks.swap_remove(lane);
                walking.swap_remove(lane);
                continue;
            }
            walk.try_next(mover, pieces)?;
            walks[lane] = walk;
        }
    }
}
