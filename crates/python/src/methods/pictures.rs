//! Boards and solutions, drawn.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use retrotable_render::{Frame, MAX_FRAMES, Replay, boards_svg, solutions_svg};

use crate::error::input_error;
use crate::signals::detached;
use crate::solver::Solver;
use crate::{Value, boards};

#[pymethods]
impl Solver {
    /// A picture of some boards, numbered from 0. A notebook shows it.
    #[pyo3(signature = (*boards))]
    fn picture<'py>(&self, boards: &Bound<'py, PyTuple>) -> PyResult<Value<'py>> {
        check_frames(boards.len())?;
        let mut frames = Vec::new();
        for (index, pieces) in boards::listed(self.puzzle(), boards)?.iter().enumerate() {
            let caption = if boards.len() > 1 { index.to_string() } else { String::new() };
            frames.push(Frame::still(&caption, pieces.iter().copied().map(Some).collect()));
        }
        picture(boards.py(), boards_svg(self.puzzle(), &frames))
    }

    /// A picture of each step of the solution that `solve` gives. A notebook shows it.
    #[pyo3(signature = (board, *, notation="blank"))]
    fn solution_picture<'py>(&self, py: Python<'py>, board: &Value, notation: &str) -> PyResult<Value<'py>> {
        let board = self.board(board)?;
        let notation = self.notation(notation)?;
        let moves = detached(py, || self.inner.solve_moves(&board))?;
        let replay = Replay::new(self.puzzle(), &board, moves.as_deref(), notation);
        check_frames(replay.frames.len())?;
        picture(py, solutions_svg(self.puzzle(), &[replay]))
    }

    /// A notebook shows a solver as its goals.
    fn _repr_svg_(&self) -> String {
        boards_svg(self.puzzle(), &Frame::goals(self.puzzle(), "goal"))
    }
}

fn check_frames(frames: usize) -> PyResult<()> {
    if (1..=MAX_FRAMES).contains(&frames) {
        return Ok(());
    }
    Err(input_error(format!("a picture has 1 to {MAX_FRAMES} boards, and this would have {frames}")))
}

fn picture(py: Python<'_>, svg: String) -> PyResult<Value<'_>> {
    py.import("retrotable")?.call_method1("Picture", (svg,))
}
