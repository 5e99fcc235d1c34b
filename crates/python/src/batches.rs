//! Answers that are arrays, with a row for each board.

use numpy::Element;
use numpy::prelude::*;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use retrotable::{Boards, Distance, Error, Hint, Move, Pace, Puzzle, Solutions, Solver};

use crate::arrays::{self, Distances, Rows, column, rows, with_codes};
use crate::progress::{Progress, concluded};
use crate::signals::{Heartbeat, detached};
use crate::{Value, boards};

/// A row of moves for each board, and their distances.
pub type Paths<'py> = (Value<'py>, Distances<'py>);

/// The codes of the boards that `make` gives. It runs with the GIL released.
pub fn codes_of<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    make: impl FnOnce() -> retrotable::Result<Boards> + Send,
) -> PyResult<Rows<'py>> {
    let mut codes = Vec::new();
    detached(py, || {
        puzzle.write_codes(&make()?, &mut codes);
        Ok(())
    })?;
    rows(py, [codes.len() / puzzle.cells(), puzzle.cells()], codes)
}

/// The quickest way: an array's codes are read a few at a time, on the threads that look them up. That has no progress
/// to tell, so searches that are watched go another way.
pub fn distances<'py>(solver: &Solver, value: &Value<'py>, progress: Option<&Value>) -> PyResult<Distances<'py>> {
    let py = value.py();
    let is_watched = progress.is_some() && detached(py, || solver.pace(solver.depth()))? == Pace::Slow;
    let Some(array) = boards::codes(solver.puzzle(), value)?.filter(|_| !is_watched) else {
        return distances_as_found(solver, value, progress);
    };
    let mut progress = Progress::start(progress, array.len() / solver.puzzle().cells())?;
    let mut distances = Vec::new();
    let mut keep = |answers: retrotable::Result<Vec<i32>>| {
        if let Err(Error::TimeLimit { before, .. }) = &answers {
            distances.extend(numbers(before.distances()));
        }
        distances = answers?;
        progress.add(distances.len())
    };
    let outcome =
        with_codes!(array, codes => detached(py, || keep(solver.distances_of_codes_as(codes, Distance::or_minus_one))));
    concluded(py, outcome, || column(py, distances))
}

fn distances_as_found<'py>(solver: &Solver, value: &Value<'py>, progress: Option<&Value>) -> PyResult<Distances<'py>> {
    let py = value.py();
    let boards = boards::boards(solver.puzzle(), value)?;
    let mut progress = Progress::start(progress, boards.len())?;
    let mut distances = Vec::with_capacity(boards.len());
    let found = |_, run: &[Distance]| {
        distances.extend(numbers(run));
        progress.add(run.len())
    };
    let outcome = detached(py, || solver.distances_as_found(&boards, found));
    concluded(py, outcome, || column(py, distances))
}

pub fn numbers(distances: &[Distance]) -> impl Iterator<Item = i32> {
    distances.iter().copied().map(Distance::or_minus_one)
}

pub fn paths<'py>(solver: &Solver, value: &Value<'py>, progress: Option<&Value>) -> PyResult<Paths<'py>> {
    let py = value.py();
    let boards = boards::boards(solver.puzzle(), value)?;
    let mut progress = Progress::start(progress, boards.len())?;
    let mut runs = Vec::new();
    let found = |_, run: &Solutions| {
        runs.push(run.clone());
        progress.add(run.distances().len())
    };
    let outcome = detached(py, || solver.solutions_as_found(&boards, found));
    concluded(py, outcome, || path_arrays(py, solver.puzzle(), &runs))
}

pub fn path_arrays<'py>(py: Python<'py>, puzzle: &Puzzle, runs: &[Solutions]) -> PyResult<Paths<'py>> {
    let distances: Vec<i32> = runs.iter().flat_map(|run| numbers(run.distances())).collect();
    let longest = distances.iter().copied().fold(0, i32::max) as usize;
    let shape = [distances.len(), longest];
    let paths = match puzzle.blanks() {
        1 => move_rows(py, runs, shape, |step| step.from.0)?,
        _ => move_rows(py, runs, shape, |step| puzzle.move_number(step))?,
    };
    Ok((paths, column(py, distances)?))
}

fn move_rows<'py, T: Element>(
    py: Python<'py>,
    runs: &[Solutions],
    shape: [usize; 2],
    number: impl Fn(Move) -> T + Sync,
) -> PyResult<Value<'py>> {
    let rows = arrays::zeros(py, shape)?;
    let mut view = rows.try_readwrite()?;
    let numbers = view.as_slice_mut()?;
    py.detach(|| {
        let solutions = runs.iter().flat_map(|run| (0..run.distances().len()).map(|board| run.moves(board)));
        for (row, moves) in numbers.chunks_exact_mut(shape[1].max(1)).zip(solutions) {
            let Some(moves) = moves else { continue };
            for (place, step) in row.iter_mut().zip(moves) {
                *place = number(step);
            }
        }
    });
    Ok(rows.into_any())
}

pub fn hints<'py>(
    solver: &Solver,
    value: &Value<'py>,
    progress: Option<&Value>,
) -> PyResult<(Rows<'py, i32>, Rows<'py, i32>)> {
    let py = value.py();
    let boards = boards::boards(solver.puzzle(), value)?;
    let mut progress = Progress::start(progress, boards.len())?;
    let width = solver.puzzle().most_moves();
    let mut moves = Vec::with_capacity(boards.len() * width);
    let mut distances = Vec::with_capacity(boards.len() * width);
    let found = |board: usize, hints: &[Hint]| {
        moves.extend(hints.iter().map(|hint| i32::from(solver.puzzle().move_number(hint.step))));
        distances.extend(hints.iter().map(|hint| hint.distance.or_minus_one()));
        moves.resize((board + 1) * width, -1);
        distances.resize((board + 1) * width, -1);
        progress.add(1)
    };
    let outcome = detached(py, || solver.hints_as_found(&boards, found));
    let shape = [moves.len() / width, width];
    concluded(py, outcome, || Ok((rows(py, shape, moves)?, rows(py, shape, distances)?)))
}

pub fn export<'py>(py: Python<'py>, solver: &Solver) -> PyResult<(Rows<'py>, Distances<'py>)> {
    let puzzle = solver.puzzle();
    let count: u64 = detached(py, || solver.histogram())?.iter().sum();
    let no_room = || PyMemoryError::new_err(format!("{count} boards do not fit in memory"));
    let count = usize::try_from(count).map_err(|_| no_room())?;
    let mut codes = Vec::new();
    let mut distances = Vec::new();
    codes.try_reserve_exact(count.saturating_mul(puzzle.cells())).map_err(|_| no_room())?;
    distances.try_reserve_exact(count).map_err(|_| no_room())?;

    let mut heartbeat = Heartbeat::default();
    let add = |boards: &Boards, moves: &[u16]| {
        puzzle.write_codes(boards, &mut codes);
        distances.extend(moves.iter().copied().map(i32::from));
        heartbeat.check()
    };
    detached(py, || solver.for_each_board(add))?;
    Ok((rows(py, [distances.len(), puzzle.cells()], codes)?, column(py, distances)?))
}
