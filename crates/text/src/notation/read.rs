//! Reads moves.

use retrotable_model::{Board, Cell, Move};

use super::error::{MoveError, Result, not_a_move, shortened};
use super::letters::{Letters, spell_out};
use super::{Notation, Start, Style};
use crate::advice::ReadAdvice;
use crate::labels::number;
use crate::read::list;
use crate::steps::along;

impl Notation {
    /// Reads moves, legal or not. Every notation but that of turns also reads `FROM-TO`, and a swap either way round.
    /// Letters may be in either case, or whole words, each with a repeat count after it. A move off the board is read
    /// as the blank staying put.
    pub fn read_moves<'a>(&self, start: impl Into<Start<'a>>, text: &str) -> Result<Vec<Move>> {
        let start = start.into();
        let path = match &self.style {
            Style::Pairs => return self.read_pairs(text),
            Style::Turns => return self.read_turns(text),
            Style::Letters(letters) => self.read_letters(letters, start.blank(), text),
            Style::Cells => self.read_cells(text),
            Style::Labels => self.read_labels(start.board()?, text),
        };
        match path {
            Ok(path) => Ok(along(start.blank(), &path).collect()),
            // Labels go first, since one may look like a pair.
            Err(_) if words(text).next().and_then(pair).is_some() => self.read_pairs(text),
            Err(error) => Err(error),
        }
    }

    /// The same as a path, in a puzzle with exactly one blank. A move to any other cell than the blank's is read as
    /// the blank staying put.
    pub fn read<'a>(&self, start: impl Into<Start<'a>>, text: &str) -> Result<Vec<Cell>> {
        if self.puzzle.blanks() != 1 {
            return Err(MoveError::NoPaths);
        }
        let start = start.into();
        let moves = self.read_moves(start, text)?;
        let mut blank = start.blank();
        let mut path = Vec::new();
        for step in moves {
            if step.to == blank {
                blank = step.from;
            }
            path.push(blank);
        }
        Ok(path)
    }

    fn read_pairs(&self, text: &str) -> Result<Vec<Move>> {
        let cell = |number: u64| (number < self.puzzle.cells() as u64).then_some(Cell(number as u8));
        let step = |word: &str| {
            let (from, to) = pair(word)?;
            Some(self.puzzle.move_between(cell(from)?, cell(to)?))
        };
        let refuse = |word| not_a_move(word, "FROM-TO, with the numbers of two cells, from 0", None);
        words(text).map(|word| step(word).ok_or_else(|| refuse(word))).collect()
    }

    fn read_turns(&self, text: &str) -> Result<Vec<Move>> {
        let names = self.puzzle.turn_names();
        let find = |word: &str| names.iter().position(|name| name == word);
        // An apostrophe belongs to the name, unless a pair of them quotes one.
        let find_quoted = |word: &str| find(word.strip_prefix('\'')?.strip_suffix('\'')?);
        let mut moves = Vec::new();
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let Some(turn) = find(word).or_else(|| find_quoted(word)) else {
                return Err(MoveError::UnknownTurn { found: shortened(word), names: list(names.iter()) });
            };
            moves.push(Move::of_turn(turn));
        }
        Ok(moves)
    }

    fn read_letters(&self, letters: &Letters, mut blank: Cell, text: &str) -> Result<Vec<Cell>> {
        if blank.index() >= self.puzzle.cells() {
            return Err(MoveError::NoSuchCell(blank.0));
        }
        let advice = if self.puzzle.is_distinct() { ReadAdvice::LabelOrCellNotation } else { ReadAdvice::CellNotation };
        let mut wanted = Vec::with_capacity(text.len());
        for word in words(text) {
            spell_out(word, &mut wanted).map_err(|found| not_a_move(found, "U, D, L or R", Some(&advice)))?;
        }
        let mut path = Vec::with_capacity(wanted.len());
        for letter in wanted {
            let leads_there = |&cell: &Cell| letters.of(blank, cell).eq_ignore_ascii_case(&letter);
            blank = self.puzzle.neighbours(blank).iter().copied().find(leads_there).unwrap_or(blank);
            path.push(blank);
        }
        Ok(path)
    }

    fn read_cells(&self, text: &str) -> Result<Vec<Cell>> {
        let advice = self.puzzle.is_distinct().then_some(&ReadAdvice::LabelNotation);
        let refuse = |word| not_a_move(word, "the number of a cell, from 0", advice);
        let cell = |word: &str| word.parse().ok().map(Cell).filter(|cell| cell.index() < self.puzzle.cells());
        words(text).map(|word| cell(word).ok_or_else(|| refuse(word))).collect()
    }

    fn read_labels(&self, mut board: Board, text: &str) -> Result<Vec<Cell>> {
        if !board.as_batch().belong_to(&self.puzzle) {
            return Err(MoveError::BoardNeeded);
        }
        let lexicon = self.puzzle.default_lexicon();
        let pieces = lexicon.read_labels(text).map_err(|found| not_a_move(&found, "the label of a piece", None))?;
        let mut path = Vec::new();
        for piece in pieces {
            let place = board.pieces().iter().position(|&other| other == piece).ok_or(MoveError::BoardNeeded)?;
            let cell = Cell(place as u8);
            let to = board.blank();
            self.advance(&mut board, Move { from: cell, to });
            path.push(cell);
        }
        Ok(path)
    }
}

/// The two numbers of `FROM-TO`.
fn pair(word: &str) -> Option<(u64, u64)> {
    let (from, to) = word.split_once('-')?;
    number(from).zip(number(to))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| is_separator(c) || c == '\'').filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;[]\"".contains(c)
}
