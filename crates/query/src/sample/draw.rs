use retrotable_model::Model;

use crate::error::QueryError;
use crate::stop::GoOn;

/// The most boards in a sample of up to 32 cells. It is held in memory.
const MAX_SAMPLE: usize = 100_000_000;

/// A request for distinct boards.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    /// How many.
    pub count: usize,
    /// Decides which.
    pub seed: u64,
    /// Asked now and then.
    pub go_on: GoOn<'a>,
}

/// Refuses a sample of more boards than exist, or than memory should hold.
pub fn check_count(model: &Model, wanted: usize, available: u128) -> Result<(), QueryError> {
    let limit = MAX_SAMPLE / model.cells().div_ceil(32);
    if wanted as u128 > available {
        Err(QueryError::TooFewBoards { wanted, available })
    } else if wanted > limit {
        Err(QueryError::SampleTooLarge { limit })
    } else {
        Ok(())
    }
}
