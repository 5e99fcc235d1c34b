//! The `Solver` class, and what it tells of its puzzle. Its other methods are in `methods`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use retrotable::{Board, Boards, Notation, Puzzle, ReadOptions};

use crate::arrays::Rows;
use crate::error::input_error;
use crate::open::{Settings, TableFile};
use crate::pickle::State;
use crate::records::Hints;
use crate::signals::detached;
use crate::style::Style;
use crate::{Value, batches, boards, numbers, pairs};

/// Answers questions about one puzzle. It can be shared between threads.
///
/// A board is text, or its codes: one integer for each cell, flat or in rows.
#[pyclass(frozen, module = "retrotable")]
pub struct Solver {
    pub inner: retrotable::Solver,
    pub settings: Settings,
    pub style: Style,
    pub file: Option<TableFile>,
    notations: Vec<(&'static str, Notation)>,
    pub hints: Hints,
}

impl Solver {
    pub fn new(inner: retrotable::Solver, settings: Settings, style: Style, file: Option<TableFile>) -> PyResult<Self> {
        let notations = style.notations(inner.puzzle());
        let inner = style.ordered(inner)?;
        Ok(Self { inner, settings, style, file, notations, hints: Hints::default() })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.inner.puzzle()
    }

    pub fn board(&self, value: &Value) -> PyResult<Board> {
        boards::board(self.puzzle(), value)
    }

    pub fn notation(&self, name: &str) -> PyResult<&Notation> {
        let found = self.notations.iter().find(|(known, _)| *known == name);
        let choices = match self.puzzle().blanks() {
            1 => "notation is 'blank', 'tile', 'cell', 'move' or, if the pieces all differ, 'label'",
            _ => "this puzzle's only notation is 'move'",
        };
        found.map(|(_, notation)| notation).ok_or_else(|| input_error(choices))
    }
}

#[pymethods]
impl Solver {
    /// The puzzle's name.
    #[getter]
    fn name(&self) -> &str {
        self.puzzle().name()
    }

    /// How many cells a board has.
    #[getter]
    fn cells(&self) -> usize {
        self.puzzle().cells()
    }

    /// Past this depth, distances are -1. None if all are exact.
    #[getter]
    fn depth(&self) -> Option<u16> {
        self.inner.depth()
    }

    /// The goal, as text. Of several solved boards, the first.
    #[getter]
    fn goal(&self) -> String {
        self.puzzle().text(self.puzzle().goal().pieces())
    }

    /// Every goal, as text, with `?` where any piece will do.
    #[getter]
    fn goals(&self) -> Vec<String> {
        self.puzzle().goal_patterns().iter().map(|goal| self.puzzle().pattern_text(goal)).collect()
    }

    /// The names of the turns, with their reverses. Empty unless the moves are turns.
    #[getter]
    fn turns(&self) -> Vec<String> {
        self.puzzle().turn_names().to_vec()
    }

    /// Each label's code. A label that is a number up to 255 is its own code.
    #[getter]
    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let puzzle = self.puzzle();
        puzzle.kinds().map(|piece| (puzzle.label(piece), puzzle.codes()[usize::from(piece)])).into_py_dict(py)
    }

    /// The cells, pieces, moves and goals as plain data: those keys of `retrotable info --format json`.
    #[getter]
    fn geometry<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        let json = retrotable_render::geometry(self.puzzle()).to_string();
        py.import("json")?.call_method1("loads", (json,))
    }

    fn __repr__(&self) -> String {
        format!("<retrotable.Solver of {}>", retrotable::printable(self.name()))
    }

    /// Another process gets the puzzle's definition, and shares its tables through their files.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (State,))> {
        let unpickle = py.import("retrotable._retrotable")?.getattr("_unpickle")?;
        Ok((unpickle, (State::of(self),)))
    }

    /// A solver never changes, so it is its own copy.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Value) -> Py<Self> {
        this
    }

    /// A solver whose distances stop at another depth, or with None are all exact.
    fn with_depth(&self, #[pyo3(from_py_with = numbers::depth)] depth: Option<u16>) -> PyResult<Self> {
        Self::new(self.inner.with_depth(depth), self.settings.clone(), self.style.clone(), self.file.clone())
    }

    /// The codes of the boards in some text, a row for each.
    ///
    /// `header=True` skips the first line, and `header=False` reads it as a board even if it looks like column numbers.
    #[pyo3(signature = (text, *, blank=None, header=None))]
    fn parse<'py>(
        &self,
        text: &Bound<'py, PyString>,
        blank: Option<String>,
        header: Option<bool>,
    ) -> PyResult<Rows<'py>> {
        let mut options = ReadOptions::default();
        options.blank = blank;
        options.header = header;
        let boards = boards::read(self.puzzle(), text, &options)?;
        batches::codes_of(text.py(), self.puzzle(), || Ok(boards))
    }

    /// The codes of the boards in some text, and of their goals. Each board is followed by its goal, or has a `goal` field.
    #[pyo3(signature = (text, *, blank=None, header=None))]
    fn parse_pairs<'py>(
        &self,
        text: &Bound<'py, PyString>,
        blank: Option<String>,
        header: Option<bool>,
    ) -> PyResult<(Rows<'py>, Rows<'py>)> {
        let py = text.py();
        let puzzle = self.puzzle();
        let mut options = ReadOptions::default();
        options.blank = blank;
        options.header = header;
        options.pairs = true;
        let text = boards::text_of(text)?;
        let batch = detached(py, || Ok(puzzle.parse_all(text, &options)?))?;
        let goals = batch.goals().cloned().unwrap_or_else(|| Boards::new(puzzle));
        pairs::check_count(&batch.boards, &goals)?;
        Ok((batches::codes_of(py, puzzle, || Ok(batch.boards))?, batches::codes_of(py, puzzle, || Ok(goals))?))
    }
}
