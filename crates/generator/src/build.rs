//! Checks a plan, and hands it to the search that suits it.

use retrotable_keys::blocks::{BlockGraph, PatternSpace};
use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::MAX_DISTANCE;
use retrotable_table::{Layout, Sink};
use retrotable_text::Puzzle;

use crate::error::{BuildError, MAX_GOAL_BOARDS};
use crate::limits::{Limits, MIN_MEMORY};
use crate::plan::{Plan, sparse_boards};
use crate::resources::Resources;
use crate::{dense, growth, sorted};

/// Refuses at once a table that cannot fit. The size of one that stops at a depth only shows as its layers grow.
pub fn check(puzzle: &Puzzle, plan: &Plan, limits: Limits) -> Result<(), BuildError> {
    let space = || KeySpace::plain(puzzle).ok_or(BuildError::KeysTooWide);
    match plan {
        _ if limits.memory < MIN_MEMORY => Err(BuildError::MemoryBelowMinimum),
        _ if puzzle.goal_count() > MAX_GOAL_BOARDS => Err(BuildError::TooManyGoals),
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
            if !PatternSpace::exists(puzzle, pieces.len()) {
                return Err(BuildError::NoPatterns);
            }
            let keys = PatternSpace::count_keys(puzzle, pieces.len(), u64::MAX).ok_or(BuildError::NoPatterns)?;
            dense::check_fits(puzzle, keys.into(), 0.0, limits)
        }
    }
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
            let encoding = Encoding::new(space);
            let graph = BlockGraph::complete(&encoding);
            dense::build(&whole, &graph, boards, Layout::Dense, resources, sink)
        }
        Plan::Pattern(pieces) => {
            let graph = PatternSpace::new(&whole, pieces.len()).graph(pieces);
            let layout = Layout::Pattern { pieces: pieces.clone() };
            dense::build(&whole, &graph, graph.key_count(), layout, resources, sink)
        }
    }
}
