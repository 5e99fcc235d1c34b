use retrotable_model::MAX_DISTANCE;
use retrotable_text::Puzzle;

use crate::array::{Checks, Extent};
use crate::fault::Fault;
use crate::header::{Header, Seal};

/// A file whose header has been read, but is not yet trusted.
#[derive(Clone, Copy)]
pub(crate) struct Opening<'a> {
    pub header: &'a Header,
    pub seal: Seal,
    pub puzzle: &'a Puzzle,
    /// Of the whole file.
    pub length: u64,
}

impl Opening<'_> {
    /// Checks the numbers that every layout has.
    pub(super) fn check_counts(self) -> Result<(), Fault> {
        let Header { histogram, code_bits, .. } = self.header;
        let farthest = self.puzzle.depth().unwrap_or(MAX_DISTANCE).min(MAX_DISTANCE);
        let layers = 1..=usize::from(farthest) + 1;
        let boards = histogram.iter().try_fold(0u64, |sum, &layer| sum.checked_add(layer));
        let is_consistent = (1..=16).contains(code_bits) && layers.contains(&histogram.len()) && boards.is_some();
        if is_consistent { Ok(()) } else { Err(Fault::inconsistent_header()) }
    }

    /// The only array of a complete table that has a code for each key.
    pub(super) fn code_for_each_key(self) -> Result<Checks, Fault> {
        if self.puzzle.depth().is_some() {
            return Err(Fault::inconsistent_header());
        }
        let extent = Extent::new(self.seal.seed, self.seal.end, self.header.entries, self.header.code_bits.into());
        let extent = extent.ok_or_else(Fault::inconsistent_header)?;
        extent.check_ends_file(self.length)?;
        Checks::new(extent)
    }
}
