//! One line, as the lexicon leaves it.

use std::ops::Range;

use retrotable_model::Piece;

/// How a line spells its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Spelling {
    #[default]
    Labels,
    /// One word, with a hexadecimal digit for each cell.
    Hex,
    /// `01 02 03`, for tiles of one digit.
    Padded,
    /// `1.0 2.0` or `1.2e+01`.
    Floats,
    /// Labels, and a run of underscores for one blank.
    Underscores,
}

/// The contents of a line. Kept between lines for its buffers.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub pieces: Vec<Piece>,
    /// Where each piece's last byte stands, unless some are floats, runs or empty.
    pub offsets: Vec<usize>,
    /// How many pieces come before each row mark.
    pub marks: Vec<usize>,
    /// How many pieces come before each hole.
    pub holes: Vec<usize>,
    /// Each piece and hole, but only where the blank may be written as nothing.
    pub tokens: Vec<Token>,
    /// The bytes before the comment.
    pub end: usize,
    pub words: Vec<Word>,
    pub spelling: Spelling,
    /// Whether it is a row of a drawn box.
    pub is_boxed: bool,
}

/// Where a piece or a hole is written.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub bytes: Range<usize>,
    pub is_hole: bool,
}

/// The text between two separators. Only an empty cell of a box has none.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub bytes: Range<usize>,
    pub follows_mark: bool,
}

impl Line {
    /// Forgets the cells, and makes room for a board of them.
    #[inline]
    pub fn reset(&mut self, cells: usize) {
        self.pieces.clear();
        self.offsets.clear();
        self.marks.clear();
        self.holes.clear();
        self.tokens.clear();
        self.pieces.reserve(cells);
        self.offsets.reserve(cells);
    }
}

pub(super) fn pieces_among(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| !token.is_hole).count()
}

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 16;
