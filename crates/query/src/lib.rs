//! Answers from a table: distances, shortest solutions, random boards, and a proof that the table is right.
//!
//! A table is used where it lies, so there is no load step, and a lookup takes O(log n) at worst. Each block of the
//! file is checked before its first use: a damaged table gives an error, never a wrong answer. A game that ships a
//! table needs only this crate.
//!
//! ```
//! use retrotable_query::{Distance, Table};
//!
//! let table = Table::from_bytes("eight", retrotable_data::EIGHT.table)?; // or Table::open(path)
//! let board = table.puzzle().parse("283104765")?;
//! assert_eq!(table.distance(&board)?, Distance::Moves(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod sample;
mod scan;
mod solutions;
mod stop;
mod table;
mod verify;

pub use error::{QueryError, TableError};
pub use retrotable_model::{Board, Boards, Cell, Distance};
pub use retrotable_table::Fault;
#[doc(hidden)]
pub use retrotable_table::{Array, Coding};
pub use retrotable_text::Puzzle;
pub use sample::sample_solvable;
#[doc(hidden)]
pub use sample::{Draw, Random, check_count};
pub use solutions::Solutions;
#[doc(hidden)]
pub use stop::GoOn;
pub use table::{Layout, Table};
