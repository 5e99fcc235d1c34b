//! What a puzzle is, with no text and no keys: cells, pieces, moves, goals, solvability and symmetry.
//!
//! This crate serves the other retrotable crates, which export what users need of it.

mod board;
pub mod counting;
mod distance;
mod graph;
mod model;
mod moves;
mod one_blank;
mod piece;
pub mod rules;
pub mod symmetry;
mod wider;

pub use board::{Board, Boards, LANES, RawBoard, RawBoards, Stock};
pub use distance::{Distance, MAX_DISTANCE};
pub use graph::Graph;
pub use model::{Family, Model};
pub use moves::{Move, Mover};
pub use one_blank::OneBlank;
pub use piece::{BLANK, Cell, MAX_CELLS, Piece};
pub use wider::{AnyMover, Goals, Wider};
