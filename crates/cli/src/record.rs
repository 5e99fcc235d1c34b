//! Lines of output, in each format. Whatever a user wrote stays text in all of them.

use retrotable::{Batch, Cell, Distance, Move, Notation, Piece, Puzzle, Start, printable};

use crate::output::print;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Plain,
    Csv,
    Jsonl,
}

/// The most goals that people are shown.
pub const GOALS_SHOWN: usize = 4;

/// Writes the records of one command.
#[derive(Clone)]
pub struct Printer {
    puzzle: Puzzle,
    pub format: Format,
    /// Whether a board can go into CSV or JSON just as it is.
    tame_labels: bool,
    unsolvable: String,
}

impl Printer {
    /// Prints the header, if the format has one. `columns` are those after the board.
    pub fn start(puzzle: &Puzzle, format: Format, ids: bool, columns: &str) -> retrotable::Result<Self> {
        if format == Format::Csv {
            print(format!("{}board,{columns}\n", if ids { "id," } else { "" }))?;
        }
        let tame_labels =
            puzzle.text(puzzle.goal().pieces()).chars().all(|c| c.is_alphanumeric() || " *._".contains(c));
        Ok(Self { puzzle: puzzle.clone(), format, tame_labels, unsolvable: unsolvable(puzzle) })
    }

    /// Starts the line for one board of a batch. Plain output leaves the board itself out.
    #[inline]
    pub fn record<'a>(&self, batch: &Batch, index: usize, out: &'a mut Vec<u8>) -> Record<'a> {
        self.record_of(batch.id(index), batch.boards.pieces(index), out)
    }

    #[inline]
    pub fn record_of<'a>(&self, id: Option<&str>, board: &[Piece], out: &'a mut Vec<u8>) -> Record<'a> {
        let mut record = Record { out, format: self.format, empty: true };
        if let Some(id) = id {
            record.text("id", id);
        }
        match self.format {
            Format::Plain => {}
            _ if self.tame_labels => record.word("board", |out| self.puzzle.write_printable(board, out)),
            _ => record.text("board", &self.puzzle.text(board)),
        }
        record
    }

    /// What a person is told about a board with no solution.
    pub fn unsolvable(&self) -> &str {
        &self.unsolvable
    }
}

fn unsolvable(puzzle: &Puzzle) -> String {
    let patterns = puzzle.goal_patterns();
    let mut goals: Vec<String> = patterns.iter().take(GOALS_SHOWN).map(|goal| puzzle.pattern_text(goal)).collect();
    if patterns.len() > GOALS_SHOWN {
        goals.push(format!("{} more", patterns.len() - GOALS_SHOWN));
    }
    format!("unsolvable: no moves lead to the goal {}", printable(&goals.join(" or ")))
}

/// One line. It is ended when dropped.
pub struct Record<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    empty: bool,
}

impl Record<'_> {
    /// Starts a field, and returns where its value goes.
    #[inline]
    pub fn field(&mut self, name: &str) -> &mut Vec<u8> {
        match (self.format, std::mem::take(&mut self.empty)) {
            (Format::Jsonl, first) => {
                self.out.extend_from_slice(if first { b"{\"" } else { b",\"" });
                self.out.extend_from_slice(name.as_bytes());
                self.out.extend_from_slice(b"\":");
            }
            (_, true) => {}
            (Format::Csv, false) => self.out.push(b','),
            (Format::Plain, false) => self.out.push(b' '),
        }
        self.out
    }

    /// Text that is known to need no escapes.
    #[inline]
    pub fn word(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
        let quote = (self.format == Format::Jsonl).then_some(b'"');
        self.field(name).extend(quote);
        write(self.out);
        self.out.extend(quote);
    }

    pub fn text(&mut self, name: &str, text: &str) {
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return self.word(name, |out| out.extend_from_slice(text.as_bytes()));
        }
        let format = self.format;
        let out = self.field(name);
        match format {
            Format::Plain => out.extend_from_slice(printable(text).as_bytes()),
            Format::Jsonl => write_json_string(text, out),
            Format::Csv => {
                // A spreadsheet would run text that starts like a formula.
                let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                let quote = if text.contains([',', ';', '"']) { "\"" } else { "" };
                let escaped = printable(text).replace('"', "\"\"");
                out.extend_from_slice([quote, guard, &escaped, quote].concat().as_bytes());
            }
        }
    }

    /// Some moves. Only labels and the names of turns can need escapes.
    #[inline]
    pub fn moves(&mut self, name: &str, notation: &Notation, start: Start, moves: impl IntoIterator<Item = Move>) {
        if notation.writes_names() {
            self.text(name, &notation.moves_text(start, moves));
        } else {
            self.word(name, |out| notation.write_moves(start, moves, out));
        }
    }

    /// A JSON list with the text of each move, in a notation that needs no board.
    pub fn move_list(&mut self, name: &str, notation: &Notation, start: Start, moves: impl Iterator<Item = Move>) {
        self.field(name).push(b'[');
        for (index, step) in moves.enumerate() {
            if index > 0 {
                self.out.push(b',');
            }
            write_json_string(&notation.moves_text(start, [step]), self.out);
        }
        self.out.push(b']');
    }

    /// The moves of the one blank, which are quicker to write from its path.
    #[inline]
    pub fn path(&mut self, name: &str, notation: &Notation, start: Start, path: &[Cell]) {
        if notation.writes_names() {
            self.text(name, &notation.text(start, path));
        } else {
            self.word(name, |out| notation.write(start, path, out));
        }
    }

    /// Adds to the last field of a plain line.
    #[inline]
    pub fn append(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// A number; if there is none, `null` in JSON and else nothing.
    #[inline]
    pub fn number(&mut self, name: &str, number: Option<impl itoa::Integer>) {
        let absent = if self.format == Format::Jsonl { "null" } else { "" };
        let mut digits = itoa::Buffer::new();
        self.field(name).extend_from_slice(number.map_or(absent, |number| digits.format(number)).as_bytes());
    }

    pub fn flag(&mut self, name: &str, value: bool) {
        self.field(name).extend(value.to_string().bytes());
    }

    /// In JSON a status and a distance that may be null; elsewhere a distance that may be -1.
    #[inline]
    pub fn distance(&mut self, distance: Distance) {
        if self.format != Format::Jsonl {
            return self.number("distance", Some(distance.or_minus_one()));
        }
        let status = match distance {
            Distance::Moves(_) => "solved",
            Distance::Beyond => "beyond",
            Distance::Unsolvable => "unsolvable",
        };
        self.word("status", |out| out.extend_from_slice(status.as_bytes()));
        self.number("distance", distance.moves());
    }
}

impl Drop for Record<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.format == Format::Jsonl {
            self.out.push(b'}');
        }
        self.out.push(b'\n');
    }
}

fn write_json_string(text: &str, out: &mut Vec<u8>) {
    if text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"' && byte != b'\\') {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    } else {
        out.extend(make_json_printable(&serde_json::Value::from(text).to_string()).bytes());
    }
}

/// JSON lets some control characters through, which must not reach a terminal.
pub fn make_json_printable(json: &str) -> String {
    if printable(json) == json {
        return json.into();
    }
    let mut escaped = String::new();
    for character in json.chars() {
        let text = character.to_string();
        escaped += &if printable(&text) == text { text } else { format!("\\u{:04x}", u32::from(character)) };
    }
    escaped
}
