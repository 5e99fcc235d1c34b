//! Batches in which each board has its own goal.

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn};
use pyo3::prelude::*;
use retrotable::{Boards, Error, Pace, Solver};

use crate::arrays::{Array, Distances, column, with_codes};
use crate::batches::{Paths, numbers, path_arrays};
use crate::error::{blame_input, exception};
use crate::progress::{Progress, concluded};
use crate::signals::{Heartbeat, detached};
use crate::{Value, boards};

pub fn distances<'py>(
    solver: &Solver,
    boards: &Value<'py>,
    goals: &Value,
    progress: Option<&Value>,
) -> PyResult<Distances<'py>> {
    let py = boards.py();
    if progress.is_none()
        && let Some(array) = boards::codes(solver.puzzle(), boards)?
        && let Ok(Some(goal_array)) = boards::codes(solver.puzzle(), goals)
        && let Some(distances) = with_codes!(array, codes => distances_of_arrays(solver, codes, &goal_array))?
    {
        return column(py, distances);
    }
    Pairs::new(solver, boards, goals)?.distances(py, progress)
}

/// The quickest way. It leaves arrays of two types, long searches and bad codes to [`Pairs`], which says more of them.
fn distances_of_arrays<C: Element + Copy + Into<i128>>(
    solver: &Solver,
    codes: &[C],
    goals: &Array,
) -> PyResult<Option<Vec<i32>>> {
    let Ok(typed) = goals.cast::<PyArrayDyn<C>>() else { return Ok(None) };
    let view = typed.try_readonly()?;
    let goal_codes = view.as_slice()?;
    detached(goals.py(), || {
        if solver.pace(None)? == Pace::Slow {
            return Ok(None);
        }
        match solver.distances_of_code_pairs(codes, goal_codes) {
            Err(Error::Code(_)) => Ok(None),
            answered => Ok(Some(numbers(&answered?).collect())),
        }
    })
}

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

    fn distances<'py>(&self, py: Python<'py>, progress: Option<&Value>) -> PyResult<Distances<'py>> {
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
