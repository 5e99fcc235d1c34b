//! Lists the boards that one board can reach, to prove it unsolvable where no theorem does.
//!
//! The passes of a search remember nothing, so they would go round the cycles of a closed set of boards for ever.

use std::collections::HashSet;

use retrotable_model::{Model, Mover, Piece};

/// A flood that takes more memory is given up.
const MAX_BYTES: usize = 64 << 20;
/// What a board takes besides its pieces.
const BOARD_BYTES: usize = 48;
/// The boards that a flood takes at a time.
const SPELL: u64 = 64;
/// The visits of a search that earn its flood a spell, so that the flood takes a small part of the time.
const VISITS_A_SPELL: u64 = 64 * SPELL;

pub struct Flood<'a> {
    model: &'a Model,
    seen: HashSet<Box<[Piece]>>,
    /// Those whose moves are still to be made.
    open: Vec<Box<[Piece]>>,
    spells: u64,
}

/// What a flood has come to.
#[derive(PartialEq)]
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
        Self { model, seen: HashSet::from([start.into()]), open: vec![start.into()], spells: 0 }
    }

    /// Spreads as far as a search that has `visited` so many boards has earned, unless it is not to go on.
    pub fn keep_pace(&mut self, mover: &impl Mover, visited: u64, go_on: impl Fn() -> bool) -> Tide {
        while self.spells <= visited / VISITS_A_SPELL {
            self.spells += 1;
            let tide = self.spread(mover);
            if tide != Tide::Rising || !go_on() {
                return tide;
            }
        }
        Tide::Rising
    }

    /// Makes the moves of one spell's boards.
    fn spread(&mut self, mover: &impl Mover) -> Tide {
        let most_boards = MAX_BYTES / (2 * self.model.cells() + BOARD_BYTES);
        for _ in 0..SPELL {
            let Some(board) = self.open.pop() else { return Tide::Closed };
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
        }
        Tide::Rising
    }
}
