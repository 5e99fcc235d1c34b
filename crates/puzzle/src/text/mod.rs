//! Reads boards as people write them.
//!
//! The general reader takes a line at a time: [`lexicon`] turns it into pieces, [`assembler`] joins rows into
//! boards, and [`preamble`] deals with a title and a count. Once it has accepted a board, [`form`] learns that
//! board's layout and takes the following ones in bulk for as long as they fit it exactly.

mod advice;
mod assembler;
mod batch;
mod codes;
mod error;
mod form;
mod lexicon;
mod preamble;
mod reader;
mod squeeze;
mod template;
mod weights;

pub use batch::Batch;
pub use codes::CodeError;
pub use error::{BoardError, Cause};
pub(crate) use lexicon::Rules;
pub use reader::{Guess, Reader, Span};
pub(crate) use template::Template;

use crate::{Board, Puzzle};

/// What board text cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Another spelling of the blank. With `""` it is an empty field, and with `" "` also a space; a row that lacks
    /// it is then padded.
    pub blank: Option<String>,
    /// Each board starts with an id.
    pub ids: bool,
}

impl Puzzle {
    /// Reads text that holds exactly one board.
    pub fn parse(&self, text: &str) -> Result<Board, BoardError> {
        let plain = self.default_rules().plain_board(self, text);
        plain.map_or_else(|| self.parse_with(text, &ReadOptions::default()), Ok)
    }

    /// Like [`parse`](Self::parse), with options.
    pub fn parse_with(&self, text: &str, options: &ReadOptions) -> Result<Board, BoardError> {
        let boards = self.parse_all(text, options)?.boards;
        match boards.len() {
            1 => Ok(Board::from_batch(boards)),
            found => Err(Cause::NotOneBoard { found }.at(1)),
        }
    }

    /// Reads text that holds any number of boards. For text that arrives in pieces, use a [`Reader`].
    pub fn parse_all(&self, text: &str, options: &ReadOptions) -> Result<Batch, BoardError> {
        let mut reader = Reader::new(self, options).map_err(|cause| cause.at(1))?;
        let mut batch = Batch::new(self);
        reader.feed(text.as_bytes(), &mut batch)?;
        reader.finish(&mut batch)?;
        Ok(batch)
    }
}

#[cfg(test)]
mod tests;
