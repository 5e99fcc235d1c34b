//! Breadth-first search on bitsets of keys. It builds dense, compact and pattern tables, and proves compact ones.
//!
//! Each block pulls the last layer's bits from the blocks that lead into it. It writes only to itself, so threads
//! need no atomics, and it touches only a few cached blocks. A key's code is kept as one bit in each of a few *planes*.
//!
//! Every move can be undone, so a key that the last layer leads to is new unless it lies in that layer or in the one
//! before. The new layer then takes the place of that older one, and no set of all keys seen is kept. On a bipartite
//! graph each of the two layers needs room for only one side.
//!
//! A layer's cost follows its size, since a ring has thousands of layers of a few hundred keys each. A small layer
//! visits only the blocks that it leads to, and a block that few keys lead to is filled key by key.
//!
//! Where moves have no cheap block graph, the same layers are found board by board.
//!
//! This crate serves the other retrotable crates. Its interface may change in any release.

mod boards;
mod codes;
mod error;
mod folded;
mod layer;
mod listing;
mod pack;
mod search;
mod share;
mod step;
mod sweep;
mod task;

pub use self::codes::Codes;
pub use self::error::SweepError;
pub use self::pack::Planes;
pub use self::sweep::{Found, Sweep};

#[cfg(test)]
mod tests;
