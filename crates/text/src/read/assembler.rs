//! Joins lines into boards, and checks each.

use retrotable_model::{BLANK, Piece, RawBoards};

use super::Batch;
use super::advice::{Retrial, check_comment, with_advice};
use super::error::{BoardError, Cause, list};
use super::gap::{Sheet, Source, is_blank_among_holes};
use super::lexicon::{Lexicon, Line};
use crate::definition::HOLE;
use crate::{Puzzle, printable};

/// A line with one number that is no board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub line: u64,
    pub boards: u64,
    /// Whether the number is also the puzzle's side, which may stand before one board.
    pub is_side: bool,
}

#[derive(Debug, Default)]
pub(super) struct Assembler {
    pub count: Option<Count>,
    pub boards: u64,
    /// The rows so far of an unfinished board.
    pub pieces: Vec<Piece>,
    rows: usize,
    first_line: u64,
    id: String,
    /// Whether an empty line has come since the last row.
    gap: bool,
    /// Whether one came between the first two rows.
    double_spaced: bool,
    line: Line,
    /// The lines of the unfinished board that hold cells.
    text: String,
    sheet: Sheet,
    retrial: Option<Box<Retrial>>,
}

impl Assembler {
    pub fn counting(count: Count) -> Self {
        Self { count: Some(count), ..Self::default() }
    }

    pub fn is_between_boards(&self) -> bool {
        self.rows == 0 && !self.has_failed()
    }

    /// Whether a line was refused, though the error still waits for its advice.
    pub fn has_failed(&self) -> bool {
        self.retrial.is_some()
    }

    /// Whether an empty line has followed a board that had none between its rows.
    pub fn is_closed_by_empty_line(&self) -> bool {
        self.is_between_boards() && self.boards > 0 && self.gap && !self.double_spaced
    }

    /// Reads a line. If it is refused, the error may come a few lines later: see [`Retrial`].
    pub fn line(&mut self, lexicon: &Lexicon, number: u64, whole: &str, out: &mut Batch) -> Result<(), BoardError> {
        if let Some(retrial) = &mut self.retrial {
            return retrial.line(whole);
        }
        if let Err(fault) = self.read(lexicon, number, whole, out) {
            let lines = [&self.text, whole].concat();
            self.retrial = Some(Box::new(Retrial::start(lexicon, fault, &lines)?));
        }
        Ok(())
    }

    /// Reads a line, and fails at once if it is refused.
    pub fn read(&mut self, lexicon: &Lexicon, number: u64, whole: &str, out: &mut Batch) -> Result<(), BoardError> {
        let mut text = whole;
        let has_id = self.rows == 0 && lexicon.has_id(whole);
        if has_id {
            (self.id, text) = lexicon.split_id(whole);
        }
        let fault = |cause| with_advice(cause, lexicon, text).at(number);
        lexicon.read(text, &mut self.line).map_err(fault)?;
        if self.line.pieces.is_empty() && !is_blank_among_holes(lexicon, self.rows, self.line.holes.len()) {
            return if has_id { Err(Cause::IdAlone.at(number)) } else { self.skip(lexicon, number, whole) };
        }
        if lexicon.empty_is_blank {
            let source = Source { number, whole, start: whole.len() - text.len(), row: self.rows };
            self.sheet.add(lexicon, source, &mut self.line);
        }
        let rows = self.rows_in_line(lexicon).map_err(fault)?;
        let gap = std::mem::take(&mut self.gap);
        match self.rows {
            0 => self.first_line = number,
            1 => self.double_spaced = gap,
            _ if gap != self.double_spaced => return Err(Cause::UnevenRows.at(self.first_line)),
            _ => {}
        }
        self.pieces.extend_from_slice(&self.line.pieces);
        self.rows += rows;
        if self.rows == lexicon.rows() {
            return self.end_board(lexicon, out);
        }
        self.text.push_str(whole);
        self.text.push('\n');
        Ok(())
    }

    /// Passes over a line with no cells.
    fn skip(&mut self, lexicon: &Lexicon, number: u64, text: &str) -> Result<(), BoardError> {
        if !text.contains(HOLE) {
            self.gap = true;
        } else if self.rows == 0 {
            check_comment(lexicon, text).map_err(|cause| cause.at(number))?;
        }
        Ok(())
    }

    fn end_board(&mut self, lexicon: &Lexicon, out: &mut Batch) -> Result<(), BoardError> {
        self.sheet.place_blank(lexicon, &mut self.pieces)?;
        check_pieces(&lexicon.puzzle, &self.pieces).map_err(|cause| cause.at(self.first_line))?;
        out.boards.push_pieces(&self.pieces);
        if lexicon.ids {
            out.push_id(&self.id);
        }
        self.pieces.clear();
        self.text.clear();
        self.sheet.clear();
        self.rows = 0;
        self.boards += 1;
        Ok(())
    }

    pub fn finish(&self, lexicon: &Lexicon) -> Result<(), BoardError> {
        if let Some(retrial) = &self.retrial {
            return Err(retrial.fault.clone());
        }
        match self.count {
            _ if self.rows > 0 => Err(self.rows_missing(lexicon).at(self.first_line)),
            Some(Count { line, boards, is_side }) if boards != self.boards && !(is_side && self.boards == 1) => {
                Err(Cause::WrongCount { found: self.boards, expected: boards }.at(line))
            }
            _ => Ok(()),
        }
    }

    fn rows_missing(&self, lexicon: &Lexicon) -> Cause {
        Cause::RowsMissing { found: self.rows, expected: lexicon.rows() }
    }

    /// A line is the next row, or all the rows of a board.
    fn rows_in_line(&self, lexicon: &Lexicon) -> Result<usize, Cause> {
        let line = &self.line;
        let cells = lexicon.puzzle.cells();
        let row = lexicon.row_length(self.rows);
        let found = line.pieces.len();
        if found != row && !(found == cells && self.rows == 0) {
            let expected = match self.rows {
                0 if row == cells => format!("a board has {cells}"),
                0 => format!("a board has {cells}, and its first row {row}"),
                rows => format!("row {} of the board from line {} has {row}", rows + 1, self.first_line),
            };
            return Err(Cause::CellCount { found, expected });
        }
        let rows = if found == row { 1 } else { lexicon.rows() };
        let starts = &lexicon.row_starts[self.rows..=self.rows + rows];
        if !line.marks.is_empty() && line.marks != starts[1..rows] {
            let lengths = |starts: &[usize]| list(starts.windows(2).map(|pair| pair[1] - pair[0]));
            let found = lengths(&[&[0], &line.marks[..], &[found]].concat());
            return Err(Cause::RowLengths { found, expected: lengths(&lexicon.row_starts) });
        }
        if line.holes.iter().any(|before| !lexicon.holes.contains(&(starts[0] + before))) {
            return Err(Cause::MisplacedHole);
        }
        Ok(rows)
    }
}

pub(super) fn check_pieces(puzzle: &Puzzle, pieces: &[Piece]) -> Result<(), Cause> {
    let Some((piece, found)) = puzzle.miscount(pieces) else {
        return Ok(());
    };
    let (label, expected) = (printable(puzzle.label(piece)), puzzle.counts()[usize::from(piece)]);
    let name = if piece == BLANK { format!("the blank (`{label}`)") } else { format!("`{label}`") };
    let cause = Cause::PieceCount { piece: name, found, expected };
    Err(if pieces.contains(&BLANK) { cause } else { cause.hint("it has no blank") })
}
