//! Breadth-first search on sorted lists of keys, in memory or on disk.
//!
//! Keys are scrambled, so their top bits cut any list into *shards* of even size, which fit the cache and which
//! threads take one by one. Moves are reversible, so a new layer need only be compared with the two before it.

mod expand;
mod merge;
mod overflow;
mod run;
mod search;
mod shard;
mod work;
mod write;

pub use self::search::build;
pub use self::work::remove_work;

#[cfg(test)]
mod tests;
