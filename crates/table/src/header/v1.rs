//! The metadata of format 1.
//!
//! The types here are frozen: their fields, and the order of fields and variants, are the bytes of released files.
//! They are therefore built from the standard library's types alone.

use bincode::Options;
use retrotable_model::Cell;
use retrotable_model::rules::Rules;
use retrotable_text::Parts;
use serde::{Deserialize, Serialize};

use super::facts::{self, Header};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Metadata {
    name: String,
    labels: Vec<String>,
    grid: Vec<Vec<Option<u8>>>,
    edges: Vec<(u8, u8)>,
    depth: Option<u16>,
    key_scheme: KeyScheme,
    histogram: Vec<u64>,
    entries: u64,
    code_bits: u8,
    layout: Layout,
}

#[derive(Serialize, Deserialize)]
enum KeyScheme {
    DictionaryRank,
}

#[derive(Serialize, Deserialize)]
enum Layout {
    Sorted { symmetries: Vec<Vec<u8>>, bucket_bits: u8, entry_bits: u8 },
    Dense,
    Pattern { pieces: Vec<u8> },
}

pub fn bincode() -> impl Options {
    bincode::options().with_fixint_encoding().with_little_endian().reject_trailing_bytes()
}

/// `None` if this format cannot hold the header.
pub fn encode(header: &Header) -> Option<Vec<u8>> {
    // Every field is named, so that a new one cannot be left out of a file unnoticed.
    let Header { puzzle, key_scheme, histogram, entries, code_bits, layout } = header.clone();
    let Parts { name, labels, grid, rules: Rules::OneBlank { edges }, turn_names: _, depth } = puzzle else {
        return None;
    };
    let edges = edges.into_iter().map(|(a, b)| (a.0, b.0)).collect();
    let key_scheme = match key_scheme {
        facts::KeyScheme::DictionaryRank => KeyScheme::DictionaryRank,
    };
    let layout = match layout {
        facts::Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
            Layout::Sorted { symmetries, bucket_bits, entry_bits }
        }
        facts::Layout::Dense => Layout::Dense,
        facts::Layout::Pattern { pieces } => Layout::Pattern { pieces },
        facts::Layout::Compact { .. } | facts::Layout::CompactPattern { .. } | facts::Layout::Region { .. } => {
            return None;
        }
    };
    let metadata = Metadata { name, labels, grid, edges, depth, key_scheme, histogram, entries, code_bits, layout };
    Some(bincode().serialize(&metadata).expect("plain data serializes"))
}

/// `None` if the bytes are not metadata of this format.
pub fn decode(bytes: &[u8]) -> Option<Header> {
    let metadata: Metadata = bincode().deserialize(bytes).ok()?;
    let Metadata { name, labels, grid, edges, depth, key_scheme, histogram, entries, code_bits, layout } = metadata;
    let rules = Rules::OneBlank { edges: edges.into_iter().map(|(a, b)| (Cell(a), Cell(b))).collect() };
    let puzzle = Parts { name, labels, grid, rules, turn_names: Vec::new(), depth };
    let key_scheme = match key_scheme {
        KeyScheme::DictionaryRank => facts::KeyScheme::DictionaryRank,
    };
    let layout = match layout {
        Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
            facts::Layout::Sorted { symmetries, bucket_bits, entry_bits }
        }
        Layout::Dense => facts::Layout::Dense,
        Layout::Pattern { pieces } => facts::Layout::Pattern { pieces },
    };
    Some(Header { puzzle, key_scheme, histogram, entries, code_bits, layout })
}
