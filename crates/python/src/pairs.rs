//! Batches in which each board has its own goal.

use pyo3::prelude::*;
use retrotable::{Boards, Error, Pace, Solver};

use crate::arrays::{Distances, column};
use crate::batches::{Paths, numbers, path_arrays};
use crate::error::{blame_input, exception};
use crate::progress::{Progress, concluded};
use crate::signals::{Heartbeat, detached};
use crate::{Value, boards};

pub struct Pairs<'a> {
    solver: &'a Solver,
    boards: Boards,
    goals: Boards,
}

impl<'a> Pairs<'a> {
    pub fn new(solver: &'a Solver, boards: &Value, goals: &Value) -> PyResult<Self> {
        let py = boards.py();
        let boards = boards::boards(solver.puzzle(), boards)?;
        let goals = boards::boards(solver.puzzle(), goals).map_err(|error| blame_input(py, "goals", error))?;
        check_count(&boards, &goals)?;
        Ok(Self { solver, boards, goals })
    }

    pub fn distances<'py>(&self, py: Python<'py>, progress: Option<&Value>) -> PyResult<Distances<'py>> {
        let mut distances = Vec::with_capacity(self.boards.len());
        let outcome = self.in_runs(py, progress, |boards, goals| {
            distances.extend(numbers(&self.solver.distances_to(boards, goals)?));
            Ok(())
        });
        concluded(py, outcome, || column(py, distances))
    }

    pub fn paths<'py>(&self, py: Python<'py>, progress: Option<&Value>) -> PyResult<Paths<'py>> {
        let mut runs = Vec::new();
        let outcome = self.in_runs(py, progress, |boards, goals| {
            runs.push(self.solver.solutions_to(boards, goals)?);
            Ok(())
        });
        concluded(py, outcome, || path_arrays(py, self.solver.puzzle(), &runs))
    }

    /// The library answers pairs out of order. So where a search may be long they go one by one, and none is lost.
    fn in_runs(
        &self,
        py: Python,
        progress: Option<&Value>,
        mut answer: impl FnMut(&Boards, &Boards) -> retrotable::Result<()> + Send,
    ) -> PyResult<()> {
        let mut progress = Progress::start(progress, self.boards.len())?;
        detached(py, || {
            if self.solver.pace(None)? != Pace::Slow {
                answer(&self.boards, &self.goals)?;
                return progress.add(self.boards.len());
            }
            let mut heartbeat = Heartbeat::default();
            for at in 0..self.boards.len() {
                answer(self.boards.board(at).as_batch(), self.goals.board(at).as_batch())?;
                progress.add(1)?;
                heartbeat.check()?;
            }
            Ok(())
        })
    }
}

pub fn check_count(boards: &Boards, goals: &Boards) -> PyResult<()> {
    if boards.len() == goals.len() {
        return Ok(());
    }
    Err(exception(Error::GoalCount { boards: boards.len(), goals: goals.len() }))
}
