//! Reads boards as people write them.
//!
//! The general reader takes a line at a time: [`lexicon`] turns it into pieces, [`assembler`] joins rows into
//! boards, and [`preamble`] deals with a header, a title and a count. [`gap`] finds a blank that is written as
//! nothing. Once a board is accepted, [`form`] learns its layout and takes the following ones in bulk for as long as
//! they fit it exactly.

mod advice;
mod assembler;
mod batch;
mod codes;
mod error;
mod form;
mod gap;
mod header;
mod lexicon;
mod preamble;
mod punctuation;
mod reader;
mod spreadsheet;
mod squeeze;
mod template;
mod title;
mod weights;

pub use batch::Batch;
pub use codes::CodeError;
pub use error::{BoardError, Cause};
pub(crate) use lexicon::Rules;
use lexicon::{Lexicon, Line};
pub use reader::{Guess, Reader, Span};
use retrotable_model::{BLANK, Board, Piece, RawBoards};
pub(crate) use template::Template;

use crate::Puzzle;

/// What board text cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Another spelling of the blank. With `""` or `" "` it is an empty field, or a gap among the columns.
    pub blank: Option<String>,
    /// Each board starts with an id.
    pub ids: bool,
    /// Whether the first line that is not empty is a header, to be skipped whatever it holds. With `Some(false)` it
    /// is a board or a row wherever it can be one. With `None`, column numbers above other boards are an error.
    pub header: Option<bool>,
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
            1 => Ok(boards.into_board()),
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

    /// Reads any number of labels other than the blank's, spelled as in a board. Fails with the text that is none.
    #[doc(hidden)]
    pub fn parse_labels(&self, text: &str) -> Result<Vec<Piece>, String> {
        let lexicon = Lexicon::new(self, &ReadOptions::default()).expect("only another blank can be refused");
        let mut line = Line::default();
        match lexicon.read(text, &mut line) {
            Err(Cause::UnknownLabel { found, .. } | Cause::SpreadsheetError(found)) => Err(found),
            Ok(()) if line.pieces.contains(&BLANK) => Err(self.label(BLANK).into()),
            Ok(()) if line.end == text.len() && line.holes.is_empty() => Ok(line.pieces),
            _ => Err(crate::definition::HOLE.into()),
        }
    }
}

#[cfg(test)]
mod tests;
