//! Boards that are made by shuffling pieces or by random moves, with no table and no theorem.

use retrotable_model::{Boards, Model, Move, Mover, Piece, RawBoards, with_mover};

use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;

impl Random {
    /// Adds a uniformly random arrangement of the pieces, solvable or not.
    pub fn push_arrangement(&mut self, model: &Model, boards: &mut Boards) -> Result<(), QueryError> {
        let pieces = self.shuffled(model.counts())?;
        boards.push_pieces(&pieces);
        Ok(())
    }

    /// Adds the board after some random moves from a goal. No move undoes the one before, unless it is the only one.
    pub fn push_walk(&mut self, model: &Model, moves: u32, boards: &mut Boards, go_on: GoOn) -> Result<(), QueryError> {
        boards.push_pieces(&self.goal(model)?);
        let pieces = boards.pieces_mut(boards.len() - 1);
        with_mover!(model, mover => self.walk(mover, moves, pieces, go_on))
    }

    fn walk(&mut self, mover: &impl Mover, moves: u32, pieces: &mut [Piece], go_on: GoOn) -> Result<(), QueryError> {
        let mut back: Option<Move> = None;
        let mut onward = Vec::new();
        for made in 0..moves {
            go_on.ask_at(made as usize)?;
            onward.clear();
            onward.extend(mover.legal(pieces).filter(|&step| Some(step) != back));
            if onward.is_empty() {
                onward.extend(back);
            }
            if onward.is_empty() {
                break;
            }
            let step = onward[self.below(onward.len() as u64) as usize];
            mover.play(pieces, step);
            back = Some(mover.reverse(step));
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
        let mut free = self.shuffled(&free_counts)?;
        Ok(pattern.iter().filter_map(|wanted| wanted.or_else(|| free.pop())).collect())
    }

    /// So many pieces of each kind, in a random order.
    fn shuffled(&mut self, counts: &[usize]) -> Result<Vec<Piece>, QueryError> {
        let mut pieces = Vec::with_capacity(counts.iter().sum());
        for (kind, &count) in counts.iter().enumerate() {
            pieces.extend(std::iter::repeat_n(kind as Piece, count));
        }
        self.shuffle(&mut pieces, GoOn::ALWAYS)?;
        Ok(pieces)
    }
}
