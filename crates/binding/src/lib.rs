//! What the C and JavaScript bindings share: boards, moves and distances as plain numbers, and errors as a kind with a message.

mod failure;
mod numbers;
mod plain;

pub use failure::{Failure, Kind, Result};
pub use numbers::{BEYOND, Hint, Move, UNSOLVABLE, number_of};
pub use plain::Plain;
