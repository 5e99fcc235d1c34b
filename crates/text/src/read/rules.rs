//! What a puzzle and the options allow in board text, worked out once.

use retrotable_model::{BLANK, Boards, Piece, RawBoards};
use rustc_hash::FxHashMap;

use super::characters::{Class, class_of};
use super::error::Cause;
use super::options::ReadOptions;
use crate::labels::{number, printable};
use crate::legend::Legend;

const BLANKS: [&str; 6] = ["*", "_", ".", "x", "X", "0"];

type Spellings = FxHashMap<String, Piece>;

/// Every rule gives way to the puzzle's own labels.
#[derive(Debug)]
pub(crate) struct Rules {
    pub ids: bool,
    pub pairs: bool,
    pub header: Option<bool>,
    /// Whether one space among labels that are run together is known to be the blank.
    pub space_is_cell: bool,
    /// Whether the one blank may be an empty field or a gap.
    pub empty_is_blank: bool,
    /// The same of several blanks, which are spelled out before a line is read.
    pub empties_are_blanks: bool,
    /// Whether any board can take another's place in the text, cell for cell. The bulk path relies on it.
    pub is_regular: bool,
    /// Whether each spelling of the blank is one byte or a number, as a template needs.
    pub blanks_are_plain: bool,
    /// Whether labels may be run together.
    pub single: bool,
    pub numbered: bool,
    pub is_distinct: bool,
    pub blanks: usize,
    /// How many cells come before each row that has any, then all of them.
    pub row_starts: Vec<usize>,
    /// How many cells come before each hole.
    pub holes: Vec<usize>,
    alphabet: Alphabet,
    pub spellings: Spellings,
}

/// What each character means in this puzzle.
#[derive(Debug)]
struct Alphabet {
    /// Each one's class, and the piece that it spells by itself.
    ascii: [(Class, Option<Piece>); 128],
    /// The characters of all spellings, sorted.
    used: Vec<char>,
}

impl Alphabet {
    fn new(spellings: &Spellings, has_holes: bool) -> Self {
        let mut ascii = std::array::from_fn(|byte| match class_of(byte as u8 as char) {
            Class::Comment if has_holes => (Class::Text, None),
            class => (class, None),
        });
        let mut used = Vec::new();
        for (spelling, &piece) in spellings {
            for c in spelling.chars() {
                used.push(c);
                let Some((class, spelled)) = ascii.get_mut(c as usize) else { continue };
                *class = Class::Text;
                if spelling.len() == 1 {
                    *spelled = Some(piece);
                }
            }
        }
        used.sort_unstable();
        used.dedup();
        Self { ascii, used }
    }
}

impl Rules {
    pub fn new(legend: &Legend, options: &ReadOptions) -> Result<Self, Cause> {
        if options.blank.is_some() && legend.blanks() == 0 {
            return Err(Cause::NoBlank);
        }
        let space_is_blank = options.blank.as_deref() == Some(" ");
        let is_left_out = space_is_blank || options.blank.as_deref() == Some("");
        let mut spellings = usual_spellings(legend);
        if !is_left_out && let Some(blank) = &options.blank {
            add_blank(&mut spellings, blank)?;
        }

        let mut row_starts = vec![0];
        let mut holes = Vec::new();
        let mut cells = 0;
        for row in legend.grid() {
            for cell in row {
                match cell {
                    Some(_) => cells += 1,
                    None => holes.push(cells),
                }
            }
            row_starts.push(cells);
        }
        row_starts.dedup();

        let single = !legend.labels().spaced();
        let numbered = legend.labels().numbered();
        let alphabet = Alphabet::new(&spellings, !holes.is_empty());
        let is_plain = |blank: &str| blank.len() == 1 || (!single && number(blank).is_some());
        let blanks_are_plain = spellings.iter().all(|(spelling, &piece)| piece != BLANK || is_plain(spelling));
        Ok(Self {
            ids: options.ids,
            pairs: options.pairs,
            header: options.header,
            space_is_cell: space_is_blank && single,
            empty_is_blank: is_left_out && legend.blanks() == 1,
            empties_are_blanks: is_left_out && legend.blanks() > 1,
            is_regular: !is_left_out,
            blanks_are_plain,
            single,
            numbered,
            is_distinct: legend.is_distinct(),
            blanks: legend.blanks(),
            row_starts,
            holes,
            alphabet,
            spellings,
        })
    }

    /// A short cut for text that is a byte for each cell and nothing else. Returns whether it has added the board, and
    /// otherwise leaves it to the general reader.
    pub fn push_plain_board(&self, legend: &Legend, text: &str, boards: &mut Boards) -> bool {
        if !self.single || text.len() != legend.cells() {
            return false;
        }
        let before = boards.len();
        let pieces = &mut boards.grow(1)[..text.len()];
        let mut are_labels = true;
        for (piece, byte) in pieces.iter_mut().zip(text.bytes()) {
            let spelled = self.alphabet.ascii.get(usize::from(byte)).and_then(|(_, piece)| *piece);
            are_labels &= spelled.is_some();
            *piece = spelled.unwrap_or(BLANK);
        }
        let is_board = are_labels && legend.miscount(pieces).is_none();
        boards.truncate(before + usize::from(is_board));
        is_board
    }

    pub fn cells(&self) -> usize {
        self.row_starts[self.rows()]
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

    /// The piece that a whole word spells.
    pub fn piece(&self, word: &str) -> Option<Piece> {
        if let &[byte] = word.as_bytes() {
            return self.alphabet.ascii[usize::from(byte)].1;
        }
        if let Some(&piece) = self.spellings.get(word) {
            return Some(piece);
        }
        if self.single || !self.numbered {
            return None;
        }
        let unpadded = number(word)?.to_string();
        self.spellings.get(&unpadded).copied()
    }

    /// Whether any spelling holds this character.
    pub fn is_in_label(&self, c: char) -> bool {
        self.alphabet.used.binary_search(&c).is_ok()
    }

    pub fn comment_start(&self, text: &str) -> usize {
        text.find(|c| self.class(c) == Class::Comment).unwrap_or(text.len())
    }

    #[inline(always)]
    pub(super) fn class(&self, c: char) -> Class {
        match self.alphabet.ascii.get(c as usize) {
            Some(&(class, _)) => class,
            None if self.is_in_label(c) => Class::Text,
            None => class_of(c),
        }
    }
}

/// The usual blanks, the labels as they are printed, and the labels themselves. The later overrule the earlier.
fn usual_spellings(legend: &Legend) -> Spellings {
    let mut spellings: Spellings = BLANKS.iter().map(|&blank| (blank.into(), BLANK)).collect();
    let labels = legend.labels().texts().iter().zip(0..=Piece::MAX);
    spellings.extend(labels.clone().map(|(label, piece)| (printable(label).into(), piece)));
    spellings.extend(labels.map(|(label, piece)| (label.clone(), piece)));
    if legend.blanks() == 0 {
        spellings.retain(|_, &mut piece| piece != BLANK);
    }
    spellings
}

fn add_blank(spellings: &mut Spellings, blank: &str) -> Result<(), Cause> {
    let refuse = |why| Err(Cause::BadBlank(printable(blank).into(), why));
    if spellings.get(blank).is_some_and(|&piece| piece != BLANK) {
        return refuse("that is a piece's label");
    }
    if blank.contains(char::is_whitespace) {
        return refuse("it must be a label, one space or nothing");
    }
    spellings.insert(blank.into(), BLANK);
    Ok(())
}
