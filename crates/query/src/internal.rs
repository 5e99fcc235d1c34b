//! What the other retrotable crates need of this one. It may change in any release.

pub use retrotable_table::PatternReader;
use retrotable_table::{Fault, Reader};

use crate::error::TableError;
pub use crate::sample::{Random, check_count};
pub use crate::solutions::RawSolutions;
use crate::table::Table;

/// The bounds in a pattern table. `None` for any other.
pub fn pattern_reader(table: &Table) -> Option<PatternReader<'_>> {
    match table.file.reader() {
        Reader::Pattern(reader) => Some(reader),
        _ => None,
    }
}

/// The error for a fault that was met in `table`.
#[cold]
pub fn blame(table: &Table, fault: Fault) -> TableError {
    table.blame(fault)
}
