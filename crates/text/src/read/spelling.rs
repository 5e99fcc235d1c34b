//! Spellings of a cell that only the rest of its line can show.

use retrotable_model::{BLANK, Piece};

use super::line::{Spelling, Word};
use super::rules::Rules;
use crate::labels::is_hole;

/// The cells of a board that can be written in hexadecimal.
const HEX_CELLS: usize = 16;

impl Spelling {
    pub fn of(rules: &Rules, text: &str, words: &[Word]) -> Self {
        // The empty cells of a box have no say.
        let written = words.iter().map(|word| &text[word.bytes.clone()]).filter(|word| !word.is_empty());
        if words.len() == 1 && written.clone().any(|word| is_hex(rules, word)) {
            Self::Hex
        } else if words.len() > 1 && are_padded(rules, written.clone()) {
            Self::Padded
        } else if words.len() > 1 && are_floats(rules, written.clone()) {
            Self::Floats
        } else if written.clone().any(|word| is_run(rules, word)) && are_set_apart(rules, written) {
            Self::Underscores
        } else {
            Self::Labels
        }
    }
}

/// The word without its `0x`.
pub(super) fn hex_digits(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// The piece that is labelled with a digit's value.
pub(super) fn hex_piece(rules: &Rules, digit: char) -> Option<Piece> {
    const VALUES: [&str; 16] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
    rules.piece(VALUES[digit.to_digit(16)? as usize])
}

fn is_hex(rules: &Rules, word: &str) -> bool {
    let digits = hex_digits(word);
    let suits_puzzle = rules.numbered && !rules.single && rules.cells() == HEX_CELLS;
    let has_form = digits.len() == HEX_CELLS && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    suits_puzzle && has_form && rules.piece(word).is_none()
}

/// Run together, such words would be one tile several times.
fn are_padded<'a>(rules: &Rules, mut words: impl Iterator<Item = &'a str>) -> bool {
    let is_padded = |word: &str| word.len() > 1 && word.bytes().rev().skip(1).all(|byte| byte == b'0');
    rules.single && rules.numbered && rules.is_distinct && words.all(is_padded)
}

/// Run together, such words would be several blanks.
fn are_floats<'a>(rules: &Rules, words: impl Iterator<Item = &'a str> + Clone) -> bool {
    rules.numbered && words.clone().all(|word| whole_float(word).is_some()) && !are_dotted_rows(rules, words)
}

/// Whether the words are a whole board whose several blanks are dots, as `1. 2.` can be.
fn are_dotted_rows<'a>(rules: &Rules, words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let bytes = words.flat_map(str::bytes);
    let dots = bytes.clone().filter(|&byte| byte == b'.').count();
    rules.single && dots == rules.blanks && bytes.count() == rules.cells()
}

pub(super) fn whole_float(word: &str) -> Option<f64> {
    if !word.contains('.') {
        return None;
    }
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0).then_some(number)
}

/// Whether a word is several underscores, which could stand for one blank.
pub(super) fn is_run(rules: &Rules, word: &str) -> bool {
    let has_form = word.len() > 1 && word.bytes().all(|byte| byte == b'_');
    has_form && rules.piece("_") == Some(BLANK) && rules.piece(word).is_none()
}

/// Whether each word is one cell. With several blanks, `__` may instead be a row of two.
fn are_set_apart<'a>(rules: &Rules, words: impl Iterator<Item = &'a str>) -> bool {
    if !rules.single {
        return true;
    }
    let mut lengths = Vec::new();
    let mut underscores = 0;
    for word in words.filter(|word| !is_hole(word)) {
        if is_run(rules, word) {
            underscores += word.len();
            lengths.push(word.len());
        } else if rules.piece(word).is_some() {
            lengths.push(1);
        } else {
            return false;
        }
    }
    let row_lengths = (0..rules.rows()).map(|row| rules.row_length(row));
    let may_be_rows = lengths.len() == 1 || lengths.into_iter().eq(row_lengths);
    !may_be_rows || underscores > rules.blanks
}
