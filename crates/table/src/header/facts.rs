use retrotable_model::{Cell, Piece};
use retrotable_text::Parts;

/// What a table says of itself, in whichever format it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The puzzle, with the table's depth.
    pub puzzle: Parts,
    /// How boards become keys.
    pub key_scheme: KeyScheme,
    /// Boards at each distance; in a pattern table, entries.
    pub histogram: Vec<u64>,
    /// How many entries are stored.
    pub entries: u64,
    /// The width of a stored distance.
    pub code_bits: u8,
    /// How the entries are arranged.
    pub layout: Layout,
}

/// A better encoding would be a new variant, and files with this one would still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyScheme {
    /// The blank's slot, and the rank of the other pieces in dictionary order.
    DictionaryRank,
}

/// How a table's entries are arranged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The keys within a depth, in order, with their distances.
    Sorted {
        /// Where each symmetry sends each cell.
        symmetries: Vec<Vec<u8>>,
        /// The directory has a bucket for each value of this many bits.
        bucket_bits: u8,
        /// The width of an entry.
        entry_bits: u8,
    },
    /// A distance for every key.
    Dense,
    /// One or two bits for every key, which tell the moves that lead closer.
    Compact {
        /// Where each symmetry sends each cell.
        symmetries: Vec<Vec<u8>>,
    },
    /// A lower bound for every key of a pattern.
    Pattern {
        /// The pieces whose moves count, in rising order.
        pieces: Vec<Piece>,
    },
    /// The same keys, with only the residues of those bounds.
    CompactPattern {
        /// The pieces whose moves count, in rising order.
        pieces: Vec<Piece>,
    },
    /// A lower bound for every key of a region.
    Region {
        /// The region's cells, in rising order.
        cells: Vec<Cell>,
    },
}
