//! Moves as text.

mod error;
mod letters;
mod read;

use retrotable_model::{Board, Boards, Cell, Move};

pub use self::error::MoveError;
use self::error::{Result, shortened};
pub use self::letters::MoveOrder;
use self::letters::{LETTERS, Letters};
use crate::puzzle::Puzzle;
use crate::steps::along;

/// A way to write the moves of one puzzle.
///
/// Unless the puzzle has exactly one blank, its only notation is that of [`moves`](Self::moves), which the other
/// constructors then give too.
#[derive(Clone, Debug)]
pub struct Notation {
    puzzle: Puzzle,
    style: Style,
}

#[derive(Clone, Debug)]
enum Style {
    Letters(Letters),
    Cells,
    Labels,
    /// `FROM-TO`.
    Pairs,
    Turns,
}

/// Where some moves start: a `&Board`, or [one board of a batch](Self::in_batch).
///
/// The blank's [`Cell`] will do for every notation but [`Notation::label`].
#[derive(Clone, Copy, Debug)]
pub struct Start<'a>(Origin<'a>);

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Blank(Cell),
    Board(&'a Boards, usize),
}

impl<'a> Start<'a> {
    /// One board of a batch, which is not copied.
    ///
    /// # Panics
    /// If there is no such board.
    #[inline]
    pub fn in_batch(boards: &'a Boards, index: usize) -> Self {
        assert!(index < boards.len(), "the batch has no such board");
        Self(Origin::Board(boards, index))
    }

    /// Only asked in a puzzle with one blank.
    #[inline]
    fn blank(self) -> Cell {
        match self.0 {
            Origin::Blank(blank) => blank,
            Origin::Board(boards, index) => boards.blank(index),
        }
    }

    fn board(self) -> Result<Board> {
        let Origin::Board(boards, index) = self.0 else { return Err(MoveError::BoardNeeded) };
        Ok(boards.board(index))
    }
}

impl<'a> From<&'a Board> for Start<'a> {
    #[inline]
    fn from(board: &'a Board) -> Self {
        Self::in_batch(board.as_batch(), 0)
    }
}

impl From<Cell> for Start<'_> {
    #[inline]
    fn from(blank: Cell) -> Self {
        Self(Origin::Blank(blank))
    }
}

impl Notation {
    /// `U D L R` for the way that the blank goes, as judges want it. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn blank(puzzle: &Puzzle) -> Self {
        Self::lettered(puzzle, LETTERS)
    }

    /// `U D L R` for the way that the tile goes. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn tile(puzzle: &Puzzle) -> Self {
        let mut opposites = LETTERS;
        opposites.reverse();
        Self::lettered(puzzle, opposites)
    }

    /// The numbers of the cells that the pieces come from, set apart by spaces.
    pub fn cells(puzzle: &Puzzle) -> Self {
        if puzzle.blanks() != 1 {
            return Self::moves(puzzle);
        }
        Self { puzzle: puzzle.clone(), style: Style::Cells }
    }

    /// `FROM-TO` in the numbers of cells, or the names of turns, set apart by spaces. It suits every puzzle.
    pub fn moves(puzzle: &Puzzle) -> Self {
        let style = if puzzle.turn_names().is_empty() { Style::Pairs } else { Style::Turns };
        Self { puzzle: puzzle.clone(), style }
    }

    /// The labels of the pieces that move, set apart by spaces. Fails unless there is one blank and the pieces
    /// all differ. Of the pieces in a push, it names the last.
    ///
    /// Its moves must [start](Start) from a whole board. Given only a cell, reading fails and writing panics.
    pub fn label(puzzle: &Puzzle) -> Result<Self> {
        if puzzle.blanks() != 1 {
            return Err(MoveError::LabelTellsNoMove);
        }
        if !puzzle.is_distinct() {
            return Err(MoveError::AlikePieces);
        }
        Ok(Self { puzzle: puzzle.clone(), style: Style::Labels })
    }

    fn lettered(puzzle: &Puzzle, letters: [u8; 4]) -> Self {
        if puzzle.blanks() != 1 || !puzzle.moves_by(0, 1) {
            return Self::cells(puzzle);
        }
        Self { puzzle: puzzle.clone(), style: Style::Letters(Letters::new(puzzle, letters)) }
    }

    /// The same with `u d l r` in lower case. Labels and the names of turns stay as they are.
    pub fn lowercase(mut self) -> Self {
        if let Style::Letters(letters) = &mut self.style {
            letters.letters.make_ascii_lowercase();
        }
        self
    }

    /// Reads an order of the four directions, such as `dlru`. Fails unless moves are written as letters.
    pub fn order(&self, text: &str) -> Result<MoveOrder> {
        let Style::Letters(letters) = &self.style else { return Err(MoveError::NoDirections) };
        letters.order(text).ok_or_else(|| MoveError::NotAnOrder(shortened(text)))
    }

    /// Whether moves are written as the numbers of cells.
    pub fn writes_cells(&self) -> bool {
        matches!(self.style, Style::Cells)
    }

    /// Whether moves are written as labels. Those are as the definition has them, and so may need escapes.
    #[inline]
    pub fn writes_labels(&self) -> bool {
        matches!(self.style, Style::Labels)
    }

    /// Whether moves are written in the definition's own words, as labels or the names of turns. Those may need escapes.
    #[inline]
    pub fn writes_names(&self) -> bool {
        matches!(self.style, Style::Labels | Style::Turns)
    }

    /// Appends legal moves.
    ///
    /// # Panics
    /// If moves are written as labels, and `start` is only a cell. It may also panic if a move or `start` is another
    /// puzzle's.
    #[inline]
    pub fn write_moves<'a>(
        &self,
        start: impl Into<Start<'a>>,
        moves: impl IntoIterator<Item = Move>,
        out: &mut Vec<u8>,
    ) {
        match &self.style {
            Style::Letters(letters) => out.extend(moves.into_iter().map(|step| letters.of(step.to, step.from))),
            Style::Cells => write_spaced(moves, out, |step, out| Self::write_cells(&[step.from], b' ', out)),
            Style::Labels => self.write_labels(start.into(), moves, out),
            Style::Pairs => write_spaced(moves, out, |step, out| Self::write_cells(&[step.from, step.to], b'-', out)),
            Style::Turns => {
                let names = self.puzzle.turn_names();
                write_spaced(moves, out, |step, out| out.extend_from_slice(names[step.turn()].as_bytes()));
            }
        }
    }

    /// Legal moves.
    ///
    /// # Panics
    /// As [`write_moves`](Self::write_moves) does.
    pub fn moves_text<'a>(&self, start: impl Into<Start<'a>>, moves: impl IntoIterator<Item = Move>) -> String {
        let mut text = Vec::new();
        self.write_moves(start, moves, &mut text);
        String::from_utf8(text).expect("moves are text")
    }

    /// Appends a legal path of the blank, in a puzzle that has exactly one.
    ///
    /// # Panics
    /// If moves are written as labels, and `start` is only a cell. It may also panic if the path has a cell that the
    /// puzzle lacks, or if `start` is another puzzle's board.
    #[inline]
    pub fn write<'a>(&self, start: impl Into<Start<'a>>, path: &[Cell], out: &mut Vec<u8>) {
        let start = start.into();
        match &self.style {
            Style::Letters(letters) => letters.write(start.blank(), path, out),
            Style::Cells => Self::write_cells(path, b' ', out),
            _ => self.write_moves(start, along(start.blank(), path), out),
        }
    }

    fn write_labels(&self, start: Start, moves: impl IntoIterator<Item = Move>, out: &mut Vec<u8>) {
        let mut board = start.board().expect("labels are written from a whole board");
        write_spaced(moves, out, |step, out| {
            out.extend_from_slice(self.puzzle.label(board.pieces()[step.from.index()]).as_bytes());
            self.advance(&mut board, step);
        });
    }

    /// Makes a move of the one blank. Nothing after an illegal move counts, so any board will do then.
    #[inline]
    fn advance(&self, board: &mut Board, step: Move) {
        if self.puzzle.one_blank().is_some() {
            board.swap(step.from, step.to);
        } else if let Some(after) = self.puzzle.played(board, step) {
            *board = after;
        }
    }

    /// Appends the numbers of some cells, with a separator between them.
    pub fn write_cells(cells: &[Cell], separator: u8, out: &mut Vec<u8>) {
        let mut end = out.len();
        out.resize(end + 4 * cells.len(), 0);
        for &Cell(cell) in cells {
            let digits = u32::from_le_bytes([b'0' + cell / 100, b'0' + cell / 10 % 10, b'0' + cell % 10, separator]);
            // All four bytes are stored each time, and the next number overwrites those too many.
            let leading_zeros = usize::from(cell < 100) + usize::from(cell < 10);
            out[end..end + 4].copy_from_slice(&(digits >> (8 * leading_zeros)).to_le_bytes());
            end += 4 - leading_zeros;
        }
        out.truncate(end - usize::from(!cells.is_empty()));
    }

    /// A legal path of the blank.
    ///
    /// # Panics
    /// As [`write`](Self::write) does.
    pub fn text<'a>(&self, start: impl Into<Start<'a>>, path: &[Cell]) -> String {
        let mut text = Vec::new();
        self.write(start, path, &mut text);
        String::from_utf8(text).expect("moves are text")
    }
}

fn write_spaced(moves: impl IntoIterator<Item = Move>, out: &mut Vec<u8>, mut write: impl FnMut(Move, &mut Vec<u8>)) {
    for (index, step) in moves.into_iter().enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        write(step, out);
    }
}
