//! Questions about the whole puzzle, and its tables.

use std::path::PathBuf;

use pyo3::prelude::*;
use retrotable::{Build, Extent};

use crate::arrays::{Distances, Rows};
use crate::error::input_error;
use crate::signals::detached;
use crate::solver::Solver;
use crate::{batches, numbers};

#[pymethods]
impl Solver {
    /// How many boards lie at each distance within the depth.
    fn histogram(&self, py: Python) -> PyResult<Vec<u64>> {
        detached(py, || self.inner.histogram())
    }

    /// Every board within the depth, and their distances.
    fn export<'py>(&self, py: Python<'py>) -> PyResult<(Rows<'py>, Distances<'py>)> {
        batches::export(py, &self.inner)
    }

    /// Builds a table into `output` or the cache. Ctrl-C stops it and leaves no half file.
    #[pyo3(signature = (output=None, *, depth=None, complete=false, compact=false, patterns=None, force=false))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn build(
        &self,
        py: Python,
        output: Option<PathBuf>,
        #[pyo3(from_py_with = numbers::depth)] depth: Option<u16>,
        complete: bool,
        compact: bool,
        patterns: Option<&str>,
        force: bool,
    ) -> PyResult<()> {
        let mut build = Build::default();
        build.output = output;
        build.force = force;
        build.extent = match (depth, complete, compact, patterns) {
            (None, false, false, None) => Extent::Defined,
            (Some(depth), false, false, None) => Extent::Depth(depth),
            (None, true, false, None) => Extent::Complete,
            (None, false, true, None) => Extent::Compact,
            (None, false, false, Some("small")) => Extent::SmallPatterns,
            (None, false, false, Some("large")) => Extent::LargePatterns,
            _ => {
                return Err(input_error(
                    "give at most one of depth, complete, compact and patterns ('small' or 'large')",
                ));
            }
        };
        detached(py, || self.inner.build(&build)).map(drop)
    }

    /// Proves the puzzle's tables right, or raises TableError.
    fn verify(&self, py: Python) -> PyResult<()> {
        detached(py, || self.inner.verify()).map(drop)
    }
}
