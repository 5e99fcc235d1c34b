//! The face that users hold: a legend, with the calls that make one and that read its boards.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use retrotable_model::{Board, Boards, RawBoards, Stock};

use crate::definition::{self, DefinitionError};
use crate::legend::Legend;
use crate::parts::Parts;
use crate::read::{Batch, BoardError, Cause, CodeError, Lexicon, ReadOptions, Reader, Template, codes};

/// A puzzle. Cheap to clone. It dereferences to its [`Legend`], which has the name, labels and rows, and through that
/// to its [`Model`](retrotable_model::Model), which has the rules.
#[derive(Clone, Debug)]
pub struct Puzzle {
    legend: Legend,
    caches: Arc<Caches>,
}

/// What takes longer to make than a board takes to read.
#[derive(Debug, Default)]
struct Caches {
    /// For the default options.
    lexicon: OnceLock<Lexicon>,
    code_template: OnceLock<Template>,
}

impl Deref for Puzzle {
    type Target = Legend;

    #[inline]
    fn deref(&self) -> &Legend {
        &self.legend
    }
}

impl AsRef<Stock> for Puzzle {
    #[inline]
    fn as_ref(&self) -> &Stock {
        self.legend.as_ref()
    }
}

impl Puzzle {
    fn new(legend: Legend) -> Self {
        Self { legend, caches: Arc::default() }
    }

    /// Reads a definition. The manual has its keys.
    pub fn from_toml(text: &str) -> Result<Self, DefinitionError> {
        definition::from_toml(text).map(Self::new)
    }

    /// The sliding puzzle of this size, with the goal `1 2 … 0`.
    pub fn sliding(rows: usize, columns: usize) -> Result<Self, DefinitionError> {
        definition::sliding(rows, columns).map(Self::new)
    }

    /// The puzzle with these [parts](Legend::parts), or `None` if they fail their [check](Parts::check).
    pub fn from_parts(parts: Parts) -> Option<Self> {
        Legend::new(parts).ok().map(Self::new)
    }

    /// The same with a distinct code for each piece. Under another goal, the parts no longer tell the codes.
    pub fn from_parts_and_codes(parts: Parts, codes: Vec<u8>) -> Option<Self> {
        Legend::with_codes(parts, codes).ok().map(Self::new)
    }

    /// The same cells, moves, labels and [codes](Legend::codes) with another goal.
    ///
    /// # Panics
    /// If `goal` is another puzzle's board.
    pub fn with_goal(&self, goal: &Board) -> Self {
        Self::new(self.legend.aimed_at(goal))
    }

    /// The same puzzle with another depth.
    pub fn with_depth(&self, depth: Option<u16>) -> Self {
        let parts = Parts { depth, ..self.parts().clone() };
        Self::from_parts_and_codes(parts, self.codes().to_vec()).expect("any depth is well formed")
    }

    /// Reads text that holds exactly one board.
    pub fn parse(&self, text: &str) -> Result<Board, BoardError> {
        let mut plain = Boards::new(self);
        if self.default_lexicon().push_plain_board(self, text, &mut plain) {
            return Ok(plain.into_board());
        }
        self.parse_with(text, &ReadOptions::default())
    }

    /// Like [`parse`](Self::parse), with options.
    pub fn parse_with(&self, text: &str, options: &ReadOptions) -> Result<Board, BoardError> {
        let boards = self.parse_boards(text, options)?;
        match boards.len() {
            1 => Ok(boards.into_board()),
            found => Err(Cause::NotOneBoard { found }.at(1)),
        }
    }

    /// Reads text that holds any number of boards, and no goals, which would be lost.
    pub fn parse_boards(&self, text: &str, options: &ReadOptions) -> Result<Boards, BoardError> {
        let batch = self.parse_all(text, options)?;
        if batch.goals().is_some() { Err(Cause::OwnGoal.at(1)) } else { Ok(batch.boards) }
    }

    /// The same with their ids, goals and moves. For text that arrives in pieces, use a [`Reader`].
    pub fn parse_all(&self, text: &str, options: &ReadOptions) -> Result<Batch, BoardError> {
        let mut reader = self.reader(options).map_err(|cause| cause.at(1))?;
        let mut batch = Batch::new(self);
        reader.feed(text.as_bytes(), &mut batch)?;
        reader.finish(&mut batch)?;
        Ok(batch)
    }

    /// Appends the code on each cell of each board.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn write_codes(&self, boards: &Boards, out: &mut Vec<u8>) {
        codes::write(self, boards, out);
    }

    /// The board with this code on each cell.
    pub fn board_from_codes<C: Copy + Into<i128>>(&self, codes: &[C]) -> Result<Board, Cause> {
        codes::read_one(self, codes)
    }

    /// Adds the boards whose codes stand one after another in `codes`, up to the first bad one.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn boards_from_codes<C: Copy + Into<i128>>(&self, codes: &[C], boards: &mut Boards) -> Result<(), CodeError> {
        let template = self.caches.code_template.get_or_init(|| codes::template(self));
        codes::read_all(self, template, codes, boards)
    }

    pub(crate) fn default_lexicon(&self) -> &Lexicon {
        let new = || Lexicon::new(self, &ReadOptions::default()).expect("only another blank can be refused");
        self.caches.lexicon.get_or_init(new)
    }

    fn reader(&self, options: &ReadOptions) -> Result<Reader, Cause> {
        if *options == ReadOptions::default() {
            return Ok(Reader::with_lexicon(self.default_lexicon().clone(), options));
        }
        Reader::new(self, options)
    }
}
