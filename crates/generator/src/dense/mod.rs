//! Breadth-first search on bitsets, for dense and pattern tables.
//!
//! Each block pulls the last layer's bits from the blocks that lead into it. It writes only to itself, so threads
//! need no atomics, and it touches only a few cached blocks. A distance is kept as one bit in each of a few planes.
//!
//! A layer's cost follows its size, since a ring has thousands of layers of a few hundred keys each. A small layer
//! visits only the blocks that it leads to, and a block that few keys lead to is filled key by key.

mod layer;
mod pack;
mod search;
mod step;

use fearless_simd::dispatch;
use retrotable_keys::blocks::BlockGraph;
use retrotable_model::MAX_DISTANCE;
use retrotable_platform::cpu;
use retrotable_platform::threads::in_order;
use retrotable_table::{Coding, DenseWriter, Header, KeyScheme, Layout, Packer, Sink};
use retrotable_text::Puzzle;

use self::pack::pack;
use self::search::Search;
use crate::{BuildError, Limits, Progress, Resources};

/// Keys that a thread packs at a time: a whole number of bytes at any width.
const PACKED_KEYS: u64 = 1 << 19;

/// Refuses a table that is too large, before any work is done.
pub fn check_fits(puzzle: &Puzzle, keys: u128, graph_bytes: f64, limits: Limits) -> Result<(), BuildError> {
    // The codes' width is only known at the end. Five bits hold 30 moves, or 61 on a bipartite graph.
    let (keys, layer_bits) = (keys as f64, if puzzle.is_bipartite() { 3.5 } else { 4.5 });
    let (bytes, memory) = (keys * 5.0 / 8.0, keys * (5.0 + layer_bits) / 8.0 * 1.1 + graph_bytes);
    limits.check_size(bytes)?;
    if memory > limits.memory as f64 {
        return Err(BuildError::TooLittleMemory { bytes, memory, limit: limits.memory });
    }
    Ok(())
}

/// `reachable` is at least the number of keys that can be reached.
pub fn build(
    puzzle: &Puzzle,
    graph: &BlockGraph,
    reachable: u64,
    layout: Layout,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let (mut search, coding) = (Search::new(graph)?, Coding::of(puzzle));
    let mut histogram = Vec::new();
    let mut progress = Progress { distance: 0, boards: 0, fraction: 0.0, resumed: 0 };
    while progress.boards < reachable {
        let distance =
            u16::try_from(histogram.len()).ok().filter(|&moves| moves <= MAX_DISTANCE).ok_or(BuildError::TooDeep)?;
        let found = search.layer(distance, coding.dense_code(distance))?;
        if found == 0 {
            break;
        }
        histogram.push(found);
        let boards = progress.boards + found;
        progress = Progress { distance, boards, fraction: 0.85 * boards as f64 / reachable as f64, resumed: 0 };
        resources.report(progress)?;
    }

    let (starts, mut planes) = search.into_planes();
    planes.truncate(Coding::bits(coding.dense_code(progress.distance)) as usize);
    let (entries, code_bits) = (graph.key_count(), planes.len() as u8);
    let puzzle = puzzle.parts().clone();
    let header = Header { puzzle, key_scheme: KeyScheme::DictionaryRank, histogram, entries, code_bits, layout };
    let mut writer = DenseWriter::new(&header, sink)?;
    let planes: Vec<&[u64]> = planes.iter().map(|plane| &plane[..]).collect();
    let produce = |part: usize, packer: &mut Packer| {
        let start = part as u64 * PACKED_KEYS;
        dispatch!(cpu::level(), _ => pack(graph, &starts, &planes, start..entries.min(start + PACKED_KEYS), packer));
        resources.report(Progress { fraction: 0.85 + 0.15 * start as f64 / entries as f64, ..progress })
    };
    in_order(entries.div_ceil(PACKED_KEYS) as usize, produce, |packer| Ok(writer.write(&packer.bytes)?))?;
    Ok(writer.finish()?)
}
