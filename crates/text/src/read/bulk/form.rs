//! The layout of one board's text, learnt from a board that the general reader accepted.

use fearless_simd::{Simd, dispatch};
use retrotable_model::{BLANK, Boards, MAX_CELLS, Piece};
use retrotable_platform::cpu;

use super::cells::Cells;
use super::method::Method;
use super::squeeze::{self, Squeezer};
use super::template::{SLACK, Template};
use super::words::Words;
use crate::read::batch::Batch;
use crate::read::lexicon::Lexicon;

/// The longest text of one board that is learnt.
const MAX_RECORD: usize = 2048;

/// A *record* is the text from the end of one board to the end of the next, line end included.
#[derive(Debug)]
pub(in crate::read) struct Form {
    /// Without its id, and the separator after that.
    record: Vec<u8>,
    has_id: bool,
    lines: usize,
    method: Method,
}

/// What a form read at the start of some text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) struct Taken {
    pub boards: usize,
    pub bytes: usize,
}

impl Form {
    pub fn learn(lexicon: &Lexicon, record: &[u8]) -> Option<Self> {
        if !lexicon.is_regular || record.len() > MAX_RECORD {
            return None;
        }
        let record = if lexicon.ids { split_id(record)?.1 } else { record };
        let text = str::from_utf8(record).ok()?;
        let cells = Cells::find(lexicon, text).filter(|cells| cells.pieces.len() == lexicon.cells())?;
        let method =
            Method::by_template(lexicon, record, &cells).or_else(|| Method::by_words(lexicon, text, &cells))?;
        let lines = (0..record.len()).filter(|&at| ends_line(record, at)).count();
        let form = Self { record: record.to_vec(), has_id: lexicon.ids, lines, method };
        (form.follows(form.last_byte()) && form.reads_back(lexicon, &cells.pieces)).then_some(form)
    }

    /// Adds the boards at the start of `text` that fit.
    /// It leaves the last few bytes, and anything that is not a valid board, to the general reader.
    pub fn read(&self, text: &[u8], batch: &mut Batch) -> Taken {
        if self.has_id { self.read_with_ids(text, batch) } else { self.read_boards(text, &mut batch.boards) }
    }

    /// Where a board may start in a piece of text that begins this far past the end of a `group` of them.
    pub fn likely_start(&self, text: &[u8], past_a_group: i128, group: usize) -> usize {
        let start = match self.has_id {
            true => memchr::memchr(self.last_byte(), text).map_or(0, |line_end| line_end + 1),
            false => (-past_a_group).rem_euclid((group * self.bytes()) as i128) as usize,
        };
        start.min(text.len())
    }

    /// Sets the ids aside, and reads the rest of the records as if they had none.
    fn read_with_ids(&self, text: &[u8], batch: &mut Batch) -> Taken {
        const MAX_TILE: usize = 256;
        let line_ends = self.line_ends();
        let mut taken = Taken::default();
        let mut tile = 2;
        let mut records = Vec::new();
        // Where each of the tile's records ends in the text.
        let mut ends = Vec::new();
        loop {
            let mut rest = &text[taken.bytes..];
            while ends.len() < tile
                && let Some((id, record)) = split_id(rest)
                && let Some(length) = self.record_length(record, line_ends)
            {
                batch.push_id(id);
                records.extend_from_slice(&record[..length]);
                rest = &record[length..];
                ends.push(text.len() - rest.len());
            }
            records.resize(records.len() + SLACK + self.bytes(), 0);
            let read = self.read_boards(&records, &mut batch.boards).boards;
            batch.trim_ids();
            if read > 0 {
                taken.boards += read;
                taken.bytes = ends[read - 1];
            }
            if read < tile {
                return taken;
            }
            records.clear();
            ends.clear();
            tile = MAX_TILE.min(4 * tile);
        }
    }

    /// The length of the record at the start of `text`, if it is a good one.
    #[inline]
    fn record_length(&self, text: &[u8], line_ends: usize) -> Option<usize> {
        // The template checks where lines end. Other records may be of any length, so there it only counts them.
        if matches!(self.method, Method::Fixed(_)) {
            return Some(self.bytes()).filter(|&length| length <= text.len());
        }
        let within_reach = &text[..text.len().min(MAX_RECORD)];
        let last = memchr::memchr_iter(self.last_byte(), within_reach).nth(line_ends - 1)?;
        Some(last + 1)
    }

    fn read_boards(&self, text: &[u8], boards: &mut Boards) -> Taken {
        match &self.method {
            Method::Fixed(template) => {
                let count = template.read(text, boards);
                Taken { boards: count, bytes: count * self.bytes() }
            }
            Method::Squeezed(squeezer, template) => self.read_squeezed(squeezer, template, text, boards),
            Method::Words(words) => dispatch!(cpu::level(), simd => read_words(simd, words, text, boards)),
        }
    }

    fn read_squeezed(&self, squeezer: &Squeezer, template: &Template, text: &[u8], boards: &mut Boards) -> Taken {
        const MAX_TILE: usize = 1 << 14;
        let mut taken = Taken::default();
        let mut records = 2;
        let mut padded = Vec::new();
        let mut squeezed = Vec::new();
        loop {
            let rest = &text[taken.bytes..];
            records = records.min(rest.len().min(MAX_TILE) / self.bytes());
            let tile = &rest[..records * self.bytes()];
            squeezer.squeeze(tile, &mut padded, &mut squeezed);
            let whole = squeezed.len() == records * template.bytes() && tile.last() == self.record.last();
            // Zeros fit no template, since every record ends in a line end.
            squeezed.resize(squeezed.len() + SLACK, 0);
            let read = template.read(&squeezed, boards);
            if read == 0 {
                return taken;
            }
            taken.boards += read;
            taken.bytes += if whole && read == records { tile.len() } else { self.length_of(read, tile) };
            records = 2 * read;
        }
    }

    pub fn bytes(&self) -> usize {
        self.record.len()
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    pub fn last_byte(&self) -> u8 {
        self.record[self.bytes() - 1]
    }

    /// Whether a record can come after this line end without the two fusing into one.
    pub fn follows(&self, line_end: u8) -> bool {
        line_end != b'\r' || self.record.iter().find(|&&byte| !squeeze::is_space(byte)) != Some(&b'\n')
    }

    /// The bytes in the first `records` records of `text`, whatever their spacing.
    fn length_of(&self, records: usize, text: &[u8]) -> usize {
        let mut ends = memchr::memchr_iter(self.last_byte(), text);
        ends.nth(records * self.line_ends() - 1).expect("the records were read") + 1
    }

    fn line_ends(&self) -> usize {
        memchr::memchr_iter(self.last_byte(), &self.record).count()
    }

    fn reads_back(&self, lexicon: &Lexicon, pieces: &[Piece]) -> bool {
        let mut boards = Boards::new(&lexicon.legend);
        let text = [&self.record[..], &[0; SLACK]].concat();
        let taken = self.read_boards(&text, &mut boards);
        taken == Taken { boards: 1, bytes: self.bytes() } && boards.pieces(0) == pieces
    }
}

#[inline(always)]
fn read_words<S: Simd>(simd: S, words: &Words, text: &[u8], boards: &mut Boards) -> Taken {
    let mut taken = Taken::default();
    let mut pieces = [BLANK; MAX_CELLS];
    loop {
        // Spaces must not stretch a line beyond the general reader's limit.
        let end = text.len().min(taken.bytes + MAX_RECORD + SLACK);
        let Some(length) = words.read(simd, &text[taken.bytes..end], &mut pieces, boards) else { return taken };
        taken.boards += 1;
        taken.bytes += length;
    }
}

/// A short and plain id, and what comes after its separator. Any other id is left to the general reader.
#[inline]
fn split_id(record: &[u8]) -> Option<(&str, &[u8])> {
    const MAX_ID: usize = 100;
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.:".contains(byte);
    let length = record.iter().take(MAX_ID).position(|byte| !is_plain(byte))?;
    let is_whole = length > 0 && b" \t,;".contains(&record[length]);
    is_whole.then_some((str::from_utf8(&record[..length]).ok()?, &record[length + 1..]))
}

fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
}
