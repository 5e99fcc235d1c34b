//! What the other retrotable crates need of this one. It may change in any release.

use retrotable_keys::with_key;
use retrotable_model::{Board, Distance};
pub use retrotable_table::PatternReader;
use retrotable_table::{Fault, Reader};

use crate::error::TableError;
pub use crate::sample::{BoardSet, NearGoal, Random, check_count};
pub use crate::solutions::RawSolutions;
use crate::table::Table;

/// The bounds in a pattern table. `None` for any other.
pub fn pattern_reader(table: &Table) -> Option<PatternReader<'_>> {
    match table.file.reader() {
        Reader::Pattern(reader) => Some(reader),
        _ => None,
    }
}

/// The distance that a sorted or dense table holds for one of its puzzle's boards. It spares a search the question of
/// why a board is missing, and leaves it to check that the file is unchanged.
#[inline]
pub fn stored_distance(table: &Table, board: &Board) -> Result<Option<u16>, TableError> {
    let index = table.file.index().expect("the table stores distances");
    let mut distance = [Distance::Beyond];
    let found = with_key!(index.encoding, K => {
        let mut key: [K; 1] = [0];
        index.encoding.keys(board.as_batch(), 0, &mut key);
        index.find::<K, 1>(&key, &mut distance)
    });
    found.map_err(|fault| table.blame(fault))?;
    Ok(distance[0].moves())
}

/// The error for a fault that was met in `table`.
#[cold]
pub fn blame(table: &Table, fault: Fault) -> TableError {
    table.blame(fault)
}
