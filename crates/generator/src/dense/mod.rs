//! Breadth-first search on bitsets, for dense and pattern tables.
//!
//! Each block pulls the last layer's bits from the blocks that lead into it. It writes only to itself, so threads
//! need no atomics, and it touches only a few cached blocks. A distance is kept as one bit in each of a few planes.
//!
//! A layer's cost follows its size, since a ring has thousands of layers of a few hundred keys each. A small layer
//! visits only the blocks that it leads to, and a block that few keys lead to is filled key by key.
//!
//! Where moves have no cheap block graph, the same layers are found board by board.

mod boards;
mod build;
mod layer;
mod pack;
mod search;
mod step;
mod task;

pub use self::build::{check_fits, complete, pattern};

#[cfg(test)]
mod tests;
