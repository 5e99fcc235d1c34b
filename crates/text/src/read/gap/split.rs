//! Cuts a line into its rows, each with the room around its cells.

use std::ops::Range;

use crate::read::lexicon::Lexicon;
use crate::read::line::{Line, Token, pieces_among};

/// Where a row stands in some text.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// The byte from which its columns count.
    pub origin: usize,
    /// From the row mark before it to the one after it, without them.
    pub bytes: Range<usize>,
    pub tokens: Range<usize>,
}

/// A line as one row.
pub(super) fn whole(lexicon: &Lexicon, text: &str, tokens: &[Token]) -> Part {
    part(text, tokens, 0..tokens.len(), &|c| lexicon.is_row_mark(c))
}

/// The rows of a line that is a cell short. `first` is the number of the board's row that it starts with.
pub(super) fn rows(lexicon: &Lexicon, text: &str, line: &Line, first: usize) -> Vec<Part> {
    let tokens = &line.tokens[..];
    let gap = |token: usize| gap_before(text, tokens, token);
    let any_gap_has = |mark: &dyn Fn(char) -> bool| (1..tokens.len()).any(|token| gap(token).contains(mark));
    let words = 1 + (1..tokens.len()).filter(|&token| !gap(token).is_empty()).count();
    let is_run_together = words < tokens.len();

    let is_row_mark = |c| lexicon.is_row_mark(c);
    let is_punctuation = |c: char| c != '\t' && !c.is_whitespace();
    let is_mark: &dyn Fn(char) -> bool = if any_gap_has(&is_row_mark) {
        &is_row_mark
    } else if is_run_together && any_gap_has(&is_punctuation) {
        &is_punctuation
    } else if is_run_together && words > 2 {
        // A single space is the blank itself.
        return words_as_rows(text, tokens);
    } else if !is_run_together && !line.marks.is_empty() {
        &|c| c == ';' || is_row_mark(c)
    } else {
        return vec![whole(lexicon, text, tokens)];
    };

    cut_at_marks(lexicon, text, tokens, first, is_mark)
}

/// Rows of holes alone are left out.
fn cut_at_marks(
    lexicon: &Lexicon,
    text: &str,
    tokens: &[Token],
    first: usize,
    is_mark: &dyn Fn(char) -> bool,
) -> Vec<Part> {
    let ends_row = |&end: &usize| end == tokens.len() || gap_before(text, tokens, end).contains(is_mark);
    let mut parts = Vec::new();
    let mut start = 0;
    for end in (1..=tokens.len()).filter(ends_row) {
        let has_pieces = pieces_among(&tokens[start..end]) > 0;
        if has_pieces || lexicon.is_blank_among_holes(first + parts.len(), end - start) {
            parts.push(part(text, tokens, start..end, is_mark));
        }
        start = end;
    }
    parts
}

/// As in `123 456 78`. One space parts two rows, and any more belong to the second.
fn words_as_rows(text: &str, tokens: &[Token]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut start = 0;
    for word in tokens.chunk_by(|a, b| a.bytes.end == b.bytes.start) {
        let room = gap_before(text, tokens, start);
        let separator = if start == 0 { 0 } else { room.chars().next().map_or(0, char::len_utf8) };
        let origin = word[0].bytes.start - room.len() + separator;
        let end = word[word.len() - 1].bytes.end;
        parts.push(Part { origin, bytes: origin..end, tokens: start..start + word.len() });
        start += word.len();
    }
    parts
}

fn part(text: &str, tokens: &[Token], range: Range<usize>, is_mark: &dyn Fn(char) -> bool) -> Part {
    let before = gap_before(text, tokens, range.start).rsplit(is_mark).next().unwrap_or_default();
    let after = gap_before(text, tokens, range.end).split(is_mark).next().unwrap_or_default();
    let origin = tokens[range.start].bytes.start - before.len();
    Part { origin, bytes: origin..tokens[range.end - 1].bytes.end + after.len(), tokens: range }
}

/// Past the last token, this is the rest of the line.
fn gap_before<'a>(text: &'a str, tokens: &[Token], token: usize) -> &'a str {
    let start = if token == 0 { 0 } else { tokens[token - 1].bytes.end };
    &text[start..tokens.get(token).map_or(text.len(), |token| token.bytes.start)]
}

/// Whether two commas or semicolons stand between two cells of a row. Tabs may be there to line columns up.
pub(super) fn has_empty_field(text: &str, tokens: &[Token]) -> bool {
    let is_empty_field = |gap: &str| {
        let is_plain = gap.chars().all(|c| c.is_whitespace() || ",;\"'".contains(c));
        is_plain && (gap.matches(',').count() > 1 || gap.matches(';').count() > 1)
    };
    (1..tokens.len()).any(|token| is_empty_field(gap_before(text, tokens, token)))
}
