//! The table file, written and read in one place. `docs/table-format.md` describes it byte by byte.
//!
//! A file is a header and one or two arrays of packed integers that are used where they lie. The header is checked
//! on opening, and each block of an array before its first use, so opening takes the same time at any size.
//!
//! This crate serves the other retrotable crates. Its Rust interface may change in any release; the format may not.

mod array;
mod coding;
mod fault;
mod file;
mod header;
mod index;
mod layout;
mod packer;
mod sink;
mod version;

pub use array::Codes;
pub use coding::{Coding, Residues};
pub use fault::Fault;
pub use file::{Contents, TableFile};
pub use header::{Header, KeyScheme, Layout};
pub use index::Index;
pub use layout::{
    CompactReader, DenseReader, DenseWriter, Levels, PatternReader, Reader, Scrambler, SortedReader, SortedShape,
    SortedWriter,
};
pub use packer::Packer;
pub use sink::Sink;
pub use version::FORMAT_VERSION;
