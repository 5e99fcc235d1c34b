//! What a one-blank puzzle is: its definition, moves, symmetries, keys and board text.
//!
//! A [`Puzzle`] is a graph of cells, pieces of one or more kinds, one blank, and a goal. A move swaps the blank
//! with a piece on a neighbouring cell. This crate touches no files and starts no threads.
//!
//! ```
//! use retrotable_puzzle::Puzzle;
//!
//! let puzzle = Puzzle::sliding(2, 3)?;
//! let board = puzzle.parse("[[4,1,2],[5,0,3]]")?;
//! assert_eq!(puzzle.text(board.pieces()), "412503");
//! assert!(puzzle.is_solvable(&board));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod definition;
mod distance;
mod labels;
mod puzzle;
mod solvability;
mod text;

pub use board::{BLANK, Board, Boards, Cell, Piece};
pub use definition::{DefinitionError, MAX_DEFINITION_BYTES};
pub use distance::{Distance, MAX_DISTANCE};
pub use labels::printable;
pub use puzzle::{MAX_CELLS, Puzzle};
pub use text::{Batch, BoardError, Cause, CodeError, ReadOptions, Reader};

// The rest serves the other retrotable crates, and may change in any release.
#[doc(hidden)]
pub mod blocks;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod encoding;
#[doc(hidden)]
pub mod symmetry;
#[doc(hidden)]
pub use puzzle::Parts;
#[doc(hidden)]
pub use text::{Guess, Span};
