//! The sorted layout: entries in key order, and a directory on the keys' top bits.
//!
//! The boards near a goal have much alike keys. Each key is therefore first *scrambled*, one to one, so that every
//! bucket of the directory holds about as many entries. A lookup is then one read of the directory and one of the
//! entries, or at worst a binary search of the bucket.

mod directory;
mod read;
mod scrambler;
mod shape;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use read::Sorted;
pub use read::SortedReader;
pub use scrambler::Scrambler;
pub use shape::SortedShape;
pub use write::SortedWriter;
