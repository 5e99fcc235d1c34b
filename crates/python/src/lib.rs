//! The `retrotable` crate for Python. `python/retrotable` holds the rest of the package, and the type stubs.

mod boards;
mod error;
mod solver;

use pyo3::prelude::*;

#[pymodule]
fn _retrotable(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(solver::open, module)?)
}
