//! Draws from all solvable boards.

use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::{Boards, Model};
use retrotable_text::Puzzle;

use super::board_set::BoardSet;
use super::draw::{Draw, check_count};
use super::random::{Random, Seen};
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
        self.check_solvable(model)?;
        let Some(encoding) = solvable_keys(model) else { return self.by_boards(model) };
        let mut boards = Boards::new(model);
        self.by_keys(&encoding, |keys| -> Result<(), QueryError> {
            encoding.boards(keys, &mut boards);
            Ok(())
        })?;
        Ok(boards)
    }

    /// The same boards, handed to `take` a batch at a time. A request that cannot be met fails before the first.
    pub fn solvable_in_batches<E: From<QueryError>>(
        self,
        model: &Model,
        mut take: impl FnMut(&Boards) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_solvable(model)?;
        let Some(encoding) = solvable_keys(model) else { return take(&self.by_boards(model)?) };
        let mut boards = Boards::new(model);
        self.by_keys(&encoding, |keys| {
            boards.clear();
            encoding.boards(keys, &mut boards);
            take(&boards)
        })
    }

    fn check_solvable(self, model: &Model) -> Result<(), QueryError> {
        if !model.can_draw() {
            return Err(QueryError::UnknownSolvable);
        }
        check_count(model, self.count, model.most_solvable_boards().unwrap_or(u128::MAX))
    }

    /// Hands distinct keys to `take`, a batch at a time.
    fn by_keys<E: From<QueryError>>(
        self,
        encoding: &Encoding,
        mut take: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        const BATCH: usize = 1 << 14;
        let bound = encoding.count() as u64;
        let mut random = Random::new(self.seed);
        let mut seen = Seen::new(self.count, bound);
        for first in (0..self.count).step_by(BATCH) {
            self.go_on.ask()?;
            let size = BATCH.min(self.count - first);
            let keys: Vec<u64> = (0..size).map(|_| random.unseen(bound, &mut seen)).collect();
            take(&keys)?;
        }
        Ok(())
    }

    fn by_boards(self, model: &Model) -> Result<Boards, QueryError> {
        const DRAWS_A_BOARD: usize = 64;
        let mut random = Random::new(self.seed);
        let mut boards = Boards::new(model);
        let mut seen = BoardSet::new(model, self.count);
        let mut draws = 0;
        while boards.len() < self.count {
            self.go_on.ask_at(draws)?;
            // Where the boards cannot be counted, this is how their end shows. Drawing all n takes about n ln n draws.
            draws += 1;
            if draws > DRAWS_A_BOARD.saturating_mul(boards.len() + 1) && !model.knows_solvable_boards() {
                return Err(QueryError::TooFewBoards { wanted: self.count, available: boards.len() as u128 });
            }
            random.push_solvable(model, &mut boards);
            let last = boards.len() - 1;
            if !seen.insert(boards.pieces(last)) {
                boards.truncate(last);
            }
        }
        Ok(boards)
    }
}

/// The encoding, if its keys are just the solvable boards. Distinct keys are then distinct boards.
fn solvable_keys(model: &Model) -> Option<Encoding> {
    let space = KeySpace::plain(model)?;
    (space.decides_solvability() && !space.is_wide()).then(|| Encoding::new(space))
}
