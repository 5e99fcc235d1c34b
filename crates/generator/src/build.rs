//! Checks a plan, and hands it to the search that suits it.

use retrotable_keys::blocks::{Estimate, PatternSpace, RegionSpace};
use retrotable_keys::encoding::KeySpace;
use retrotable_model::MAX_DISTANCE;
use retrotable_table::Sink;
use retrotable_text::Puzzle;

use crate::error::{BuildError, MAX_GOAL_BOARDS};
use crate::limits::{Limits, MIN_MEMORY};
use crate::plan::{Plan, sparse_boards};
use crate::resources::Resources;
use crate::{dense, growth, sorted};

/// Refuses at once a table that cannot fit. The size of one that stops at a depth only shows as its layers grow.
pub fn check(puzzle: &Puzzle, plan: &Plan, limits: Limits) -> Result<(), BuildError> {
    let space = || KeySpace::plain(puzzle).ok_or(BuildError::KeysTooWide);
    let check_goals = || if puzzle.goal_count() > MAX_GOAL_BOARDS { Err(BuildError::TooManyGoals) } else { Ok(()) };
    match plan {
        _ if limits.memory < MIN_MEMORY => Err(BuildError::MemoryBelowMinimum),
        Plan::Depth(depth) if *depth > MAX_DISTANCE => Err(BuildError::TooDeep),
        Plan::Depth(_) | Plan::Entries(_) => {
            check_goals()?;
            space().map(drop)
        }
        Plan::Complete => {
            let space = space()?;
            let Some(boards) = sparse_boards(&space) else {
                let needs = dense::needs(puzzle, space.count(), Estimate::of(&space).graph_bytes);
                return limits.check(needs, || check(puzzle, &Plan::Compact, limits).is_ok());
            };
            check_goals()?;
            limits.check_size(boards as f64 * growth::entry_bytes(&space))
        }
        Plan::Compact => {
            let space = space()?;
            match sparse_boards(&space) {
                Some(solvable) => Err(BuildError::TooSparse { arrangements: space.count(), solvable }),
                None => limits.check(dense::compact_needs(&space), || false),
            }
        }
        Plan::Pattern(pieces) => {
            if !PatternSpace::exists(puzzle, pieces.len()) {
                return Err(BuildError::NoPatterns);
            }
            let keys = PatternSpace::count_keys(puzzle, pieces.len(), u64::MAX).ok_or(BuildError::NoPatterns)?;
            limits.check(dense::pattern_needs(puzzle, keys), || false)
        }
        Plan::Region(cells) => {
            let keys = RegionSpace::new(puzzle, cells).ok_or(BuildError::NoPatterns)?.key_count();
            limits.check(dense::needs(puzzle, keys.into(), 0.0), || false)
        }
    }
}

/// No table of this plan is smaller. It is 0 where the size only shows in the search.
pub fn least_bytes(puzzle: &Puzzle, plan: &Plan) -> u64 {
    match (plan, KeySpace::plain(puzzle)) {
        (Plan::Compact, Some(space)) => dense::compact_needs(&space).bytes as u64,
        _ => 0,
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
    let plain = || KeySpace::plain(&whole).ok_or(BuildError::KeysTooWide);
    match plan {
        Plan::Depth(depth) => sorted::build(&puzzle.with_depth(Some(*depth)), u64::MAX, resources, sink),
        Plan::Entries(entries) => sorted::build(&whole, *entries, resources, sink),
        Plan::Complete if sparse_boards(&plain()?).is_some() => sorted::build(&whole, u64::MAX, resources, sink),
        Plan::Complete => dense::complete(&whole, plain()?, resources, sink),
        Plan::Compact => dense::compact(&whole, plain()?, resources, sink),
        Plan::Pattern(pieces) => dense::pattern(&whole, pieces, resources, sink),
        Plan::Region(cells) => dense::region(&whole, cells, resources, sink),
    }
}
