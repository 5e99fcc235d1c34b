//! From boards to keys and back, and moves between whole blocks of keys.
//!
//! This crate serves the other retrotable crates, and may change in any release.

pub mod blocks;
pub mod encoding;
mod one_blank;
