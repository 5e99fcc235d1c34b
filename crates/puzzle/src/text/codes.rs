//! Boards as arrays of small numbers, for programs that hold them that way.

use super::assembler::check_pieces;
use super::error::{Cause, list};
use super::template::Template;
use crate::{Board, Boards, Piece, Puzzle};

/// What is wrong with a board that was given as codes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board {index}: {cause}")]
pub struct CodeError {
    /// Counted from 0.
    pub index: usize,
    /// What is wrong.
    pub cause: Cause,
}

impl Puzzle {
    /// Each piece's code. A label that is a number up to 255 is its own code. The other labels take the smallest
    /// codes left, the blank first and then in the order of the goal.
    pub fn codes(&self) -> &[u8] {
        self.labels().codes()
    }

    /// The board with this code on each cell.
    pub fn board_from_codes(&self, codes: &[u8]) -> Result<Board, Cause> {
        if codes.len() != self.cells() {
            return Err(Cause::CellCount { found: codes.len(), expected: format!("a board has {}", self.cells()) });
        }
        let piece = |code: &u8| match self.codes().iter().position(|known| known == code) {
            Some(piece) => Ok(piece as Piece),
            None => Err(Cause::UnknownCode { found: (*code).into(), codes: list(self.codes().iter()) }),
        };
        let pieces = codes.iter().map(piece).collect::<Result<Vec<_>, _>>()?;
        check_pieces(self, &pieces)?;
        Ok(self.board_of(&pieces))
    }

    /// Adds the boards whose codes stand one after another in `codes`, up to the first bad one.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn boards_from_codes(&self, codes: &[u8], boards: &mut Boards) -> Result<(), CodeError> {
        assert!(boards.belong_to(self), "a batch holds boards of one puzzle");
        let offsets: Vec<usize> = (0..self.cells()).collect();
        // With 256 kinds, no byte is left over to stand for a wrong code, but then no code is wrong.
        let read = Template::new(self, &vec![0; self.cells()], &offsets, self.codes()).read(codes, boards);
        for (index, codes) in codes.chunks(self.cells()).enumerate().skip(read) {
            boards.push(&self.board_from_codes(codes).map_err(|cause| CodeError { index, cause })?);
        }
        Ok(())
    }
}
