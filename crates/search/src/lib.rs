//! Finds shortest solutions that no table holds, by iterative deepening (IDA*) forward from the board.
//!
//! The search is handed its tables. Pattern tables, or those of simpler puzzles, sharpen its estimate of
//! the moves left. A sorted table is a *perimeter* around the goal: the search ends where it meets it, and a board
//! that is not in it is too far away.
//! A beam over the same bounds finds short solutions, where shortest ones would take too long.
//!
//! This crate serves the `retrotable` crate, whose `Solver` is the supported way to use it.

mod additive;
mod beam;
mod bound;
mod branching;
mod detours;
mod duplicates;
mod finish;
mod flood;
mod groundwork;
mod guide;
mod homing;
mod iteration;
mod merged;
mod naming;
mod nodes;
mod partition;
mod patterns;
mod placing;
mod quick;
mod regions;
mod stages;
mod trail;
mod tree;
mod wider_homing;

pub use groundwork::Groundwork;
pub use guide::{Guide, Outcome, Request};
pub use merged::{Merged, Merging, mergings};
pub use partition::partition;
pub use patterns::Patterns;
pub use quick::Quick;
pub use regions::{Regions, layouts};
