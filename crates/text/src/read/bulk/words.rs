//! Reads records a word at a time, where a cell is no single byte: labels that are words, and the cells of a box.
//!
//! What stands between the cells must be as it was in the record that was learnt. Only spaces beside a cell may vary.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16};
use retrotable_model::{BLANK, Boards, MAX_CELLS, Piece, RawBoards};
use rustc_hash::FxHashMap;

use crate::legend::Legend;
use crate::read::drawing::is_bar;
use crate::read::lexicon::Lexicon;
use crate::read::spelling::{is_run, whole_float};

/// The bytes that are looked at together. A word and the byte that ends it must fit.
const WINDOW: usize = 16;

#[derive(Debug)]
pub(super) struct Words {
    legend: Legend,
    /// What stands before the first cell.
    start: Vec<u8>,
    cells: Vec<Cell>,
    /// By the [`key`] of each spelling.
    pieces: FxHashMap<u128, Piece>,
}

#[derive(Debug)]
struct Cell {
    /// What stands between this cell and the next, less the spaces at either end.
    after: Vec<u8>,
    /// The first byte of that, or a space.
    stop: u8,
    /// Whether it has a bar on both sides, so that it is the blank if it is empty.
    is_boxed: bool,
}

impl Words {
    /// `places` are the bytes of `record` that each cell takes.
    pub fn new(lexicon: &Lexicon, record: &str, places: &[Range<usize>]) -> Self {
        let is_bar = |c| is_bar(lexicon, c);
        let start = record[..places[0].start].trim_matches(' ');
        let mut before = start;
        let mut cells = Vec::new();
        for (index, place) in places.iter().enumerate() {
            let end = places.get(index + 1).map_or(record.len(), |next| next.start);
            let after = record[place.end..end].trim_matches(' ');
            let stop = after.bytes().next().unwrap_or(b' ');
            let is_boxed = before.ends_with(is_bar) && after.starts_with(is_bar);
            cells.push(Cell { after: after.into(), stop, is_boxed });
            before = after;
        }
        Self { legend: lexicon.legend.clone(), start: start.into(), cells, pieces: dictionary(lexicon) }
    }

    /// Adds the board at the start of `text`, if it fits and is valid, and returns the length of its record.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        pieces: &mut [Piece; MAX_CELLS],
        boards: &mut Boards,
    ) -> Option<usize> {
        let pieces = &mut pieces[..self.cells.len()];
        let mut rest = past(&self.start, past_spaces(text))?;
        for (cell, piece) in self.cells.iter().zip(pieces.iter_mut()) {
            rest = past_spaces(rest);
            let window = *rest.first_chunk()?;
            let bytes = u8x16::load_array(simd, window);
            let ends = (bytes.simd_eq(cell.stop) | bytes.simd_eq(b' ')).to_bitmask() as u16;
            let length = ends.trailing_zeros() as usize;
            *piece = match length {
                0 if cell.is_boxed => BLANK,
                WINDOW => return None,
                _ => *self.pieces.get(&key(u128::from_le_bytes(window), length))?,
            };
            rest = past(&cell.after, past_spaces(&rest[length..]))?;
        }
        if self.legend.miscount(pieces).is_some() {
            return None;
        }
        boards.push_pieces(pieces);
        Some(text.len() - rest.len())
    }
}

/// The short words that are one and the same piece wherever they stand.
fn dictionary(lexicon: &Lexicon) -> FxHashMap<u128, Piece> {
    let mut spellings = lexicon.spellings.clone();
    if lexicon.numbered {
        spellings.retain(|word, _| whole_float(word).is_none());
    }
    // Otherwise a run may be several blanks.
    if !lexicon.single || lexicon.legend.blanks() == 1 {
        let runs = (2..WINDOW).map(|length| "_".repeat(length)).filter(|run| is_run(lexicon, run));
        spellings.extend(runs.map(|run| (run, BLANK)));
    }
    let mut pieces = FxHashMap::default();
    for (word, piece) in spellings {
        if word.len() < WINDOW {
            let mut window = [0; WINDOW];
            window[..word.len()].copy_from_slice(word.as_bytes());
            pieces.insert(key(u128::from_le_bytes(window), word.len()), piece);
        }
    }
    pieces
}

/// The first `length` bytes of a window, with a one above them to tell how many they are.
#[inline]
fn key(window: u128, length: usize) -> u128 {
    let above = 1 << (8 * length);
    (window & (above - 1)) | above
}

#[inline]
fn past_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}

/// The text after `expected`, if it starts with that. The commonest lengths need no call to compare.
#[inline]
fn past<'a>(expected: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    match *expected {
        [] => Some(text),
        [a] => text.strip_prefix(&[a]),
        [a, b, c] => text.strip_prefix(&[a, b, c]),
        _ => text.strip_prefix(expected),
    }
}
