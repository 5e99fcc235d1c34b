//! A puzzle's boards as codes and its moves as numbers. Whatever comes in is checked.

use retrotable_query::{Board, Boards, Cell, CodeError, Move as Step, Notation, Puzzle};
use retrotable_text::{ReadOptions, printable};

use crate::failure::{Failure, Result};
use crate::numbers::{Hint, Move, number_of};

/// A puzzle, for a program that has only numbers and text.
#[derive(Clone, Copy)]
pub struct Plain<'a>(pub &'a Puzzle);

impl Plain<'_> {
    /// The board with this code on each cell.
    pub fn board(self, codes: &[u8]) -> Result<Board> {
        self.0.board_from_codes(codes).map_err(Failure::input)
    }

    /// Replaces `boards` with those whose codes stand one after another. Errors count them from `first`.
    pub fn read_boards(self, codes: &[u8], first: usize, boards: &mut Boards) -> Result<()> {
        boards.clear();
        let read = self.0.boards_from_codes(codes, boards);
        read.map_err(|error| Failure::input(CodeError { index: first + error.index, ..error }))
    }

    /// The codes of each board, one after another.
    pub fn codes(self, boards: &Boards) -> Vec<u8> {
        let mut codes = Vec::new();
        self.0.write_codes(boards, &mut codes);
        codes
    }

    /// The codes of the one board in some text. `blank` is another spelling of the blank.
    pub fn parse(self, text: &str, blank: Option<&str>) -> Result<Vec<u8>> {
        Ok(self.codes(self.0.parse_with(text, &spelled(blank))?.as_batch()))
    }

    /// The same for any number of boards.
    pub fn parse_all(self, text: &str, blank: Option<&str>) -> Result<Vec<u8>> {
        Ok(self.codes(&self.0.parse_boards(text, &spelled(blank))?))
    }

    /// The codes of the board whose [`text`](retrotable_query::Legend::text) this is. It spares a program the general reader.
    pub fn parse_line(self, line: &str) -> Result<Vec<u8>> {
        let refusal = || {
            let goal = self.0.text(self.0.goal().pieces());
            Failure::input(format!(
                "a table reads a board only as the command writes it, such as `{}`",
                printable(&goal)
            ))
        };
        let mut codes = Vec::new();
        let mut rest = line.trim();
        while !rest.is_empty() && codes.len() <= self.0.cells() {
            let fitting = self.0.kinds().filter(|&piece| rest.starts_with(self.0.label(piece)));
            let piece = fitting.max_by_key(|&piece| self.0.label(piece).len()).ok_or_else(refusal)?;
            codes.push(self.0.codes()[usize::from(piece)]);
            rest = rest[self.0.label(piece).len()..].trim_start();
        }
        if self.0.text(self.board(&codes)?.pieces()) == line.trim() { Ok(codes) } else { Err(refusal()) }
    }

    /// The label of the pieces with this code.
    pub fn label(&self, code: u8) -> Result<&str> {
        let piece = self.0.kinds().find(|&piece| self.0.codes()[usize::from(piece)] == code);
        Ok(self.0.label(piece.ok_or_else(|| Failure::input(format!("{code} is not one of this puzzle's codes")))?))
    }

    /// A move as numbers.
    #[inline]
    pub fn move_of(self, step: Step) -> Move {
        if self.0.turn_names().is_empty() {
            Move { from: step.from.0, to: step.to.0, turn: -1 }
        } else {
            Move { from: 0, to: 0, turn: step.turn() as i16 }
        }
    }

    /// A hint as numbers.
    #[inline]
    pub fn hint_of(self, hint: &retrotable_query::Hint) -> Hint {
        Hint { step: self.move_of(hint.step), distance: number_of(hint.distance) }
    }

    /// The board after some moves, which must be legal.
    pub fn played(self, start: &Board, moves: &[Move]) -> Result<Board> {
        let play = |board: Board, (index, &step): (usize, &Move)| {
            self.0.played(&board, self.step_of(step)).ok_or_else(|| match moves.len() {
                1 => Failure::input("the move is not legal on this board"),
                _ => Failure::input(format!("move {index}, counted from 0, is not legal")),
            })
        };
        moves.iter().enumerate().try_fold(start.clone(), play)
    }

    /// For each piece that a legal move carries, the cell that it leaves and then the cell that it reaches.
    pub fn carried(self, start: &Board, step: Move) -> Result<Vec<u8>> {
        self.played(start, &[step])?;
        Ok(self.0.carried(start, self.step_of(step)).into_iter().flat_map(|(from, to)| [from.0, to.0]).collect())
    }

    /// Legal moves as the command writes them.
    pub fn moves_text(self, start: &Board, moves: &[Move]) -> Result<String> {
        self.played(start, moves)?;
        Ok(Notation::blank(self.0).moves_text(start, moves.iter().map(|&step| self.step_of(step))))
    }

    /// Numbers that no move has give an illegal one.
    fn step_of(self, step: Move) -> Step {
        if self.0.turn_names().is_empty() {
            return self.0.move_between(Cell(step.from), Cell(step.to));
        }
        usize::try_from(step.turn).map_or(Step::default(), Step::of_turn)
    }
}

fn spelled(blank: Option<&str>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.blank = blank.map(String::from);
    options
}
