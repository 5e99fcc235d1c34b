//! The `retrotable` crate for Python. `python/retrotable` holds the rest of the package, and the type stubs.

mod advice;
mod arrays;
mod batches;
mod boards;
mod definition;
mod error;
mod methods;
mod moves;
mod numbers;
mod open;
mod pairs;
mod pickle;
mod progress;
mod records;
mod signals;
mod solver;
mod source;
mod style;

use pyo3::prelude::*;

type Value<'py> = Bound<'py, PyAny>;

#[pymodule]
fn _retrotable(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(open::open, module)?)?;
    module.add_function(wrap_pyfunction!(pickle::unpickle, module)?)
}
