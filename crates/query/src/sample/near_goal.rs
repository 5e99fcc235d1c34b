//! Draws from the boards around the goal, listed as they are.

use std::ops::RangeInclusive;

use retrotable_model::{Board, Boards, Model, RawBoard};
use rustc_hash::FxHashSet;

use super::draw::{Draw, check_count};
use super::random::Random;
use crate::error::QueryError;

/// The most boards that are listed. All of them are held in memory.
const MAX_BOARDS: usize = 1_000_000;

impl Draw<'_> {
    /// From the boards whose distance is `wanted`, with no table and so for a puzzle of any size.
    ///
    /// It gives [`QueryError::TooFarToSample`] if over a million boards lie that near the goal.
    pub fn near_goal(self, model: &Model, wanted: &RangeInclusive<u16>) -> Result<Boards, QueryError> {
        if model.goal_count() > MAX_BOARDS as u128 {
            return Err(QueryError::TooManyGoals { limit: MAX_BOARDS });
        }
        let mut seen = FxHashSet::default();
        let goals = model.goal_boards().map(|pieces| Board::trusting(model, &pieces));
        let mut layer: Vec<Board> = goals.filter(|goal| seen.insert(goal.clone())).collect();
        let mut found = Vec::new();
        for distance in 0..=*wanted.end() {
            self.go_on.ask()?;
            if distance > 0 {
                layer = next_layer(model, &layer, &mut seen)
                    .ok_or(QueryError::TooFarToSample { farthest: distance - 1 })?;
            }
            if wanted.contains(&distance) {
                found.extend_from_slice(&layer);
            }
        }
        check_count(model, self.count, found.len() as u128)?;
        Random::new(self.seed).shuffle(&mut found, self.go_on)?;
        let mut boards = Boards::new(model);
        boards.extend(&found[..self.count]);
        Ok(boards)
    }
}

/// The new boards one move from `layer`, or `None` if they are too many. What a seed draws follows their order.
fn next_layer(model: &Model, layer: &[Board], seen: &mut FxHashSet<Board>) -> Option<Vec<Board>> {
    let mut next = Vec::new();
    let mut neighbours = Boards::new(model);
    for board in layer {
        neighbours.clear();
        model.expand(board.as_batch(), &mut neighbours, |_, _| {});
        for at in 0..neighbours.len() {
            if seen.insert(neighbours.board(at)) {
                next.push(neighbours.board(at));
            }
        }
        if seen.len() > MAX_BOARDS {
            return None;
        }
    }
    Some(next)
}
