//! Boards as arrays of small numbers, for programs that hold them that way.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use retrotable_model::{Board, Boards, LANES, Piece, RawBoard, RawBoards};
use retrotable_platform::cpu;

use super::bulk::{SLACK, Template};
use super::check::check_pieces;
use super::error::{Cause, list};
use crate::legend::Legend;

/// What is wrong with a board that was given as codes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board {index}: {cause}")]
pub struct CodeError {
    /// Counted from 0.
    pub index: usize,
    /// What is wrong.
    pub cause: Cause,
}

/// Appends the code on each cell of each board.
pub(crate) fn write(legend: &Legend, boards: &Boards, out: &mut Vec<u8>) {
    assert!(boards.belong_to(legend), "the boards belong to another puzzle");
    let start = out.len();
    let cells = legend.cells();
    let mut codes = [0; 256];
    codes[..legend.codes().len()].copy_from_slice(legend.codes());
    if cells > LANES {
        out.extend(boards.iter().flatten().map(|&piece| codes[usize::from(piece)]));
        return;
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
pub(crate) fn read_one<C: Copy + Into<i128>>(legend: &Legend, codes: &[C]) -> Result<Board, Cause> {
    if codes.len() != legend.cells() {
        return Err(Cause::CellCount { found: codes.len(), expected: format!("a board has {}", legend.cells()) });
    }
    let pieces: Vec<Piece> = codes.iter().map(|&code| piece_of(legend, code.into())).collect::<Result<_, _>>()?;
    check_pieces(legend, &pieces)?;
    Ok(Board::trusting(legend, &pieces))
}

#[inline]
fn piece_of(legend: &Legend, code: i128) -> Result<Piece, Cause> {
    let code_of = |piece: Piece| legend.codes()[usize::from(piece)];
    let piece = legend.kinds().find(|&piece| i128::from(code_of(piece)) == code);
    piece.ok_or_else(|| Cause::UnknownCode { found: code, codes: list(legend.kinds().map(code_of)) })
}

/// Reads boards that are a code for each cell and nothing else.
pub(crate) fn template(legend: &Legend) -> Template {
    let record = vec![0; legend.cells()];
    let offsets: Vec<usize> = (0..legend.cells()).collect();
    Template::new(legend, &record, &offsets, legend.codes())
}

/// Adds boards up to the first bad one. What the [`template`] refuses is read a board at a time, for its error.
pub(crate) fn read_all<C: Copy + Into<i128>>(
    legend: &Legend,
    template: &Template,
    codes: &[C],
    boards: &mut Boards,
) -> Result<(), CodeError> {
    const TILE: usize = 1 << 10;
    assert!(boards.belong_to(legend), "a batch holds boards of one puzzle");
    let cells = legend.cells();
    let first = boards.len();
    let mut bytes = vec![0; codes.len().min(TILE * cells) + SLACK];
    for tile in codes.chunks(TILE * cells) {
        bytes.truncate(tile.len() + SLACK);
        let all_bits = dispatch!(cpu::level(), _ => narrow(tile, &mut bytes));
        // With 256 kinds, no byte is left over to stand for a wrong code, but then no byte is wrong.
        let read = if all_bits <= u8::MAX.into() { template.read(&bytes, boards) } else { 0 };
        for codes in tile.chunks(cells).skip(read) {
            let index = boards.len() - first;
            let board = read_one(legend, codes).map_err(|cause| CodeError { index, cause })?;
            boards.push(&board);
        }
    }
    Ok(())
}

/// Copies the low byte of each code, and returns all the bits that any has set.
#[inline(always)]
fn narrow<C: Copy + Into<i128>>(codes: &[C], bytes: &mut [u8]) -> u64 {
    for (byte, &code) in bytes.iter_mut().zip(codes) {
        *byte = code.into() as u8;
    }
    match size_of::<C>() {
        // Only the sign matters, and bytes are quicker to gather.
        1 => (codes.iter().fold(0, |bits, &code| bits | (code.into() >> 8) as u8) as u64) << 8,
        _ => codes.iter().fold(0, |bits, &code| bits | code.into() as u64 | (code.into() >> 64) as u64),
    }
}
