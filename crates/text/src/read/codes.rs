//! Boards as arrays of small numbers, for programs that hold them that way.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use retrotable_model::{Board, Boards, LANES, Piece, RawBoard, RawBoards};
use retrotable_platform::cpu;

use super::assembler::check_pieces;
use super::error::{Cause, list};
use super::template::SLACK;
use crate::Puzzle;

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

    /// Appends the code on each cell of each board.
    pub fn write_codes(&self, boards: &Boards, out: &mut Vec<u8>) {
        let (mut codes, start, cells) = ([0; 256], out.len(), self.cells());
        codes[..self.codes().len()].copy_from_slice(self.codes());
        if cells > LANES {
            return out.extend(boards.iter().flatten().map(|&piece| codes[usize::from(piece)]));
        }
        // Each board's padding is written too, and the next board over it.
        out.resize(start + boards.len() * cells + LANES, 0);
        dispatch!(cpu::level(), simd => {
            let codes = u8x32::from_slice(simd, &codes[..LANES]);
            for (at, pieces) in boards.padded(0..boards.len()).as_chunks::<LANES>().0.iter().enumerate() {
                codes.swizzle_dyn(*pieces).store_slice(&mut out[start + at * cells..][..LANES]);
            }
        });
        out.truncate(out.len() - LANES);
    }

    /// The board with this code on each cell.
    pub fn board_from_codes<C: Copy + Into<i128>>(&self, codes: &[C]) -> Result<Board, Cause> {
        if codes.len() != self.cells() {
            return Err(Cause::CellCount { found: codes.len(), expected: format!("a board has {}", self.cells()) });
        }
        let piece = |&code: &C| match self.codes().iter().position(|&known| i128::from(known) == code.into()) {
            Some(piece) => Ok(piece as Piece),
            None => Err(Cause::UnknownCode { found: code.into(), codes: list(self.codes().iter()) }),
        };
        let pieces = codes.iter().map(piece).collect::<Result<Vec<_>, _>>()?;
        check_pieces(self, &pieces)?;
        Ok(Board::trusting(self, &pieces))
    }

    /// Adds the boards whose codes stand one after another in `codes`, up to the first bad one.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn boards_from_codes<C: Copy + Into<i128>>(&self, codes: &[C], boards: &mut Boards) -> Result<(), CodeError> {
        const TILE: usize = 1 << 10;
        assert!(boards.belong_to(self), "a batch holds boards of one puzzle");
        let (cells, first, mut bytes) = (self.cells(), boards.len(), Vec::new());
        for tile in codes.chunks(TILE * cells) {
            bytes.resize(tile.len() + SLACK, 0);
            let all_bits = dispatch!(cpu::level(), _ => narrow(tile, &mut bytes));
            // With 256 kinds, no byte is left over to stand for a wrong code, but then no byte is wrong.
            let read = if all_bits <= u8::MAX.into() { self.code_template().read(&bytes, boards) } else { 0 };
            for codes in tile.chunks(cells).skip(read) {
                let index = boards.len() - first;
                boards.push(&self.board_from_codes(codes).map_err(|cause| CodeError { index, cause })?);
            }
        }
        Ok(())
    }
}

/// Copies the low byte of each code, and returns all the bits that any has set.
#[inline(always)]
fn narrow<C: Copy + Into<i128>>(codes: &[C], bytes: &mut [u8]) -> u64 {
    bytes.iter_mut().zip(codes).for_each(|(byte, &code)| *byte = code.into() as u8);
    match size_of::<C>() {
        // Only the sign matters, and bytes are quicker to gather.
        1 => (codes.iter().fold(0, |bits, &code| bits | (code.into() >> 8) as u8) as u64) << 8,
        _ => codes.iter().fold(0, |bits, &code| bits | code.into() as u64 | (code.into() >> 64) as u64),
    }
}
