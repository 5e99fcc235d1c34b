//! Boards that are made by shuffling pieces or by random moves, with no table and no theorem.

use retrotable_model::{Boards, Model, Move, Mover, Piece, RawBoards, with_mover};

use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;

impl Random {
    /// Makes each board a uniformly random arrangement of its pieces, solvable or not.
    pub fn shuffle_each(&mut self, boards: &mut Boards) -> Result<(), QueryError> {
        (0..boards.len()).try_for_each(|at| self.shuffle(boards.pieces_mut(at), GoOn::ALWAYS))
    }

    /// Adds the board after some random moves from a goal. No move undoes the one before, unless it is the only one.
    pub fn push_walk(&mut self, model: &Model, moves: u32, boards: &mut Boards, go_on: GoOn) -> Result<(), QueryError> {
        boards.push_pieces(&self.goal(model)?);
        let pieces = boards.pieces_mut(boards.len() - 1);
        with_mover!(model, mover => self.walk(mover, moves, pieces, go_on))
    }

    fn walk(&mut self, mover: &impl Mover, moves: u32, pieces: &mut [Piece], go_on: GoOn) -> Result<(), QueryError> {
        let mut last: Option<Move> = None;
        let mut onward = Vec::new();
        for made in 0..moves {
            go_on.ask_at(made as usize)?;
            let back = last.map(|step| mover.reverse(step));
            let candidates = mover.candidates(pieces, last).iter().copied();
            onward.clear();
            onward.extend(candidates.filter(|&step| Some(step) != back && mover.allows(pieces, step)));
            if onward.is_empty() {
                onward.extend(back);
            }
            if onward.is_empty() {
                break;
            }
            let step = onward[self.below(onward.len() as u64) as usize];
            mover.play(pieces, step);
            last = Some(step);
        }
        Ok(())
    }

    /// One of the goal patterns, with the pieces that it leaves free in a random order.
    fn goal(&mut self, model: &Model) -> Result<Vec<Piece>, QueryError> {
        let Some(wider) = model.wider() else { return Ok(model.goal().pieces().to_vec()) };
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
