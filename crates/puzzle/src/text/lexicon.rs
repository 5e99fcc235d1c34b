//! Turns one line of text into pieces.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::ReadOptions;
use super::error::{Cause, list};
use crate::definition::HOLE;
use crate::labels::number;
use crate::{BLANK, Board, MAX_CELLS, Piece, Puzzle, printable};

const BLANKS: [&str; 6] = ["*", "_", ".", "x", "X", "0"];
pub(super) const FIELD_ENDS: [char; 3] = [',', ';', '\t'];
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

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
    /// Where each piece's last byte stands, unless some are floats or empty fields.
    pub offsets: Vec<usize>,
    /// How many pieces come before each row mark.
    pub marks: Vec<usize>,
    /// How many pieces come before each hole.
    pub holes: Vec<usize>,
    /// Each word, and whether a row mark comes before it.
    words: Vec<(Range<usize>, bool)>,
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
    space_is_blank: bool,
    /// Whether an empty field is the blank, and a row that lacks it is padded.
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
        if let Some(blank) = &options.blank {
            let refuse = |why| Err(Cause::BadBlank(printable(blank).into(), why));
            if spellings.insert(blank.clone(), BLANK).is_some_and(|piece| piece != BLANK) {
                return refuse("that is a piece's label");
            } else if space_is_blank && labels.spaced() {
                return refuse("spaces set this puzzle's labels apart");
            } else if !space_is_blank && blank.contains(char::is_whitespace) {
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
        let (ids, is_regular) = (options.ids, !empty_is_blank && blanks_are_plain);
        Ok(Self {
            ids,
            space_is_blank,
            empty_is_blank,
            is_regular,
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
        puzzle.miscount(pieces).is_none().then(|| puzzle.board_of(pieces))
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

    /// The line without its comment and the separators around it.
    pub fn content<'a>(&self, text: &'a str) -> &'a str {
        text[..self.comment_start(text)].trim_matches(|c| c == ' ' || self.class(c) == Class::Separator)
    }

    /// Whether a line holds a letter, and no label and no digit of any script.
    pub fn is_title(&self, text: &str) -> bool {
        let (text, labels) = (self.content(text), self.puzzle.labels().texts());
        let holds = |label: &String| match self.single {
            true => text.contains(label.as_str()),
            false => text.split(|c| self.class(c) != Class::Text).any(|word| word == label),
        };
        // A board in the wrong letter case must not vanish as a title.
        let is_spelling = |text: &str| self.spellings.keys().any(|known| known.to_lowercase() == text.to_lowercase());
        let is_cells = |word: &str| is_spelling(word) || (self.single && word.graphemes(true).all(is_spelling));
        text.contains(char::is_alphabetic)
            && !text.contains(char::is_numeric)
            && !labels.iter().any(holds)
            && !text.split(|c| self.class(c) != Class::Text).filter(|word| !word.is_empty()).all(is_cells)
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
        self.split(text, &mut words)?;
        line.pieces.clear();
        line.offsets.clear();
        line.marks.clear();
        line.holes.clear();
        line.pieces.reserve(self.puzzle.cells());
        line.offsets.reserve(self.puzzle.cells());
        let (padded, floats) = (self.is_zero_padded(text, &words), self.are_floats(text, &words));
        let mut run_together = false;
        for (range, marked) in &words {
            if *marked {
                self.end_row(line);
            }
            let (word, before) = (&text[range.clone()], line.pieces.len());
            if word.is_empty() {
                line.pieces.push(BLANK);
                continue;
            } else if let Some(number) = floats.then(|| whole_float(word)).flatten() {
                line.pieces.push(self.piece(&number.to_string()).ok_or_else(|| self.unknown(word))?);
                continue;
            }
            let skipped = if padded { word.len() - 1 } else { 0 };
            self.read_word(&word[skipped..], range.start + skipped, line)?;
            run_together |= line.pieces.len() > before + 1;
        }
        if run_together && words.len() > 1 {
            // Words of several cells can only be rows.
            let starts = words.iter().map(|(range, _)| line.offsets.partition_point(|&offset| offset < range.start));
            line.marks = starts.collect();
        }
        line.marks.retain(|&mark| mark > 0 && mark < line.pieces.len());
        line.marks.dedup();
        line.words = words;
        Ok(())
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

    fn split(&self, text: &str, words: &mut Vec<(Range<usize>, bool)>) -> Result<(), Cause> {
        words.clear();
        let text = if self.space_is_blank { text[..self.comment_start(text)].trim_end_matches(' ') } else { text };
        let (mut start, mut end, mut marked, mut is_empty_field) = (0, text.len(), false, true);
        for (at, c) in text.char_indices() {
            let class = self.class(c);
            if class == Class::Comment {
                // As a comment, it would drop a board and shift the answers.
                let error = SPREADSHEET_ERRORS.iter().find(|&&error| text[at..].starts_with(error));
                error.map_or(Ok(()), |error| Err(Cause::SpreadsheetError(error)))?;
                end = at;
                break;
            } else if class != Class::Text {
                let ends_field = FIELD_ENDS.contains(&c);
                if start < at || (self.empty_is_blank && ends_field && is_empty_field) {
                    words.push((start..at, std::mem::take(&mut marked)));
                }
                is_empty_field = ends_field || (is_empty_field && start == at);
                marked |= class == Class::RowMark;
                start = at + c.len_utf8();
            }
        }
        words.extend((start < end).then_some((start..end, marked)));
        if self.empty_is_blank {
            // Padding restores an empty last field. Among cells that are run together, a tab only indents.
            let is_one_cell = |word: &str| word.graphemes(true).count() <= 1 || whole_float(word).is_some();
            let has_fields = !self.single || words.iter().all(|(word, _)| is_one_cell(&text[word.clone()]));
            words.truncate(words.iter().rposition(|(word, _)| !word.is_empty()).map_or(0, |last| last + 1));
            words.retain(|(word, _)| has_fields || !word.is_empty());
        }
        Ok(())
    }

    fn comment_start(&self, text: &str) -> usize {
        text.find(|c| self.class(c) == Class::Comment).unwrap_or(text.len())
    }

    /// Whether one-digit tiles are written as in `01 02 03`. Run together, that would be one tile several times.
    fn is_zero_padded(&self, text: &str, words: &[(Range<usize>, bool)]) -> bool {
        let padded = |(range, _): &(Range<usize>, bool)| {
            range.len() > 1 && text.as_bytes()[range.start..range.end - 1].iter().all(|&byte| byte == b'0')
        };
        self.single && self.numbered && self.puzzle.is_distinct() && words.len() > 1 && words.iter().all(padded)
    }

    /// Whether tiles are written as in `1.0 2.0` or `1.2e+01`. Run together, that would be several blanks.
    fn are_floats(&self, text: &str, words: &[(Range<usize>, bool)]) -> bool {
        let is_float =
            |(range, _): &(Range<usize>, bool)| range.is_empty() || whole_float(&text[range.clone()]).is_some();
        self.numbered && words.len() > 1 && words.iter().all(is_float)
    }

    fn end_row(&self, line: &mut Line) {
        let cells = line.pieces.len();
        if self.empty_is_blank && cells > 0 && !self.row_starts.contains(&cells) {
            line.pieces.push(BLANK);
            line.offsets.extend(line.offsets.last().copied());
        }
        line.marks.push(line.pieces.len());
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
        match self.piece(label) {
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

fn is_quote(c: char) -> bool {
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
