//! Foretells how long a build takes.

use std::time::Duration;

use retrotable_keys::blocks::{Estimate, RegionSpace};
use retrotable_keys::encoding::KeySpace;
use retrotable_model::Cell;
use retrotable_text::Puzzle;

use crate::plan::sparse_boards;

/// Roughly the processor time of a complete build that passes [`check`](crate::check).
pub fn complete_cost(puzzle: &Puzzle) -> Duration {
    let Some(space) = KeySpace::plain(puzzle) else { return Duration::MAX };
    if let Some(boards) = sparse_boards(&space) {
        return sorted_cost(puzzle, boards as f64);
    }
    Duration::from_nanos(Estimate::of(&space).nanos as u64)
}

/// Roughly the processor time of a sorted build of this many entries.
pub fn sorted_cost(puzzle: &Puzzle, entries: f64) -> Duration {
    // Vector code makes the keys of up to 32 cells.
    let key_nanos = if puzzle.cells() <= 32 { 30.0 } else { 5.0 * puzzle.cells() as f64 };
    Duration::from_nanos((entries * puzzle.mean_moves() * key_nanos) as u64)
}

/// Roughly the processor time of the table of a region.
pub fn region_cost(puzzle: &Puzzle, cells: &[Cell]) -> Duration {
    const MOVE_NANOS: f64 = 1.5;
    let keys = RegionSpace::new(puzzle, cells).map_or(0, |space| space.key_count());
    Duration::from_nanos((keys as f64 * puzzle.mean_moves() * MOVE_NANOS) as u64)
}
