//! Moves between whole blocks of keys, for searches on bitsets.
//!
//! A move takes one piece out of the sequence and puts it back elsewhere, so it only changes the stretch between
//! its two cells. Cut the keys into blocks that agree on the early part, and a move takes a block to a few others,
//! in the same order or through a small table that many blocks share. A swap changes only a stretch too,
//! and a turn of distinct pieces can be made to keep blocks together.

mod blank_sets;
mod change;
mod complete;
mod cut;
mod estimate;
mod graph;
mod linker;
mod pattern;
mod region;
mod reorder;
mod sequences;
mod turns;
mod window;
mod zones;

pub use self::estimate::Estimate;
pub use self::graph::{BlockGraph, MAX_BLOCK, Shuffle};
pub use self::pattern::{PatternSpace, Placement};
pub use self::region::RegionSpace;
pub use self::reorder::MAX_PATTERN_PIECES;
pub use self::zones::MAX_PATTERN_CELLS;
