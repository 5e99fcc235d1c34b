//! Which puzzle, to what depth, and with what resources.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::{Args, ValueHint};
use retrotable::{Error, Options, ReadOptions, Reader, Solver};

use crate::failure::Usage;
use crate::progress;

#[derive(Args)]
pub struct PuzzleArgs {
    /// knights, eight, a sliding puzzle such as 4x4, a .toml definition or a .rtab table
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: PathBuf,
    /// Another goal, with the same pieces
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, help_heading = "Puzzle")]
    goal: Option<String>,
    /// How boards write the blank, if not as its label or one of * _ . x X 0; " " or "" for a gap or an empty field
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true, help_heading = "Puzzle")]
    blank: Option<String>,
    /// Threads to use [default: all]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    threads: Option<NonZero<usize>>,
    /// Memory that a build stays within, such as 256M [default: half of what is available]
    #[arg(long, value_name = "SIZE", help_heading = "Resources")]
    memory: Option<ByteSize>,
    /// How long to search for one board that no table holds, or for one more to sample; 0 for no limit [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Resources")]
    time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim_end_matches('s').parse()?)?)
}

impl PuzzleArgs {
    pub fn open(&self) -> Result<Solver> {
        let mut options = Options::default();
        options.threads = self.threads;
        options.memory = self.memory.map(|size| size.0);
        options.time_limit = self.time_limit.or(options.time_limit).filter(|limit| !limit.is_zero());
        options.observer = Some(progress::observer(self.goal.is_some()));
        let mut solver = Solver::open(&self.puzzle, options)?;
        if self.blank.is_some() {
            Reader::new(solver.puzzle(), &self.read_options()).map_err(|cause| Usage(format!("--blank: {cause}")))?;
        }
        if let Some(goal) = &self.goal {
            let goal =
                solver.puzzle().parse_with(goal, &self.read_options()).map_err(Error::Board).context("--goal")?;
            solver = solver.with_goal(&goal)?;
        }
        #[cfg(unix)]
        crate::bus_error::explain_for(&solver);
        Ok(solver)
    }

    pub fn has_other_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.blank = self.blank.clone();
        options
    }
}

#[derive(Args)]
pub struct DepthArgs {
    /// Stop at this many moves, and not at the puzzle's own depth
    #[arg(long, value_name = "N")]
    max_depth: Option<u16>,
    /// Stop at no depth
    #[arg(long, conflicts_with = "max_depth")]
    exact: bool,
}

impl DepthArgs {
    pub fn apply(&self, solver: Solver) -> Solver {
        if self.exact || self.max_depth.is_some() { solver.with_depth(self.max_depth) } else { solver }
    }
}
