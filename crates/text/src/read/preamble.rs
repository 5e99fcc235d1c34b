//! What may stand above the first board: a header, a title, a size and a count.

use super::assembler::{Assembler, Count};
use super::batch::Batch;
use super::characters::FIELD_ENDS;
use super::error::{BoardError, Cause};
use super::header::{Suspect, is_column_numbers};
use super::lexicon::Lexicon;
use super::title::is_title;
use crate::advice::ReadAdvice;
use crate::labels::number;

/// Lines after which a number that still reads both ways is refused.
const LOOK_AHEAD: u64 = 20_000;
/// Boards that the last reading standing needs, since a bad board may be all that felled the other.
const CONVINCING: u64 = 32;

/// What is known of the text so far.
#[derive(Debug)]
pub(super) enum Stage {
    Start(Above),
    /// The first line could be column numbers or cells.
    Numbered(Box<Suspect>),
    /// The first number could be a row or a count. Both readings run, and their boards are held back.
    Undecided {
        line: u64,
        row: Box<Reading>,
        count: Box<Reading>,
    },
    Boards(Box<Assembler>),
}

/// What has stood above the first board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Above {
    /// Whether any line was not empty.
    text: bool,
    /// The line where a title started.
    title: Option<u64>,
    /// The line that gave the rows and columns.
    size: Option<u64>,
    /// Whether a title had fields, and so was the header.
    names: bool,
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

    /// Whether the other reading has failed, and more than one bad board could explain.
    fn convinces(&self, other: &Self) -> bool {
        let stated = self.assembler.count.map(|count| count.boards);
        let is_far_ahead = self.assembler.boards() >= other.assembler.boards() + CONVINCING;
        let meets_count =
            stated == Some(self.assembler.boards()) && self.assembler.boards() > other.assembler.boards() + 1;
        !other.stands() && (!self.stands() || is_far_ahead || meets_count)
    }

    /// Hands over the held boards.
    fn adopt(&mut self, out: &mut Batch) -> Result<Stage, BoardError> {
        out.extend_from(&self.held, 0..self.held.boards.len());
        match self.fault.take() {
            Some(fault) => Err(fault),
            None => Ok(Stage::boards(std::mem::take(&mut self.assembler))),
        }
    }
}

impl Stage {
    fn boards(assembler: Assembler) -> Self {
        Self::Boards(Box::new(assembler))
    }

    pub fn line(&mut self, lexicon: &Lexicon, number: u64, text: &str, out: &mut Batch) -> Result<(), BoardError> {
        match self {
            Self::Boards(assembler) => return assembler.line(lexicon, number, text, out),
            Self::Start(above) => *self = first_line(lexicon, *above, number, text, out)?,
            Self::Numbered(suspect) => {
                if let Some(assembler) = suspect.line(lexicon, number, text, out)? {
                    *self = Self::boards(assembler);
                }
            }
            Self::Undecided { line, row, count } => {
                let was_at_start = count.assembler.boards() == 0 && count.assembler.is_between_boards();
                for reading in [&mut *row, &mut *count] {
                    reading.step(|assembler, held| assembler.line(lexicon, number, text, held));
                }
                if row.stands() && row.assembler.is_closed_by_empty_line() {
                    // After a count, that empty line would cut a board short.
                    *self = row.adopt(out)?;
                } else if was_at_start && count.assembler.boards() == 1 {
                    // A board on one line cannot follow a first row.
                    *self = count.adopt(out)?;
                } else if row.convinces(count) || count.convinces(row) || number - *line >= LOOK_AHEAD {
                    *self = decide(*line, row, count, out)?;
                }
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, lexicon: &Lexicon, out: &mut Batch) -> Result<(), BoardError> {
        match self {
            Self::Start(Above { size: Some(line), .. }) => Err(Cause::SizeAlone.at(*line)),
            Self::Start(above) => above.title.map_or(Ok(()), |line| Err(Cause::TitleAlone.at(line))),
            Self::Numbered(suspect) => suspect.finish(lexicon, out),
            Self::Boards(assembler) => assembler.finish(lexicon),
            Self::Undecided { line, row, count } => {
                row.step(|assembler, _| assembler.finish(lexicon));
                count.step(|assembler, _| assembler.finish(lexicon));
                decide(*line, row, count, out).map(drop)
            }
        }
    }
}

/// Takes the reading that stands, or else the likelier one with its fault.
fn decide(line: u64, row: &mut Reading, count: &mut Reading, out: &mut Batch) -> Result<Stage, BoardError> {
    let as_row = row.assembler.boards();
    let as_count = count.assembler.boards();
    match (&mut row.fault, &count.fault) {
        (None, None) => Err(Cause::CountOrRow.at(line)),
        (Some(_), None) => count.adopt(out),
        // One board can fit by luck, and a row is the likelier start.
        (Some(_), Some(_)) if as_count > as_row + 1 => count.adopt(out),
        (Some(fault), Some(other)) if as_count >= as_row => {
            fault.cause =
                Cause::EitherWay { as_row: Box::new(fault.cause.clone()), line, as_count: Box::new(other.clone()) };
            row.adopt(out)
        }
        _ => row.adopt(out),
    }
}

fn first_line(lexicon: &Lexicon, above: Above, line: u64, text: &str, out: &mut Batch) -> Result<Stage, BoardError> {
    if text.chars().all(|c| c.is_whitespace() || c == '\u{feff}') {
        return Ok(Stage::Start(above));
    }
    let skipped = Above { text: true, ..above };
    if lexicon.header == Some(true) && !above.text {
        return Ok(Stage::Start(skipped));
    }
    if lexicon.header.is_none() && !above.names && is_column_numbers(lexicon, text) {
        return Ok(Stage::Numbered(Box::new(Suspect::new(lexicon, line, text, above.text)?)));
    }

    let mut assembler = Assembler::default();
    let read = assembler.line(lexicon, line, text, out);
    let is_refused = read.is_err() || assembler.has_failed();
    if assembler.boards() > 0 {
        return Ok(Stage::boards(assembler));
    }
    let fits_as_row = !is_refused && !has_too_many(lexicon, &assembler);
    if let Some(count) = count(lexicon, line, text) {
        return Ok(after_number(lexicon, count, fits_as_row.then_some(assembler)));
    }
    if !fits_as_row && above.size.is_none() && lexicon.two_numbers(text) == Some(lexicon.size()) {
        return Ok(Stage::Start(Above { size: Some(line), ..skipped }));
    }
    if is_refused && is_title(lexicon, text) {
        let names = above.names || lexicon.content(text).contains(FIELD_ENDS);
        return Ok(Stage::Start(Above { title: above.title.or(Some(line)), names, ..skipped }));
    }
    if let Err(BoardError { line, cause }) = read {
        let is_names = lexicon.words(lexicon.content(text)).iter().all(|word| word.starts_with(char::is_alphabetic));
        let may_be_header = !above.text && is_names && matches!(cause.bare(), Cause::UnknownLabel { .. });
        let cause = if may_be_header { cause.advise(ReadAdvice::Header) } else { cause };
        return Err(cause.at(line));
    }
    Ok(if assembler.is_between_boards() { Stage::Start(skipped) } else { Stage::boards(assembler) })
}

/// Whether the rows so far hold more of some piece than a whole board does.
fn has_too_many(lexicon: &Lexicon, assembler: &Assembler) -> bool {
    let legend = &lexicon.legend;
    let pieces = &assembler.joiner.pieces;
    let found = |piece: u8| pieces.iter().filter(|&&other| other == piece).count();
    pieces.iter().any(|&piece| found(piece) > legend.counts()[usize::from(piece)])
}

/// What follows a first line that is one number. `as_row` has read it as a board's first row, if it has that form.
fn after_number(lexicon: &Lexicon, count: Count, as_row: Option<Assembler>) -> Stage {
    let legend = &lexicon.legend;
    let reading = |assembler| Box::new(Reading { assembler, held: Batch::new(legend), fault: None });
    match as_row {
        None => Stage::boards(Assembler::counting(count)),
        Some(assembler) if lexicon.header == Some(false) => Stage::boards(assembler),
        Some(assembler) => {
            Stage::Undecided { line: count.line, row: reading(assembler), count: reading(Assembler::counting(count)) }
        }
    }
}

/// The count that a line could be.
fn count(lexicon: &Lexicon, line: u64, text: &str) -> Option<Count> {
    let digits = lexicon.content(text);
    let boards = number(digits)?;
    let rows = lexicon.rows();
    let is_side = lexicon.numbered && boards == rows as u64 && (0..rows).all(|row| lexicon.row_length(row) == rows);
    let padded = digits.len() > 1 && digits.starts_with('0');
    (is_side || !(padded || is_mistyped_board(lexicon, digits))).then_some(Count { line, boards, is_side })
}

/// Whether a long number is all but a board. As a count, it would shift every answer by a line.
fn is_mistyped_board(lexicon: &Lexicon, digits: &str) -> bool {
    let legend = &lexicon.legend;
    let mut right = 0;
    for (piece, &wanted) in legend.counts().iter().enumerate() {
        let characters = digits.matches(|_| true);
        let found = characters.filter(|digit| lexicon.piece(digit) == Some(piece as u8)).count();
        right += found.min(wanted);
    }
    digits.len() >= 5 && digits.len().abs_diff(legend.cells()) <= 1 && right + 2 >= legend.cells()
}
