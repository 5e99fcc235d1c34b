//! Lines of output, in each format. Whatever a user wrote stays text in all of them.

use retrotable::{Cell, Distance, Move, Notation, Start, printable};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Plain,
    Csv,
    Jsonl,
}

/// One line. It is ended when dropped.
pub struct Record<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    empty: bool,
    /// Whether a last column, for a bound, is still to be written.
    owes_bound: bool,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn new(format: Format, has_bound_column: bool, out: &'a mut Vec<u8>) -> Self {
        Self { out, format, empty: true, owes_bound: has_bound_column }
    }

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

    /// Adds to the line as it is.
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

    /// In place of a distance that was not found in time.
    pub fn timeout(&mut self) {
        self.text("status", "timeout");
        if self.format == Format::Jsonl {
            self.number("distance", None::<u8>);
        }
    }

    /// The fewest moves that such a board may need. It comes last, and in CSV only if there is a column for it.
    pub fn bound(&mut self, moves: u16) {
        if std::mem::take(&mut self.owes_bound) || self.format == Format::Jsonl {
            self.number("bound", Some(moves));
        }
    }
}

impl Drop for Record<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.format == Format::Jsonl {
            self.out.push(b'}');
        } else if self.owes_bound {
            self.out.push(b',');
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
