//! Builds tables by searching backwards from the goal, a layer at a time, on all threads.
//!
//! A table's bytes depend only on the puzzle and the [`Plan`], never on the threads, the memory or the machine.
//! This crate serves the `retrotable` crate, whose `Build` is the supported way to use it.

mod build;
mod costs;
mod dense;
mod error;
mod growth;
mod limits;
mod plan;
mod resources;
mod sorted;

pub use self::build::{build, check, least_bytes};
pub use self::costs::{complete_cost, region_cost, sorted_cost};
pub use self::error::BuildError;
pub use self::growth::Growth;
pub use self::limits::{Limits, MIN_MEMORY};
pub use self::plan::Plan;
pub use self::resources::{Progress, Resources};
pub use self::sorted::remove_work;

#[cfg(test)]
mod tests;
