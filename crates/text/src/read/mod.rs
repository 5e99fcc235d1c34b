//! Reads boards as people write them.
//!
//! The general reader takes a line at a time. Once it has accepted a board, the bulk path learns that board's layout
//! and takes the following ones for as long as they fit it exactly. Each row imports only those above it:
//!
//! | Modules | Job |
//! |---|---|
//! | [`options`], [`error`], [`batch`], [`characters`], [`line`](mod@line) | Plain data |
//! | [`punctuation`], [`spreadsheet`], [`check`], [`rules`] | What separators mean, and how pieces may be spelled |
//! | [`drawing`], [`spelling`] | Recognise a box, and spellings that depend on the whole line |
//! | [`lexicon`] | Turns a line into pieces |
//! | [`gap`], [`diagnosis`] | Find a blank that is written as nothing, and what would mend a line |
//! | [`joiner`] | Joins rows into boards |
//! | [`retrial`] | Reads a refused board again, with another spelling of the blank |
//! | [`assembler`] | A joiner whose errors wait for their retrial, and whose boards are counted |
//! | [`title`], [`header`] | Recognise what is no board |
//! | [`preamble`] | Decides what stands above the first board |
//! | [`bulk`] | Reads boards of one layout with vector code |
//! | [`records`], [`pairs`] | Read boards that are fields of CSV or JSON, and boards that are followed by their goals |
//! | [`guess`] | Reads ahead on other threads |
//! | [`reader`], [`codes`] | Take text in pieces of any size, and arrays of numbers |
//!
//! A new separator belongs in [`characters`], a new spelling of a cell in [`rules`] or [`spelling`], a new way to lay
//! out rows in [`joiner`], and a new kind of first line in [`preamble`]. A form in which one board cannot take
//! another's place, cell for cell, must clear `Rules::is_regular`, so that the bulk path leaves it alone.

mod assembler;
mod batch;
mod bulk;
mod characters;
mod check;
pub(crate) mod codes;
mod diagnosis;
mod drawing;
mod error;
mod gap;
mod guess;
mod header;
mod joiner;
mod lexicon;
mod line;
mod options;
mod pairs;
mod preamble;
mod punctuation;
mod reader;
mod records;
mod retrial;
mod rules;
mod spelling;
mod spreadsheet;
mod title;

pub use batch::Batch;
pub(crate) use bulk::Template;
pub use codes::CodeError;
pub use error::{BoardError, Cause};
pub use guess::{Guess, Span};
pub(crate) use lexicon::Lexicon;
pub use options::ReadOptions;
pub use reader::Reader;

#[cfg(test)]
mod published_tests;
#[cfg(test)]
mod tests;
pub(crate) use error::list;
