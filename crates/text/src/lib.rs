//! Definitions, boards and moves, read and written.
//!
//! A [`Puzzle`] is a model with its name, labels and rows. This crate serves `retrotable` and `retrotable-query`, which
//! export what users need of it.
//!
//! ```
//! use retrotable_text::Puzzle;
//!
//! let puzzle = Puzzle::sliding(2, 3)?;
//! let board = puzzle.parse("[[4,1,2],[5,0,3]]")?;
//! assert_eq!(puzzle.text(board.pieces()), "412503");
//! assert!(puzzle.is_solvable(&board));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod definition;
mod labels;
mod notation;
mod puzzle;
mod read;

pub use definition::{DefinitionError, MAX_DEFINITION_BYTES};
pub use labels::printable;
pub use notation::{MoveError, Notation, Start};
pub use puzzle::{Parts, Puzzle};
pub use read::{Batch, BoardError, Cause, CodeError, Guess, ReadOptions, Reader, Span};
