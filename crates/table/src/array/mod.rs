//! An array of packed integers, followed by a checksum for each block of its bytes.

mod checks;
mod codes;
mod extent;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use checks::Checks;
pub use codes::Codes;
pub(crate) use extent::{Extent, SLACK};
pub(crate) use read::Array;
pub(crate) use write::ArrayWriter;
