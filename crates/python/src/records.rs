//! Answers as Python has them: distances as numbers, and hints, grades and judgements as named tuples.

use std::collections::HashMap;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};
use retrotable::{Board, Distance, Grade, Hint, Judgement, Move, Notation, Piece, Puzzle, Quick};

use crate::Value;

pub fn grade(py: Python<'_>, grade: Grade) -> PyResult<Value<'_>> {
    static GRADE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let start = grade.start.or_minus_one();
    let end = grade.end.or_minus_one();
    let fields = (grade.solves(), grade.played, start, end, grade.wasted, grade.first_mistake, grade.illegal);
    record(GRADE.import(py, "retrotable", "Grade")?, fields)
}

pub fn judgement(py: Python<'_>, judgement: Judgement) -> PyResult<Value<'_>> {
    static JUDGEMENT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let graded = judgement.grade.ok().map(|known| grade(py, known)).transpose()?;
    let bound = judgement.grade.err();
    let fields = (judgement.verdict.name(), judgement.solves, judgement.played, judgement.illegal, graded, bound);
    record(JUDGEMENT.import(py, "retrotable", "Judgement")?, fields)
}

pub fn quick<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    notation: &Notation,
    board: &Board,
    quick: &Quick,
) -> PyResult<Value<'py>> {
    static QUICK: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let text = quick.moves().map(|moves| notation.moves_text(board, moves.iter().copied()));
    let path: Option<Vec<u16>> =
        quick.moves().map(|moves| moves.iter().map(|&step| puzzle.move_number(step)).collect());
    let fields = (quick.status(), quick.moves().map(<[Move]>::len), quick.bound(), text, path);
    record(QUICK.import(py, "retrotable", "Quick")?, fields)
}

/// The hints made so far. They never change, and making one takes longer than finding it.
#[derive(Default)]
pub struct Hints(Mutex<HashMap<HintKey, Py<PyAny>>>);

#[derive(PartialEq, Eq, Hash)]
struct HintKey {
    notation_address: usize,
    step: Move,
    /// Only where moves are written as labels.
    piece: Option<Piece>,
    distance: Distance,
}

impl Hints {
    /// `notation` must stay in its place for as long as these hints last.
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        puzzle: &Puzzle,
        notation: &Notation,
        board: &Board,
        hint: Hint,
    ) -> PyResult<Value<'py>> {
        static HINT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let notation_address = std::ptr::from_ref(notation).addr();
        let piece = notation.writes_labels().then(|| board.pieces()[hint.cell.index()]);
        let key = HintKey { notation_address, step: hint.step, piece, distance: hint.distance };
        if let Some(made) = self.0.lock().expect("no panic").get(&key) {
            return Ok(made.bind(py).clone());
        }
        let fields =
            (notation.moves_text(board, [hint.step]), puzzle.move_number(hint.step), hint.distance.or_minus_one());
        let made = record(HINT.import(py, "retrotable", "Hint")?, fields)?;
        self.0.lock().expect("no panic").entry(key).or_insert_with(|| made.clone().unbind());
        Ok(made)
    }
}

/// One of the package's named tuples, made without running its `__new__` in Python.
fn record<'py>(class: &Bound<'py, PyType>, fields: impl IntoPyObject<'py, Error = PyErr>) -> PyResult<Value<'py>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    let new = NEW.get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class, fields))
}
