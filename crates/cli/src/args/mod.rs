//! The arguments that several commands share.

mod boards;
mod notation;
mod puzzle;

pub use boards::BoardArgs;
pub use notation::NotationArgs;
pub use puzzle::{DepthArgs, PuzzleArgs};
