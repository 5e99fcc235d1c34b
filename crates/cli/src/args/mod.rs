//! The arguments that several commands share.

mod boards;
mod notation;
mod puzzle;

pub use boards::BoardArgs;
pub use notation::{MoveArgs, NotationArgs};
pub use puzzle::{DepthArgs, PuzzleArgs};
