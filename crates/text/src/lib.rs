//! Definitions, boards and moves, read and written.
//!
//! This crate serves `retrotable` and `retrotable-query`, which export what users need of it. Each module imports only
//! those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `labels` | How pieces are spelled |
//! | `parts` | A puzzle as plain data, and the rules that it must keep |
//! | `legend` | A [`Legend`]: the model with its name, labels, codes and rows |
//! | `steps` | Moves as data and as numbers |
//! | `definition` | TOML to parts |
//! | `advice` | The options that would make refused text readable |
//! | `read` | Text or codes to boards |
//! | `puzzle` | A [`Puzzle`]: a legend that reads boards, and keeps what makes that quick |
//! | `notation` | Moves, read and written |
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

mod advice;
mod definition;
mod labels;
mod legend;
mod notation;
mod parts;
mod puzzle;
mod read;
mod steps;

pub use advice::ReadAdvice;
pub use definition::{DefinitionError, MAX_DEFINITION_BYTES};
pub use labels::printable;
pub use legend::Legend;
pub use notation::{MoveError, MoveOrder, Notation, Start};
pub use parts::{Parts, PartsFlaw};
pub use puzzle::Puzzle;
pub use read::{Batch, BoardError, Cause, CodeError, Guess, ReadOptions, Reader, Span};
