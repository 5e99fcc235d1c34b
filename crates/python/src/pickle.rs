//! A pickle holds the puzzle's definition itself, so that no later change to a file or a list makes it another.

use std::path::Path;

use pyo3::prelude::*;
use retrotable::{Piece, Puzzle, Table, printable};
use retrotable_text::Parts;

use crate::error::{exception, input_error, table_error};
use crate::open::{Settings, TableFile};
use crate::solver::Solver;

/// A dictionary of plain values. People keep pickles, so later releases must read these fields.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct State {
    definition: Definition,
    /// Of the solver's answers.
    depth: Option<u16>,
    table: Option<TableFile>,
    settings: Settings,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Definition {
    name: String,
    labels: Vec<String>,
    codes: Vec<u8>,
    grid: Vec<Vec<Option<Piece>>>,
    edges: Vec<(u8, u8)>,
    depth: Option<u16>,
}

impl State {
    pub fn of(solver: &Solver) -> Self {
        let puzzle = solver.inner.puzzle();
        let Parts { name, labels, grid, depth, .. } = puzzle.parts().clone();
        let edges = puzzle.graph_of(0).edges().iter().map(|(a, b)| (a.0, b.0)).collect();
        Self {
            definition: Definition { name, labels, codes: puzzle.codes().to_vec(), grid, edges, depth },
            depth: solver.inner.depth(),
            table: solver.file.clone(),
            settings: solver.settings.clone(),
        }
    }
}

impl Definition {
    fn puzzle(self) -> PyResult<Puzzle> {
        let Self { name, labels, codes, grid, edges, depth } = self;
        let rules = retrotable_model::rules::Rules::OneBlank {
            edges: edges.into_iter().map(|(a, b)| (retrotable::Cell(a), retrotable::Cell(b))).collect(),
        };
        let puzzle =
            Puzzle::from_parts_and_codes(Parts { name, labels, grid, rules, turn_names: Vec::new(), depth }, codes);
        puzzle.ok_or_else(|| input_error("the pickle holds no valid puzzle"))
    }
}

/// The solver that a pickle describes.
#[pyfunction]
#[pyo3(name = "_unpickle")]
pub fn unpickle(state: State) -> PyResult<Solver> {
    let options = state.settings.options()?;
    let solver = match &state.table {
        Some(file) => retrotable::Solver::from_table(same_table(file)?, options),
        None => retrotable::Solver::new(state.definition.puzzle()?, options),
    };
    Ok(Solver::new(solver.with_depth(state.depth), state.settings, state.table))
}

fn same_table(file: &TableFile) -> PyResult<Table> {
    let table = Table::open(Path::new(&file.path)).map_err(exception)?;
    if table.checksum() != file.checksum {
        let name = printable(table.name());
        return Err(table_error(format!("{name}: it is not the table that the solver was pickled with")));
    }
    Ok(table)
}
