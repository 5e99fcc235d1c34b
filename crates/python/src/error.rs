//! The library's errors as exceptions.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use retrotable::{Error, ErrorKind};

mod exceptions {
    pyo3::import_exception!(retrotable, Error);
    pyo3::import_exception!(retrotable, InputError);
    pyo3::import_exception!(retrotable, TableError);
    pyo3::import_exception!(retrotable, TimeLimitError);
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(crate::advice::in_words);
    match error.kind() {
        ErrorKind::Input => input_error(message),
        ErrorKind::Table => table_error(message),
        ErrorKind::TimeLimit => time_limit_error(message, error),
        _ => other_error(message),
    }
}

fn time_limit_error(message: String, error: Error) -> PyErr {
    let exception = exceptions::TimeLimitError::new_err(message);
    let Error::TimeLimit { board, bound, .. } = error else { return exception };
    let described = Python::attach(|py| {
        exception.value(py).setattr("board", board)?;
        exception.value(py).setattr("bound", bound)
    });
    described.err().unwrap_or(exception)
}

pub fn is_time_limit(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<exceptions::TimeLimitError>(py)
}

pub fn input_error(message: impl ToString) -> PyErr {
    exceptions::InputError::new_err(message.to_string())
}

pub fn table_error(message: impl ToString) -> PyErr {
    exceptions::TableError::new_err(message.to_string())
}

pub fn other_error(message: impl ToString) -> PyErr {
    exceptions::Error::new_err(message.to_string())
}

/// Whether a conversion failed because of its value, and not for Ctrl-C, lack of memory or the like.
pub fn is_bad_value(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
}

/// An `InputError` with `context` before the reason, if the value was at fault. Any other error stays as it is.
pub fn blame_input(py: Python, context: &str, error: PyErr) -> PyErr {
    if !is_bad_value(py, &error) {
        return error;
    }
    // Formatting the exception directly would swallow a Ctrl-C that is due.
    match error.value(py).str() {
        Ok(reason) => input_error(format!("{context}: {}", reason.to_string_lossy())),
        Err(interruption) => interruption,
    }
}
