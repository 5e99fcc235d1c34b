//! Why a table was not built.

use std::io;

use bytesize::ByteSize;
use retrotable_model::MAX_DISTANCE;
use retrotable_sweep::SweepError;

/// The most solved boards that a sorted table starts from.
pub const MAX_GOAL_BOARDS: u128 = 10_000_000;

/// Why a table was not built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The puzzle's keys do not fit 128 bits.
    #[error("a table's keys have at most 128 bits, and this puzzle has too many boards for that")]
    KeysTooWide,
    /// The table would be larger than the limit.
    #[error("the table would take about {}, and more than {} is not built unasked", size(*.bytes), size(*.limit as f64))]
    TooLarge {
        /// About how large it would be.
        bytes: f64,
        /// The most bytes allowed.
        limit: u64,
    },
    /// The build would need more memory than it may use.
    #[error(
        "the table would take about {} on disk and {} of memory to build, and the limit is {}",
        size(*.bytes), size(*.memory), size(*.limit as f64)
    )]
    TooLittleMemory {
        /// About how large the table would be.
        bytes: f64,
        /// About how many bytes of memory the build would take.
        memory: f64,
        /// The bytes of memory allowed.
        limit: u64,
        /// Whether a compact table of the same boards could be built within that.
        compact_fits: bool,
    },
    /// A compact table would be mostly unsolvable boards.
    #[error(
        "a compact table has a place for each of the {arrangements} arrangements, but at most {solvable} can be reached; \
         the complete table is sorted, and far smaller"
    )]
    TooSparse {
        /// How many boards there are.
        arrangements: u128,
        /// No more of them than this are solvable.
        solvable: u128,
    },
    /// The memory limit is too low for any build.
    #[error("a build needs at least 16 MB of memory")]
    MemoryBelowMinimum,
    /// The goal patterns match too many boards to list.
    #[error("a sorted table starts from at most {MAX_GOAL_BOARDS} solved boards, and this puzzle has more")]
    TooManyGoals,
    /// A distance would not fit a table.
    #[error("a table holds distances up to {MAX_DISTANCE}")]
    TooDeep,
    /// The puzzle has no pattern of that size.
    #[error(
        "pattern tables need one blank, one goal and pieces that all step alike: distinct ones on at most 32 cells, \
         or a few kinds on more cells than one such table covers"
    )]
    NoPatterns,
    /// The progress callback asked to stop.
    #[error("the build was interrupted")]
    Interrupted,
    /// The table or the work folder could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<SweepError> for BuildError {
    fn from(error: SweepError) -> Self {
        match error {
            SweepError::TooDeep => Self::TooDeep,
            SweepError::Interrupted => Self::Interrupted,
            SweepError::Io(cause) => Self::Io(cause),
        }
    }
}

fn size(bytes: f64) -> String {
    if bytes < 1e18 { ByteSize(bytes as u64).display().si().to_string() } else { format!("{bytes:.1e} bytes") }
}
