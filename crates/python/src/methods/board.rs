//! Questions about one board.

use pyo3::prelude::*;
use pyo3::types::PyString;
use retrotable::Distance;

use crate::error::exception;
use crate::signals::{Heartbeat, detached};
use crate::solver::Solver;
use crate::{Value, boards, numbers, records};

#[pymethods]
impl Solver {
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

    /// Every legal move with the distance after it, the best first.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn hints<'py>(&self, py: Python<'py>, board: &Value, notation: &str) -> PyResult<Vec<Value<'py>>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let hints = detached(py, || self.inner.hints(&board))?;
        hints.into_iter().map(|hint| self.hints.get(py, self.puzzle(), notation, &board, hint)).collect()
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
}
