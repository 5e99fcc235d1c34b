//! The symmetries of a puzzle.
//!
//! A symmetry maps the cells onto themselves so that moves stay moves and goals stay goals, once the kinds of piece
//! other than the blank are renamed one to one. It keeps every board's distance.

mod group;
mod keeps;
mod map;
mod search;

pub use self::group::{MAX_SYMMETRIES, group_of};
pub use self::map::{Symmetry, apply_each};
pub use self::search::find;
