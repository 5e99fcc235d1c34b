//! Finds shortest solutions that no table holds, by iterative deepening (IDA*) forward from the board.
//!
//! The search is handed its tables. Pattern tables sharpen its estimate of the moves left. A sorted table is a
//! *perimeter* around the goal: the search ends where it meets it, and a board that is not in it is too far away.
//! This crate serves the `retrotable` crate, whose `Solver` is the supported way to use it.

mod estimate;
mod guide;
mod homing;
mod iteration;
mod partition;
mod pattern_estimate;
mod patterns;
mod walker;

pub use guide::{Guide, Outcome, Request};
pub use partition::partition;
pub use patterns::Patterns;
