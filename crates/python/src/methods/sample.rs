//! Random boards.

use pyo3::prelude::*;
use retrotable::{Pool, Sampling};

use crate::arrays::Rows;
use crate::error::{input_error, other_error};
use crate::solver::Solver;
use crate::{batches, numbers};

#[pymethods]
impl Solver {
    /// Distinct solvable boards, drawn uniformly: from all, from one distance, from (low, high) with both included, or
    /// from the greatest distance, "max".
    ///
    /// `spread` draws evenly across the distances, easiest first, and `unique` only boards with one shortest solution.
    /// In place of a distance, `unsolvable` draws boards with no solution, and `walk` scrambles a goal by so many moves.
    #[pyo3(signature = (count, *, distance=None, seed=None, spread=false, unique=false, unsolvable=false, walk=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = numbers::count)] count: usize,
        #[pyo3(from_py_with = numbers::distances)] distance: Option<Pool>,
        #[pyo3(from_py_with = numbers::seed)] seed: Option<u64>,
        spread: bool,
        unique: bool,
        unsolvable: bool,
        #[pyo3(from_py_with = numbers::walk)] walk: Option<u32>,
    ) -> PyResult<Rows<'py>> {
        let mut sampling = Sampling::new(count, seed.map_or_else(fresh_seed, Ok)?);
        sampling.spread = spread;
        sampling.unique = unique;
        sampling.pool = match (distance, unsolvable, walk) {
            (None, false, None) => Pool::Solvable,
            (Some(pool), false, None) => pool,
            (None, true, None) => Pool::Unsolvable,
            (None, false, Some(moves)) => Pool::Walk(moves),
            _ => return Err(input_error("give at most one of distance, unsolvable and walk")),
        };
        batches::codes_of(py, self.puzzle(), || self.inner.draw(&sampling))
    }
}

/// From the system each time: forked workers would share any generator that the process keeps.
fn fresh_seed() -> PyResult<u64> {
    getrandom::u64().map_err(|error| other_error(format!("cannot get a random seed: {error}")))
}
