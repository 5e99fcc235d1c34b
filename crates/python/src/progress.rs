//! Long batches: how far they have come, and what they had found when a search ran out of time.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::Value;
use crate::error::{input_error, is_time_limit};
use crate::signals::call_back;

/// Counts the boards that are answered, and tells whoever asked.
pub struct Progress {
    /// Takes the boards done, and the boards in all.
    listener: Option<Py<PyAny>>,
    done: usize,
    total: usize,
    /// The count that the listener last heard, and when.
    told: (usize, Instant),
}

impl Progress {
    /// `wanted` is the keyword `progress`: a truth value or a function.
    pub fn start(wanted: Option<&Value>, total: usize) -> PyResult<Self> {
        let listener = match wanted {
            Some(function) if function.is_callable() => Some(function.clone()),
            Some(other) if !other.is_instance_of::<PyBool>() => {
                return Err(input_error("progress is True, False or a function of (done, total)"));
            }
            Some(switch) if switch.is_truthy()? => Some(switch.py().import("retrotable._progress")?.getattr("show")?),
            _ => None,
        };
        if let Some(listener) = &listener {
            listener.call1((0, total))?;
        }
        Ok(Self { listener: listener.map(Bound::unbind), done: 0, total, told: (0, Instant::now()) })
    }

    /// Counts more boards, with the GIL released. Not every step is told, since taking the GIL may mean a wait.
    pub fn add(&mut self, boards: usize) -> retrotable::Result<()> {
        const INTERVAL: Duration = Duration::from_millis(100);
        let is_first = self.done == 0;
        self.done += boards;
        let Some(listener) = &self.listener else { return Ok(()) };
        let (count, when) = self.told;
        let is_due = is_first || self.done == self.total || when.elapsed() >= INTERVAL;
        if is_due && self.done > count {
            self.told = (self.done, Instant::now());
            call_back(|py| listener.call1(py, (self.done, self.total)).map(drop))?;
        }
        Ok(())
    }
}

/// The answers of a batch. If it ran out of time, they are those so far, and go with the exception.
pub fn concluded<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    outcome: PyResult<()>,
    answers: impl FnOnce() -> PyResult<T>,
) -> PyResult<T> {
    let Err(error) = outcome else { return answers() };
    if is_time_limit(py, &error) {
        error.value(py).setattr("answers", answers()?)?;
    }
    Err(error)
}
