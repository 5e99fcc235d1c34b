//! Lists the boards that one board can reach, to prove it unsolvable where no theorem does.
//!
//! The passes of a search remember nothing, so they would go round the cycles of a closed set of boards for ever.

use std::collections::HashSet;

use retrotable_model::{Model, Mover, Piece};

/// A flood that takes more memory is given up.
const MAX_BYTES: usize = 64 << 20;
/// What a board takes besides its pieces.
const BOARD_BYTES: usize = 48;
/// The visits of a search that earn its flood one board, so that the flood takes a small part of the time.
const VISITS_A_BOARD: u64 = 64;
/// Boards between calls to ask whether to go on.
const TICK: u64 = 1 << 8;

pub struct Flood<'a> {
    model: &'a Model,
    seen: HashSet<Box<[Piece]>>,
    /// Those whose moves are still to be made.
    open: Vec<Box<[Piece]>>,
    /// The visits that have been spent.
    spent: u64,
}

/// What a flood has come to.
pub enum Tide {
    Rising,
    /// It has every board that can be reached, and none is a goal.
    Closed,
    /// It has met a goal, or grown too large.
    Futile,
}

impl<'a> Flood<'a> {
    /// `start` is no goal.
    pub fn new(model: &'a Model, start: &[Piece]) -> Self {
        Self { model, seen: HashSet::from([start.into()]), open: vec![start.into()], spent: 0 }
    }

    /// Spreads before the pass for `bound`, as far as a search that has `visited` so many boards has earned.
    /// A pass also earns as many boards as its bound, since one that has few moves to try visits next to nothing.
    pub fn spread(&mut self, mover: &impl Mover, bound: u16, visited: u64, go_on: impl Fn() -> bool) -> Tide {
        let earned = u64::from(bound) + (visited - self.spent) / VISITS_A_BOARD;
        self.spent = visited;
        let most_boards = MAX_BYTES / (2 * self.model.cells() + BOARD_BYTES);
        for count in 1..=earned {
            let Some(board) = self.open.pop() else { break };
            for step in mover.legal(&board) {
                let mut next = board.clone();
                mover.play(&mut next, step);
                if self.model.is_goal(&next) || self.seen.len() > most_boards {
                    return Tide::Futile;
                }
                if self.seen.insert(next.clone()) {
                    self.open.push(next);
                }
            }
            if count.is_multiple_of(TICK) && !go_on() {
                break;
            }
        }
        if self.open.is_empty() { Tide::Closed } else { Tide::Rising }
    }
}
