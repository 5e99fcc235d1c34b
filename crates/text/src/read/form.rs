//! The layout of one board's text, learnt from a board that the general reader accepted.

use retrotable_model::{BLANK, Boards, Piece};

use super::Batch;
use super::lexicon::{Lexicon, Line};
use super::squeeze::{self, Squeezer};
use super::template::{SLACK, Template};

/// The longest text of one board that is learnt.
const MAX_RECORD: usize = 2048;

/// A *record* is the text from the end of one board to the end of the next, line end included.
#[derive(Debug)]
pub(super) struct Form {
    /// Without its id, and the separator after that.
    record: Vec<u8>,
    has_id: bool,
    lines: usize,
    /// For labels of two digits, which move about within the record.
    squeezer: Option<Squeezer>,
    template: Template,
}

impl Form {
    pub fn learn(lexicon: &Lexicon, record: &[u8]) -> Option<Self> {
        if !lexicon.is_regular || record.len() > MAX_RECORD || !record.is_ascii() {
            return None;
        }
        let record = if lexicon.ids { split_id(record)?.1 } else { record };
        let (mut offsets, mut pieces, mut line, mut start) = (Vec::new(), Vec::new(), Line::default(), 0);
        for text in str::from_utf8(record).ok()?.split(['\n', '\r']) {
            // Without its spaces, a hole could not be told from one that touches a label.
            lexicon.read(text, &mut line).ok().filter(|()| lexicon.single || line.holes.is_empty())?;
            offsets.extend(line.offsets.iter().map(|offset| start + offset));
            pieces.extend_from_slice(&line.pieces);
            start += text.len() + 1;
        }
        let blank = pieces.iter().position(|&piece| piece == BLANK).filter(|_| offsets.len() == pieces.len())?;
        let labels = &lexicon.puzzle.labels().texts()[1..];

        let squeezer = (!lexicon.single).then(|| Squeezer::new(record[offsets[blank]]));
        let (fixed, spellings) = match &squeezer {
            None => {
                let byte = |label: &String| label.bytes().next().filter(u8::is_ascii_graphic);
                (record.to_vec(), labels.iter().map(byte).collect::<Option<Vec<u8>>>()?)
            }
            Some(squeezer) => {
                let byte = |label: &String| squeeze::number(label).filter(|_| lexicon.numbered);
                offsets.iter_mut().for_each(|offset| *offset = squeeze::position(record, *offset));
                (squeezer.squeezed(record)?, labels.iter().map(byte).collect::<Option<Vec<u8>>>()?)
            }
        };
        let spellings = [&[*fixed.get(offsets[blank])?], &spellings[..]].concat();
        let template = Template::new(&lexicon.puzzle, &fixed, &offsets, &spellings);
        let lines = (0..record.len()).filter(|&at| ends_line(record, at)).count();
        let form = Self { record: record.to_vec(), has_id: lexicon.ids, lines, squeezer, template };
        (form.follows(form.last_byte()) && form.reads_back(lexicon, &pieces)).then_some(form)
    }

    /// Adds the boards at the start of `text` that fit, and returns how many they are and how many bytes they take.
    /// It leaves the last few bytes, and anything that is not a valid board, to the general reader.
    pub fn read(&self, text: &[u8], batch: &mut Batch) -> (usize, usize) {
        if self.has_id { self.read_with_ids(text, batch) } else { self.read_boards(text, &mut batch.boards) }
    }

    /// Where a board may start in a piece of text that begins this far past the end of one.
    pub fn likely_start(&self, text: &[u8], past_a_board: i128) -> usize {
        let start = match self.has_id {
            true => memchr::memchr(self.last_byte(), text).map_or(0, |line_end| line_end + 1),
            false => (-past_a_board).rem_euclid(self.bytes() as i128) as usize,
        };
        start.min(text.len())
    }

    /// Sets the ids aside, and reads the rest of the records as if they had none.
    fn read_with_ids(&self, text: &[u8], batch: &mut Batch) -> (usize, usize) {
        const MAX_TILE: usize = 256;
        let (mut count, mut bytes, mut tile, line_ends) = (0, 0, 2, self.line_ends());
        let (mut records, mut ends) = (Vec::new(), Vec::new());
        loop {
            let mut rest = &text[bytes..];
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
            let (read, _) = self.read_boards(&records, &mut batch.boards);
            batch.trim_ids();
            (count, bytes) = (count + read, read.checked_sub(1).map_or(bytes, |last| ends[last]));
            if read < tile {
                return (count, bytes);
            }
            records.clear();
            ends.clear();
            tile = MAX_TILE.min(4 * tile);
        }
    }

    /// The length of the record at the start of `text`, if it is a good one.
    #[inline]
    fn record_length(&self, text: &[u8], line_ends: usize) -> Option<usize> {
        // The template checks where lines end. A squeezed record may be of any length, so there it only counts them.
        if self.squeezer.is_none() {
            return Some(self.bytes()).filter(|&length| length <= text.len());
        }
        Some(memchr::memchr_iter(self.last_byte(), &text[..text.len().min(MAX_RECORD)]).nth(line_ends - 1)? + 1)
    }

    fn read_boards(&self, text: &[u8], boards: &mut Boards) -> (usize, usize) {
        let Some(squeezer) = &self.squeezer else {
            let count = self.template.read(text, boards);
            return (count, count * self.bytes());
        };
        const MAX_TILE: usize = 1 << 14;
        let (mut count, mut bytes, mut records) = (0, 0, 2);
        let (mut padded, mut squeezed) = (Vec::new(), Vec::new());
        loop {
            records = records.min((text.len() - bytes).min(MAX_TILE) / self.bytes());
            let tile = &text[bytes..][..records * self.bytes()];
            squeezer.squeeze(tile, &mut padded, &mut squeezed);
            let whole = squeezed.len() == records * self.template.bytes() && tile.last() == self.record.last();
            // Zeros fit no template, since every record ends in a line end.
            squeezed.resize(squeezed.len() + SLACK, 0);
            let read = self.template.read(&squeezed, boards);
            if read == 0 {
                return (count, bytes);
            }
            count += read;
            bytes += if whole && read == records { tile.len() } else { self.length_of(read, tile) };
            records = 2 * read;
        }
    }

    fn bytes(&self) -> usize {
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
        let mut boards = Boards::new(&lexicon.puzzle);
        self.read_boards(&[&self.record[..], &[0; SLACK]].concat(), &mut boards) == (1, self.bytes())
            && boards.pieces(0) == pieces
    }
}

/// A short and plain id, and what comes after its separator. Any other id is left to the general reader.
#[inline]
fn split_id(record: &[u8]) -> Option<(&str, &[u8])> {
    const MAX_ID: usize = 100;
    let length =
        record.iter().take(MAX_ID).position(|byte| !(byte.is_ascii_alphanumeric() || b"_-.:".contains(byte)))?;
    let is_whole = length > 0 && b" \t,;".contains(&record[length]);
    is_whole.then_some((str::from_utf8(&record[..length]).ok()?, &record[length + 1..]))
}

fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
}
