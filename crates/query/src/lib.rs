//! Answers from a table: distances, shortest solutions, random boards, and a proof that the table is right.
//!
//! A table is used where it lies, so there is no load step, and a lookup takes O(log n) at worst. Each block of the
//! file is checked before its first use: a damaged table gives an error, never a wrong answer. A game that ships a
//! table needs only this crate.
//!
//! ```
//! use retrotable_query::{Distance, Notation, Table};
//!
//! let table = Table::from_bytes("eight", retrotable_data::EIGHT.table)?; // or Table::open(path)
//! let board = table.puzzle().parse("283104765")?;
//! assert_eq!(table.distance(&board)?, Distance::Moves(4));
//!
//! let solutions = table.solutions(board.as_batch())?;
//! let path = solutions.path(0).unwrap();
//! assert_eq!(Notation::blank(table.puzzle()).text(&board, path), "ULDR");
//!
//! // The first move takes the piece above the blank down.
//! let first = solutions.moves(0).unwrap().next().unwrap();
//! assert_eq!((first.from.index(), first.to.index()), (1, 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod descent;
mod error;
mod hints;
pub mod internal;
mod keyed;
mod lookup;
mod sample;
mod scan;
mod solutions;
mod stop;
mod table;
mod verify;
mod walk;

pub use error::{QueryError, Remedy, TableError};
pub use hints::Hint;
pub use retrotable_model::{Board, Boards, Cell, Distance, Model, Move, Piece};
pub use retrotable_table::Fault;
pub use retrotable_text::{BoardError, Cause, CodeError, DefinitionError, Legend, MoveError, Notation, Puzzle, Start};
pub use sample::{Draw, sample_solvable};
pub use solutions::Solutions;
pub use stop::GoOn;
pub use table::{Layout, Table};
