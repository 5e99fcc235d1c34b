//! The library's errors as exceptions, Ctrl-C among them.

use std::cell::RefCell;

use pyo3::prelude::*;
use retrotable::{Error, Event};

mod exceptions {
    pyo3::import_exception!(retrotable, Error);
    pyo3::import_exception!(retrotable, InputError);
    pyo3::import_exception!(retrotable, TableError);
    pyo3::import_exception!(retrotable, TimeLimitError);
}

thread_local! {
    /// What a signal handler raised, on its way out through the library.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Python runs signal handlers only on its main thread, so they get their turn while that one waits.
pub fn observer(event: Event) -> bool {
    let may_run = matches!(event, Event::Waiting) && RAISED.with_borrow(Option::is_none);
    let raised = may_run.then(|| Python::try_attach(|py| py.check_signals().err())).flatten().flatten();
    raised.map(|raised| RAISED.set(Some(raised))).is_none()
}

/// The library's advice names the command's options.
const OPTIONS: [(&str, &str); 5] = [
    ("--force", "force=True"),
    ("--time-limit", "time_limit"),
    ("--memory", "memory"),
    ("--depth", "depth"),
    ("--blank", "parse's blank"),
];

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = OPTIONS.iter().fold(error.to_string(), |message, (flag, keyword)| message.replace(flag, keyword));
    match error {
        Error::Interrupted if let Some(raised) = RAISED.take() => raised,
        error if error.is_bad_input() => input_error(message),
        Error::Table(_) => exceptions::TableError::new_err(error.to_string()),
        Error::TimeLimit { .. } | Error::RareBoards { .. } => exceptions::TimeLimitError::new_err(message),
        _ => exceptions::Error::new_err(message),
    }
}

pub fn input_error(message: impl ToString) -> PyErr {
    exceptions::InputError::new_err(message.to_string())
}

/// Runs library code with the GIL released.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> retrotable::Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(exception)
}
