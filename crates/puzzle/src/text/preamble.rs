//! What may stand above the first board: a title, and a count.

use super::Batch;
use super::assembler::{Assembler, Count};
use super::error::{BoardError, Cause};
use super::lexicon::Lexicon;
use crate::labels::number;

/// Lines after which a number that still reads both ways is refused.
const LOOK_AHEAD: u64 = 20_000;
/// Boards that the last reading standing needs, since a bad board may be all that felled the other.
const CONVINCING: u64 = 32;

/// What is known of the text so far.
#[derive(Debug)]
pub(super) enum Stage {
    Start {
        title: Option<u64>,
    },
    /// The first number could be a row or a count. Both readings run, and their boards are held back.
    Undecided {
        line: u64,
        row: Box<Reading>,
        count: Box<Reading>,
    },
    Boards(Assembler),
}

#[derive(Debug)]
pub(super) struct Reading {
    assembler: Assembler,
    held: Batch,
    fault: Option<BoardError>,
}

impl Reading {
    fn step(&mut self, step: impl FnOnce(&mut Assembler, &mut Batch) -> Result<(), BoardError>) {
        if self.fault.is_none() {
            self.fault = step(&mut self.assembler, &mut self.held).err();
        }
    }

    fn stands(&self) -> bool {
        self.fault.is_none()
    }

    fn awaits_answers(&self) -> bool {
        self.stands() && self.assembler.boards > 0 && self.assembler.is_between_boards()
    }

    /// Hands over the held boards.
    fn adopt(&mut self, out: &mut Batch) -> Result<Stage, BoardError> {
        out.extend_from(&self.held, 0..self.held.boards.len());
        self.fault.take().map_or_else(|| Ok(Stage::Boards(std::mem::take(&mut self.assembler))), Err)
    }
}

impl Stage {
    pub fn line(&mut self, lexicon: &Lexicon, number: u64, text: &str, out: &mut Batch) -> Result<(), BoardError> {
        match self {
            Self::Boards(assembler) => return assembler.line(lexicon, number, text, out),
            Self::Start { title } => *self = first_line(lexicon, *title, number, text, out)?,
            Self::Undecided { line, row, count } => {
                for reading in [&mut *row, &mut *count] {
                    reading.step(|assembler, held| assembler.line(lexicon, number, text, held));
                }
                let convinces = |one: &Reading, other: &Reading| {
                    !other.stands() && (!one.stands() || one.assembler.boards >= other.assembler.boards + CONVINCING)
                };
                if convinces(row, count) || convinces(count, row) || number - *line >= LOOK_AHEAD {
                    *self = decide(*line, row, count, out)?;
                }
            }
        }
        Ok(())
    }

    /// The writer has stopped, maybe to wait for answers: take the reading in which it stopped after a board.
    pub fn pause(&mut self, out: &mut Batch) -> Result<(), BoardError> {
        let Self::Undecided { row, count, .. } = self else { return Ok(()) };
        // Short of its count, a writer has more likely stalled, unless nothing else explains the text.
        let is_counted = count.assembler.count.is_some_and(|stated| stated.boards == count.assembler.boards);
        if row.awaits_answers() && !count.awaits_answers() {
            *self = row.adopt(out)?;
        } else if count.awaits_answers() && !row.awaits_answers() && (is_counted || !row.stands()) {
            *self = count.adopt(out)?;
        }
        Ok(())
    }

    pub fn finish(&mut self, lexicon: &Lexicon, out: &mut Batch) -> Result<(), BoardError> {
        match self {
            Self::Start { title } => title.map_or(Ok(()), |line| Err(Cause::TitleAlone.at(line))),
            Self::Boards(assembler) => assembler.finish(lexicon),
            Self::Undecided { line, row, count } => {
                row.step(|assembler, _| assembler.finish(lexicon));
                count.step(|assembler, _| assembler.finish(lexicon));
                decide(*line, row, count, out).map(drop)
            }
        }
    }
}

fn decide(line: u64, row: &mut Reading, count: &mut Reading, out: &mut Batch) -> Result<Stage, BoardError> {
    let (as_row, as_count) = (row.assembler.boards, count.assembler.boards);
    match (&mut row.fault, &count.fault) {
        (None, None) => Err(Cause::CountOrRow.at(line)),
        (Some(_), None) => count.adopt(out),
        // One board can fit by luck, and a row is the likelier start.
        (Some(_), Some(_)) if as_count > as_row + 1 => count.adopt(out),
        (Some(fault), Some(other)) if as_count >= as_row => {
            fault.cause = fault.cause.clone().hint(format!("or, if line {line} is a count, {other}"));
            row.adopt(out)
        }
        _ => row.adopt(out),
    }
}

fn first_line(
    lexicon: &Lexicon,
    title: Option<u64>,
    line: u64,
    text: &str,
    out: &mut Batch,
) -> Result<Stage, BoardError> {
    let mut assembler = Assembler::default();
    let read = assembler.line(lexicon, line, text, out);
    let puzzle = &lexicon.puzzle;
    let too_many = |(piece, found): (u8, usize)| found > puzzle.counts()[usize::from(piece)];
    match (read, count(lexicon, line, text)) {
        (Ok(()), _) if assembler.boards > 0 => Ok(Stage::Boards(assembler)),
        (Ok(()), Some(count)) if !puzzle.miscount(&assembler.pieces).is_some_and(too_many) => {
            let reading = |assembler| Box::new(Reading { assembler, held: Batch::new(puzzle), fault: None });
            Ok(Stage::Undecided { line, row: reading(assembler), count: reading(Assembler::counting(count)) })
        }
        (_, Some(count)) => Ok(Stage::Boards(Assembler::counting(count))),
        (Ok(()), None) if assembler.is_between_boards() => Ok(Stage::Start { title }),
        (Ok(()), None) => Ok(Stage::Boards(assembler)),
        (Err(_), None) if lexicon.is_title(text) => Ok(Stage::Start { title: title.or(Some(line)) }),
        (Err(fault), None) => Err(fault),
    }
}

/// The count that a line could be.
fn count(lexicon: &Lexicon, line: u64, text: &str) -> Option<Count> {
    let digits = lexicon.content(text);
    let (boards, rows) = (number(digits)?, lexicon.rows());
    let is_side = lexicon.numbered && boards == rows as u64 && (0..rows).all(|row| lexicon.row_length(row) == rows);
    let padded = digits.len() > 1 && digits.starts_with('0');
    (is_side || !(padded || is_mistyped_board(lexicon, digits))).then_some(Count { line, boards, is_side })
}

/// Whether a long number is all but a board. As a count, it would shift every answer by a line.
fn is_mistyped_board(lexicon: &Lexicon, digits: &str) -> bool {
    let puzzle = &lexicon.puzzle;
    let found =
        |piece: usize| digits.matches(|_| true).filter(|digit| lexicon.piece(digit) == Some(piece as u8)).count();
    let right: usize = puzzle.counts().iter().enumerate().map(|(piece, &wanted)| found(piece).min(wanted)).sum();
    digits.len() >= 5 && digits.len().abs_diff(puzzle.cells()) <= 1 && right + 2 >= puzzle.cells()
}
