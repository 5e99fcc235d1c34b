//! What the other retrotable crates need of this one. It may change in any release.

use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance};
pub use retrotable_table::{Codes, Fault, Residues};
use retrotable_table::{Layout, Reader};

use crate::error::TableError;
pub use crate::hints::HintLists;
pub use crate::sample::{BoardSet, NearGoal, Random, check_count};
pub use crate::solutions::RawSolutions;
use crate::table::Table;
use crate::walk::TILE;

/// The entries of a pattern table, once all have passed their checks.
pub fn checked_codes(table: &Table) -> Result<Codes<'_>, TableError> {
    let Reader::Pattern(reader) = table.file.reader() else { panic!("not a pattern table") };
    reader.checked_codes().map_err(|fault| table.blame(fault))
}

/// Whether a pattern table holds the residues of its bounds, as searches need.
pub fn has_residues(table: &Table) -> bool {
    matches!(table.file.header().layout, Layout::CompactPattern { .. })
}

/// The distances that a sorted or dense table holds for some of its puzzle's boards. It spares a search the question
/// of why a board is missing, and leaves it to check that the file is unchanged.
pub fn stored_distances(table: &Table, boards: &Boards) -> Result<Vec<Distance>, TableError> {
    let index = table.file.index().expect("the table stores distances");
    let mut distances = vec![Distance::Beyond; boards.len()];
    let found = with_key!(index.encoding, K => {
        let mut keys: Vec<K> = vec![0; boards.len()];
        index.encoding.keys(boards, 0, &mut keys);
        index.find::<K, TILE>(&keys, &mut distances)
    });
    found.map_err(|fault| table.blame(fault))?;
    Ok(distances)
}

/// The error for a fault that was met in `table`.
#[cold]
pub fn blame(table: &Table, fault: Fault) -> TableError {
    table.blame(fault)
}
