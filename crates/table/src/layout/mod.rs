//! The ways that entries are arranged after the header.
//!
//! Each layout has a type that owns what opening works out, and a reader that joins it to the file's bytes. A new
//! layout is a module here and a variant of each of the two enums, with a header format that can name it.

mod compact;
mod dense;
mod dense_writer;
mod levels;
mod opening;
mod pattern;
mod sorted;

use retrotable_keys::encoding::Encoding;

use self::compact::Compact;
pub use self::compact::CompactReader;
use self::dense::Dense;
pub use self::dense::DenseReader;
pub use self::dense_writer::DenseWriter;
pub use self::levels::Levels;
pub(crate) use self::opening::Opening;
use self::pattern::Pattern;
pub use self::pattern::PatternReader;
use self::sorted::Sorted;
pub use self::sorted::{Scrambler, SortedReader, SortedShape, SortedWriter};
use crate::fault::Fault;
use crate::header::Layout;

/// A layout that agrees with its header and with the file's length.
pub(crate) enum Opened {
    Sorted(Sorted),
    Dense(Dense),
    Compact(Box<Compact>),
    Pattern(Pattern),
}

/// Reads a table's entries.
#[derive(Clone, Copy)]
pub enum Reader<'a> {
    /// The keys within a depth, with their distances.
    Sorted(SortedReader<'a>),
    /// A distance for every key.
    Dense(DenseReader<'a>),
    /// Which moves lead closer, for every key.
    Compact(CompactReader<'a>),
    /// Lower bounds that guide a search.
    Pattern(PatternReader<'a>),
}

impl Opened {
    pub fn new(opening: Opening) -> Result<Self, Fault> {
        opening.check_counts()?;
        Ok(match &opening.header.layout {
            Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
                Self::Sorted(Sorted::open(opening, symmetries, *bucket_bits, *entry_bits)?)
            }
            Layout::Dense => Self::Dense(Dense::open(opening)?),
            Layout::Compact { symmetries } => Self::Compact(Box::new(Compact::open(opening, symmetries)?)),
            Layout::Pattern { pieces } => Self::Pattern(Pattern::open(opening, pieces)?),
            Layout::CompactPattern { pieces } => Self::Pattern(Pattern::open_compact(opening, pieces)?),
            Layout::Region { cells } => Self::Pattern(Pattern::open_region(opening, cells)?),
        })
    }

    /// How whole boards become keys, in a layout that holds their distances.
    #[inline]
    pub fn encoding(&self) -> Option<&Encoding> {
        match self {
            Self::Sorted(sorted) => Some(&sorted.encoding),
            Self::Dense(dense) => Some(&dense.encoding),
            Self::Compact(_) | Self::Pattern(_) => None,
        }
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> Reader<'a> {
        match self {
            Self::Sorted(sorted) => Reader::Sorted(sorted.reader(file)),
            Self::Dense(dense) => Reader::Dense(dense.reader(file)),
            Self::Compact(compact) => Reader::Compact(compact.reader(file)),
            Self::Pattern(pattern) => Reader::Pattern(pattern.reader(file)),
        }
    }
}

impl Reader<'_> {
    /// Checks every byte against its checksum.
    pub fn check(self) -> Result<(), Fault> {
        match self {
            Self::Sorted(sorted) => sorted.check(),
            Self::Dense(dense) => dense.levels().check(),
            Self::Compact(compact) => compact.checked_codes().map(drop),
            Self::Pattern(pattern) => pattern.checked_codes().map(drop),
        }
    }
}
