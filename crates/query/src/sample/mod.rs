//! Random boards: exactly uniform, distinct, and the same for a seed on every machine.

mod board_set;
mod draw;
mod near_goal;
mod random;
mod solvable;
mod unique;
mod walk;
mod within;

pub use board_set::BoardSet;
pub use draw::{Draw, check_count};
pub use near_goal::NearGoal;
pub use random::Random;
pub use solvable::sample_solvable;
