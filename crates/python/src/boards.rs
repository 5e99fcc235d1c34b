//! Boards from Python's text, lists and arrays.

use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyMemoryView, PyString, PyTuple, PyType};
use retrotable::{Board, Boards, MAX_CELLS, Puzzle, ReadOptions};

use crate::Value;
use crate::arrays::{self, Array, with_codes};
use crate::error::{blame_input, exception, input_error, is_bad_value};
use crate::signals::{detached, for_each_item};

const MASKED: &str = "a cell is masked";

pub fn board(puzzle: &Puzzle, value: &Value) -> PyResult<Board> {
    if let Ok(text) = value.cast::<PyString>() {
        return puzzle.parse(text_of(text)?).map_err(exception);
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        if let Some(codes) = flat_codes(puzzle, value)? {
            return puzzle.board_from_codes(&codes).map_err(input_error);
        }
        if let Some(text) = joined_rows(value)? {
            return puzzle.parse(&text).map_err(exception);
        }
    }
    // NumPy drops the masks of arrays that it finds in a list.
    check_unmasked(value, 2)?;
    let array = arrays::contiguous(arrays::array(value)?)?;
    if !array.is(value) {
        check_unmasked(&array, 0)?;
    }
    if array.ndim() == 0 {
        let kind = value.get_type().name()?;
        return Err(input_error(format!("a board is text or a code for each cell, not {}", kind.to_string_lossy())));
    }
    check_shape(puzzle, array.shape(), array.shape(), "")?;
    with_codes!(array, codes => puzzle.board_from_codes(codes).map_err(input_error))
}

pub fn boards(puzzle: &Puzzle, value: &Value) -> PyResult<Boards> {
    match codes(puzzle, value)? {
        Some(array) => {
            let mut boards = Boards::new(puzzle);
            with_codes!(array, codes => detached(value.py(), || Ok(puzzle.boards_from_codes(codes, &mut boards)?)))?;
            Ok(boards)
        }
        None => listed(puzzle, value),
    }
}

/// `None` unless the boards are an array of codes.
pub fn codes<'py>(puzzle: &Puzzle, value: &Value<'py>) -> PyResult<Option<Array<'py>>> {
    if value.is_instance_of::<PyString>() || !arrays::is_array_like(value)? {
        return Ok(None);
    }
    let array = arrays::array(value)?;
    let is_text = array.ndim() == 1 && b"OUT".contains(&array.dtype().kind());
    if is_text {
        return Ok(None);
    }
    check_shape(puzzle, array.shape(), &array.shape()[array.ndim().min(1)..], "n, ")?;
    if let Some(place) = arrays::first_masked(&array)? {
        return Err(input_error(format!("board {}: {MASKED}", place / puzzle.cells())));
    }
    arrays::contiguous(array).map(Some)
}

/// The boards of a text, or of anything that yields one at a time.
pub fn listed(puzzle: &Puzzle, value: &Value) -> PyResult<Boards> {
    let py = value.py();
    if let Ok(text) = value.cast::<PyString>() {
        return read(puzzle, text, &ReadOptions::default());
    }
    let mut boards = Boards::new(puzzle);
    for_each_item(value, "boards", |index, item| {
        let board = board(puzzle, item).map_err(|error| blame_input(py, &format!("board {index}"), error))?;
        boards.push(&board);
        Ok(())
    })?;
    Ok(boards)
}

/// The boards of a text. To drop their goals would be to answer another question.
pub fn read(puzzle: &Puzzle, text: &Bound<PyString>, options: &ReadOptions) -> PyResult<Boards> {
    let py = text.py();
    let text = text_of(text)?;
    let batch = detached(py, || Ok(puzzle.parse_all(text, options)?))?;
    if batch.goals().is_some() {
        return Err(input_error("these boards have goals of their own; read them with parse_pairs"));
    }
    Ok(batch.boards)
}

pub fn text_of<'a>(text: &'a Bound<PyString>) -> PyResult<&'a str> {
    text.to_str().map_err(|error| blame_input(text.py(), "this is not valid text", error))
}

/// `None` unless the items are integers.
fn flat_codes(puzzle: &Puzzle, items: &Value) -> PyResult<Option<Vec<i64>>> {
    let mut codes = Vec::with_capacity(puzzle.cells());
    for item in items.try_iter()? {
        let item = item?;
        let is_int = item.is_exact_instance_of::<PyInt>();
        if !is_int && item.is_instance_of::<PyString>() {
            return Ok(None);
        }
        if !is_int && arrays::first_masked(&item)?.is_some() {
            return Err(input_error(MASKED));
        }
        match item.extract() {
            Ok(code) => codes.push(code),
            Err(error) if !is_bad_value(item.py(), &error) => return Err(error),
            Err(_) if is_int => return Err(input_error("codes are integers from 0 to 255")),
            Err(_) => return Ok(None),
        }
    }
    Ok(Some(codes))
}

/// `None` unless the items are text.
fn joined_rows(items: &Value) -> PyResult<Option<String>> {
    let mut rows = Vec::new();
    for item in items.try_iter()? {
        let Ok(row) = item?.cast_into::<PyString>() else { return Ok(None) };
        rows.push(text_of(&row)?.to_owned());
    }
    Ok(Some(rows.join("\n")))
}

/// Looks for masked cells in an array, or in sequences that are nested up to `levels` deep.
fn check_unmasked(value: &Value, levels: usize) -> PyResult<()> {
    static SEQUENCE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if value.is_instance_of::<PyInt>() {
        return Ok(());
    }
    if arrays::first_masked(value)?.is_some() {
        return Err(input_error(MASKED));
    }
    if levels == 0 || value.is_instance_of::<numpy::PyUntypedArray>() {
        return Ok(());
    }
    let is_sequence = value.is_instance_of::<PyList>()
        || value.is_instance(SEQUENCE.import(value.py(), "collections.abc", "Sequence")?)?;
    // A memoryview is a sequence, but holds no arrays and may refuse to be iterated.
    if is_sequence && !value.is_instance_of::<PyMemoryView>() {
        // A longer one is refused for its shape.
        for item in value.try_iter()?.take(MAX_CELLS) {
            check_unmasked(&item?, levels - 1)?;
        }
    }
    Ok(())
}

/// A board is all its cells, or its rows: a 3x2 array is never read as a 2x3 board.
fn check_shape(puzzle: &Puzzle, shape: &[usize], board: &[usize], leading: &str) -> PyResult<()> {
    let cells = puzzle.cells();
    let rows = puzzle.grid().len();
    let is_grid = puzzle.grid().iter().all(|row| row.len() * rows == cells);
    if board == [cells] || (is_grid && board == [rows, cells / rows]) {
        return Ok(());
    }
    let by_rows = if is_grid { format!(" or [{leading}{rows}, {}]", cells / rows) } else { String::new() };
    Err(input_error(format!("the shape is {shape:?}, but must be [{leading}{cells}]{by_rows}")))
}
