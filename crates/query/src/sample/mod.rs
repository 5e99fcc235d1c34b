//! Random boards: exactly uniform, distinct, and the same for a seed on every machine.

mod draw;
mod near_goal;
mod random;
mod solvable;
mod within;

pub use draw::{Draw, check_count};
pub use random::Random;
pub use solvable::sample_solvable;
