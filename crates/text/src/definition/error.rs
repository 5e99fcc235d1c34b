use std::fmt;

use crate::labels::printable;

pub(super) type Result<T> = std::result::Result<T, DefinitionError>;

/// What is wrong with a definition, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DefinitionError {
    /// The line, counted from 1, if one is at fault.
    pub line: Option<usize>,
    /// The key, if one is at fault.
    pub key: Option<String>,
    /// What is wrong.
    pub cause: String,
}

impl DefinitionError {
    /// A fault that has no one line or key.
    pub(super) fn of_whole(cause: impl Into<String>) -> Self {
        Self { line: None, key: None, cause: cause.into() }
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(key) = &self.key {
            write!(f, "`{}`: ", printable(key))?;
        }
        f.write_str(&printable(&self.cause))
    }
}
