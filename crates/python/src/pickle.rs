//! A pickle holds the puzzle's definition itself, so that no later change to a file or a list makes it another.

use std::path::Path;

use pyo3::prelude::*;
use retrotable::{Table, printable};

use crate::definition::Definition;
use crate::error::{exception, input_error, table_error};
use crate::open::{Settings, TableFile};
use crate::solver::Solver;
use crate::style::Style;

/// A dictionary of plain values. People keep pickles, so later releases must read these fields.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct State {
    definition: Definition,
    /// Of the solver's answers.
    depth: Option<u16>,
    table: Option<TableFile>,
    settings: Settings,
    #[pyo3(default)]
    style: Style,
}

impl State {
    pub fn of(solver: &Solver) -> Self {
        Self {
            definition: Definition::of(solver.inner.puzzle()),
            depth: solver.inner.depth(),
            table: solver.file.clone(),
            settings: solver.settings.clone(),
            style: solver.style.clone(),
        }
    }
}

/// The solver that a pickle describes.
#[pyfunction]
#[pyo3(name = "_unpickle")]
pub fn unpickle(state: State) -> PyResult<Solver> {
    let options = state.settings.options()?;
    let solver = match &state.table {
        Some(file) => retrotable::Solver::from_table(same_table(file)?, options),
        None => {
            let puzzle = state.definition.puzzle().ok_or_else(|| input_error("the pickle holds no valid puzzle"))?;
            retrotable::Solver::new(puzzle, options)
        }
    };
    Solver::new(solver.with_depth(state.depth), state.settings, state.style, state.table)
}

fn same_table(file: &TableFile) -> PyResult<Table> {
    let table = Table::open(Path::new(&file.path)).map_err(exception)?;
    if table.checksum() != file.checksum {
        let name = printable(table.name());
        return Err(table_error(format!("{name}: it is not the table that the solver was pickled with")));
    }
    Ok(table)
}
