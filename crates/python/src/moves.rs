//! Boards one move on, as arrays.

use numpy::prelude::*;
use pyo3::prelude::*;
use retrotable::Solver;

use crate::arrays::{self, Column, Rows, column};
use crate::batches::codes_of;
use crate::error::input_error;
use crate::signals::detached;
use crate::{Value, boards};

/// The boards, the index of each one's parent, and the number of the move from there.
pub type Neighbours<'py> = (Rows<'py>, Column<'py, i64>, Column<'py, i32>);

pub fn neighbours<'py>(solver: &Solver, value: &Value<'py>) -> PyResult<Neighbours<'py>> {
    let py = value.py();
    let puzzle = solver.puzzle();
    let boards = boards::boards(puzzle, value)?;
    let found = detached(py, || solver.neighbours(&boards))?;
    let parents = found.parents.into_iter().map(|parent| parent as i64).collect();
    let moves = found.moves.into_iter().map(|step| puzzle.move_number(step).into()).collect();
    Ok((codes_of(py, puzzle, || Ok(found.boards))?, column(py, parents)?, column(py, moves)?))
}

pub fn apply<'py>(solver: &Solver, value: &Value<'py>, moves: &Value<'py>) -> PyResult<Rows<'py>> {
    let py = value.py();
    let boards = boards::boards(solver.puzzle(), value)?;
    let numbers = one_for_each(moves, boards.len())?;
    let after = detached(py, || solver.apply(&boards, &numbers))?;
    if let Some(&Some(number)) = numbers.get(after.len()) {
        return Err(illegal(after.len(), number.into()));
    }
    codes_of(py, solver.puzzle(), || Ok(after))
}

/// A move's number for each board, or `None` for -1.
fn one_for_each(moves: &Value, boards: usize) -> PyResult<Vec<Option<u16>>> {
    let array = arrays::array(moves)?;
    // An empty list becomes an array of floats.
    let has_integers = array.is_empty() || b"iu".contains(&array.dtype().kind());
    if array.shape() != [boards] || !has_integers || arrays::first_masked(&array)?.is_some() {
        return Err(input_error(format!("moves must be {boards} integers: a move's number for each board, or -1")));
    }
    let wide: Column<i64> = array.call_method1("astype", ("int64",))?.cast_into()?;
    let checked = |(board, number)| match number {
        -1 => Ok(None),
        _ => u16::try_from(number).map(Some).map_err(|_| illegal(board, number)),
    };
    wide.to_vec()?.into_iter().enumerate().map(checked).collect()
}

fn illegal(board: usize, number: i64) -> PyErr {
    input_error(format!("board {board}: {number} is not the number of a legal move"))
}
