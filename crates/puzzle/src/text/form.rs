//! The layout of one board's text, learnt from a board that the general reader accepted.

use super::lexicon::{Lexicon, Line};
use super::squeeze::{self, Squeezer};
use super::template::{SLACK, Template};
use crate::{BLANK, Boards, Piece};

/// The longest text of one board that is learnt.
const MAX_RECORD: usize = 2048;

/// A *record* is the text from the end of one board to the end of the next, line end included.
#[derive(Debug)]
pub(super) struct Form {
    record: Vec<u8>,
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
        let (mut offsets, mut pieces, mut line, mut start) = (Vec::new(), Vec::new(), Line::default(), 0);
        for text in str::from_utf8(record).ok()?.split(['\n', '\r']) {
            lexicon.read(text, &mut line).ok()?;
            offsets.extend(line.offsets.iter().map(|offset| start + offset));
            pieces.extend_from_slice(&line.pieces);
            start += text.len() + 1;
        }
        let blank = pieces.iter().position(|&piece| piece == BLANK)?;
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
        let form = Self { record: record.to_vec(), lines, squeezer, template };
        (form.follows(form.last_byte()) && form.reads_back(lexicon, &pieces)).then_some(form)
    }

    /// Adds the boards at the start of `text` that fit, and returns how many they are and how many bytes they take.
    /// It leaves the last few bytes, and anything that is not a valid board, to the general reader.
    pub fn read(&self, text: &[u8], boards: &mut Boards) -> (usize, usize) {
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
        let ends = memchr::memchr_iter(self.last_byte(), &self.record).count();
        memchr::memchr_iter(self.last_byte(), text).nth(records * ends - 1).expect("the records were read") + 1
    }

    fn reads_back(&self, lexicon: &Lexicon, pieces: &[Piece]) -> bool {
        let mut boards = Boards::new(&lexicon.puzzle);
        self.read(&[&self.record[..], &[0; SLACK]].concat(), &mut boards) == (1, self.bytes())
            && boards.pieces(0) == pieces
    }
}

fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
}
