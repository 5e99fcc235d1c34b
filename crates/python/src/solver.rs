use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyRange, PyString, PyTuple, PyType};
use retrotable::{Board, Build, Cache, Cell, Distance, Extent, Notation, Options, Puzzle, ReadOptions};

use crate::boards::{self, codes_of, number, rows};
use crate::error::{detached, exception, input_error, observer};

type Value<'py> = Bound<'py, PyAny>;
type Rows<'py, T = u8> = Bound<'py, PyArray2<T>>;
/// The notation's address, the move, and the distance after it.
type HintKey = (usize, Cell, Cell, Distance);
type Distances<'py> = Bound<'py, PyArray1<i32>>;

/// Opens "knights", "eight", a sliding puzzle such as "4x4", a .toml definition or a .rtab table.
///
/// `memory` is the bytes that a build stays within, `cache` a folder for tables, and `time_limit` the seconds to
/// search for one board.
#[pyfunction]
#[pyo3(signature = (puzzle, *, goal=None, threads=None, memory=None, cache=None, time_limit=300.0))]
pub fn open(
    py: Python,
    puzzle: PathBuf,
    goal: Option<Value>,
    threads: Option<usize>,
    memory: Option<u64>,
    cache: Option<PathBuf>,
    time_limit: Option<f64>,
) -> PyResult<Solver> {
    let arguments = (&puzzle, &goal, threads, memory, &cache, time_limit).into_pyobject(py)?.unbind();
    let mut options = Options::default();
    (options.threads, options.memory) = (threads.and_then(NonZero::new), memory);
    options.cache = cache.map_or(options.cache, Cache::at);
    let time_limit = time_limit.filter(|&seconds| seconds != 0.0).map(Duration::try_from_secs_f64);
    options.time_limit = time_limit.transpose().map_err(|_| input_error("time_limit is a number of seconds"))?;
    options.observer = Some(Arc::new(observer));
    let solver = retrotable::Solver::open(puzzle, options).map_err(exception)?;
    let Some(goal) = goal else { return Ok(Solver::new(solver, arguments)) };
    Ok(Solver::new(solver.with_goal(&boards::board(solver.puzzle(), &goal)?).map_err(exception)?, arguments))
}

/// Answers questions about one puzzle. It can be shared between threads.
///
/// A board is text, or its codes: one integer for each cell, flat or in rows.
#[pyclass(frozen, module = "retrotable")]
pub struct Solver {
    inner: retrotable::Solver,
    notations: [(&'static str, Notation); 3],
    /// Hints never change, and making one takes longer than finding it.
    hints: Mutex<HashMap<HintKey, Py<PyAny>>>,
    /// Those of `open`, for pickling.
    arguments: Py<PyTuple>,
}

/// A distance, or the least and the most.
fn distance_range(value: &Value) -> PyResult<RangeInclusive<u16>> {
    if let Ok(moves) = value.extract() {
        return Ok(moves..=moves);
    }
    match value.extract::<[Option<u16>; 2]>() {
        Ok([Some(low), high]) if !value.is_instance_of::<PyRange>() => Ok(low..=high.unwrap_or(u16::MAX)),
        _ => Err(input_error("distance is a number, or (low, high) with both included; high may be None")),
    }
}

impl Solver {
    fn new(inner: retrotable::Solver, arguments: Py<PyTuple>) -> Self {
        let puzzle = inner.puzzle();
        let notations =
            [("blank", Notation::blank(puzzle)), ("tile", Notation::tile(puzzle)), ("cell", Notation::cells(puzzle))];
        Self { inner, notations, hints: Mutex::default(), arguments }
    }

    fn puzzle(&self) -> &Puzzle {
        self.inner.puzzle()
    }

    fn board(&self, value: &Value) -> PyResult<Board> {
        boards::board(self.puzzle(), value)
    }

    fn notation(&self, name: &str) -> PyResult<&Notation> {
        let found = self.notations.iter().find(|(known, _)| *known == name);
        found.map(|(_, notation)| notation).ok_or_else(|| input_error("notation is 'blank', 'tile' or 'cell'"))
    }
}

/// One of the package's named tuples, made without running its `__new__` in Python.
fn record<'py>(class: &Bound<'py, PyType>, fields: impl IntoPyObject<'py, Error = PyErr>) -> PyResult<Value<'py>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    let new = NEW.get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class, fields))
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

    /// The goal, as text.
    #[getter]
    fn goal(&self) -> String {
        self.puzzle().text(self.puzzle().goal().pieces())
    }

    /// Each label's code. A label that is a number up to 255 is its own code.
    #[getter]
    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let codes = (0..=u8::MAX).zip(self.puzzle().codes());
        codes.map(|(piece, code)| (self.puzzle().label(piece), code)).into_py_dict(py)
    }

    fn __repr__(&self) -> String {
        format!("<retrotable.Solver of {}>", retrotable::printable(self.name()))
    }

    /// Another process opens the puzzle afresh, and shares its tables through the cache.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.import("retrotable._pickle")?.getattr("reopen")?, (&self.arguments, self.depth())).into_pyobject(py)
    }

    /// A solver whose distances stop at another depth, or with None are all exact.
    fn with_depth(&self, py: Python, depth: Option<u16>) -> Self {
        Self::new(self.inner.with_depth(depth), self.arguments.clone_ref(py))
    }

    /// The codes of the boards in some text, a row for each.
    #[pyo3(signature = (text, *, blank=None))]
    fn parse<'py>(&self, py: Python<'py>, text: &str, blank: Option<String>) -> PyResult<Rows<'py>> {
        let (puzzle, mut options) = (self.puzzle(), ReadOptions::default());
        options.blank = blank;
        rows(py, self.cells(), detached(py, || Ok(codes_of(puzzle, &puzzle.parse_all(text, &options)?.boards)))?)
    }

    /// A board as one line.
    fn text(&self, board: &Value) -> PyResult<String> {
        Ok(self.puzzle().text(self.board(board)?.pieces()))
    }

    /// Whether any moves lead from the board to the goal. Needs no table.
    fn is_solvable(&self, board: &Value) -> PyResult<bool> {
        Ok(self.puzzle().is_solvable(&self.board(board)?))
    }

    /// The fewest moves to the goal, or -1 if there is no solution within the depth.
    fn distance(&self, py: Python, board: &Value) -> PyResult<i32> {
        let board = self.board(board)?;
        detached(py, || self.inner.distance(&board)).map(number)
    }

    /// The distance of each board: of an array with a board in each row, a list of boards, or text that holds them.
    fn distances<'py>(&self, boards: &Value<'py>) -> PyResult<Distances<'py>> {
        Ok(PyArray1::from_vec(boards.py(), boards::distances(&self.inner, boards)?))
    }

    /// A shortest solution as text, whatever the depth. None if there is none.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solve(&self, py: Python, board: &Value, notation: &str) -> PyResult<Option<String>> {
        let (board, notation) = (self.board(board)?, self.notation(notation)?);
        Ok(detached(py, || self.inner.solve(&board))?.map(|path| notation.text(board.blank(), &path)))
    }

    /// The `path` of each board, on all threads: a row for each, and their distances. Rows are filled up with 0.
    fn paths<'py>(&self, boards: &Value<'py>) -> PyResult<(Rows<'py>, Distances<'py>)> {
        let (py, boards) = (boards.py(), boards::boards(self.puzzle(), boards)?);
        let solutions = detached(py, || self.inner.solutions(&boards))?;
        let distances: Vec<i32> = solutions.distances().iter().copied().map(number).collect();
        let longest = distances.iter().copied().fold(0, i32::max) as usize;
        let paths = PyArray2::zeros(py, [boards.len(), longest], false);
        let mut cells = paths.try_readwrite()?;
        let rows = cells.as_slice_mut()?.chunks_exact_mut(longest.max(1)).enumerate();
        let fill = |(at, row): (usize, &mut [u8])| {
            row.iter_mut().zip(solutions.path(at).unwrap_or_default()).for_each(|(place, cell)| *place = cell.0)
        };
        py.detach(|| rows.for_each(fill));
        Ok((paths, PyArray1::from_vec(py, distances)))
    }

    /// The solution that `solve` gives, as the cells that the blank moves to.
    fn path(&self, py: Python, board: &Value) -> PyResult<Option<Vec<usize>>> {
        let board = self.board(board)?;
        Ok(detached(py, || self.inner.solve(&board))?.map(|path| path.into_iter().map(Cell::index).collect()))
    }

    /// Every legal move with the distance after it, the best first.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hints<'py>(&self, board: &Value<'py>, notation: &str) -> PyResult<Vec<Value<'py>>> {
        static HINT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let (py, board, notation) = (board.py(), self.board(board)?, self.notation(notation)?);
        let (class, blank) = (HINT.import(py, "retrotable", "Hint")?, board.blank());
        let known = || self.hints.lock().expect("no panic");
        let hint = |hint: retrotable::Hint| {
            let key = (std::ptr::from_ref(notation).addr(), blank, hint.cell, hint.distance);
            if let Some(made) = known().get(&key) {
                return Ok(made.bind(py).clone());
            }
            let made = record(class, (notation.text(blank, &[hint.cell]), hint.cell.0, number(hint.distance)))?;
            known().entry(key).or_insert_with(|| made.clone().unbind());
            Ok(made)
        };
        detached(py, || self.inner.hints(&board))?.into_iter().map(hint).collect()
    }

    /// The `hints` of each board, as their cells and their distances: a row for each board, filled up with -1.
    fn all_hints<'py>(&self, boards: &Value<'py>) -> PyResult<(Rows<'py, i32>, Rows<'py, i32>)> {
        let (py, boards, width) = (boards.py(), boards::boards(self.puzzle(), boards)?, self.puzzle().most_moves());
        let (mut cells, mut distances) = (vec![-1; boards.len() * width], vec![-1; boards.len() * width]);
        detached(py, || {
            for (row, hints) in self.inner.all_hints(&boards)?.into_iter().enumerate() {
                for (hint, at) in hints.into_iter().zip(row * width..) {
                    (cells[at], distances[at]) = (hint.cell.0.into(), number(hint.distance));
                }
            }
            Ok(())
        })?;
        Ok((rows(py, width, cells)?, rows(py, width, distances)?))
    }

    /// How many shortest solutions the board has; 0 if it is unsolvable.
    fn count_solutions(&self, py: Python, board: &Value) -> PyResult<u128> {
        let board = self.board(board)?;
        detached(py, || self.inner.count_solutions(&board))
    }

    /// The first `limit` shortest solutions.
    #[pyo3(signature = (board, *, limit=1000, notation="blank"))]
    fn all_solutions(&self, py: Python, board: &Value, limit: usize, notation: &str) -> PyResult<Vec<String>> {
        let (board, notation) = (self.board(board)?, self.notation(notation)?);
        let text = |path: retrotable::Result<Vec<Cell>>| Ok(notation.text(board.blank(), &path?));
        detached(py, || self.inner.all_solutions(&board)?.take(limit).map(text).collect())
    }

    /// Judges a player's moves, written as `solve` writes them or as the cells of a `path`.
    #[pyo3(signature = (board, moves, *, notation="blank"))]
    fn grade<'py>(&self, board: &Value<'py>, moves: &Value, notation: &str) -> PyResult<Value<'py>> {
        static GRADE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let (py, board, notation) = (board.py(), self.board(board)?, self.notation(notation)?);
        let moves = match moves.cast::<PyString>() {
            Ok(text) => notation.read(board.blank(), text.to_str()?).map_err(exception)?,
            Err(_) => moves.try_iter()?.map(|cell| cell?.extract().map(Cell)).collect::<PyResult<_>>()?,
        };
        let grade = detached(py, || self.inner.grade(&board, &moves))?;
        let (start, end) = (number(grade.start), number(grade.end));
        let fields = (grade.solves(), grade.played, start, end, grade.wasted, grade.first_mistake, grade.illegal);
        record(GRADE.import(py, "retrotable", "Grade")?, fields)
    }

    /// Distinct solvable boards, drawn uniformly: from all, from one distance, or from (low, high) with both included.
    #[pyo3(signature = (count, *, distance=None, seed=None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        distance: Option<Value>,
        seed: Option<u64>,
    ) -> PyResult<Rows<'py>> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let distances = distance.as_ref().map(distance_range).transpose()?;
        let sample =
            || distances.map_or_else(|| self.inner.sample(count, seed), |at| self.inner.sample_at(at, count, seed));
        rows(py, self.cells(), detached(py, || Ok(codes_of(self.puzzle(), &sample()?)))?)
    }

    /// How many boards lie at each distance within the depth.
    fn histogram(&self, py: Python) -> PyResult<Vec<u64>> {
        detached(py, || self.inner.histogram())
    }

    /// Every board within the depth, and their distances.
    fn export<'py>(&self, py: Python<'py>) -> PyResult<(Rows<'py>, Distances<'py>)> {
        let (mut codes, mut distances) = (Vec::new(), Vec::new());
        let count = self.histogram(py)?.iter().sum::<u64>() as usize;
        let room = codes.try_reserve_exact(count.saturating_mul(self.cells())).and(distances.try_reserve_exact(count));
        room.map_err(|_| pyo3::exceptions::PyMemoryError::new_err(format!("{count} boards do not fit in memory")))?;
        let add = |boards: &_, moves: &[u16]| {
            self.puzzle().write_codes(boards, &mut codes);
            distances.extend(moves.iter().copied().map(i32::from));
            Ok(())
        };
        detached(py, || self.inner.for_each_board(add))?;
        Ok((rows(py, self.cells(), codes)?, PyArray1::from_vec(py, distances)))
    }

    /// Builds a table into `output` or the cache. Ctrl-C stops it and leaves no half file.
    #[pyo3(signature = (output=None, *, depth=None, complete=false, patterns=None, force=false))]
    fn build(
        &self,
        py: Python,
        output: Option<PathBuf>,
        depth: Option<u16>,
        complete: bool,
        patterns: Option<&str>,
        force: bool,
    ) -> PyResult<()> {
        let mut build = Build::default();
        (build.output, build.force) = (output, force);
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
