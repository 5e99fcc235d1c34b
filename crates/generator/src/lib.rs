//! Builds tables by searching backwards from the goal, a layer at a time, on all threads.
//!
//! A table's bytes depend only on the puzzle and the [`Plan`], never on the threads, the memory or the machine.
//! This crate serves the `retrotable` crate, whose `Build` is the supported way to use it.

mod dense;
mod growth;
mod sorted;

use std::io;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use retrotable_keys::blocks::{BlockGraph, PatternSpace};
use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::{MAX_DISTANCE, Piece};
use retrotable_table::{Layout, Sink};
use retrotable_text::Puzzle;

pub use self::growth::Growth;
pub use self::sorted::remove_work;

/// The least memory that a build can be given.
pub const MIN_MEMORY: u64 = 16_000_000;

/// Which table to build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A sorted table of the boards within this many moves.
    Depth(u16),
    /// A sorted table that ends with the layer that brings it to this many entries.
    Entries(u64),
    /// Every solvable board: a dense table, or a sorted one where nearly all keys would be unsolvable.
    Complete,
    /// A pattern table that follows these pieces.
    Pattern(Vec<Piece>),
}

/// How far a build has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The last layer that is finished.
    pub distance: u16,
    /// The boards found so far; for a pattern table, the entries.
    pub boards: u64,
    /// An estimate of the work done, from 0 to 1.
    pub fraction: f64,
    /// How many layers were taken over from an earlier build that did not finish.
    pub resumed: u16,
}

/// How large a build may be.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Bytes of memory to stay within.
    pub memory: u64,
    /// Refuse a table that would be larger than this.
    pub bytes: Option<u64>,
}

/// What a build may use.
pub struct Resources<'a> {
    /// Threads to run on.
    pub threads: usize,
    /// Memory and size.
    pub limits: Limits,
    /// A folder for layers that outgrow memory, made when first needed. A build resumes from the layers in it.
    pub work: &'a Path,
    /// Called often, from any thread. Returns whether to go on.
    pub progress: &'a (dyn Fn(Progress) -> bool + Sync),
    /// Told the distance and the entries of each layer of a sorted table.
    pub layer_found: &'a (dyn Fn(u16, u64) + Sync),
}

/// Why a table was not built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BuildError {
    #[error("a table's keys have at most 128 bits, and this puzzle has too many boards for that")]
    KeysTooWide,
    #[error("the table would take about {}, and more than {} is not built unasked", size(*.bytes), size(*.limit as f64))]
    TooLarge { bytes: f64, limit: u64 },
    #[error(
        "the table would take about {} on disk and {} of memory to build, and the limit is {}; \
         raise --memory, or build a table that stops at a --depth",
        size(*.bytes), size(*.memory), size(*.limit as f64)
    )]
    TooLittleMemory { bytes: f64, memory: f64, limit: u64 },
    #[error("a build needs at least 16 MB of memory")]
    MemoryBelowMinimum,
    #[error("a table holds distances up to {MAX_DISTANCE}")]
    TooDeep,
    #[error("pattern tables need distinct pieces and at most 32 cells")]
    NoPatterns,
    #[error("the build was interrupted")]
    Interrupted,
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn size(bytes: f64) -> String {
    if bytes < 1e18 { ByteSize(bytes as u64).display().si().to_string() } else { format!("{bytes:.1e} bytes") }
}

impl Resources<'_> {
    fn report(&self, progress: Progress) -> Result<(), BuildError> {
        if (self.progress)(progress) { Ok(()) } else { Err(BuildError::Interrupted) }
    }
}

impl Limits {
    fn check_size(self, bytes: f64) -> Result<(), BuildError> {
        self.bytes
            .filter(|&limit| bytes > limit as f64)
            .map_or(Ok(()), |limit| Err(BuildError::TooLarge { bytes, limit }))
    }
}

/// Refuses at once a table that cannot fit. The size of one that stops at a depth only shows as its layers grow.
pub fn check(puzzle: &Puzzle, plan: &Plan, limits: Limits) -> Result<(), BuildError> {
    let space = || KeySpace::plain(puzzle).ok_or(BuildError::KeysTooWide);
    match plan {
        _ if limits.memory < MIN_MEMORY => Err(BuildError::MemoryBelowMinimum),
        Plan::Depth(depth) if *depth > MAX_DISTANCE => Err(BuildError::TooDeep),
        Plan::Depth(_) | Plan::Entries(_) => space().map(drop),
        Plan::Complete => {
            let space = space()?;
            match sparse_boards(&space) {
                Some(boards) => limits.check_size(boards as f64 * growth::entry_bytes(&space)),
                None => dense::check_fits(puzzle, space.count(), BlockGraph::complete_bytes(&space), limits),
            }
        }
        Plan::Pattern(pieces) => {
            let keys = PatternSpace::exists(puzzle, pieces.len())
                .then(|| PatternSpace::count_keys(puzzle, pieces.len(), u64::MAX));
            dense::check_fits(puzzle, keys.flatten().ok_or(BuildError::NoPatterns)?.into(), 0.0, limits)
        }
    }
}

/// Roughly the processor time of a complete build that passes [`check`].
pub fn complete_cost(puzzle: &Puzzle) -> Duration {
    /// For each key and move of a dense table, and for each byte of its links between blocks.
    const KEY_NANOS: f64 = 2.5;
    const LINK_NANOS: f64 = 10.0;
    let Some(space) = KeySpace::plain(puzzle) else { return Duration::MAX };
    if let Some(boards) = sparse_boards(&space) {
        return sorted_cost(puzzle, boards as f64);
    }
    let moves = space.count() as f64 * puzzle.mean_moves();
    Duration::from_nanos((moves * KEY_NANOS + BlockGraph::complete_bytes(&space) * LINK_NANOS) as u64)
}

/// Roughly the processor time of a sorted build of this many entries.
pub fn sorted_cost(puzzle: &Puzzle, entries: f64) -> Duration {
    // Vector code makes the keys of up to 32 cells.
    let key_nanos = if puzzle.cells() <= 32 { 30.0 } else { 5.0 * puzzle.cells() as f64 };
    Duration::from_nanos((entries * puzzle.mean_moves() * key_nanos) as u64)
}

/// The number of solvable boards, if they are so few among the keys that a complete table is better sorted.
fn sparse_boards(space: &KeySpace) -> Option<u128> {
    let keys = space.count();
    space.model().solvable_boards().filter(|&boards| keys > 1 << 24 && boards < (keys / 64).min(1 << 36))
}

/// Writes a table to `sink`.
pub fn build(puzzle: &Puzzle, plan: &Plan, resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    /// What each thread may hold on its own.
    const THREAD_MEMORY: u64 = MIN_MEMORY;
    check(puzzle, plan, resources.limits)?;
    let threads = resources.threads.clamp(1, (resources.limits.memory / THREAD_MEMORY) as usize);
    retrotable_platform::threads::in_pool(threads, || search(puzzle, plan, resources, sink))?
}

fn search(puzzle: &Puzzle, plan: &Plan, resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    let whole = puzzle.with_depth(None);
    match plan {
        Plan::Depth(depth) => sorted::build(&puzzle.with_depth(Some(*depth)), u64::MAX, resources, sink),
        Plan::Entries(entries) => sorted::build(&whole, *entries, resources, sink),
        Plan::Complete => {
            let space = KeySpace::plain(&whole).ok_or(BuildError::KeysTooWide)?;
            if sparse_boards(&space).is_some() {
                return sorted::build(&whole, u64::MAX, resources, sink);
            }
            let boards = whole.solvable_boards().unwrap_or(space.count()) as u64;
            dense::build(&whole, &BlockGraph::complete(&Encoding::new(space)), boards, Layout::Dense, resources, sink)
        }
        Plan::Pattern(pieces) => {
            let (graph, layout) =
                (PatternSpace::new(&whole, pieces.len()).graph(pieces), Layout::Pattern { pieces: pieces.clone() });
            dense::build(&whole, &graph, graph.key_count(), layout, resources, sink)
        }
    }
}
