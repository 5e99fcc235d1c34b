//! The symmetries of a puzzle.
//!
//! A symmetry maps the cells onto themselves so that moves stay moves, the blank's goal cell stays where it is, and
//! the goal stays the goal once the kinds of piece are renamed one to one. It keeps every board's distance.

mod group;
mod map;
mod search;

pub use self::group::{MAX_SYMMETRIES, group_of};
pub use self::map::{Symmetry, apply_each};
pub use self::search::find;
