//! Builds that are asked for.

use std::path::PathBuf;
use std::time::Duration;

use retrotable_generator::{BuildError, Limits, Plan, complete_cost};
use retrotable_query::Table;
use retrotable_search::layouts;

use crate::error::{Error, Result};
use crate::guides::{LARGE_PATTERN_ENTRIES, SIMPLER_LADDER, SMALL_PATTERN_ENTRIES};
use crate::job::Job;
use crate::shelf::Shelf;
use crate::solver::Solver;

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
        let ending = build.output.as_ref().and_then(|path| path.extension());
        if ending.is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            return Err(Error::DefinitionAsOutput);
        }
        let run = |plan| {
            let job = self.job(plan)?;
            match &build.output {
                Some(_) if is_pattern(plan) => Err(Error::PatternsToFile),
                Some(path) => job.to_file(path, build.force),
                None => job.to_cache(build.force),
            }
        };
        let plans = self.plans(build.extent)?;
        let tables = plans.iter().map(run).collect();
        self.tables.change(Shelf::refresh);
        tables
    }

    /// Builds a table in memory, and returns the bytes that its file would have.
    pub fn build_bytes(&self, extent: Extent) -> Result<Vec<u8>> {
        match &self.plans(extent)?[..] {
            [plan] if !is_pattern(plan) => self.job(plan)?.to_bytes(),
            _ => Err(Error::PatternsToFile),
        }
    }

    /// Roughly the processor time of the complete table's build. `None` if it is too large to be built unasked.
    pub fn complete_cost(&self) -> Option<Duration> {
        self.tables.fits_unasked(&Plan::Complete).then(|| complete_cost(self.puzzle()))
    }

    fn plans(&self, extent: Extent) -> Result<Vec<Plan>> {
        let puzzle = self.puzzle();
        let patterns = |entries, region_keys| {
            let mut plans = self.pattern_plans(entries);
            plans.extend(layouts(puzzle, region_keys).concat().into_iter().map(Plan::Region));
            if plans.is_empty() { Err(Error::Build(BuildError::NoPatterns)) } else { Ok(plans) }
        };
        match extent {
            Extent::Defined => Ok(vec![puzzle.depth().map_or(Plan::Complete, Plan::Depth)]),
            Extent::Depth(depth) => Ok(vec![Plan::Depth(depth)]),
            Extent::Complete => Ok(vec![Plan::Complete]),
            Extent::Compact => Ok(vec![Plan::Compact]),
            Extent::SmallPatterns => patterns(SMALL_PATTERN_ENTRIES, SIMPLER_LADDER[1]),
            Extent::LargePatterns => patterns(LARGE_PATTERN_ENTRIES, SIMPLER_LADDER[2]),
        }
    }

    /// A job that is not plainly too large.
    fn job<'a>(&'a self, plan: &'a Plan) -> Result<Job<'a>> {
        let limits = Limits { memory: self.options().memory_limit(), bytes: None };
        let job = Job::new(self.puzzle(), plan, self.options(), limits);
        job.check()?;
        Ok(job)
    }
}

fn is_pattern(plan: &Plan) -> bool {
    matches!(plan, Plan::Pattern(_) | Plan::Region(_))
}
