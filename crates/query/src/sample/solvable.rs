//! Draws from all solvable boards.

use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::{Boards, Model};
use retrotable_text::Puzzle;
use rustc_hash::FxHashSet;

use super::draw::{Draw, check_count};
use super::random::Random;
use crate::error::QueryError;
use crate::stop::GoOn;

/// Draws `count` distinct boards uniformly from all solvable ones. Needs no table, but a puzzle that
/// [can draw](Model::can_draw).
pub fn sample_solvable(puzzle: &Puzzle, count: usize, seed: u64) -> Result<Boards, QueryError> {
    Draw { count, seed, go_on: GoOn::ALWAYS }.solvable(puzzle)
}

impl Draw<'_> {
    /// From all solvable boards.
    pub fn solvable(self, model: &Model) -> Result<Boards, QueryError> {
        if !model.can_draw() {
            return Err(QueryError::UnknownSolvable);
        }
        check_count(model, self.count, model.most_solvable_boards().unwrap_or(u128::MAX))?;
        match KeySpace::plain(model) {
            Some(space) if space.decides_solvability() && !space.is_wide() => self.by_keys(Encoding::new(space)),
            _ => self.by_boards(model),
        }
    }

    /// Where the keys are just the solvable boards, distinct keys are distinct boards.
    fn by_keys(self, encoding: Encoding) -> Result<Boards, QueryError> {
        let keys = Random::new(self.seed).distinct(self, encoding.count() as u64)?;
        let mut boards = Boards::new(encoding.model());
        for keys in keys.chunks(1 << 16) {
            self.go_on.ask()?;
            encoding.boards(keys, &mut boards);
        }
        Ok(boards)
    }

    fn by_boards(self, model: &Model) -> Result<Boards, QueryError> {
        const DRAWS_A_BOARD: usize = 64;
        let mut random = Random::new(self.seed);
        let mut boards = Boards::new(model);
        let mut seen = FxHashSet::default();
        let mut draws = 0;
        while seen.len() < self.count {
            self.go_on.ask_at(draws)?;
            // Where the boards cannot be counted, this is how their end shows. Drawing all n takes about n ln n draws.
            draws += 1;
            if draws > DRAWS_A_BOARD.saturating_mul(seen.len() + 1) && !model.knows_solvable_boards() {
                return Err(QueryError::TooFewBoards { wanted: self.count, available: seen.len() as u128 });
            }
            random.push_solvable(model, &mut boards);
            seen.insert(Box::<[u8]>::from(boards.pieces(boards.len() - 1)));
            // Drops the board if it came before.
            boards.truncate(seen.len());
        }
        Ok(boards)
    }
}
