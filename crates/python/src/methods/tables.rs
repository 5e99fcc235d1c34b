//! Questions about the whole puzzle, and its tables.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pyo3::prelude::*;
use retrotable::{Build, Extent};

use crate::arrays::{Distances, Rows};
use crate::error::{input_error, other_error};
use crate::signals::detached;
use crate::solver::Solver;
use crate::{batches, numbers};

#[pymethods]
impl Solver {
    /// Distinct solvable boards, drawn uniformly: from all, from one distance, or from (low, high) with both included.
    #[pyo3(signature = (count, *, distance=None, seed=None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = numbers::count)] count: usize,
        #[pyo3(from_py_with = numbers::distances)] distance: Option<RangeInclusive<u16>>,
        #[pyo3(from_py_with = numbers::seed)] seed: Option<u64>,
    ) -> PyResult<Rows<'py>> {
        let seed = seed.map_or_else(fresh_seed, Ok)?;
        batches::codes_of(py, self.puzzle(), || match distance {
            Some(distances) => self.inner.sample_at(distances, count, seed),
            None => self.inner.sample(count, seed),
        })
    }

    /// How many boards lie at each distance within the depth.
    fn histogram(&self, py: Python) -> PyResult<Vec<u64>> {
        detached(py, || self.inner.histogram())
    }

    /// Every board within the depth, and their distances.
    fn export<'py>(&self, py: Python<'py>) -> PyResult<(Rows<'py>, Distances<'py>)> {
        batches::export(py, &self.inner)
    }

    /// Builds a table into `output` or the cache. Ctrl-C stops it and leaves no half file.
    #[pyo3(signature = (output=None, *, depth=None, complete=false, patterns=None, force=false))]
    fn build(
        &self,
        py: Python,
        output: Option<PathBuf>,
        #[pyo3(from_py_with = numbers::depth)] depth: Option<u16>,
        complete: bool,
        patterns: Option<&str>,
        force: bool,
    ) -> PyResult<()> {
        let mut build = Build::default();
        build.output = output;
        build.force = force;
        build.extent = match (depth, complete, patterns) {
            (None, false, None) => Extent::Defined,
            (Some(depth), false, None) => Extent::Depth(depth),
            (None, true, None) => Extent::Complete,
            (None, false, Some("small")) => Extent::SmallPatterns,
            (None, false, Some("large")) => Extent::LargePatterns,
            _ => return Err(input_error("give at most one of depth, complete and patterns ('small' or 'large')")),
        };
        detached(py, || self.inner.build(&build)).map(drop)
    }

    /// Proves the puzzle's tables right, or raises TableError.
    fn verify(&self, py: Python) -> PyResult<()> {
        detached(py, || self.inner.verify()).map(drop)
    }
}

/// From the system each time: forked workers would share any generator that the process keeps.
fn fresh_seed() -> PyResult<u64> {
    getrandom::u64().map_err(|error| other_error(format!("cannot get a random seed: {error}")))
}
