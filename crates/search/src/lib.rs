//! Finds shortest solutions that no table holds, by iterative deepening (IDA*) forward from the board.
//!
//! The search is handed its tables. Pattern tables, or those of puzzles with merged labels, sharpen its estimate of
//! the moves left. A sorted table is a *perimeter* around the goal: the search ends where it meets it, and a board
//! that is not in it is too far away.
//! This crate serves the `retrotable` crate, whose `Solver` is the supported way to use it.

mod duplicates;
mod estimate;
mod flood;
mod groundwork;
mod guide;
mod homing;
mod iteration;
mod merged;
mod partition;
mod pattern_estimate;
mod patterns;
mod walker;
mod wider_estimate;
mod wider_homing;

pub use groundwork::Groundwork;
pub use guide::{Guide, Outcome, Request};
pub use merged::{Merged, Merging, mergings};
pub use partition::partition;
pub use patterns::Patterns;
