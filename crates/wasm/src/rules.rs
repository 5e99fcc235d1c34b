//! What needs no table. A move travels as one number: its `from`, its `to` and its `turn`, from the low byte up.

use retrotable_binding::{Move, Plain};
use wasm_bindgen::prelude::*;

use crate::Source;
use crate::error::Result;

pub fn packed(step: Move) -> i32 {
    i32::from(step.from) | i32::from(step.to) << 8 | i32::from(step.turn) << 16
}

fn unpacked(number: i32) -> Move {
    Move { from: number as u8, to: (number >> 8) as u8, turn: (number >> 16) as i16 }
}

fn all_unpacked(numbers: Vec<i32>) -> Vec<Move> {
    numbers.into_iter().map(unpacked).collect()
}

#[wasm_bindgen]
impl Source {
    pub(crate) fn plain(&self) -> Plain<'_> {
        Plain(self.0.puzzle())
    }

    /// The puzzle's name.
    pub fn name(&self) -> String {
        self.0.puzzle().name().into()
    }

    /// Where distances stop.
    pub fn depth(&self) -> Option<u16> {
        self.0.depth()
    }

    /// How many cells a board has.
    pub fn cells(&self) -> usize {
        self.0.puzzle().cells()
    }

    /// The names of the turns, with a space between each two.
    pub fn turns(&self) -> String {
        self.0.puzzle().turn_names().join(" ")
    }

    /// The label of a code.
    pub fn label(&self, code: u8) -> Result<String> {
        Ok(self.plain().label(code)?.into())
    }

    /// A solved board.
    pub fn goal(&self) -> Vec<u8> {
        self.plain().codes(self.0.puzzle().goal().as_batch())
    }

    /// Whether a board is solved.
    pub fn is_goal(&self, board: &[u8]) -> Result<bool> {
        Ok(self.0.puzzle().is_goal(self.plain().board(board)?.pieces()))
    }

    /// Whether a board can be solved, if a theorem or an invariant tells.
    pub fn solvability(&self, board: &[u8]) -> Result<Option<bool>> {
        Ok(self.0.puzzle().solvability(self.plain().board(board)?.pieces()))
    }

    /// A board as one line.
    pub fn text(&self, board: &[u8]) -> Result<String> {
        Ok(self.0.puzzle().text(self.plain().board(board)?.pieces()))
    }

    /// The board after some legal moves.
    pub fn play(&self, board: &[u8], moves: Vec<i32>) -> Result<Vec<u8>> {
        let after = self.plain().played(&self.plain().board(board)?, &all_unpacked(moves))?;
        Ok(self.plain().codes(after.as_batch()))
    }

    /// The cell that each piece of a legal move leaves, and the cell that it reaches.
    pub fn carried(&self, board: &[u8], step: i32) -> Result<Vec<u8>> {
        Ok(self.plain().carried(&self.plain().board(board)?, unpacked(step))?)
    }

    /// Legal moves as the command writes them.
    pub fn moves_text(&self, board: &[u8], moves: Vec<i32>) -> Result<String> {
        Ok(self.plain().moves_text(&self.plain().board(board)?, &all_unpacked(moves))?)
    }
}
