//! Chooses which pieces each pattern table follows.

use retrotable_keys::blocks::{MAX_PATTERN_PIECES, PatternSpace};
use retrotable_model::{Cell, Model, Piece};

/// Splits the pieces into the largest groups whose tables have up to `entries` in all.
/// `None` if the puzzle has no pattern tables.
pub fn partition(model: &Model, entries: u64) -> Option<Vec<Vec<Piece>>> {
    let size = largest_size(model, entries)?;
    let pieces = model.cells() - 1;
    let goal = model.goal();
    let mut cells: Vec<Cell> = model.all_cells().filter(|&cell| cell != goal.blank()).collect();
    // The last group is the smallest. Pieces get in each other's way most beside the blank, so it belongs far from
    // there, unless it is nearly as large as the others.
    let blank_is_early = 2 * goal.blank().index() < pieces;
    let last_is_nearly_full = pieces % size + 1 == size;
    if blank_is_early == last_is_nearly_full {
        cells.reverse();
    }
    tighten(model, &mut cells, size);
    let group = |cells: &[Cell]| {
        let mut pieces: Vec<Piece> = cells.iter().map(|cell| goal.pieces()[cell.index()]).collect();
        pieces.sort_unstable();
        pieces
    };
    Some(cells.chunks(size).map(group).collect())
}

/// The most pieces that a group can have.
fn largest_size(model: &Model, limit: u64) -> Option<usize> {
    let mut sizes = (1..=MAX_PATTERN_PIECES).rev().filter(|&size| PatternSpace::exists(model, size));
    sizes.find(|&size| total_keys(model, size, limit).is_some_and(|keys| keys <= limit))
}

/// The keys of all tables, with groups of `size` and one of the rest. `None` if they are plainly more than `limit`.
fn total_keys(model: &Model, size: usize, limit: u64) -> Option<u64> {
    let pieces = model.cells() - 1;
    let full_groups = (pieces / size) as u64;
    // A search keeps a key in 32 bits.
    let mut keys = PatternSpace::count_keys(model, size, (limit / full_groups).min(u32::MAX.into()))? * full_groups;
    let rest = pieces % size;
    if rest > 0 {
        keys += PatternSpace::count_keys(model, rest, limit)?;
    }
    Some(keys)
}

/// A table sees only how its own pieces get in each other's way, and those that end up close together do so most.
/// So swap cells between groups, each `size` long, for as long as that brings the groups closer together.
fn tighten(model: &Model, cells: &mut [Cell], size: usize) {
    let steps: Vec<_> =
        model.all_cells().map(|cell| model.graph_of(retrotable_model::BLANK).steps_from([cell])).collect();
    let apart = |a: Cell, b: Cell| steps[a.index()][b.index()].map_or(model.cells(), usize::from);
    // How far `cell` would lie from the rest of the group, if it stood at `place`.
    let spread = |cells: &[Cell], place: usize, cell: Cell| {
        let group = place / size * size..cells.len().min((place / size + 1) * size);
        group.filter(|&other| other != place).map(|other| apart(cell, cells[other])).sum::<usize>()
    };
    let is_worth_swapping = |cells: &[Cell], a: usize, b: usize| {
        let now = spread(cells, a, cells[a]) + spread(cells, b, cells[b]);
        let swapped = spread(cells, a, cells[b]) + spread(cells, b, cells[a]);
        swapped < now
    };
    // Each two places that are in different groups.
    let pairs: Vec<_> = (0..cells.len()).flat_map(|b| (0..b / size * size).map(move |a| (a, b))).collect();
    while let Some(&(a, b)) = pairs.iter().find(|&&(a, b)| is_worth_swapping(cells, a, b)) {
        cells.swap(a, b);
    }
}
