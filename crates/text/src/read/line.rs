//! One line, as the lexicon leaves it.

use std::ops::Range;

use retrotable_model::Piece;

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
    pub words: Vec<Word>,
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
