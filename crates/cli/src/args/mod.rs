//! The arguments that several commands share.
//!
//! These structs have no doc comments, since clap would take one for the summary of every command that has them.

mod boards;
mod notation;
mod puzzle;

pub use boards::BoardArgs;
pub use notation::{MoveArgs, NotationArgs};
pub use puzzle::{DepthArgs, PuzzleArgs};
