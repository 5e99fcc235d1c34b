//! From the first argument of `open` to a puzzle: a name, a path, or a definition as text or a dict.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use retrotable::{DefinitionError, Puzzle};

use crate::Value;
use crate::boards::text_of;
use crate::error::input_error;

pub enum Source {
    Defined(Puzzle),
    /// A built-in name, a size or a file.
    Named(PathBuf),
}

impl Source {
    pub fn of(value: &Value) -> PyResult<Self> {
        if value.cast::<PyMapping>().is_ok() {
            let toml = value.py().import("retrotable._toml")?.call_method1("document", (value,))?;
            // The lines are those of text that the user never saw.
            let without_line = |error| input_error(DefinitionError { line: None, ..error });
            return Puzzle::from_toml(text_of(toml.cast()?)?).map(Self::Defined).map_err(without_line);
        }
        // Every definition has two keys or more, and TOML puts each on its own line.
        if let Ok(text) = value.cast::<PyString>()
            && text.contains("=")?
            && text.contains("\n")?
        {
            return Puzzle::from_toml(text_of(text)?).map(Self::Defined).map_err(input_error);
        }
        value.extract().map(Self::Named)
    }
}
