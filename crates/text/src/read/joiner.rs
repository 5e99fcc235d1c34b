//! Joins lines into boards, and checks each.

use retrotable_model::{Piece, RawBoards};

use super::batch::Batch;
use super::check::check_pieces;
use super::diagnosis::{check_comment, diagnosed, diagnosed_board};
use super::drawing::is_border;
use super::error::{BoardError, Cause, list};
use super::gap::{Sheet, Source};
use super::lexicon::Lexicon;
use super::line::Line;
use crate::labels::HOLE;

/// Borders are only skipped in a text that has boxes. Elsewhere, `---` could stand for a board that is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Borders {
    #[default]
    Unseen,
    /// The one on this line needs a row of a box after it.
    Waiting(u64),
    Skipped,
}

#[derive(Debug, Default)]
pub(super) struct Joiner {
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
    /// Whether the unfinished board is drawn in a box.
    is_boxed: bool,
    borders: Borders,
    line: Line,
    /// The lines of the unfinished board that hold cells.
    pub text: String,
    sheet: Sheet,
}

impl Joiner {
    pub fn is_between_boards(&self) -> bool {
        self.rows == 0 && !matches!(self.borders, Borders::Waiting(_))
    }

    /// Whether an empty line has followed a board that had none between its rows.
    pub fn is_closed_by_empty_line(&self) -> bool {
        self.is_between_boards() && self.boards > 0 && self.gap && !self.double_spaced
    }

    /// Reads a line, and fails at once if it is refused.
    pub fn read(&mut self, lexicon: &Lexicon, number: u64, whole: &str, out: &mut Batch) -> Result<(), BoardError> {
        if is_border(lexicon, whole) {
            if self.borders == Borders::Unseen {
                self.borders = Borders::Waiting(number);
            }
            return Ok(());
        }
        let mut text = whole;
        let has_id = self.rows == 0 && lexicon.has_id(whole);
        if has_id {
            (self.id, text) = lexicon.split_id(whole);
        }
        let fault = |cause| diagnosed(cause, lexicon, text).at(number);
        lexicon.read(text, &mut self.line).map_err(fault)?;
        if self.line.pieces.is_empty() && !lexicon.is_blank_among_holes(self.rows, self.line.holes.len()) {
            return if has_id { Err(Cause::IdAlone.at(number)) } else { self.skip(lexicon, number, whole) };
        }
        self.check_box()?;
        if lexicon.empty_is_blank && !self.is_boxed {
            let source = Source { number, whole, start: whole.len() - text.len(), row: self.rows };
            self.sheet.add(lexicon, source, &mut self.line);
        }
        let rows = self.rows_in_line(lexicon).map_err(fault)?;
        self.check_spacing(number)?;
        self.pieces.extend_from_slice(&self.line.pieces);
        self.rows += rows;
        if self.rows == lexicon.rows() {
            return self.end_board(lexicon, whole, out);
        }
        self.text.push_str(whole);
        self.text.push('\n');
        Ok(())
    }

    /// All of a board's rows are in a box or none, and the first says which.
    fn check_box(&mut self) -> Result<(), BoardError> {
        if self.rows > 0 && self.is_boxed != self.line.is_boxed {
            return Err(Cause::PartlyBoxed.at(self.first_line));
        }
        self.is_boxed = self.line.is_boxed;
        if self.is_boxed {
            self.borders = Borders::Skipped;
        }
        self.check_borders()
    }

    fn check_borders(&self) -> Result<(), BoardError> {
        match self.borders {
            Borders::Waiting(line) => Err(Cause::BorderAlone.at(line)),
            _ => Ok(()),
        }
    }

    /// Empty lines stand between all of a board's rows or none, and the first two rows say which.
    fn check_spacing(&mut self, number: u64) -> Result<(), BoardError> {
        let gap = std::mem::take(&mut self.gap);
        match self.rows {
            0 => self.first_line = number,
            1 => self.double_spaced = gap,
            _ if gap != self.double_spaced => return Err(Cause::UnevenRows.at(self.first_line)),
            _ => {}
        }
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

    fn end_board(&mut self, lexicon: &Lexicon, last_line: &str, out: &mut Batch) -> Result<(), BoardError> {
        self.sheet.place_blank(lexicon, &mut self.pieces)?;
        if let Err(cause) = check_pieces(&lexicon.legend, &self.pieces) {
            let lines = [&self.text, last_line].concat();
            return Err(diagnosed_board(cause, lexicon, &lines).at(self.first_line));
        }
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

    /// Fails if a board is unfinished.
    pub fn finish(&self, lexicon: &Lexicon) -> Result<(), BoardError> {
        self.check_borders()?;
        if self.rows > 0 {
            return Err(Cause::RowsMissing { found: self.rows, expected: lexicon.rows() }.at(self.first_line));
        }
        Ok(())
    }

    /// A line is the next row, or all the rows of a board.
    fn rows_in_line(&self, lexicon: &Lexicon) -> Result<usize, Cause> {
        let line = &self.line;
        let cells = lexicon.legend.cells();
        let row = lexicon.row_length(self.rows);
        let found = line.pieces.len();
        if found != row && !(found == cells && self.rows == 0) {
            return Err(Cause::CellCount { found, expected: self.expected_cells(cells, row) });
        }
        let rows = if found == row { 1 } else { lexicon.rows() };
        let starts = &lexicon.row_starts[self.rows..=self.rows + rows];
        if !line.marks.is_empty() && line.marks != starts[1..rows] {
            let marked = [&[0], &line.marks[..], &[found]].concat();
            return Err(Cause::RowLengths { found: lengths(&marked), expected: lengths(&lexicon.row_starts) });
        }
        if line.holes.iter().any(|before| !lexicon.holes.contains(&(starts[0] + before))) {
            return Err(Cause::MisplacedHole);
        }
        Ok(rows)
    }

    /// What the next line should hold, if a board has `cells` and its next row has `row`.
    fn expected_cells(&self, cells: usize, row: usize) -> String {
        match self.rows {
            0 if row == cells => format!("a board has {cells}"),
            0 => format!("a board has {cells}, and its first row {row}"),
            rows => format!("row {} of the board from line {} has {row}", rows + 1, self.first_line),
        }
    }
}

/// Lists the lengths of rows, given where each starts and the last ends.
fn lengths(starts: &[usize]) -> String {
    list(starts.windows(2).map(|pair| pair[1] - pair[0]))
}
