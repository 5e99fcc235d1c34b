//! How pieces are written for people.

use std::borrow::Cow;

use retrotable_model::{BLANK, Piece};
use unicode_segmentation::UnicodeSegmentation;

/// Marks a place in a row where there is no cell. In a puzzle with no holes, it starts a comment.
pub(crate) const HOLE: char = '#';

/// In a goal pattern, it matches any piece or a blank.
pub(crate) const ANY: &str = "?";

pub(crate) fn is_hole(label: &str) -> bool {
    label.chars().eq([HOLE])
}

/// `text` with anything that could steer a terminal spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { c.escape_unicode().to_string() } else { c.to_string() }).collect()
}

/// The number that `text` spells in ASCII digits, leading zeros allowed.
pub(crate) fn number(text: &str) -> Option<u64> {
    // `parse` alone would take a sign.
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits { text.parse().ok() } else { None }
}

fn is_plain_number(text: &str) -> bool {
    number(text).is_some() && (text.len() == 1 || !text.starts_with('0'))
}

/// Whether people see one character, which does not fuse with those beside it.
fn is_one_character(text: &str) -> bool {
    text.len() == 1 || ["a", text, text, "a"].concat().graphemes(true).eq(["a", text, text, "a"])
}

/// The codes of a definition's labels: a number up to 255 is its own, and the others take the smallest left.
/// A blank that the puzzle lacks comes last, so that it takes no code from a piece.
pub(crate) fn codes_of(labels: &[String]) -> Vec<u8> {
    let absent = usize::from(labels[usize::from(BLANK)].is_empty());
    let mut own: Vec<Option<u8>> =
        labels.iter().map(|text| text.parse().ok().filter(|_| is_plain_number(text))).collect();
    own.rotate_left(absent);
    let mut spare = (0..=u8::MAX).filter(|&code| !own.contains(&Some(code)));
    let mut codes: Vec<u8> = own.iter().filter_map(|code| code.or_else(|| spare.next())).collect();
    codes.rotate_right(absent);
    codes
}

/// One spelling of each piece, ready for writing boards.
#[derive(Debug)]
pub(crate) struct Labels {
    texts: Vec<String>,
    codes: Vec<u8>,
    spaced: bool,
    /// If every label is one byte: that byte.
    bytes: Option<Box<[u8; 256]>>,
    /// If every label is short: its bytes and the space after it, with their length in the last byte.
    packed: Option<Box<[[u8; 8]; 256]>>,
}

impl Labels {
    pub fn new(texts: Vec<String>, codes: Vec<u8>) -> Self {
        let spaced = !texts.iter().all(|text| text.is_empty() || is_one_character(text));
        let packed = packed_table(&texts, spaced);
        let bytes = byte_table(&texts);
        Self { texts, codes, spaced, bytes, packed }
    }

    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// Whether some label is longer than a character, so that labels cannot be run together.
    pub fn spaced(&self) -> bool {
        self.spaced
    }

    /// Whether every piece but the blank is labelled with a number, without leading zeros.
    pub fn numbered(&self) -> bool {
        self.texts[usize::from(BLANK) + 1..].iter().all(|text| is_plain_number(text))
    }

    pub fn write(&self, pieces: &[Piece], out: &mut Vec<u8>) {
        if let Some(bytes) = &self.bytes {
            out.extend(pieces.iter().map(|&piece| bytes[usize::from(piece)]));
            return;
        }
        let Some(packed) = &self.packed else {
            let texts: Vec<&str> = pieces.iter().map(|&piece| self.texts[usize::from(piece)].as_str()).collect();
            let separator = if self.spaced { " " } else { "" };
            out.extend_from_slice(texts.join(separator).as_bytes());
            return;
        };
        // All eight bytes are stored each time, and the next label overwrites those too many.
        let mut end = out.len();
        out.resize(end + 8 * pieces.len(), 0);
        let room = out.as_mut_slice();
        for &piece in pieces {
            let entry = &packed[usize::from(piece)];
            room[end..end + 8].copy_from_slice(entry);
            end += usize::from(entry[7]);
        }
        out.truncate(end - usize::from(self.spaced));
    }
}

fn byte_table(texts: &[String]) -> Option<Box<[u8; 256]>> {
    let mut table = Box::new([0; 256]);
    for (entry, text) in table.iter_mut().zip(texts).filter(|(_, text)| !text.is_empty()) {
        let &[byte] = text.as_bytes() else { return None };
        *entry = byte;
    }
    Some(table)
}

fn packed_table(texts: &[String], spaced: bool) -> Option<Box<[[u8; 8]; 256]>> {
    if texts.iter().any(|text| text.len() > 6) {
        return None;
    }
    let mut table = Box::new([[b' '; 8]; 256]);
    for (entry, text) in table.iter_mut().zip(texts) {
        entry[..text.len()].copy_from_slice(text.as_bytes());
        entry[7] = text.len() as u8 + u8::from(spaced);
    }
    Some(table)
}
