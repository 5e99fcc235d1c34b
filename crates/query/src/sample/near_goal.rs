//! Draws from the boards around the goal, listed as they are.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use retrotable_model::{Board, Boards, Model, RawBoard};
use rustc_hash::{FxHashMap, FxHashSet};

use super::draw::Draw;
use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;

/// The most boards that are listed. All of them are held in memory.
const MAX_BOARDS: usize = 1_000_000;

/// Every board within some distance of the goal.
#[derive(Debug)]
pub struct NearGoal {
    model: Model,
    /// What a seed draws follows the order within each. None is empty.
    layers: Vec<Vec<Listed>>,
}

#[derive(Debug)]
struct Listed {
    board: Board,
    /// Whether it has exactly one shortest solution.
    is_unique: bool,
}

impl NearGoal {
    /// Lists the boards within `depth`, unless they are over a million.
    pub fn list(model: &Model, depth: u16, go_on: GoOn) -> Result<Self, QueryError> {
        if model.goal_count() > MAX_BOARDS as u128 {
            return Err(QueryError::TooManyGoals { limit: MAX_BOARDS });
        }
        let mut seen = FxHashSet::default();
        let goals = model.goal_boards().map(|pieces| Board::trusting(model, &pieces));
        let goals = goals.filter(|goal| seen.insert(goal.clone()));
        let mut layers = vec![Vec::from_iter(goals.map(|board| Listed { board, is_unique: true }))];
        for farthest in 0..depth {
            go_on.ask()?;
            let last = &layers[usize::from(farthest)];
            let next = next_layer(model, last, &mut seen).ok_or(QueryError::TooFarToSample { farthest })?;
            if next.is_empty() {
                break;
            }
            layers.push(next);
        }
        Ok(Self { model: model.clone(), layers })
    }

    /// How many boards lie at each distance.
    pub fn histogram(&self) -> Vec<u64> {
        self.layers.iter().map(|layer| layer.len() as u64).collect()
    }

    /// Draws from the boards whose distance is `wanted`, or from the `unique` ones. If there are too few, it gives all.
    pub fn at_most(&self, draw: Draw, wanted: &RangeInclusive<u16>, unique: bool) -> Result<Boards, QueryError> {
        let layers = self.layers.iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance));
        let fitting = layers.flat_map(|(layer, _)| layer).filter(|listed| listed.is_unique || !unique);
        let mut found: Vec<&Board> = fitting.map(|listed| &listed.board).collect();
        Random::new(draw.seed).shuffle(&mut found, draw.go_on)?;
        let mut boards = Boards::new(&self.model);
        boards.extend(found.into_iter().take(draw.count));
        Ok(boards)
    }
}

/// The new boards one move from `layer`, or `None` if they are too many.
fn next_layer(model: &Model, layer: &[Listed], seen: &mut FxHashSet<Board>) -> Option<Vec<Listed>> {
    let mut next: Vec<Listed> = Vec::new();
    let mut places: FxHashMap<Board, usize> = FxHashMap::default();
    let mut neighbours = Boards::new(model);
    for parent in layer {
        neighbours.clear();
        model.expand(parent.board.as_batch(), &mut neighbours, |_, _| {});
        for board in (0..neighbours.len()).map(|at| neighbours.board(at)).filter(|board| !seen.contains(board)) {
            match places.entry(board) {
                Entry::Occupied(place) => next[*place.get()].is_unique = false,
                Entry::Vacant(place) => {
                    next.push(Listed { board: place.key().clone(), is_unique: parent.is_unique });
                    place.insert(next.len() - 1);
                }
            }
        }
        if seen.len() + next.len() > MAX_BOARDS {
            return None;
        }
    }
    seen.extend(places.into_keys());
    Some(next)
}
