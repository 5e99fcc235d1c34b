//! Pictures of boards and solutions as SVG, and a puzzle's geometry as JSON.
//!
//! The command and the Python package both show these. It is a crate of its own so that a program that only wants
//! answers compiles no XML or JSON.

mod geometry;
mod replay;
mod svg;

pub use geometry::geometry;
pub use replay::{Frame, GOALS_SHOWN, Replay};
pub use svg::{MAX_FRAMES, boards_svg, solutions_svg};
