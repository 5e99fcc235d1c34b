//! Turns boards into keys and back.
//!
//! A board is the blank's cell and the *sequence* of the other pieces in cell order. Its key is
//! `slot * sequences + rank`: the slot numbers the blank's cell, and the rank is the sequence's place in dictionary
//! order. Of a board's symmetric images, the one with the least key stands for them all. With distinct pieces on a
//! bipartite graph, the blank's cell fixes the sequence's parity, so ranks are halved.
//!
//! In a puzzle of the wider family the slot numbers the set of blank cells, every arrangement has a key, and nothing
//! is halved.

mod arithmetic;
mod classes;
mod combinations;
mod distinct;
mod encoder;
mod general;
mod kernels;
mod key;
mod lanes;
mod lehmer;
mod method;
mod quads;
mod ranker;
mod slot;
mod space;
mod two_kinds;
mod wider;

pub(crate) use self::combinations::Combinations;
pub use self::encoder::Encoding;
pub use self::key::Key;
pub(crate) use self::slot::Slot;
pub use self::space::KeySpace;

#[cfg(test)]
mod tests;
