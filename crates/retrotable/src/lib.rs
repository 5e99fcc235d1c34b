//! Exact answers for puzzles of pieces on cells, from precomputed tables.
//!
//! [`open`] takes a built-in name, a `.toml` definition or a `.rtab` table, and gives a [`Solver`]. That uses a
//! shipped table, builds one into the cache on first need, or searches where no table could hold the answer.
//!
//! ```
//! use retrotable::Distance;
//!
//! let solver = retrotable::open("eight")?;
//! let board = solver.puzzle().parse("283104765")?;
//! assert_eq!(solver.distance(&board)?, Distance::Moves(4));
//! # Ok::<(), retrotable::Error>(())
//! ```

mod advice;
mod batch;
mod bounds;
mod build;
mod cache;
mod descent;
mod error;
mod goals;
mod guides;
mod handover;
mod job;
mod judge;
mod lookup;
mod neighbours;
mod options;
mod play;
mod policy;
mod preference;
mod question;
mod quick;
mod sample;
mod search;
mod shelf;
mod simpler;
mod solver;
mod source;
mod stream;
mod tables;

pub use advice::Advice;
pub use build::{Build, Extent};
pub use cache::{Cache, CacheEntry};
pub use error::{Error, ErrorKind, Result};
pub use judge::{Answer, Judgement, Verdict};
pub use neighbours::Neighbours;
pub use options::{Event, Observer, Options};
pub use play::Grade;
pub use retrotable_generator::{BuildError, Progress};
pub use retrotable_model::rules::Moves;
pub use retrotable_model::{BLANK, Board, Boards, Cell, Distance, MAX_CELLS, Model, Move, Piece};
pub use retrotable_query::{Fault, Hint, Layout, QueryError, Remedy, Solutions, Table, TableError};
pub use retrotable_search::Quick;
pub use retrotable_text::{
    Batch, BoardError, Cause, CodeError, DefinitionError, Legend, MoveError, MoveOrder, Notation, Puzzle, ReadAdvice,
    ReadOptions, Reader, Start, printable,
};
pub use sample::{Pool, Sampling};
pub use solver::Solver;
pub use source::{built_in, built_in_names, resolve};
pub use stream::{Output, Pace};

/// Opens a puzzle with the default options. See [`Solver::open`].
pub fn open(puzzle: impl AsRef<std::path::Path>) -> Result<Solver> {
    Solver::open(puzzle, Options::default())
}

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
