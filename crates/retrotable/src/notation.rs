//! Moves as text.

use crate::{Cell, Error, Puzzle, Result};

/// Up, left, right and down: the order of the cells that they lead to. Reversed, they are each other's opposites.
const LETTERS: [u8; 4] = *b"ULRD";

/// A way to write the moves of one puzzle.
#[derive(Clone, Debug)]
pub struct Notation {
    puzzle: Puzzle,
    /// Each cell's row, if moves are written as letters.
    rows: Option<Box<[u8; 256]>>,
    letters: [u8; 4],
}

impl Notation {
    /// `U D L R` for the way that the blank goes, as judges want it. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn blank(puzzle: &Puzzle) -> Self {
        let rows = puzzle.moves_by(0, 1).then(|| {
            let mut rows = Box::new([0; 256]);
            puzzle.all_cells().for_each(|cell| rows[cell.index()] = puzzle.place(cell).0 as u8);
            rows
        });
        Self { rows, ..Self::cells(puzzle) }
    }

    /// `U D L R` for the way that the tile goes. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn tile(puzzle: &Puzzle) -> Self {
        let mut notation = Self::blank(puzzle);
        notation.letters.reverse();
        notation
    }

    /// The numbers of the cells that the pieces come from, set apart by spaces.
    pub fn cells(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), rows: None, letters: LETTERS }
    }

    /// Appends a legal path of the blank, which starts on `blank`.
    pub fn write(&self, mut blank: Cell, path: &[Cell], out: &mut Vec<u8>) {
        if let Some(rows) = &self.rows {
            return out.extend(path.iter().map(|&cell| self.letter(rows, std::mem::replace(&mut blank, cell), cell)));
        }
        Self::write_cells(path, b' ', out);
    }

    /// Appends the numbers of some cells, with a separator between them.
    pub fn write_cells(cells: &[Cell], separator: u8, out: &mut Vec<u8>) {
        let mut end = out.len();
        out.resize(end + 4 * cells.len(), 0);
        for &Cell(cell) in cells {
            let digits = u32::from_le_bytes([b'0' + cell / 100, b'0' + cell / 10 % 10, b'0' + cell % 10, separator]);
            let leading_zeros = usize::from(cell < 100) + usize::from(cell < 10);
            out[end..end + 4].copy_from_slice(&(digits >> (8 * leading_zeros)).to_le_bytes());
            end += 4 - leading_zeros;
        }
        out.truncate(end - usize::from(!cells.is_empty()));
    }

    /// A legal path of the blank, which starts on `blank`.
    pub fn text(&self, blank: Cell, path: &[Cell]) -> String {
        let mut text = Vec::new();
        self.write(blank, path, &mut text);
        String::from_utf8(text).expect("moves are ASCII")
    }

    /// Reads moves, legal or not, in either letter case. A move off the board is read as the blank staying put.
    pub fn read(&self, mut blank: Cell, text: &str) -> Result<Vec<Cell>> {
        let words = text.split(|c: char| c.is_whitespace() || ",;[]\"'".contains(c)).filter(|word| !word.is_empty());
        let wrong = |found: &str, expected| Error::Move { found: found.chars().take(40).collect(), expected };
        let Some(rows) = &self.rows else {
            let cell = |word: &str| word.parse().ok().map(Cell).filter(|cell| cell.index() < self.puzzle.cells());
            return words.map(|word| cell(word).ok_or_else(|| wrong(word, "the number of a cell, from 0"))).collect();
        };
        let step = |letter: &str| {
            let known = self.letters.iter().find(|known| letter.as_bytes().eq_ignore_ascii_case(&[**known]));
            let &letter =
                known.ok_or_else(|| wrong(letter, "U, D, L or R, or choose the notation `cell` for numbers"))?;
            blank = *self
                .puzzle
                .neighbours(blank)
                .iter()
                .find(|&&cell| self.letter(rows, blank, cell) == letter)
                .unwrap_or(&blank);
            Ok(blank)
        };
        words.flat_map(|word| word.matches(|_| true)).map(step).collect()
    }

    #[inline]
    fn letter(&self, rows: &[u8; 256], from: Cell, to: Cell) -> u8 {
        let (forward, vertical) = (to > from, rows[from.index()] != rows[to.index()]);
        self.letters[2 * usize::from(forward) + usize::from(forward == vertical)]
    }
}
