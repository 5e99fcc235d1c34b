//! Whether a map of the cells keeps a puzzle's goals and moves.

use rustc_hash::FxHashSet;

use crate::model::{Family, Model};
use crate::piece::{BLANK, Cell, Piece};
use crate::rules::{Goal, Moves, Route};

/// What each kind of piece must become for the goals to stay the goals, if anything will do.
///
/// Only a single goal settles a renaming. Where there are several, no kind is renamed.
pub(super) fn goals(model: &Model, cells: &[u8]) -> Option<Vec<Piece>> {
    let Some(wider) = model.wider().filter(|_| model.goal_count() > 1) else {
        return renaming(model, model.goal().pieces(), cells);
    };
    let patterns: FxHashSet<&Goal> = wider.goals().patterns().iter().collect();
    let is_kept = patterns.iter().all(|pattern| patterns.contains(&carried(pattern, cells)));
    is_kept.then(|| (0..=Piece::MAX).take(model.counts().len()).collect())
}

fn renaming(model: &Model, goal: &[Piece], cells: &[u8]) -> Option<Vec<Piece>> {
    let mut pieces = vec![None; model.counts().len()];
    pieces[usize::from(BLANK)] = Some(BLANK);
    // The cells are permuted, so every kind is some kind's image, and the renaming is one to one.
    for (&piece, &image) in goal.iter().zip(cells) {
        let renamed = goal[usize::from(image)];
        if *pieces[usize::from(piece)].get_or_insert(renamed) != renamed {
            return None;
        }
    }
    pieces.into_iter().collect()
}

/// Whether moves stay moves, with the kinds renamed to `pieces`.
pub(super) fn moves(model: &Model, cells: &[u8], pieces: &[Piece]) -> bool {
    let image = |cell: Cell| Cell(cells[cell.index()]);
    let keeps_graph = || {
        let graph = model.graph_of(BLANK);
        graph.edges().iter().all(|&(a, b)| graph.joins(image(a), image(b)))
    };
    let Family::Wider(wider) = model.family() else { return keeps_graph() };
    match wider.moves() {
        Moves::Swaps(_) => keeps_graph(),
        Moves::Pushes(routes) => maps_onto(routes, routes, cells),
        Moves::Steps { gaits, gait_of } => {
            let renamed = pieces[1..].iter().map(|&piece| gait_of[usize::from(piece) - 1]);
            let pairs: FxHashSet<(u8, u8)> = gait_of.iter().copied().zip(renamed).collect();
            pairs.into_iter().all(|(own, other)| maps_onto(&gaits[usize::from(own)], &gaits[usize::from(other)], cells))
        }
        Moves::Turns(turns) => turns.iter().all(|sources| {
            let sources: Vec<Cell> = sources.iter().copied().map(image).collect();
            turns.contains(&carried(&sources, cells))
        }),
    }
}

/// What stands on each cell, carried to that cell's image.
fn carried<T: Copy>(items: &[T], cells: &[u8]) -> Vec<T> {
    let mut images = items.to_vec();
    for (&item, &image) in items.iter().zip(cells) {
        images[usize::from(image)] = item;
    }
    images
}

fn maps_onto(routes: &[Route], targets: &[Route], cells: &[u8]) -> bool {
    let is_target = |route: &Route| {
        let mut image: Route = route.iter().map(|cell| Cell(cells[cell.index()])).collect();
        if image.first() > image.last() {
            image.reverse();
        }
        targets.binary_search(&image).is_ok()
    };
    routes.len() == targets.len() && routes.iter().all(is_target)
}
