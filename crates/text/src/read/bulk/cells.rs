//! Where the cells of a record stand, as the general reader finds them.

use std::ops::Range;

use retrotable_model::Piece;

use crate::read::drawing::is_border;
use crate::read::lexicon::Lexicon;
use crate::read::line::{Line, Spelling};

#[derive(Default)]
pub(super) struct Cells {
    pub pieces: Vec<Piece>,
    /// Where each piece's last byte stands.
    pub offsets: Vec<usize>,
    /// The bytes of each word. An empty cell of a box is a word of no bytes.
    pub words: Vec<Range<usize>>,
    pub is_hex: bool,
    /// Whether the bytes around a cell depend on its piece, as in a box.
    pub needs_words: bool,
    /// Whether a blank is a run of underscores.
    pub has_run: bool,
    pub has_holes: bool,
}

impl Cells {
    pub fn find(lexicon: &Lexicon, record: &str) -> Option<Self> {
        let mut cells = Self::default();
        let mut line = Line::default();
        let mut start = 0;
        for text in record.split(['\n', '\r']) {
            if !is_border(lexicon, text) {
                lexicon.read(text, &mut line).ok()?;
                cells.add(&line, start);
            } else if lexicon.ids {
                // The id is not at the start of the record.
                return None;
            } else {
                cells.needs_words = true;
            }
            start += text.len() + 1;
        }
        Some(cells)
    }

    /// Adds a line that starts at this byte of the record.
    fn add(&mut self, line: &Line, start: usize) {
        self.pieces.extend_from_slice(&line.pieces);
        self.offsets.extend(line.offsets.iter().map(|offset| start + offset));
        self.words.extend(line.words.iter().map(|word| start + word.bytes.start..start + word.bytes.end));
        self.is_hex |= line.spelling == Spelling::Hex;
        self.needs_words |= line.is_boxed;
        self.has_run |= line.spelling == Spelling::Underscores;
        self.has_holes |= !line.holes.is_empty();
    }
}
