//! Which table to build.

use retrotable_keys::encoding::KeySpace;
use retrotable_model::{Cell, Piece};

/// Which table to build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// A sorted table of the boards within this many moves.
    Depth(u16),
    /// A sorted table that ends with the layer that brings it to this many entries.
    Entries(u64),
    /// Every solvable board: a dense table, or a sorted one where nearly all keys would be unsolvable.
    Complete,
    /// Every solvable board, in a compact table.
    Compact,
    /// A pattern table that follows these pieces.
    Pattern(Vec<Piece>),
    /// A pattern table that follows what stands on these cells.
    Region(Vec<Cell>),
}

/// A bound on the solvable boards, if they are so few among the keys that a complete table is better sorted.
pub(crate) fn sparse_boards(space: &KeySpace) -> Option<u128> {
    let keys = space.count();
    let boards = space.model().most_solvable_boards()?;
    let is_sparse = keys > 1 << 24 && boards < (keys / 64).min(1 << 36);
    is_sparse.then_some(boards)
}
