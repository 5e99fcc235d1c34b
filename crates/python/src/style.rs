//! Which of several shortest solutions a solver gives, and how it writes moves.

use pyo3::prelude::*;
use retrotable::{Notation, Puzzle, Solver};

use crate::error::exception;

/// The keywords of `open` that shape solutions.
#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Style {
    /// An order of the blank's directions.
    pub prefer: Option<String>,
    pub lowercase: bool,
}

impl Style {
    pub fn ordered(&self, solver: Solver) -> PyResult<Solver> {
        let Some(directions) = &self.prefer else { return Ok(solver) };
        let order = Notation::blank(solver.puzzle()).order(directions).map_err(exception)?;
        Ok(solver.preferring(order))
    }

    /// The puzzle's notations, with their names.
    pub fn notations(&self, puzzle: &Puzzle) -> Vec<(&'static str, Notation)> {
        let cased = |notation: Notation| if self.lowercase { notation.lowercase() } else { notation };
        let mut notations = vec![
            ("blank", cased(Notation::blank(puzzle))),
            ("tile", cased(Notation::tile(puzzle))),
            ("cell", Notation::cells(puzzle)),
            ("move", Notation::moves(puzzle)),
        ];
        notations.extend(Notation::label(puzzle).map(|labels| ("label", labels)));
        notations
    }
}
