//! Records as rows of CSV or TSV, whose header names the columns.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::fields::{Fields, Moves, UNSOLVABLE};
use crate::labels::HOLE;
use crate::read::error::Cause;

/// The most bytes in a row. A quote that is never closed ends here.
const MAX_ROW: usize = 1 << 16;
const MAX_FIELDS: usize = 1 << 14;

#[derive(Debug)]
pub(super) struct Columns {
    row: Row,
    count: usize,
    board: usize,
    id: Option<usize>,
    goal: Option<usize>,
    moves: Option<usize>,
    distance: Option<usize>,
    status: Option<usize>,
    /// A name that is read, and that several columns have.
    repeated: Option<&'static str>,
}

/// One row's fields, without their quotes.
#[derive(Debug)]
struct Row {
    parser: csv_core::Reader,
    delimiter: u8,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of those two is used.
    length: usize,
    fields: usize,
    is_open: bool,
}

impl Row {
    fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            parser,
            delimiter,
            bytes: vec![0; MAX_ROW],
            ends: vec![0; MAX_FIELDS],
            length: 0,
            fields: 0,
            is_open: false,
        }
    }

    /// Returns whether the row is whole. A quoted field may go on over several lines.
    #[inline(always)]
    fn add_line(&mut self, line: &str) -> Result<bool, Cause> {
        if !self.is_open {
            self.length = 0;
            self.fields = 0;
        }
        // The parser takes empty input for the end of the file.
        for input in [line.as_bytes(), b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let room = &mut self.bytes[self.length..];
            let (result, _, length, fields) = self.parser.read_record(input, room, &mut self.ends[self.fields..]);
            self.length += length;
            self.fields += fields;
            self.is_open = match result {
                ReadRecordResult::Record => false,
                ReadRecordResult::InputEmpty => self.is_open || !line.is_empty(),
                ReadRecordResult::OutputEndsFull => {
                    return Err(Cause::BadRecord(format!("it has over {MAX_FIELDS} fields")));
                }
                _ => return Err(Cause::BadRecord(format!("it is longer than {MAX_ROW} bytes; is a quote left open?"))),
            };
        }
        Ok(!self.is_open)
    }

    /// Empty if the row is too short.
    fn field(&self, index: usize) -> &str {
        let ends = &self.ends[..self.fields];
        let Some(&end) = ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { ends[index - 1] };
        str::from_utf8(&self.bytes[start..end]).expect("text is cut at ASCII")
    }
}

impl Columns {
    /// `None` unless there are several columns, and one is named `board`. With `ids`, the first may have any name.
    pub fn of_header(line: &str, ids: bool) -> Option<Self> {
        if !line.to_ascii_lowercase().contains("board") || line.trim_start().starts_with(HOLE) {
            return None;
        }
        b",\t;".iter().find_map(|&delimiter| Self::set_apart_by(delimiter, line, ids))
    }

    fn set_apart_by(delimiter: u8, line: &str, ids: bool) -> Option<Self> {
        let mut row = Row::new(delimiter);
        row.add_line(line).ok().filter(|&is_whole| is_whole)?;
        let is_padding = |c: char| c.is_whitespace() || c == '"';
        let names: Vec<_> = (0..row.fields).map(|at| row.field(at).trim_matches(is_padding).to_lowercase()).collect();
        let named = |name| names.iter().position(|other| other == name);
        let board = named("board")?;
        // One name among empty cells is a title, unless it follows the nameless index that pandas writes.
        let is_title = names.iter().filter(|name| !name.is_empty()).count() == 1 && names != ["", "board"];
        let id = named("id").or((ids && board > 0).then_some(0));
        let [goal, moves, distance, status] = ["goal", "moves", "distance", "status"].map(named);
        let is_repeated = |name: &&str| names.iter().filter(|other| other == name).count() > 1;
        let repeated = ["board", "id", "goal", "moves"].into_iter().find(is_repeated);
        (!is_title).then_some(Self { count: row.fields, board, id, goal, moves, distance, status, repeated, row })
    }

    /// Hands the fields of a row to `take`, unless it is empty or goes on.
    #[inline(always)]
    pub fn read(&mut self, line: &str, take: impl FnOnce(&Fields) -> Result<(), Cause>) -> Result<(), Cause> {
        if !self.row.add_line(line)? || self.row.bytes[..self.row.length].trim_ascii().is_empty() {
            return Ok(());
        }
        if let Some(name) = self.repeated {
            return Err(Cause::BadRecord(format!("the header has several columns named `{name}`")));
        }
        let field = |column: Option<usize>| column.map(|column| self.row.field(column));
        let moves = field(self.moves).map(|moves| unguarded(moves.trim()));
        let moves = moves.map(|moves| if moves.is_empty() && self.claims_no_solution() { UNSOLVABLE } else { moves });
        take(&Fields {
            board: self.board()?,
            id: field(self.id).map(|id| unguarded(id.trim()).into()),
            goal: field(self.goal).map(Cow::from),
            moves: moves.map(|moves| Moves::Text(moves.into())),
        })
    }

    fn claims_no_solution(&self) -> bool {
        let field = |column: Option<usize>| column.map_or("", |column| self.row.field(column).trim());
        // A column with gaps comes back from pandas as floats.
        field(self.distance).parse() == Ok(-1.0) || field(self.status).eq_ignore_ascii_case(UNSOLVABLE)
    }

    /// In the last column, a board needs no quotes around its own commas.
    #[inline(always)]
    fn board(&self) -> Result<Cow<'_, str>, Cause> {
        let Row { fields, delimiter, .. } = self.row;
        if (self.count..fields).all(|surplus| self.row.field(surplus).is_empty()) {
            return Ok(self.row.field(self.board).into());
        }
        if self.board + 1 < self.count {
            let cause = format!(
                "it has {fields} fields, and the header {}; put a board in quotes, with no space before them",
                self.count
            );
            return Err(Cause::BadRecord(cause));
        }
        let cells: Vec<&str> = (self.board..fields).map(|column| self.row.field(column)).collect();
        Ok(cells.join(&char::from(delimiter).to_string()).into())
    }

    pub fn finish(&self) -> Result<(), Cause> {
        if self.row.is_open { Err(Cause::BadRecord("a quote is left open".into())) } else { Ok(()) }
    }
}

/// Without the apostrophe that keeps a spreadsheet from running it as a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
