//! The metadata of format 2, which holds every puzzle. Its types are the bytes of files, as those of format 1 are.

use bincode::Options;
use retrotable_model::{Cell, rules};
use retrotable_text::Parts;
use serde::{Deserialize, Serialize};

use super::facts::{self, Header};
use super::v1::bincode;

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Metadata {
    name: String,
    labels: Vec<String>,
    grid: Vec<Vec<Option<u8>>>,
    rules: Rules,
    depth: Option<u16>,
    key_scheme: KeyScheme,
    histogram: Vec<u64>,
    entries: u64,
    code_bits: u8,
    layout: Layout,
}

#[derive(Serialize, Deserialize)]
enum Rules {
    OneBlank { edges: Vec<(u8, u8)> },
    Wider { goals: Vec<Vec<Option<u8>>>, moves: Moves },
}

#[derive(Serialize, Deserialize)]
enum Moves {
    Steps { gaits: Vec<Vec<Vec<u8>>>, gait_of: Vec<u8> },
    Pushes(Vec<Vec<u8>>),
    Swaps(Vec<(u8, u8)>),
    Turns { names: Vec<String>, sources: Vec<Vec<u8>> },
}

#[derive(Serialize, Deserialize)]
enum KeyScheme {
    DictionaryRank,
}

#[derive(Serialize, Deserialize)]
enum Layout {
    Sorted { symmetries: Vec<Vec<u8>>, bucket_bits: u8, entry_bits: u8 },
    Dense,
    Compact { symmetries: Vec<Vec<u8>> },
    CompactPattern { pieces: Vec<u8> },
    Region { cells: Vec<u8> },
}

/// `None` if this format cannot hold the header.
pub fn encode(header: &Header) -> Option<Vec<u8>> {
    let Header { puzzle, key_scheme, histogram, entries, code_bits, layout } = header.clone();
    let Parts { name, labels, grid, rules, turn_names, depth } = puzzle;
    let rules = Rules::of(rules, turn_names);
    let key_scheme = match key_scheme {
        facts::KeyScheme::DictionaryRank => KeyScheme::DictionaryRank,
    };
    let layout = match layout {
        facts::Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
            Layout::Sorted { symmetries, bucket_bits, entry_bits }
        }
        facts::Layout::Dense => Layout::Dense,
        facts::Layout::Compact { symmetries } => Layout::Compact { symmetries },
        facts::Layout::CompactPattern { pieces } => Layout::CompactPattern { pieces },
        facts::Layout::Region { cells } => Layout::Region { cells: cells.iter().map(|cell| cell.0).collect() },
        facts::Layout::Pattern { .. } => return None,
    };
    let metadata = Metadata { name, labels, grid, rules, depth, key_scheme, histogram, entries, code_bits, layout };
    Some(bincode().serialize(&metadata).expect("plain data serializes"))
}

/// `None` if the bytes are not metadata of this format.
pub fn decode(bytes: &[u8]) -> Option<Header> {
    let metadata: Metadata = bincode().deserialize(bytes).ok()?;
    let Metadata { name, labels, grid, rules, depth, key_scheme, histogram, entries, code_bits, layout } = metadata;
    let (rules, turn_names) = rules.into_model();
    let puzzle = Parts { name, labels, grid, rules, turn_names, depth };
    let key_scheme = match key_scheme {
        KeyScheme::DictionaryRank => facts::KeyScheme::DictionaryRank,
    };
    let layout = match layout {
        Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
            facts::Layout::Sorted { symmetries, bucket_bits, entry_bits }
        }
        Layout::Dense => facts::Layout::Dense,
        Layout::Compact { symmetries } => facts::Layout::Compact { symmetries },
        Layout::CompactPattern { pieces } => facts::Layout::CompactPattern { pieces },
        Layout::Region { cells } => facts::Layout::Region { cells: cells.into_iter().map(Cell).collect() },
    };
    Some(Header { puzzle, key_scheme, histogram, entries, code_bits, layout })
}

impl Rules {
    fn of(rules: rules::Rules, names: Vec<String>) -> Self {
        let pairs = |pairs: Vec<(Cell, Cell)>| pairs.into_iter().map(|(a, b)| (a.0, b.0)).collect();
        let lists = |lists: Vec<Vec<Cell>>| lists.iter().map(|list| list.iter().map(|cell| cell.0).collect()).collect();
        let (goals, moves) = match rules {
            rules::Rules::OneBlank { edges } => return Self::OneBlank { edges: pairs(edges) },
            rules::Rules::Wider { goals, moves } => (goals, moves),
        };
        let moves = match moves {
            rules::Moves::Steps { gaits, gait_of } => {
                Moves::Steps { gaits: gaits.into_iter().map(lists).collect(), gait_of }
            }
            rules::Moves::Pushes(routes) => Moves::Pushes(lists(routes)),
            rules::Moves::Swaps(swaps) => Moves::Swaps(pairs(swaps)),
            rules::Moves::Turns(turns) => Moves::Turns { names, sources: lists(turns) },
        };
        Self::Wider { goals, moves }
    }

    /// With the names of any turns.
    fn into_model(self) -> (rules::Rules, Vec<String>) {
        let pairs = |pairs: Vec<(u8, u8)>| pairs.into_iter().map(|(a, b)| (Cell(a), Cell(b))).collect();
        let lists = |lists: Vec<Vec<u8>>| lists.into_iter().map(|list| list.into_iter().map(Cell).collect()).collect();
        let (goals, moves) = match self {
            Self::OneBlank { edges } => return (rules::Rules::OneBlank { edges: pairs(edges) }, Vec::new()),
            Self::Wider { goals, moves } => (goals, moves),
        };
        let mut turn_names = Vec::new();
        let moves = match moves {
            Moves::Steps { gaits, gait_of } => {
                rules::Moves::Steps { gaits: gaits.into_iter().map(lists).collect(), gait_of }
            }
            Moves::Pushes(routes) => rules::Moves::Pushes(lists(routes)),
            Moves::Swaps(swaps) => rules::Moves::Swaps(pairs(swaps)),
            Moves::Turns { names, sources } => {
                turn_names = names;
                rules::Moves::Turns(lists(sources))
            }
        };
        (rules::Rules::Wider { goals, moves }, turn_names)
    }
}
