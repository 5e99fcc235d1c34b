//! Boards from Python's text and arrays, and back.

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArrayDyn, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use retrotable::{Board, Boards, Distance, Puzzle, ReadOptions, Solver};

use crate::error::{detached, exception, input_error};

/// Runs an expression with `$codes` standing for the integers of an array, in place and whatever their type.
macro_rules! with_codes {
    ($array:expr, $codes:ident => $body:expr) => {
        with_codes!($array, $codes => $body; u8 i64 i32 i8 i16 u16 u32 u64)
    };
    ($array:expr, $codes:ident => $body:expr; $($integer:ty)*) => {
        $(if let Ok(array) = $array.cast::<PyArrayDyn<$integer>>() {
            let view = array.try_readonly()?;
            let $codes = view.as_slice()?;
            $body
        } else)* {
            Err(input_error(format!("codes are integers, and these are {}", $array.dtype())))
        }
    };
}

/// An array whose integers lie in reading order.
fn array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array: Bound<PyUntypedArray> = match value.cast::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?,
    };
    if array.is_c_contiguous() && array.is_aligned() && array.dtype().is_native_byteorder() != Some(false) {
        return Ok(array);
    }
    Ok(array.call_method1("astype", (array.dtype().call_method1("newbyteorder", ("=",))?, "C"))?.cast_into()?)
}

/// A board is all its cells, or its rows: a 3x2 array is never read as a 2x3 board.
fn check_shape(puzzle: &Puzzle, shape: &[usize], board: &[usize], leading: &str) -> PyResult<()> {
    let (cells, rows) = (puzzle.cells(), puzzle.grid().len());
    let is_grid = puzzle.grid().iter().all(|row| row.len() * rows == cells);
    if board == [cells] || (is_grid && board == [rows, cells / rows]) {
        return Ok(());
    }
    let by_rows = if is_grid { format!(" or [{leading}{rows}, {}]", cells / rows) } else { String::new() };
    Err(input_error(format!("the shape is {shape:?}, but must be [{leading}{cells}]{by_rows}")))
}

pub fn board(puzzle: &Puzzle, value: &Bound<PyAny>) -> PyResult<Board> {
    if let Ok(text) = value.cast::<PyString>() {
        return puzzle.parse(text.to_str()?).map_err(exception);
    }
    let is_sequence = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if let Some(codes) = is_sequence.then(|| value.extract::<Vec<i64>>().ok()).flatten() {
        return puzzle.board_from_codes(&codes).map_err(input_error);
    }
    if let Some(rows) = is_sequence.then(|| value.extract::<Vec<String>>().ok()).flatten() {
        return puzzle.parse(&rows.join("\n")).map_err(exception);
    }
    let array = array(value)?;
    if array.ndim() == 0 {
        return Err(input_error(format!("a board is text or a code for each cell, not {}", value.get_type().name()?)));
    }
    check_shape(puzzle, array.shape(), array.shape(), "")?;
    with_codes!(array, codes => puzzle.board_from_codes(codes).map_err(input_error))
}

/// `None` unless the boards are an array of codes.
fn codes<'py>(puzzle: &Puzzle, value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
    let is_text = |array: &&Bound<PyUntypedArray>| array.ndim() == 1 && b"OUT".contains(&array.dtype().kind());
    let is_array = value.is_instance_of::<PyUntypedArray>() || value.hasattr("__array__")?;
    let array = is_array.then(|| array(value)).transpose()?.filter(|array| !is_text(&array));
    array
        .iter()
        .try_for_each(|array| check_shape(puzzle, array.shape(), &array.shape()[array.ndim().min(1)..], "n, "))?;
    Ok(array)
}

pub fn boards(puzzle: &Puzzle, value: &Bound<PyAny>) -> PyResult<Boards> {
    let (py, mut boards) = (value.py(), Boards::new(puzzle));
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_str()?;
        return detached(py, || Ok(puzzle.parse_all(text, &ReadOptions::default())?.boards));
    } else if let Some(array) = codes(puzzle, value)? {
        with_codes!(array, codes => detached(py, || Ok(puzzle.boards_from_codes(codes, &mut boards)?)))?;
    } else {
        for (index, item) in value.try_iter()?.enumerate() {
            let numbered = |error: PyErr| input_error(format!("board {index}: {}", error.value(py)));
            boards.push(&board(puzzle, &item?).map_err(numbered)?);
        }
    }
    Ok(boards)
}

pub fn distances(solver: &Solver, value: &Bound<PyAny>) -> PyResult<Vec<i32>> {
    if let Some(array) = codes(solver.puzzle(), value)? {
        return with_codes!(array, codes => detached(value.py(), || solver.distances_of_codes_as(codes, number)));
    }
    let boards = boards(solver.puzzle(), value)?;
    detached(value.py(), || Ok(solver.distances(&boards)?.into_iter().map(number).collect()))
}

#[inline]
pub fn number(distance: Distance) -> i32 {
    distance.moves().map_or(-1, i32::from)
}

/// The codes of some boards, one after another.
pub fn codes_of(puzzle: &Puzzle, boards: &Boards) -> Vec<u8> {
    let mut codes = Vec::new();
    puzzle.write_codes(boards, &mut codes);
    codes
}

/// An array with a row for each board.
pub fn rows<'py, T: Element>(py: Python<'py>, width: usize, items: Vec<T>) -> PyResult<Bound<'py, PyArray2<T>>> {
    let shape = [items.len() / width, width];
    PyArray1::from_vec(py, items).reshape(shape)
}
