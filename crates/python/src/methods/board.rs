//! Questions about one board.

use std::num::NonZero;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use retrotable::{Answer, Board, Move};

use crate::error::{blame_input, exception};
use crate::signals::{Heartbeat, detached};
use crate::solver::Solver;
use crate::{Value, boards, numbers, records};

impl Solver {
    fn own_goal(&self, goal: Option<&Value>) -> PyResult<Option<Board>> {
        let Some(goal) = goal else { return Ok(None) };
        self.board(goal).map(Some).map_err(|error| blame_input(goal.py(), "goal", error))
    }

    fn solution(&self, py: Python, board: &Board, goal: Option<&Value>) -> PyResult<Option<Vec<Move>>> {
        let Some(goal) = self.own_goal(goal)? else { return detached(py, || self.inner.solve_moves(board)) };
        let solutions = detached(py, || self.inner.solutions_to(board.as_batch(), goal.as_batch()))?;
        Ok(solutions.moves(0).map(Vec::from_iter))
    }

    fn answer(&self, board: &Board, answer: &Value, notation: &str) -> PyResult<Answer> {
        let notation = self.notation(notation)?;
        if let Ok(text) = answer.cast::<PyString>() {
            return Answer::read(notation, board, boards::text_of(text)?).map_err(exception);
        }
        if answer.is_none() {
            return Ok(Answer::Unsolvable);
        }
        if answer.is_instance_of::<PyInt>() && answer.eq(-1)? {
            return Ok(Answer::MinusOne);
        }
        Ok(Answer::Moves(self.puzzle().numbered_moves(board, &numbers::moves(self.puzzle(), answer)?)))
    }
}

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
    #[pyo3(signature = (board, *, goal=None))]
    fn distance(&self, py: Python, board: &Value, goal: Option<&Value>) -> PyResult<i32> {
        let board = self.board(board)?;
        let distance = match self.own_goal(goal)? {
            Some(goal) => detached(py, || self.inner.distances_to(board.as_batch(), goal.as_batch()))?[0],
            None => detached(py, || self.inner.distance(&board))?,
        };
        Ok(distance.or_minus_one())
    }

    /// A shortest solution as text, whatever the depth. None if there is none.
    #[pyo3(signature = (board, *, goal=None, notation="blank"))]
    fn solve(&self, py: Python, board: &Value, goal: Option<&Value>, notation: &str) -> PyResult<Option<String>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let moves = self.solution(py, &board, goal)?;
        Ok(moves.map(|moves| notation.moves_text(&board, moves)))
    }

    /// A short solution within about a second, and a shortest one where that is as quick. It is the same on every run.
    ///
    /// `effort` multiplies the work. The time limit does not apply.
    #[pyo3(signature = (board, *, goal=None, effort=1, notation="blank"))]
    fn solve_quickly<'py>(
        &self,
        board: &Value<'py>,
        goal: Option<&Value>,
        #[pyo3(from_py_with = numbers::effort)] effort: u16,
        notation: &str,
    ) -> PyResult<Value<'py>> {
        let py = board.py();
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let goal = self.own_goal(goal)?;
        let effort = NonZero::new(effort).expect("0 has been refused");
        let quick = detached(py, || {
            let Some(goal) = goal else { return self.inner.solve_quickly(&board, effort) };
            let (solver, renumbered) = self.inner.aimed(&board, &goal)?;
            solver.solve_quickly(&renumbered, effort)
        })?;
        records::quick(py, self.puzzle(), notation, &board, &quick)
    }

    /// The solution that `solve` gives, as the cells that the blank moves to.
    ///
    /// Unless there is exactly one blank, a move is `from * cells + to`, or its place in `turns`.
    #[pyo3(signature = (board, *, goal=None))]
    fn path(&self, py: Python, board: &Value, goal: Option<&Value>) -> PyResult<Option<Vec<u16>>> {
        let board = self.board(board)?;
        let moves = self.solution(py, &board, goal)?;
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

    /// Judges a program's answer: moves as `grade` takes them, or a claim that is None, "unsolvable" or -1.
    ///
    /// A board that is too hard for the time limit is no error: the moves are still found legal or not.
    #[pyo3(signature = (board, answer, *, goal=None, notation="blank"))]
    fn check<'py>(
        &self,
        board: &Value<'py>,
        answer: &Value,
        goal: Option<&Value>,
        notation: &str,
    ) -> PyResult<Value<'py>> {
        let py = board.py();
        let board = self.board(board)?;
        let answer = self.answer(&board, answer, notation)?;
        let goal = self.own_goal(goal)?;
        let judgement = detached(py, || {
            let Some(goal) = goal else { return self.inner.judge(&board, &answer) };
            let (solver, renumbered) = self.inner.aimed(&board, &goal)?;
            solver.judge(&renumbered, &answer)
        })?;
        records::judgement(py, judgement)
    }
}
