//! Ctrl-C during long calls.
//!
//! Python runs signal handlers only on its main thread, and only when asked to. So every long loop asks.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use retrotable::{Error, Event};

use crate::Value;
use crate::error::{blame_input, exception};

thread_local! {
    /// What a signal handler or a callback raised, on its way out through the library.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs library code with the GIL released. What a signal handler raised meanwhile comes before any outcome.
pub fn detached<T: Send>(py: Python, work: impl FnOnce() -> retrotable::Result<T> + Send) -> PyResult<T> {
    let outcome = py.detach(work);
    match RAISED.take() {
        Some(raised) => Err(raised),
        None => outcome.map_err(exception),
    }
}

/// Gives the handlers their turn while the calling thread waits for the library.
pub fn observer(event: Event) -> bool {
    !matches!(event, Event::Waiting) || run_handlers().is_ok()
}

fn run_handlers() -> retrotable::Result<()> {
    call_back(|py| py.check_signals())
}

/// Runs Python code from [`detached`] work. If it raises, the work is to end, and the call raises that.
pub fn call_back(code: impl FnOnce(Python) -> PyResult<()>) -> retrotable::Result<()> {
    if RAISED.with_borrow(Option::is_some) {
        return Err(Error::Interrupted);
    }
    let Some(Err(raised)) = Python::try_attach(code) else { return Ok(()) };
    RAISED.set(Some(raised));
    Err(Error::Interrupted)
}

/// Gives the handlers their turn in a [`detached`] loop. Not at every step, since taking the GIL may mean a wait.
#[derive(Default)]
pub struct Heartbeat {
    last: Option<Instant>,
}

impl Heartbeat {
    pub fn check(&mut self) -> retrotable::Result<()> {
        const INTERVAL: Duration = Duration::from_millis(50);
        let now = Instant::now();
        if now - *self.last.get_or_insert(now) < INTERVAL {
            return Ok(());
        }
        let outcome = run_handlers();
        self.last = Some(Instant::now());
        outcome
    }
}

/// Calls `visit` with each item of an iterable and its index, and gives the handlers their turn in between.
pub fn for_each_item<'py>(
    items: &Value<'py>,
    name: &str,
    mut visit: impl FnMut(usize, &Value<'py>) -> PyResult<()>,
) -> PyResult<()> {
    const ITEMS_PER_CHECK: usize = 256;
    let py = items.py();
    let items = items.try_iter().map_err(|error| blame_input(py, name, error))?;
    for (index, item) in items.enumerate() {
        visit(index, &item?)?;
        if (index + 1) % ITEMS_PER_CHECK == 0 {
            py.check_signals()?;
        }
    }
    Ok(())
}
