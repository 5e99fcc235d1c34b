//! Chooses how the records of a form are read.

use retrotable_model::BLANK;

use super::cells::Cells;
use super::squeeze::{self, Squeezer};
use super::template::Template;
use super::words::Words;
use crate::labels::{HOLE, number};
use crate::read::lexicon::Lexicon;

#[derive(Debug)]
pub(super) enum Method {
    /// Each cell is a byte at a fixed place.
    Fixed(Template),
    /// For labels of two digits, which move about within the record.
    Squeezed(Squeezer, Template),
    Words(Words),
}

/// The one byte that a template sees for a label, if there is one.
fn byte_of(lexicon: &Lexicon, label: &str) -> Option<u8> {
    if lexicon.single {
        label.bytes().next().filter(u8::is_ascii_graphic)
    } else {
        squeeze::number(label).filter(|_| lexicon.numbered)
    }
}

/// A label as a hexadecimal digit, in the case that the record's cells have.
fn hex_byte_of(label: &str, is_upper_case: bool) -> Option<u8> {
    let digits = if is_upper_case { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
    digits.get(usize::try_from(number(label)?).ok()?).copied()
}

impl Method {
    pub fn by_template(lexicon: &Lexicon, record: &[u8], cells: &Cells) -> Option<Self> {
        // Floats have no offsets.
        let has_offsets = cells.offsets.len() == cells.pieces.len();
        if cells.needs_words || !has_offsets || !lexicon.blanks_are_plain || !record.is_ascii() {
            return None;
        }
        let blank = cells.pieces.iter().position(|&piece| piece == BLANK);
        let is_squeezed = !lexicon.single && !cells.is_hex;
        // Without its spaces, a hole could not be told from one that touches a label.
        if is_squeezed && cells.has_holes {
            return None;
        }
        // Only squeezing makes a run one byte.
        if cells.has_run && !is_squeezed {
            return None;
        }
        let mut offsets = cells.offsets.clone();
        let is_upper_case = offsets.iter().any(|&offset| record[offset].is_ascii_uppercase());
        let squeezer = is_squeezed.then(|| Squeezer::new(blank.map(|cell| record[offsets[cell]]), cells.has_run));
        let mut fixed = record.to_vec();
        if let Some(squeezer) = &squeezer {
            fixed = squeezer.squeezed(record)?;
            for offset in &mut offsets {
                *offset = squeeze::position(record, *offset);
            }
        }
        // The blank has many spellings, and the form takes the one in this record. Where there is none, any byte
        // that is no label will do, since a board that holds it has the wrong pieces.
        let mut spellings = match blank {
            Some(cell) => vec![*fixed.get(offsets[cell])?],
            None => vec![0],
        };
        for label in &lexicon.legend.labels().texts()[1..] {
            let byte = if cells.is_hex { hex_byte_of(label, is_upper_case) } else { byte_of(lexicon, label) };
            spellings.push(byte?);
        }
        let template = Template::new(&lexicon.legend, &fixed, &offsets, &spellings);
        Some(match squeezer {
            Some(squeezer) => Self::Squeezed(squeezer, template),
            None => Self::Fixed(template),
        })
    }

    pub fn by_words(lexicon: &Lexicon, record: &str, cells: &Cells) -> Option<Self> {
        // What `#` means depends on the spaces before it.
        let suits = cells.words.len() == cells.pieces.len() && !record.contains(HOLE);
        suits.then(|| Self::Words(Words::new(lexicon, record, &cells.words)))
    }
}
