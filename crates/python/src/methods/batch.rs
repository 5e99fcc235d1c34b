//! Questions about many boards.

use pyo3::prelude::*;

use crate::arrays::{Column, Distances, Rows, column};
use crate::batches::Paths;
use crate::moves::{self, Neighbours};
use crate::pairs::Pairs;
use crate::progress::{Progress, concluded};
use crate::signals::{Heartbeat, detached};
use crate::solver::Solver;
use crate::{Value, batches, boards, pairs};

#[pymethods]
impl Solver {
    /// The distance of each board: of an array with a board in each row, a list of boards, or text that holds them.
    ///
    /// `goals` has a goal for each board. `progress=True` shows how many are done, and a function is called with that
    /// and the number in all.
    #[pyo3(signature = (boards, *, goals=None, progress=None))]
    fn distances<'py>(
        &self,
        boards: &Value<'py>,
        goals: Option<&Value>,
        progress: Option<&Value>,
    ) -> PyResult<Distances<'py>> {
        match goals {
            Some(goals) => pairs::distances(&self.inner, boards, goals, progress),
            None => batches::distances(&self.inner, boards, progress),
        }
    }

    /// The `path` of each board, on all threads: a row for each, and their distances. Rows are filled up with 0.
    #[pyo3(signature = (boards, *, goals=None, progress=None))]
    fn paths<'py>(&self, boards: &Value<'py>, goals: Option<&Value>, progress: Option<&Value>) -> PyResult<Paths<'py>> {
        match goals {
            Some(goals) => Pairs::new(&self.inner, boards, goals)?.paths(boards.py(), progress),
            None => batches::paths(&self.inner, boards, progress),
        }
    }

    /// The `hints` of each board, as the numbers of a `path` and their distances: a row for each board, filled up with -1.
    #[pyo3(signature = (boards, *, progress=None))]
    fn all_hints<'py>(
        &self,
        boards: &Value<'py>,
        progress: Option<&Value>,
    ) -> PyResult<(Rows<'py, i32>, Rows<'py, i32>)> {
        batches::hints(&self.inner, boards, progress)
    }

    /// The `text` of each board.
    fn texts(&self, py: Python, boards: &Value) -> PyResult<Vec<String>> {
        let boards = boards::boards(self.puzzle(), boards)?;
        Ok(py.detach(|| boards.iter().map(|pieces| self.puzzle().text(pieces)).collect()))
    }

    /// Whether each board `is_solvable`.
    #[pyo3(signature = (boards, *, progress=None))]
    fn are_solvable<'py>(&self, boards: &Value<'py>, progress: Option<&Value>) -> PyResult<Column<'py, bool>> {
        let py = boards.py();
        let boards = boards::boards(self.puzzle(), boards)?;
        let mut progress = Progress::start(progress, boards.len())?;
        let mut verdicts = Vec::with_capacity(boards.len());
        let found = |run: &[bool]| {
            verdicts.extend_from_slice(run);
            progress.add(run.len())
        };
        let outcome = detached(py, || self.inner.solvable_as_found(&boards, found));
        concluded(py, outcome, || column(py, verdicts))
    }

    /// What `count_solutions` gives for each board. It is a list, since a count may pass 64 bits.
    #[pyo3(signature = (boards, *, progress=None))]
    fn solution_counts(&self, py: Python, boards: &Value, progress: Option<&Value>) -> PyResult<Vec<u128>> {
        let boards = boards::boards(self.puzzle(), boards)?;
        let mut progress = Progress::start(progress, boards.len())?;
        let mut counts = Vec::with_capacity(boards.len());
        let outcome = detached(py, || {
            let mut heartbeat = Heartbeat::default();
            for at in 0..boards.len() {
                counts.push(self.inner.count_solutions(&boards.board(at))?);
                progress.add(1)?;
                heartbeat.check()?;
            }
            Ok(())
        });
        concluded(py, outcome, || Ok(counts))
    }

    /// For each board, a number of moves that no solution undercuts; -1 where a theorem shows that there is none.
    ///
    /// It comes from the rules alone, and for sliding tiles is the Manhattan distance. With `patterns=True` it comes
    /// from the pattern tables that guide a search, where the puzzle has any.
    #[pyo3(signature = (boards, *, patterns=false))]
    fn lower_bounds<'py>(&self, boards: &Value<'py>, patterns: bool) -> PyResult<Distances<'py>> {
        let py = boards.py();
        let boards = boards::boards(self.puzzle(), boards)?;
        let bounds = detached(py, || match patterns {
            true => self.inner.pattern_bounds(&boards),
            false => self.inner.lower_bounds(&boards),
        })?;
        column(py, bounds.into_iter().map(|bound| bound.map_or(-1, |moves| moves as i32)).collect())
    }

    /// The board after each legal move of each board, the index of the board that it came from, and the move's number.
    fn neighbours<'py>(&self, boards: &Value<'py>) -> PyResult<Neighbours<'py>> {
        moves::neighbours(&self.inner, boards)
    }

    /// Each board after its own move, which is a number as in a `path`, or -1 for none. An illegal move is an error.
    fn apply<'py>(&self, boards: &Value<'py>, moves: &Value<'py>) -> PyResult<Rows<'py>> {
        moves::apply(&self.inner, boards, moves)
    }
}
