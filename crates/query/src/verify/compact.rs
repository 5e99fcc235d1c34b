//! The proof of a table of residues: a compact one, or that of a pattern.
//!
//! Its codes could agree from board to board and still lead round in a circle, so no look at neighbours proves them.
//! The whole search is run again, and must give the same codes.

use std::ops::Range;

use retrotable_keys::blocks::BlockGraph;
use retrotable_model::Boards;
use retrotable_sweep::{Codes, Found, Sweep, SweepError};
use retrotable_table::{self as table, CompactReader, Fault};
use retrotable_text::printable;

use super::tally::Histogram;
use crate::error::{QueryError, TableError};
use crate::stop::GoOn;
use crate::table::Table;

/// The search shares its moves with the generator, so walks of about this many moves in all are checked as boards.
const SPOT_CHECK_MOVES: usize = 1 << 16;

impl Table {
    /// Proves each entry, and counts the boards at each distance.
    pub(super) fn prove_compact(&self, compact: CompactReader, go_on: GoOn) -> Result<Histogram, QueryError> {
        let plain = compact.plain_encoding();
        let sweep = Sweep::of_boards(plain, BlockGraph::if_cheap(plain), Codes::Residues(compact.residues()));
        let stored = compact.checked_codes().map_err(|fault| self.blame(fault))?;
        let histogram = self.prove_by(sweep, &compact.encoding().as_plain_keys(), stored, go_on)?;
        self.check_some_walks(compact)?;
        Ok(histogram)
    }

    /// Compares the codes that a sweep gives some ranges of keys with those that are stored.
    pub(super) fn prove_by(
        &self,
        sweep: Sweep,
        keys: &[Range<u64>],
        stored: table::Codes,
        go_on: GoOn,
    ) -> Result<Histogram, QueryError> {
        let Found { histogram, planes } = sweep.run(&|_, _| go_on.ask().is_ok()).map_err(|error| match error {
            SweepError::TooDeep => self.flaw("its puzzle has distances that no table holds"),
            SweepError::Interrupted => QueryError::Interrupted,
            SweepError::Io(cause) => TableError::Io { table: self.name().into(), cause }.into(),
        })?;
        let mut stored = stored.bytes();
        planes.pack(keys, |found| {
            go_on.ask()?;
            match stored.split_off(..found.len()) == Some(found) {
                true => Ok(()),
                false => Err(self.flaw("an entry is not what a search from the goal gives")),
            }
        })?;
        Ok(histogram)
    }

    fn check_some_walks(&self, compact: CompactReader) -> Result<(), QueryError> {
        let puzzle = self.puzzle();
        let walks = (SPOT_CHECK_MOVES / self.histogram().len() / puzzle.most_moves()).max(1);
        let apart = (self.entries() / walks as u64).max(1);
        let keys: Vec<u64> = (0..walks as u64).map(|nth| nth * apart).filter(|&key| key < self.entries()).collect();
        let mut boards = Boards::new(puzzle);
        compact.encoding().boards(&keys, &mut boards);
        let mut moved = Boards::new(puzzle);
        let mut parents = Vec::new();
        puzzle.expand(&boards, &mut moved, |parent, _| parents.push(parent));

        let before = self.distances(&boards)?;
        for (parent, after) in parents.into_iter().zip(self.distances(&moved)?) {
            let are_close = match (before[parent].moves(), after.moves()) {
                (Some(before), Some(after)) => before.abs_diff(after) <= 1,
                (before, after) => before == after,
            };
            if !are_close {
                let board = puzzle.text(boards.pieces(parent));
                return Err(self.flaw(format!("the board {} has a neighbour that is too far", printable(&board))));
            }
        }
        Ok(())
    }

    fn flaw(&self, what: impl Into<String>) -> QueryError {
        self.blame(Fault::content(what.into())).into()
    }
}
