//! Foretells what a search of all keys costs, and whether a block graph pays.

use std::collections::BTreeMap;

use retrotable_model::counting::arrangements;
use retrotable_model::rules::{Moves, Route, ends};
use retrotable_model::{Cell, Model};

use super::cut::Cut;
use super::turns::{self, TailCut};
use crate::encoding::KeySpace;

/// With more keys the table cannot be stored, and its graph no longer counts.
const MOST_KEYS: u128 = 1 << 40;
/// With the copy that is made while the links are sorted.
const LINK_BYTES: f64 = 24.0;
/// In the graph and in the search.
const BLOCK_BYTES: f64 = 80.0;
/// A graph may take this much for each key, or else the fixed amount. Going without one is many times slower.
const GRAPH_BYTES_PER_KEY: f64 = 0.75;
const SMALL_GRAPH_BYTES: f64 = 256e6;

/// Processor time: to store a key; for a key's move through a shuffle, and on a board of up to 32 cells; to make and
/// follow a link; and to make an entry of a shuffle.
const KEY_NANOS: f64 = 3.0;
const SHUFFLE_NANOS: f64 = 1.0;
const BOARD_NANOS: f64 = 20.0;
const LINK_NANOS: f64 = 300.0;
const ENTRY_NANOS: f64 = 10.0;

/// The cheaper way to go through every move of every board.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Whether that is by [`BlockGraph::complete`](super::BlockGraph::complete), and not board by board.
    pub by_blocks: bool,
    /// Roughly the memory that the graph takes.
    pub graph_bytes: f64,
    /// Roughly the processor time of a search.
    pub nanos: f64,
}

impl Estimate {
    /// For keys that use no symmetry. It takes no time, however many they are.
    pub fn of(space: &KeySpace) -> Self {
        let model = space.model();
        let keys = space.count() as f64;
        let moves = model.most_solvable_boards().map_or(keys, |boards| keys.min(boards as f64)) * model.mean_moves();
        // Vector code makes the keys of up to 32 cells.
        let board_nanos = if model.cells() <= 32 { BOARD_NANOS } else { 5.0 * model.cells() as f64 };
        let by_boards = Self { by_blocks: false, graph_bytes: 0.0, nanos: keys * KEY_NANOS + moves * board_nanos };
        let Some(size) = GraphSize::of(space) else { return by_boards };

        let graph_bytes = size.blocks * BLOCK_BYTES + size.links * LINK_BYTES + 2.0 * size.shuffle_entries;
        let graph_nanos = size.links * LINK_NANOS + size.shuffle_entries * ENTRY_NANOS;
        let nanos = keys * KEY_NANOS + moves * SHUFFLE_NANOS + graph_nanos;
        let is_small = graph_bytes <= SMALL_GRAPH_BYTES.max(keys * GRAPH_BYTES_PER_KEY);
        // The slots of one blank are few, whatever the pieces.
        let pays = model.one_blank().is_some() || (is_small && nanos < by_boards.nanos);
        if pays { Self { by_blocks: true, graph_bytes, nanos } } else { by_boards }
    }
}

/// Roughly what a graph holds.
struct GraphSize {
    blocks: f64,
    links: f64,
    shuffle_entries: f64,
}

/// The moves between two cells.
struct Pair {
    low: Cell,
    high: Cell,
    /// How many moves of slots they make.
    slot_moves: f64,
}

impl GraphSize {
    fn of(space: &KeySpace) -> Option<Self> {
        if space.count() > MOST_KEYS {
            return None;
        }
        let model = space.model();
        let each = |pairs: &[(Cell, Cell)], slot_moves: f64| -> Vec<Pair> {
            pairs.iter().map(|&(low, high)| Pair { low, high, slot_moves }).collect()
        };
        let Some(wider) = model.wider() else {
            return Some(Self::of_pairs(space, &each(model.one_blank()?.graph().edges(), 2.0)));
        };
        match wider.moves() {
            Moves::Steps { gaits, .. } => Some(Self::of_pairs(space, &steps(model, gaits))),
            Moves::Swaps(pairs) => Some(Self::of_pairs(space, &each(pairs, 1.0))),
            Moves::Turns(listed) => {
                turns::have_graph(model).then(|| Self::of_turns(model.cells(), listed.len() as f64))
            }
            Moves::Pushes(_) => None,
        }
    }

    fn of_turns(pieces: usize, turns: f64) -> Self {
        let cut = TailCut::cheapest(pieces);
        Self { blocks: cut.heads, links: cut.heads * turns, shuffle_entries: cut.shuffle_entries * turns }
    }

    fn of_pairs(space: &KeySpace, pairs: &[Pair]) -> Self {
        let model = space.model();
        let cut = Cut::cheapest(space);
        let length = model.cells() - model.blanks();
        let hinge = cut.head_length - 1;
        let window_length = length - hinge;
        let is_past_hinge = |cell: Cell| cell.index() * length / model.cells() > hinge;
        // Of a move across the hinge, one direction can bring any of the window's kinds into the head.
        let fan_out = (1 + space.sequence_counts().len().min(window_length)) as f64 / 2.0;
        let mut links = 0.0;
        let mut changes = 0.0;
        for pair in pairs {
            let crosses = !is_past_hinge(pair.low) && is_past_hinge(pair.high);
            links += pair.slot_moves * if crosses { fan_out } else { 1.0 };
            if is_past_hinge(pair.high) {
                changes += pair.slot_moves;
            }
        }
        let changes = f64::min(changes, window_length.pow(2) as f64);
        let slots = (space.count() / space.sequences) as f64;
        let heads = cut.heads as f64;
        Self { blocks: slots * heads, links: links * heads, shuffle_entries: changes * cut.windows as f64 }
    }
}

/// A step is a move of each slot in which its piece's cell is full, and the rest of its route is blank.
fn steps(model: &Model, gaits: &[Vec<Route>]) -> Vec<Pair> {
    let mut shortest = BTreeMap::new();
    for route in gaits.iter().flatten() {
        let length = shortest.entry(ends(route)).or_insert(route.len());
        *length = route.len().min(*length);
    }
    let other_pieces = model.cells() - model.blanks() - 1;
    let pair = |((low, high), length): ((Cell, Cell), usize)| {
        let other_blanks = (model.blanks() + 1).checked_sub(length)?;
        let slots = arrangements(&[other_pieces, other_blanks])?;
        Some(Pair { low, high, slot_moves: 2.0 * slots as f64 })
    };
    shortest.into_iter().filter_map(pair).collect()
}
