//! The table file, written and read in one place. `docs/table-format.md` describes it byte by byte.
//!
//! A file is a header and one or two arrays of packed integers that are used where they lie. The header is checked
//! on opening, and each block of an array before its first use, so opening takes the same time at any size.
//!
//! This crate serves the other retrotable crates. Its Rust interface may change in any release; the format may not.

#![allow(missing_docs)]

mod array;
mod dense;
mod file;
mod header;
mod packer;
mod sorted;

pub use array::Array;
pub use dense::{Coding, DenseWriter};
pub use file::{Contents, Index, TableFile};
pub use header::{FORMAT_VERSION, Header, KeyScheme, Layout};
pub use packer::Packer;
pub use sorted::{Scrambler, SortedShape, SortedWriter};

/// Why a table cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("this is not a table file, or its start is damaged")]
    NotATable,
    #[error("it is in format {found}, which is newer than this release reads ({FORMAT_VERSION})")]
    Newer { found: u32 },
    #[error("it is damaged: it has {found} bytes, but should have {expected}")]
    Length { expected: u64, found: u64 },
    #[error("it is damaged: the checksum of the bytes from {offset} on is wrong")]
    Checksum { offset: usize },
    /// Nothing is wrong with the file.
    #[error("it has more entries than a {}-bit program can address", usize::BITS)]
    TooLarge,
    /// The bytes are as they were written, but they are not a right table.
    #[error("it is damaged: {0}")]
    Content(String),
}

impl Fault {
    #[cold]
    pub fn content(what: impl Into<String>) -> Self {
        Self::Content(what.into())
    }
}

/// Where a table is written.
pub trait Sink: std::io::Write + std::io::Seek + Send {}

impl<T: std::io::Write + std::io::Seek + Send> Sink for T {}
