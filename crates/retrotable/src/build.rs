//! Builds that are asked for.

use std::path::PathBuf;

use retrotable_generator::{BuildError, Limits, Plan};
use retrotable_query::Table;

use crate::error::{Error, Result};
use crate::job::Job;
use crate::shelf::Shelf;
use crate::solver::Solver;

/// What all of a puzzle's pattern tables may take.
pub(crate) const SMALL_PATTERN_BYTES: u64 = 32_000_000;
pub(crate) const LARGE_PATTERN_BYTES: u64 = 990_000_000;

/// Which boards a build covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// Those within the puzzle's depth, or all if it has none.
    #[default]
    Defined,
    /// Those within this many moves, in a sorted table.
    Depth(u16),
    /// All of them.
    Complete,
    /// None: the pattern tables that a search builds on first need. For the cache only.
    SmallPatterns,
    /// None: pattern tables of up to 1 GB, which searches then use. For the cache only.
    LargePatterns,
    /// All of them, in one or two bits each. A distance then takes about as long as a solution.
    Compact,
}

/// What [`Solver::build`] builds, and where.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// Which boards.
    pub extent: Extent,
    /// The file to write; without one, the cache is filled.
    pub output: Option<PathBuf>,
    /// Whether to replace a table that exists.
    pub force: bool,
}

impl Solver {
    /// Builds tables, and returns them opened. A file appears whole or not at all.
    pub fn build(&self, build: &Build) -> Result<Vec<Table>> {
        let puzzle = self.puzzle();
        let patterns = |bytes| {
            let groups = retrotable_search::partition(puzzle, bytes).ok_or(Error::Build(BuildError::NoPatterns))?;
            Ok::<_, Error>(groups.into_iter().map(Plan::Pattern).collect())
        };
        let plans = match build.extent {
            Extent::Defined => vec![puzzle.depth().map_or(Plan::Complete, Plan::Depth)],
            Extent::Depth(depth) => vec![Plan::Depth(depth)],
            Extent::Complete => vec![Plan::Complete],
            Extent::Compact => vec![Plan::Compact],
            Extent::SmallPatterns => patterns(SMALL_PATTERN_BYTES)?,
            Extent::LargePatterns => patterns(LARGE_PATTERN_BYTES)?,
        };
        let run = |plan| {
            let limits = Limits { memory: self.options().memory_limit(), bytes: None };
            let job = Job::new(puzzle, plan, self.options(), limits);
            job.check()?;
            match &build.output {
                Some(_) if matches!(plan, Plan::Pattern(_)) => Err(Error::PatternsToFile),
                Some(path) => job.to_file(path, build.force),
                None => job.to_cache(build.force),
            }
        };
        let tables = plans.iter().map(run).collect();
        self.tables.change(Shelf::refresh);
        tables
    }
}
