//! One move from each of many boards: every legal one, or a given one.

use retrotable_model::{Boards, Move};

use crate::error::Result;
use crate::solver::Solver;

/// The boards one move away from those of a batch: board by board, and each board's in the order of the moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Neighbours {
    /// The board after each move.
    pub boards: Boards,
    /// For each, the index of the board that it came from.
    pub parents: Vec<usize>,
    /// For each, the move that led to it.
    pub moves: Vec<Move>,
}

impl Solver {
    /// The board after each legal move of each board.
    pub fn neighbours(&self, boards: &Boards) -> Result<Neighbours> {
        self.check_own(boards)?;
        let mut found = Neighbours { boards: Boards::new(self.puzzle()), parents: Vec::new(), moves: Vec::new() };
        self.puzzle().expand(boards, &mut found.boards, |parent, step| {
            found.parents.push(parent);
            found.moves.push(step);
        });
        Ok(found)
    }

    /// Each board after its own move, which is given by its [number](crate::Legend::move_number). With `None` the
    /// board stays as it is. The result ends before the first board whose move is illegal or missing.
    pub fn apply(&self, boards: &Boards, numbers: &[Option<u16>]) -> Result<Boards> {
        self.check_own(boards)?;
        let puzzle = self.puzzle();
        let mut after = Boards::new(puzzle);
        self.options().interruptible(|go_on| {
            for (at, &number) in numbers.iter().enumerate().take(boards.len()) {
                go_on.ask_at(at)?;
                let Some(number) = number else {
                    after.push_from(boards, at);
                    continue;
                };
                let board = boards.board(at);
                let step = puzzle.numbered_moves(&board, &[number])[0];
                let Some(moved) = puzzle.played(&board, step) else { break };
                after.push(&moved);
            }
            Ok(after)
        })
    }
}
