//! A first line of column numbers, as pandas writes it. `0,1,2,3` is a board or a row too, so it is never guessed at.

use super::assembler::Assembler;
use super::batch::Batch;
use super::characters::{FIELD_ENDS, is_quote};
use super::error::{BoardError, Cause};
use super::joiner::Joiner;
use super::lexicon::Lexicon;
use super::line::Line;
use crate::advice::ReadAdvice;

/// Whether a line numbers the columns of boards or of their rows, maybe after a column of ids.
pub(super) fn is_column_numbers(lexicon: &Lexicon, text: &str) -> bool {
    let Some(delimiter) = FIELD_ENDS.into_iter().find(|&end| text.contains(end)) else { return false };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches([delimiter, ' ']);
    let fields: Vec<&str> = text.split(delimiter).map(|field| field.trim_matches(is_quote)).collect();
    let counts_up = |fields: &[&str]| fields.iter().enumerate().all(|(column, field)| *field == column.to_string());
    let fits = |columns: usize| columns > 1 && (columns == lexicon.legend.cells() || lexicon.has_row_of(columns));
    let has_index = fields[0].is_empty() || lexicon.ids;
    let after_index = &fields[1..];
    let numbers_ids_too = lexicon.ids && fits(after_index.len());
    (counts_up(&fields) && (fits(fields.len()) || numbers_ids_too))
        || (has_index && counts_up(after_index) && fits(after_index.len()))
}

/// Text that starts with column numbers. The board that they would belong to is held back.
#[derive(Debug)]
pub(super) struct Suspect {
    line: u64,
    /// Whether other lines come before, one of which would be skipped as the header instead.
    is_below_text: bool,
    as_cells: Assembler,
    held: Batch,
    /// The text without that line, unless it has a fault.
    as_header: Option<Joiner>,
    /// Whether that line is a whole board, so that the rest reads the same either way.
    is_board: bool,
}

impl Suspect {
    pub fn new(lexicon: &Lexicon, line: u64, text: &str, is_below_text: bool) -> Result<Self, BoardError> {
        let mut suspect = Self {
            line,
            is_below_text,
            as_cells: Assembler::default(),
            held: Batch::new(&lexicon.legend),
            as_header: Some(Joiner::default()),
            is_board: false,
        };
        suspect.read_as_cells(lexicon, line, text)?;
        suspect.is_board = suspect.as_cells.boards() > 0;
        Ok(suspect)
    }

    /// Reads a line. Once the numbers have proved to be cells, hands over the boards and the assembler.
    pub fn line(
        &mut self,
        lexicon: &Lexicon,
        number: u64,
        text: &str,
        out: &mut Batch,
    ) -> Result<Option<Assembler>, BoardError> {
        let is_past_board = self.as_cells.boards() > 0;
        let mut line = Line::default();
        let is_empty = lexicon.read(text, &mut line).is_ok() && line.pieces.is_empty() && !lexicon.has_id(text);
        let mut dropped = Batch::new(&lexicon.legend);
        if let Some(joiner) = &mut self.as_header
            && joiner.read(lexicon, number, text, &mut dropped).is_err()
        {
            self.as_header = None;
        }
        if is_past_board && !is_empty && (self.is_board || self.as_header.is_some()) {
            return Err(self.refusal(Cause::ColumnNumbers.at(self.line)));
        }
        self.read_as_cells(lexicon, number, text)?;
        let is_settled = self.as_header.is_none() || self.as_cells.is_closed_by_empty_line();
        if self.is_board || self.as_cells.boards() == 0 || !is_settled {
            return Ok(None);
        }
        out.extend_from(&self.held, 0..self.held.boards.len());
        Ok(Some(std::mem::take(&mut self.as_cells)))
    }

    /// Nothing followed the board, so it is one.
    pub fn finish(&mut self, lexicon: &Lexicon, out: &mut Batch) -> Result<(), BoardError> {
        self.as_cells.finish(lexicon).map_err(|fault| self.refusal(fault))?;
        out.extend_from(&self.held, 0..self.held.boards.len());
        Ok(())
    }

    fn read_as_cells(&mut self, lexicon: &Lexicon, number: u64, text: &str) -> Result<(), BoardError> {
        self.as_cells.line(lexicon, number, text, &mut self.held).map_err(|fault| self.refusal(fault))
    }

    fn refusal(&self, fault: BoardError) -> BoardError {
        let advice = ReadAdvice::HeaderOrNot { line: self.line, is_below_text: self.is_below_text };
        fault.cause.advise(advice).at(fault.line)
    }
}
