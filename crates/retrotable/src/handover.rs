//! Hands answers to the caller as they are found.

use std::collections::BTreeMap;

use crate::error::{Error, Result};

/// Takes numbered answers in any order, and gives them back in order.
pub(crate) struct InOrder<T> {
    due: usize,
    early: BTreeMap<usize, T>,
}

impl<T> InOrder<T> {
    pub fn starting_at(first: usize) -> Self {
        Self { due: first, early: BTreeMap::new() }
    }

    pub fn insert(&mut self, number: usize, answer: T) {
        self.early.insert(number, answer);
    }

    /// The next answer with its number, if it has come.
    pub fn pop(&mut self) -> Option<(usize, T)> {
        let number = self.due;
        let answer = self.early.remove(&number)?;
        self.due += 1;
        Some((number, answer))
    }
}

/// Keeps an error of the caller's own apart from those of the work, where it could pass for damage to be repaired.
#[derive(Default)]
pub(crate) struct CallerError(Option<Error>);

impl CallerError {
    /// Keeps the error, and stops the work.
    pub fn set_aside(&mut self, error: Error) -> Error {
        self.0 = Some(error);
        Error::Interrupted
    }

    /// The caller's error if there was one, or else how the work ended.
    pub fn or(self, outcome: Result<()>) -> Result<()> {
        self.0.map_or(outcome, Err)
    }
}
