//! Turns one line of text into pieces.

use std::ops::Range;
use std::sync::Arc;

use retrotable_model::{BLANK, Board, MAX_CELLS, Piece, RawBoard};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::error::{Cause, list};
use super::{ReadOptions, punctuation, spreadsheet};
use crate::definition::HOLE;
use crate::labels::number;
use crate::{Puzzle, printable};

const BLANKS: [&str; 6] = ["*", "_", ".", "x", "X", "0"];
pub(super) const FIELD_ENDS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Class {
    Text,
    Separator,
    /// A separator that also ends a row.
    RowMark,
    Comment,
}

/// The contents of a line. Kept between lines for its buffers.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub pieces: Vec<Piece>,
    /// Where each piece's last byte stands, unless some are floats.
    pub offsets: Vec<usize>,
    /// How many pieces come before each row mark.
    pub marks: Vec<usize>,
    /// How many pieces come before each hole.
    pub holes: Vec<usize>,
    /// Each piece and hole, but only where the blank may be written as nothing.
    pub tokens: Vec<Token>,
    /// The bytes before the comment.
    pub end: usize,
    words: Vec<Word>,
}

/// Where a piece or a hole is written.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub bytes: Range<usize>,
    pub is_hole: bool,
}

/// The text between two separators.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub bytes: Range<usize>,
    follows_mark: bool,
}

/// How one puzzle's boards may be spelled.
#[derive(Debug)]
pub(super) struct Lexicon {
    pub puzzle: Puzzle,
    rules: Arc<Rules>,
}

/// Every rule gives way to the puzzle's own labels. A puzzle keeps those for the default options.
#[derive(Debug)]
pub(crate) struct Rules {
    pub ids: bool,
    pub header: Option<bool>,
    /// Whether one space among labels that are run together is known to be the blank.
    pub space_is_cell: bool,
    /// Whether the blank may be an empty field or a gap.
    pub empty_is_blank: bool,
    /// Whether any board can take another's place in the text, cell for cell. The bulk path relies on it.
    pub is_regular: bool,
    /// Whether labels may be run together.
    pub single: bool,
    pub numbered: bool,
    /// How many cells come before each row that has any, then all of them.
    pub row_starts: Vec<usize>,
    /// How many cells come before each hole.
    pub holes: Vec<usize>,
    ascii: [(Class, Option<Piece>); 128],
    /// Characters of labels, outside ASCII.
    foreign: Vec<char>,
    spellings: FxHashMap<String, Piece>,
}

impl std::ops::Deref for Lexicon {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl Rules {
    pub fn new(puzzle: &Puzzle, options: &ReadOptions) -> Result<Self, Cause> {
        let labels = puzzle.labels();
        let mut spellings: FxHashMap<String, Piece> = BLANKS.iter().map(|&blank| (blank.into(), BLANK)).collect();
        let numbered = || labels.texts().iter().zip(0..=Piece::MAX);
        spellings.extend(numbered().map(|(label, piece)| (printable(label).into(), piece)));
        spellings.extend(numbered().map(|(label, piece)| (label.clone(), piece)));
        let (mut row_starts, mut holes) = (vec![0], Vec::new());
        for row in puzzle.grid() {
            let mut cells = row_starts[row_starts.len() - 1];
            row.iter().for_each(|cell| if cell.is_some() { cells += 1 } else { holes.push(cells) });
            row_starts.push(cells);
        }
        row_starts.dedup();

        let space_is_blank = options.blank.as_deref() == Some(" ");
        let empty_is_blank = space_is_blank || options.blank.as_deref() == Some("");
        if let Some(blank) = options.blank.as_ref().filter(|_| !empty_is_blank) {
            let refuse = |why| Err(Cause::BadBlank(printable(blank).into(), why));
            if spellings.insert(blank.clone(), BLANK).is_some_and(|piece| piece != BLANK) {
                return refuse("that is a piece's label");
            } else if blank.contains(char::is_whitespace) {
                return refuse("it must be a label, one space or nothing");
            }
        }
        let mut ascii = std::array::from_fn(|byte| match class_of(byte as u8 as char) {
            Class::Comment if !holes.is_empty() => (Class::Text, None),
            class => (class, None),
        });
        let mut foreign = Vec::new();
        for (spelling, &piece) in &spellings {
            for c in spelling.chars() {
                match ascii.get_mut(c as usize) {
                    Some(entry) => *entry = (Class::Text, entry.1.or((spelling.len() == 1).then_some(piece))),
                    None => foreign.push(c),
                }
            }
        }
        let (single, numbered) = (!labels.spaced(), labels.numbered());
        let is_plain = |blank: &str| blank.len() == 1 || (!single && number(blank).is_some());
        let blanks_are_plain = spellings.iter().all(|(spelling, &piece)| piece != BLANK || is_plain(spelling));
        Ok(Self {
            ids: options.ids,
            header: options.header,
            space_is_cell: space_is_blank && single,
            empty_is_blank,
            is_regular: !empty_is_blank && blanks_are_plain,
            single,
            numbered,
            row_starts,
            holes,
            ascii,
            foreign,
            spellings,
        })
    }

    /// A short cut for text that is a byte for each cell and nothing else. `None` leaves it to the general reader.
    pub fn plain_board(&self, puzzle: &Puzzle, text: &str) -> Option<Board> {
        let mut pieces = [BLANK; MAX_CELLS];
        let pieces = pieces.get_mut(..text.len()).filter(|pieces| pieces.len() == puzzle.cells() && self.single)?;
        for (piece, byte) in pieces.iter_mut().zip(text.bytes()) {
            *piece = self.ascii.get(usize::from(byte))?.1?;
        }
        puzzle.miscount(pieces).is_none().then(|| Board::trusting(puzzle, pieces))
    }
}

impl Lexicon {
    pub fn new(puzzle: &Puzzle, options: &ReadOptions) -> Result<Self, Cause> {
        let is_default = *options == ReadOptions::default();
        let rules = if is_default { puzzle.default_rules().clone() } else { Arc::new(Rules::new(puzzle, options)?) };
        Ok(Self { puzzle: puzzle.clone(), rules })
    }

    pub fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    pub fn row_length(&self, row: usize) -> usize {
        self.row_starts[row + 1] - self.row_starts[row]
    }

    pub fn has_row_of(&self, cells: usize) -> bool {
        (0..self.rows()).any(|row| self.row_length(row) == cells)
    }

    /// The line without its comment and the separators around it.
    pub fn content<'a>(&self, text: &'a str) -> &'a str {
        text[..self.comment_start(text)].trim_matches(|c| self.class(c) == Class::Separator)
    }

    pub fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        text.split(|c| self.class(c) != Class::Text).filter(|word| !word.is_empty()).collect()
    }

    pub fn is_row_mark(&self, c: char) -> bool {
        self.class(c) == Class::RowMark
    }

    pub fn is_spelling_in_any_case(&self, text: &str) -> bool {
        self.spellings.keys().any(|known| known.to_lowercase() == text.to_lowercase())
    }

    /// Whether a line starts with an id, given that it would be a board's first.
    pub fn has_id(&self, text: &str) -> bool {
        // In quotes, `#` starts a comment only if nothing comes after them.
        let is_quoted = || text[..self.comment_start(text)].contains(is_quote);
        self.ids && (!self.content(text).is_empty() || (is_quoted() && !self.content(self.split_id(text).1).is_empty()))
    }

    /// Splits off a line's first field: a word, or anything in double quotes.
    pub fn split_id<'a>(&self, text: &'a str) -> (String, &'a str) {
        let ends_field = |c| class_of(c) == Class::Separator && !is_quote(c);
        let text = text.trim_start_matches(ends_field);
        let (mut id, mut rest) = (String::new(), text);
        while let Some((quoted, after)) = rest.strip_prefix('"').and_then(|open| open.split_once('"')) {
            id.extend([quoted, if after.starts_with('"') { "\"" } else { "" }]);
            rest = after;
        }
        let (plain, rest) = rest.split_at(rest.find(ends_field).unwrap_or(rest.len()));
        // Where a space is the blank, only the first one belongs to the id.
        (id + plain, rest.strip_prefix(ends_field).unwrap_or(rest))
    }

    pub fn read(&self, text: &str, line: &mut Line) -> Result<(), Cause> {
        let mut words = std::mem::take(&mut line.words);
        line.end = self.split(text, &mut words)?;
        line.pieces.clear();
        line.offsets.clear();
        line.marks.clear();
        line.holes.clear();
        line.tokens.clear();
        line.pieces.reserve(self.puzzle.cells());
        line.offsets.reserve(self.puzzle.cells());
        let padded = self.is_zero_padded(text, &words);
        let floats = self.are_floats(text, &words);
        let mut run_together = false;
        for Word { bytes, follows_mark } in &words {
            let before = line.pieces.len();
            if *follows_mark {
                line.marks.push(before);
            }
            let word = &text[bytes.clone()];
            if floats && let Some(number) = whole_float(word) {
                line.pieces.push(self.piece(&number.to_string()).ok_or_else(|| self.unknown(word))?);
                self.note_token(bytes.clone(), false, line);
                continue;
            }
            let skipped = if padded { word.len() - 1 } else { 0 };
            self.read_word(&word[skipped..], bytes.start + skipped, line)?;
            if let Some(token) = line.tokens.last_mut() {
                token.bytes.start -= skipped;
            }
            run_together |= line.pieces.len() > before + 1;
        }
        if run_together && words.len() > 1 {
            // Words of several cells can only be rows.
            let starts = words.iter().map(|word| line.offsets.partition_point(|&offset| offset < word.bytes.start));
            line.marks = starts.collect();
        }
        line.marks.retain(|&mark| mark > 0 && mark < line.pieces.len());
        let is_board = line.pieces.len() + usize::from(self.empty_is_blank) >= self.puzzle.cells();
        if is_board && line.marks.is_empty() && !run_together {
            self.mark_by_punctuation(text, &words, line);
        }
        line.marks.dedup();
        line.words = words;
        Ok(())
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

    /// The piece that a whole word spells.
    pub fn piece(&self, word: &str) -> Option<Piece> {
        if let &[byte] = word.as_bytes() {
            return self.ascii[usize::from(byte)].1;
        }
        let unpadded = || number(word).filter(|_| self.numbered && !self.single).map(|number| number.to_string());
        self.spellings.get(word).or_else(|| self.spellings.get(&unpadded()?)).copied()
    }

    #[inline(always)]
    fn class(&self, c: char) -> Class {
        match self.ascii.get(c as usize) {
            Some(&(class, _)) => class,
            None if self.foreign.contains(&c) => Class::Text,
            None => class_of(c),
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

    fn comment_start(&self, text: &str) -> usize {
        text.find(|c| self.class(c) == Class::Comment).unwrap_or(text.len())
    }

    /// Whether one-digit tiles are written as in `01 02 03`. Run together, that would be one tile several times.
    fn is_zero_padded(&self, text: &str, words: &[Word]) -> bool {
        let padded = |Word { bytes, .. }: &Word| {
            bytes.len() > 1 && text.as_bytes()[bytes.start..bytes.end - 1].iter().all(|&byte| byte == b'0')
        };
        self.single && self.numbered && self.puzzle.is_distinct() && words.len() > 1 && words.iter().all(padded)
    }

    /// Whether tiles are written as in `1.0 2.0` or `1.2e+01`. Run together, that would be several blanks.
    fn are_floats(&self, text: &str, words: &[Word]) -> bool {
        let is_float = |word: &Word| whole_float(&text[word.bytes.clone()]).is_some();
        self.numbered && words.len() > 1 && words.iter().all(is_float)
    }

    #[inline]
    fn note_token(&self, bytes: Range<usize>, is_hole: bool, line: &mut Line) {
        if self.empty_is_blank {
            line.tokens.push(Token { bytes, is_hole });
        }
    }

    fn read_word(&self, word: &str, start: usize, line: &mut Line) -> Result<(), Cause> {
        // Output spells out a label that is unsafe to print, and `--blank` may be a longer word.
        if !self.single || (word.len() > 1 && self.spellings.contains_key(word)) {
            return self.read_label(word, start, line);
        }
        if word.is_ascii() {
            return (0..word.len()).try_for_each(|at| self.read_label(&word[at..=at], start + at, line));
        }
        word.grapheme_indices(true).try_for_each(|(at, label)| self.read_label(label, start + at, line))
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
            None if label.chars().eq([HOLE]) => line.holes.push(line.pieces.len()),
            None => return Err(self.unknown(label)),
        }
        Ok(())
    }

    #[cold]
    fn unknown(&self, label: &str) -> Cause {
        let mut labels: Vec<&String> = self.puzzle.labels().texts().iter().collect();
        labels.sort_by_key(|label| (label.len(), *label));
        let found: String = label.chars().take(40).collect();
        Cause::UnknownLabel { found: printable(&found).into(), labels: printable(&list(labels.iter())).into() }
    }
}

fn whole_float(word: &str) -> Option<f64> {
    word.contains('.').then(|| word.parse::<f64>().ok())?.filter(|number| number.fract() == 0.0)
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn class_of(c: char) -> Class {
    match c {
        '/' | '[' | ']' | '(' | ')' | '{' | '}' => Class::RowMark,
        HOLE => Class::Comment,
        // The last three are invisible: the DOS end-of-file mark, a zero-width space and a byte-order mark.
        ',' | ';' | '\u{1a}' | '\u{200b}' | '\u{feff}' => Class::Separator,
        _ if c.is_whitespace() || is_quote(c) => Class::Separator,
        _ => Class::Text,
    }
}
