//! Reads boards that are a field of records: rows of CSV under a header, or lines of JSON.

mod columns;
mod fields;
mod json;

use std::sync::Arc;

use retrotable_model::{BLANK, Boards, Cell, Piece};

use self::columns::Columns;
use self::fields::{Fields, Moves};
use super::batch::Batch;
use super::error::{BoardError, Cause};
use super::joiner::Joiner;
use super::lexicon::Lexicon;
use super::line::MAX_LINE;
use super::options::ReadOptions;
use crate::legend::Legend;
use crate::steps::along;

#[derive(Debug)]
pub(super) struct Records {
    /// `None` for JSON.
    columns: Option<Columns>,
    reader: FieldReader,
    options: ReadOptions,
    first_line: String,
}

/// All that it takes to read the later records of a text.
#[derive(Debug)]
pub(super) struct Opening {
    legend: Legend,
    options: ReadOptions,
    first_line: String,
    first: Extras,
}

impl Opening {
    /// Reads good records of one line each, and returns how many lines and bytes they were.
    pub fn read_lines(&self, text: &[u8], out: &mut Batch) -> (u64, usize) {
        let mut records =
            Records::starting_with(&self.legend, &self.options, &self.first_line).expect("it was read once");
        records.reader.first = Some(self.first);
        let valid =
            str::from_utf8(text).unwrap_or_else(|_| text.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
        let mut lines = 0;
        let mut start = 0;
        while let Some(length) = memchr::memchr2(b'\n', b'\r', &valid.as_bytes()[start..]) {
            let (line, after) = valid[start..].split_at(length);
            let Some(line_end) = ["\n", "\r\n"].into_iter().find(|end| after.starts_with(end)) else { break };
            if length > MAX_LINE || records.line(0, line, out).is_err() || records.finish().is_err() {
                break;
            }
            lines += 1;
            start += length + line_end.len();
        }
        (lines, start)
    }
}

#[derive(Debug)]
struct FieldReader {
    /// For a board that stands alone.
    lexicon: Lexicon,
    joiner: Joiner,
    /// What one field holds.
    read: Batch,
    /// Those of the first record, which all must have.
    first: Option<Extras>,
}

/// What a record has beside its board.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Extras {
    id: bool,
    goal: bool,
}

impl Records {
    /// `None` unless `text` is a header with a `board` column, or a JSON record.
    pub fn starting_with(legend: &Legend, options: &ReadOptions, text: &str) -> Option<Self> {
        let columns = Columns::of_header(text, options.ids);
        if columns.is_none() && json::fields(text).is_err() {
            return None;
        }
        let alone = ReadOptions { blank: options.blank.clone(), ..ReadOptions::default() };
        let lexicon = Lexicon::new(legend, &alone).ok()?;
        let reader = FieldReader { lexicon, joiner: Joiner::default(), read: Batch::new(legend), first: None };
        Some(Self { columns, reader, options: options.clone(), first_line: text.into() })
    }

    /// `None` until a record has been read.
    pub fn opening(&self) -> Option<Arc<Opening>> {
        Some(Arc::new(Opening {
            first: self.reader.first?,
            legend: self.reader.lexicon.legend.clone(),
            options: self.options.clone(),
            first_line: self.first_line.clone(),
        }))
    }

    pub fn has_header(&self) -> bool {
        self.columns.is_some()
    }

    pub fn line(&mut self, number: u64, text: &str, out: &mut Batch) -> Result<(), BoardError> {
        let read = match &mut self.columns {
            Some(columns) => columns.read(text, |fields| self.reader.add(fields, out)),
            None if text.trim().is_empty() => Ok(()),
            None => json::fields(text).and_then(|fields| self.reader.add(&fields, out)),
        };
        read.map_err(|cause| cause.at(number))
    }

    pub fn finish(&self) -> Result<(), Cause> {
        self.columns.as_ref().map_or(Ok(()), Columns::finish)
    }
}

impl FieldReader {
    #[inline(always)]
    fn add(&mut self, fields: &Fields, out: &mut Batch) -> Result<(), Cause> {
        let present = Extras { id: fields.id.is_some(), goal: fields.goal.is_some() };
        if *self.first.get_or_insert(present) != present {
            return Err(Cause::BadRecord("`id` and `goal` must each be in every record, or in none".into()));
        }
        let before = out.boards.len();
        self.read_board(&fields.board, &mut out.boards)?;
        if let Some(goal) = &fields.goal
            && let Err(cause) = self.read_board(goal, &mut out.goals)
        {
            out.boards.truncate(before);
            return Err(cause.hint("that is in the `goal` field"));
        }
        if let Some(id) = &fields.id {
            out.push_id(id);
        }
        match &fields.moves {
            Some(Moves::Text(moves)) => out.push_moves(moves),
            // Only one blank has a path. No notation reads this, so the answer is shown as unreadable.
            Some(Moves::Path(_)) if self.lexicon.legend.blanks() != 1 => out.push_moves("path:"),
            Some(Moves::Path(path)) => out.push_moves(&as_moves(out.boards.pieces(before), path)),
            None => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn read_board(&mut self, text: &str, out: &mut Boards) -> Result<(), Cause> {
        if self.lexicon.push_plain_board(&self.lexicon.legend, text, out) {
            Ok(())
        } else {
            self.read_any_form(text, out)
        }
    }

    fn read_any_form(&mut self, text: &str, out: &mut Boards) -> Result<(), Cause> {
        self.read.clear();
        for line in text.lines() {
            let spelled = self.lexicon.with_blanks_spelled(line);
            self.joiner.read(&self.lexicon, 1, &spelled, &mut self.read).map_err(|error| error.cause)?;
        }
        self.joiner.finish(&self.lexicon).map_err(|error| error.cause)?;
        match self.read.boards.len() {
            0 => return Err(Cause::BadRecord("a field that should hold a board has none".into())),
            1 => out.push_from(&self.read.boards, 0),
            found => return Err(Cause::NotOneBoard { found }),
        }
        Ok(())
    }
}

/// A path from a board as `FROM-TO`, which every notation reads.
fn as_moves(pieces: &[Piece], path: &[u8]) -> String {
    let blank = pieces.iter().position(|&piece| piece == BLANK).unwrap_or(0);
    let path: Vec<Cell> = path.iter().copied().map(Cell).collect();
    along(Cell(blank as u8), &path).map(|step| format!("{}-{} ", step.from, step.to)).collect()
}
