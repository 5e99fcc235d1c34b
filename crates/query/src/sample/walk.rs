//! Boards that are made by shuffling pieces or by random moves, with no table and no theorem.

use retrotable_model::{Boards, Family, Model, Mover, Piece, RawBoards, Wider, with_mover};

use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;

/// Each move of a walk waits for the one before it, so several walks take turns.
const TOGETHER: usize = 16;

impl Random {
    /// Makes each board a uniformly random arrangement of its pieces, solvable or not.
    pub fn shuffle_each(&mut self, boards: &mut Boards) -> Result<(), QueryError> {
        (0..boards.len()).try_for_each(|at| self.shuffle(boards.pieces_mut(at), GoOn::ALWAYS))
    }

    /// Adds `count` boards, each after some random moves from a goal. No move undoes the one before, unless it is the
    /// only one.
    pub fn push_walks(
        &mut self,
        model: &Model,
        moves: u32,
        count: usize,
        boards: &mut Boards,
        go_on: GoOn,
    ) -> Result<(), QueryError> {
        let first = boards.len();
        for _ in 0..count {
            match model.family() {
                Family::OneBlank(one_blank) => boards.push_pieces(one_blank.goal()),
                Family::Wider(wider) => boards.push_pieces(&self.goal(model, wider)?),
            }
        }
        let stride = boards.stride();
        let mut groups = boards.padded_from(first).chunks_mut(TOGETHER * stride);
        with_mover!(model, mover => groups.try_for_each(|group| self.walk(mover, moves, group, stride, go_on)))
    }

    fn walk(
        &mut self,
        mover: &impl Mover,
        moves: u32,
        boards: &mut [Piece],
        stride: usize,
        go_on: GoOn,
    ) -> Result<(), QueryError> {
        let mut last_moves = [None; TOGETHER];
        for made in 0..moves {
            go_on.ask_at(made as usize)?;
            for (pieces, last) in boards.chunks_exact_mut(stride).zip(&mut last_moves) {
                *last = mover.onward(pieces, *last, |count| self.below(count as u64) as usize);
                if let Some(step) = *last {
                    mover.play(pieces, step);
                }
            }
        }
        Ok(())
    }

    /// One of the goal patterns, with the pieces that it leaves free in a random order.
    fn goal(&mut self, model: &Model, wider: &Wider) -> Result<Vec<Piece>, QueryError> {
        let patterns = wider.goals().patterns();
        let pattern = &patterns[self.below(patterns.len() as u64) as usize];
        let mut free_counts = model.counts().to_vec();
        for &piece in pattern.iter().flatten() {
            free_counts[usize::from(piece)] -= 1;
        }
        let mut free = Vec::new();
        for (kind, count) in free_counts.into_iter().enumerate() {
            free.extend(std::iter::repeat_n(kind as Piece, count));
        }
        self.shuffle(&mut free, GoOn::ALWAYS)?;
        Ok(pattern.iter().filter_map(|wanted| wanted.or_else(|| free.pop())).collect())
    }
}
