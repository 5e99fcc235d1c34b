//! The `Solver` class: its methods and their docstrings.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use retrotable::{Board, Build, Distance, Extent, Notation, Puzzle, ReadOptions};

use crate::arrays::{Distances, Rows};
use crate::error::{exception, input_error, other_error};
use crate::open::{Settings, TableFile};
use crate::pickle::State;
use crate::records::{self, Hints};
use crate::signals::{Heartbeat, detached};
use crate::{Value, batches, boards, numbers};

/// Answers questions about one puzzle. It can be shared between threads.
///
/// A board is text, or its codes: one integer for each cell, flat or in rows.
#[pyclass(frozen, module = "retrotable")]
pub struct Solver {
    pub inner: retrotable::Solver,
    pub settings: Settings,
    pub file: Option<TableFile>,
    notations: Vec<(&'static str, Notation)>,
    hints: Hints,
}

impl Solver {
    pub fn new(inner: retrotable::Solver, settings: Settings, file: Option<TableFile>) -> Self {
        let puzzle = inner.puzzle();
        let mut notations = vec![
            ("blank", Notation::blank(puzzle)),
            ("tile", Notation::tile(puzzle)),
            ("cell", Notation::cells(puzzle)),
            ("move", Notation::moves(puzzle)),
        ];
        notations.extend(Notation::label(puzzle).map(|labels| ("label", labels)));
        Self { inner, settings, file, notations, hints: Hints::default() }
    }

    fn puzzle(&self) -> &Puzzle {
        self.inner.puzzle()
    }

    fn board(&self, value: &Value) -> PyResult<Board> {
        boards::board(self.puzzle(), value)
    }

    fn notation(&self, name: &str) -> PyResult<&Notation> {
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
    fn with_depth(&self, #[pyo3(from_py_with = numbers::depth)] depth: Option<u16>) -> Self {
        Self::new(self.inner.with_depth(depth), self.settings.clone(), self.file.clone())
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
        let py = text.py();
        let text = boards::text_of(text)?;
        let mut options = ReadOptions::default();
        options.blank = blank;
        options.header = header;
        batches::codes_of(py, self.puzzle(), || Ok(self.puzzle().parse_all(text, &options)?.boards))
    }

    /// A board as one line.
    fn text(&self, board: &Value) -> PyResult<String> {
        Ok(self.puzzle().text(self.board(board)?.pieces()))
    }

    /// Whether any moves lead from the board to a goal. Where no theorem tells, that takes a table or a search.
    fn is_solvable(&self, py: Python, board: &Value) -> PyResult<bool> {
        let board = self.board(board)?;
        detached(py, || self.inner.is_solvable(&board))
    }

    /// The fewest moves to the goal, or -1 if there is no solution within the depth.
    fn distance(&self, py: Python, board: &Value) -> PyResult<i32> {
        let board = self.board(board)?;
        detached(py, || self.inner.distance(&board)).map(Distance::or_minus_one)
    }

    /// The distance of each board: of an array with a board in each row, a list of boards, or text that holds them.
    fn distances<'py>(&self, boards: &Value<'py>) -> PyResult<Distances<'py>> {
        batches::distances(&self.inner, boards)
    }

    /// A shortest solution as text, whatever the depth. None if there is none.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve(&self, py: Python, board: &Value, notation: &str) -> PyResult<Option<String>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let moves = detached(py, || self.inner.solve_moves(&board))?;
        Ok(moves.map(|moves| notation.moves_text(&board, moves)))
    }

    /// The solution that `solve` gives, as the cells that the blank moves to.
    ///
    /// Unless there is exactly one blank, a move is `from * cells + to`, or its place in `turns`.
    fn path(&self, py: Python, board: &Value) -> PyResult<Option<Vec<u16>>> {
        let board = self.board(board)?;
        let moves = detached(py, || self.inner.solve_moves(&board))?;
        Ok(moves.map(|moves| moves.into_iter().map(|step| self.puzzle().move_number(step)).collect()))
    }

    /// The `path` of each board, on all threads: a row for each, and their distances. Rows are filled up with 0.
    fn paths<'py>(&self, boards: &Value<'py>) -> PyResult<(Value<'py>, Distances<'py>)> {
        batches::paths(&self.inner, boards)
    }

    /// Every legal move with the distance after it, the best first.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hints<'py>(&self, py: Python<'py>, board: &Value, notation: &str) -> PyResult<Vec<Value<'py>>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let hints = detached(py, || self.inner.hints(&board))?;
        hints.into_iter().map(|hint| self.hints.get(py, self.puzzle(), notation, &board, hint)).collect()
    }

    /// The `hints` of each board, as the numbers of a `path` and their distances: a row for each board, filled up with -1.
    fn all_hints<'py>(&self, boards: &Value<'py>) -> PyResult<(Rows<'py, i32>, Rows<'py, i32>)> {
        batches::hints(&self.inner, boards)
    }

    /// How many shortest solutions the board has; 0 if it is unsolvable.
    fn count_solutions(&self, py: Python, board: &Value) -> PyResult<u128> {
        let board = self.board(board)?;
        detached(py, || self.inner.count_solutions(&board))
    }

    /// The first `limit` shortest solutions.
    #[pyo3(signature = (board, *, limit=1000, notation="blank"))]
    fn all_solutions(
        &self,
        py: Python,
        board: &Value,
        #[pyo3(from_py_with = numbers::limit)] limit: usize,
        notation: &str,
    ) -> PyResult<Vec<String>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        detached(py, || {
            let mut solutions = Vec::new();
            let mut heartbeat = Heartbeat::default();
            for moves in self.inner.all_moves(&board)?.take(limit) {
                solutions.push(notation.moves_text(&board, moves?));
                heartbeat.check()?;
            }
            Ok(solutions)
        })
    }

    /// Judges a player's moves, written as `solve` writes them or as the numbers of a `path`.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn grade<'py>(&self, py: Python<'py>, board: &Value, moves: &Value, notation: &str) -> PyResult<Value<'py>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let moves = match moves.cast::<PyString>() {
            Ok(text) => notation.read_moves(&board, boards::text_of(text)?).map_err(exception)?,
            Err(_) => self.puzzle().numbered_moves(&board, &numbers::moves(self.puzzle(), moves)?),
        };
        records::grade(py, detached(py, || self.inner.grade_moves(&board, &moves))?)
    }

    /// Distinct solvable boards, drawn uniformly: from all, from one distance, or from (low, high) with both included.
    #[pyo3(signature = (count, *, distance=None, seed=None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = numbers::count)] count: usize,
        #[pyo3(from_py_with = numbers::distances)] distance: Option<RangeInclusive<u16>>,
        #[pyo3(from_py_with = numbers::seed)] seed: Option<u64>,
    ) -> PyResult<Rows<'py>> {
        let seed = seed.map_or_else(fresh_seed, Ok)?;
        batches::codes_of(py, self.puzzle(), || match distance {
            Some(distances) => self.inner.sample_at(distances, count, seed),
            None => self.inner.sample(count, seed),
        })
    }

    /// How many boards lie at each distance within the depth.
    fn histogram(&self, py: Python) -> PyResult<Vec<u64>> {
        detached(py, || self.inner.histogram())
    }

    /// Every board within the depth, and their distances.
    fn export<'py>(&self, py: Python<'py>) -> PyResult<(Rows<'py>, Distances<'py>)> {
        batches::export(py, &self.inner)
    }

    /// Builds a table into `output` or the cache. Ctrl-C stops it and leaves no half file.
    #[pyo3(signature = (output=None, *, depth=None, complete=false, patterns=None, force=false))]
    fn build(
        &self,
        py: Python,
        output: Option<PathBuf>,
        #[pyo3(from_py_with = numbers::depth)] depth: Option<u16>,
        complete: bool,
        patterns: Option<&str>,
        force: bool,
    ) -> PyResult<()> {
        let mut build = Build::default();
        build.output = output;
        build.force = force;
        build.extent = match (depth, complete, patterns) {
            (None, false, None) => Extent::Defined,
            (Some(depth), false, None) => Extent::Depth(depth),
            (None, true, None) => Extent::Complete,
            (None, false, Some("small")) => Extent::SmallPatterns,
            (None, false, Some("large")) => Extent::LargePatterns,
            _ => return Err(input_error("give at most one of depth, complete and patterns ('small' or 'large')")),
        };
        detached(py, || self.inner.build(&build)).map(drop)
    }

    /// Proves the puzzle's tables right, or raises TableError.
    fn verify(&self, py: Python) -> PyResult<()> {
        detached(py, || self.inner.verify()).map(drop)
    }
}

/// From the system each time: forked workers would share any generator that the process keeps.
fn fresh_seed() -> PyResult<u64> {
    getrandom::u64().map_err(|error| other_error(format!("cannot get a random seed: {error}")))
}
