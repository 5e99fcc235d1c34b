//! Turns one line of text into pieces.

use std::ops::Range;
use std::sync::Arc;

use retrotable_model::{BLANK, Piece};
use unicode_segmentation::UnicodeSegmentation;

use super::characters::{Class, class_of, is_quote};
use super::error::{Cause, list};
use super::line::{Line, Spelling, Token, Word};
use super::options::ReadOptions;
use super::rules::Rules;
use super::spelling::{hex_digits, hex_piece, is_run, whole_float};
use super::{drawing, punctuation, spreadsheet};
use crate::labels::{HOLE, is_hole, number, printable};
use crate::legend::Legend;

/// How one puzzle's boards may be spelled.
#[derive(Clone, Debug)]
pub(crate) struct Lexicon {
    pub legend: Legend,
    rules: Arc<Rules>,
}

impl std::ops::Deref for Lexicon {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl Lexicon {
    pub fn new(legend: &Legend, options: &ReadOptions) -> Result<Self, Cause> {
        let rules = Arc::new(Rules::new(legend, options)?);
        Ok(Self { legend: legend.clone(), rules })
    }

    /// Whether these holes are a row whose only cell is the blank, as `# #` is, and not a row of holes alone.
    pub fn is_blank_among_holes(&self, row: usize, holes: usize) -> bool {
        let mut rows = self.legend.grid().iter().filter(|row| row.iter().any(Option::is_some));
        let is_all_but_one = holes > 0 && rows.nth(row).is_some_and(|cells| cells.len() == holes + 1);
        self.empty_is_blank && is_all_but_one && self.row_length(row) == 1
    }

    /// Reads any number of labels other than the blank's, spelled as in a board. Fails with the text that is none.
    pub fn read_labels(&self, text: &str) -> Result<Vec<Piece>, String> {
        let mut line = Line::default();
        match self.read(text, &mut line) {
            Err(Cause::UnknownLabel { found, .. } | Cause::SpreadsheetError(found)) => Err(found),
            Ok(()) if line.pieces.contains(&BLANK) => Err(self.legend.label(BLANK).into()),
            Ok(()) if line.end == text.len() && line.holes.is_empty() => Ok(line.pieces),
            _ => Err(HOLE.into()),
        }
    }

    /// The line without its comment and the separators around it.
    pub fn content<'a>(&self, text: &'a str) -> &'a str {
        text[..self.comment_start(text)].trim_matches(|c| self.class(c) == Class::Separator)
    }

    pub fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        text.split(|c| self.class(c) != Class::Text).filter(|word| !word.is_empty()).collect()
    }

    /// The rows and the columns, holes included.
    pub fn size(&self) -> [u64; 2] {
        let grid = self.legend.grid();
        let columns = grid.iter().map(Vec::len).max().unwrap_or(0);
        [grid.len() as u64, columns as u64]
    }

    /// The numbers on a line that holds two and nothing else.
    pub fn two_numbers(&self, text: &str) -> Option<[u64; 2]> {
        let [first, second] = self.words(self.content(text))[..] else { return None };
        Some([number(first)?, number(second)?])
    }

    pub fn is_row_mark(&self, c: char) -> bool {
        self.class(c) == Class::RowMark
    }

    pub fn is_spelling_in_any_case(&self, text: &str) -> bool {
        self.spellings.keys().any(|known| known.to_lowercase() == text.to_lowercase())
    }

    /// Whether a line starts with an id, given that it would be a board's first.
    pub fn has_id(&self, text: &str) -> bool {
        if !self.ids {
            return false;
        }
        if !self.content(text).is_empty() {
            return true;
        }
        // In quotes, `#` starts a comment only if nothing comes after them.
        let is_quoted = text[..self.comment_start(text)].contains(is_quote);
        is_quoted && !self.content(self.split_id(text).1).is_empty()
    }

    /// Splits off a line's first field: a word, or anything in double quotes.
    pub fn split_id<'a>(&self, text: &'a str) -> (String, &'a str) {
        let ends_field = |c| class_of(c) == Class::Separator && !is_quote(c);
        let mut id = String::new();
        let mut rest = text.trim_start_matches(ends_field);
        while let Some((quoted, after)) = rest.strip_prefix('"').and_then(|open| open.split_once('"')) {
            id.push_str(quoted);
            // Two quotes in a row stand for one.
            if after.starts_with('"') {
                id.push('"');
            }
            rest = after;
        }
        let (plain, rest) = rest.split_at(rest.find(ends_field).unwrap_or(rest.len()));
        // Where a space is the blank, only the first one belongs to the id.
        (id + plain, rest.strip_prefix(ends_field).unwrap_or(rest))
    }

    /// Replaces the contents of `line`.
    pub(super) fn read(&self, text: &str, line: &mut Line) -> Result<(), Cause> {
        let mut words = std::mem::take(&mut line.words);
        let fields = drawing::fields(self, text);
        line.end = self.split(text, &mut words)?;
        if let Some(fields) = &fields {
            self.split_fields(text, fields, &mut words)?;
        }
        line.reset(self.legend.cells());
        line.is_boxed = fields.is_some();
        line.spelling = Spelling::of(self, text, &words);
        let run_together = self.read_words(text, &words, line)?;
        // A frame alone may hold a whole row.
        if fields.is_some_and(|fields| fields.len() > 1 && line.pieces.len() + line.holes.len() > fields.len()) {
            return Err(Cause::CrowdedCell);
        }
        self.mark_rows(text, &words, run_together, line);
        line.words = words;
        Ok(())
    }

    /// Returns whether any word held several pieces.
    fn read_words(&self, text: &str, words: &[Word], line: &mut Line) -> Result<bool, Cause> {
        let mut run_together = false;
        for Word { bytes, follows_mark } in words {
            let before = line.pieces.len();
            if *follows_mark {
                line.marks.push(before);
            }
            let word = &text[bytes.clone()];
            match line.spelling {
                _ if word.is_empty() && self.blanks == 0 => return Err(Cause::EmptyCell),
                _ if word.is_empty() => self.add_word(BLANK, bytes, line),
                Spelling::Underscores if is_run(self, word) => {
                    line.offsets.push(bytes.end - 1);
                    self.add_word(BLANK, bytes, line);
                }
                Spelling::Labels | Spelling::Underscores => self.read_word(word, bytes.start, line)?,
                Spelling::Hex => self.read_hex(word, bytes.end, line)?,
                Spelling::Floats => {
                    let piece = whole_float(word).and_then(|number| self.piece(&number.to_string()));
                    self.add_word(piece.ok_or_else(|| self.unknown(word))?, bytes, line);
                }
                Spelling::Padded => {
                    self.read_word(&word[word.len() - 1..], bytes.end - 1, line)?;
                    if let Some(token) = line.tokens.last_mut() {
                        token.bytes.start = bytes.start;
                    }
                }
            }
            run_together |= line.pieces.len() > before + 1;
        }
        Ok(run_together)
    }

    /// Adds a piece that no one byte stands for.
    fn add_word(&self, piece: Piece, bytes: &Range<usize>, line: &mut Line) {
        line.pieces.push(piece);
        self.note_token(bytes.clone(), false, line);
    }

    fn read_hex(&self, word: &str, end: usize, line: &mut Line) -> Result<(), Cause> {
        let digits = hex_digits(word);
        for (at, digit) in (end - digits.len()..).zip(digits.chars()) {
            line.pieces.push(hex_piece(self, digit).ok_or_else(|| self.unknown(&digit.to_string()))?);
            line.offsets.push(at);
            self.note_token(at..at + 1, false, line);
        }
        Ok(())
    }

    /// Settles where the line shows that its rows start.
    fn mark_rows(&self, text: &str, words: &[Word], run_together: bool, line: &mut Line) {
        if run_together && words.len() > 1 {
            // Words of several cells can only be rows.
            let starts = words.iter().map(|word| line.offsets.partition_point(|&offset| offset < word.bytes.start));
            line.marks = starts.collect();
        }
        line.marks.retain(|&mark| mark > 0 && mark < line.pieces.len());
        let is_board = line.pieces.len() + usize::from(self.empty_is_blank) >= self.legend.cells();
        if is_board && line.marks.is_empty() && !run_together {
            self.mark_by_punctuation(text, words, line);
        }
        line.marks.dedup();
    }

    fn mark_by_punctuation(&self, text: &str, words: &[Word], line: &mut Line) {
        for start in punctuation::row_starts(text, words) {
            let is_piece = |word: &&Word| !text[word.bytes.clone()].chars().all(|c| c == HOLE);
            let before = words[..start].iter().filter(is_piece).count();
            if before > 0 && before < line.pieces.len() {
                line.marks.push(before);
            }
        }
    }

    /// Finds the words, and returns where the comment starts.
    fn split(&self, text: &str, words: &mut Vec<Word>) -> Result<usize, Cause> {
        words.clear();
        let mut start = 0;
        let mut end = text.len();
        let mut follows_mark = false;
        for (at, c) in text.char_indices() {
            let class = self.class(c);
            if class == Class::Comment {
                if let Some(error) = spreadsheet::error_at(text, at) {
                    return Err(Cause::SpreadsheetError(printable(error).into()));
                }
                end = at;
                break;
            } else if class != Class::Text {
                if start < at {
                    words.push(Word { bytes: start..at, follows_mark });
                    follows_mark = false;
                }
                follows_mark |= class == Class::RowMark;
                start = at + c.len_utf8();
            }
        }
        if start < end {
            words.push(Word { bytes: start..end, follows_mark });
        }
        Ok(end)
    }

    /// Replaces the words with those between a box's bars. An empty cell gets an empty word.
    fn split_fields(&self, text: &str, fields: &[Range<usize>], words: &mut Vec<Word>) -> Result<(), Cause> {
        words.clear();
        let mut inside = Vec::new();
        for field in fields {
            self.split(&text[field.clone()], &mut inside)?;
            if inside.is_empty() {
                inside.push(Word { bytes: 0..0, follows_mark: false });
            }
            for Word { bytes, follows_mark } in inside.drain(..) {
                words.push(Word { bytes: field.start + bytes.start..field.start + bytes.end, follows_mark });
            }
        }
        Ok(())
    }

    #[inline]
    fn note_token(&self, bytes: Range<usize>, is_hole: bool, line: &mut Line) {
        if self.empty_is_blank {
            line.tokens.push(Token { bytes, is_hole });
        }
    }

    fn read_word(&self, word: &str, start: usize, line: &mut Line) -> Result<(), Cause> {
        // Output spells out a label that is unsafe to print, and the blank may be spelled as a longer word.
        if !self.single || (word.len() > 1 && self.spellings.contains_key(word)) {
            return self.read_label(word, start, line);
        }
        if word.is_ascii() {
            for at in 0..word.len() {
                self.read_label(&word[at..=at], start + at, line)?;
            }
        } else {
            for (at, label) in word.grapheme_indices(true) {
                self.read_label(label, start + at, line)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn read_label(&self, label: &str, start: usize, line: &mut Line) -> Result<(), Cause> {
        let piece = self.piece(label);
        self.note_token(start..start + label.len(), piece.is_none(), line);
        match piece {
            Some(piece) => {
                line.pieces.push(piece);
                line.offsets.push(start + label.len() - 1);
            }
            None if is_hole(label) => line.holes.push(line.pieces.len()),
            None => return Err(self.unknown(label)),
        }
        Ok(())
    }

    #[cold]
    fn unknown(&self, label: &str) -> Cause {
        let mut labels: Vec<&str> = self.legend.kinds().map(|piece| self.legend.label(piece)).collect();
        labels.sort_by_key(|label| (label.len(), *label));
        let found: String = label.chars().take(40).collect();
        Cause::UnknownLabel { found: printable(&found).into(), labels: printable(&list(labels.iter())).into() }
    }
}
