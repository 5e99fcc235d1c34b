//! Runs the search to its end, and writes the table.

use fearless_simd::dispatch;
use retrotable_keys::blocks::{BlockGraph, PatternSpace};
use retrotable_keys::encoding::Encoding;
use retrotable_model::{MAX_DISTANCE, Piece};
use retrotable_platform::cpu;
use retrotable_platform::threads::in_order;
use retrotable_table::{Coding, DenseWriter, Header, KeyScheme, Layout, Packer, Sink};
use retrotable_text::Puzzle;

use super::boards::{self, BoardStep};
use super::pack::pack;
use super::search::{Planes, Search};
use crate::error::BuildError;
use crate::limits::Limits;
use crate::resources::{Progress, Resources};

/// The part of a build that is searching. The rest is writing the table.
const SEARCH_SHARE: f64 = 0.85;
/// Keys that a thread packs at a time: a whole number of bytes at any width.
const PACKED_KEYS: u64 = 1 << 19;

/// Refuses a table that is too large, before any work is done.
pub fn check_fits(puzzle: &Puzzle, keys: u128, graph_bytes: f64, limits: Limits) -> Result<(), BuildError> {
    // The codes' width is only known at the end. Five bits hold 30 moves, or 61 on a bipartite graph.
    // A wider puzzle never saves that bit.
    let code_bits = if puzzle.wider().is_some() { 6.0 } else { 5.0 };
    let layer_bits = if puzzle.is_bipartite() { 3.5 } else { 4.5 };
    let bytes = keys as f64 * code_bits / 8.0;
    let memory = keys as f64 * (code_bits + layer_bits) / 8.0 * 1.1 + graph_bytes;
    limits.check_size(bytes)?;
    if memory > limits.memory as f64 {
        return Err(BuildError::TooLittleMemory { bytes, memory, limit: limits.memory });
    }
    Ok(())
}

/// Builds the complete table of an encoding that uses no symmetry. With no graph it goes board by board.
pub fn complete(
    puzzle: &Puzzle,
    encoding: &Encoding,
    graph: Option<BlockGraph>,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let board_step = graph.is_none().then(|| BoardStep::new(encoding)).transpose()?;
    let graph = graph.unwrap_or_else(|| boards::blocks(encoding));
    let reachable = puzzle.most_solvable_boards().unwrap_or(u128::MAX).min(encoding.count()) as u64;
    let search = Search::new(&graph, board_step)?;
    let found = search_all(puzzle, search, encoding.goal_keys(), reachable, resources)?;
    write_table(puzzle, Layout::Dense, &graph, found, resources, sink)
}

/// Builds the table of a pattern that exists.
pub fn pattern(
    puzzle: &Puzzle,
    pieces: &[Piece],
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let space = PatternSpace::new(puzzle, pieces.len());
    let graph = space.graph(pieces);
    let goal = std::iter::once(space.goal_key(pieces));
    drop(space);
    let found = search_all(puzzle, Search::new(&graph, None)?, goal, graph.key_count(), resources)?;
    write_table(puzzle, Layout::Pattern { pieces: pieces.to_vec() }, &graph, found, resources, sink)
}

/// What a search ends with.
struct Found {
    histogram: Vec<u64>,
    planes: Planes,
    progress: Progress,
}

/// `reachable` is at least the number of keys that can be reached.
fn search_all(
    puzzle: &Puzzle,
    mut search: Search,
    mut goals: impl Iterator<Item = u64>,
    reachable: u64,
    resources: &Resources,
) -> Result<Found, BuildError> {
    let coding = Coding::of(puzzle);
    let mut histogram = Vec::new();
    let mut progress = Progress { distance: 0, boards: 0, fraction: 0.0, resumed: 0 };
    while progress.boards < reachable {
        if histogram.len() > MAX_DISTANCE.into() {
            return Err(BuildError::TooDeep);
        }
        let distance = histogram.len() as u16;
        let code = coding.dense_code(distance);
        let go_on = || resources.report(progress);
        let found = match distance {
            0 => search.start(&mut goals, code, &go_on)?,
            _ => search.layer(distance, code, &go_on)?,
        };
        if found == 0 {
            break;
        }
        histogram.push(found);
        let boards = progress.boards + found;
        progress = Progress { distance, boards, fraction: SEARCH_SHARE * boards as f64 / reachable as f64, resumed: 0 };
        resources.report(progress)?;
    }

    let planes = search.into_planes(Coding::bits(coding.dense_code(progress.distance)) as usize);
    Ok(Found { histogram, planes, progress })
}

fn write_table(
    puzzle: &Puzzle,
    layout: Layout,
    graph: &BlockGraph,
    found: Found,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let Found { histogram, planes, progress } = found;
    let entries = graph.key_count();
    let header = Header {
        puzzle: puzzle.parts().clone(),
        key_scheme: KeyScheme::DictionaryRank,
        histogram,
        entries,
        code_bits: planes.bitsets.len() as u8,
        layout,
    };
    let mut writer = DenseWriter::new(&header, sink)?;
    let bitsets: Vec<&[u64]> = planes.bitsets.iter().map(|bitset| &bitset[..]).collect();
    let produce = |part: usize, packer: &mut Packer| {
        let start = part as u64 * PACKED_KEYS;
        let end = entries.min(start + PACKED_KEYS);
        dispatch!(cpu::level(), _ => pack(graph, &planes.starts, &bitsets, start..end, packer));
        let written = start as f64 / entries as f64;
        resources.report(Progress { fraction: SEARCH_SHARE + (1.0 - SEARCH_SHARE) * written, ..progress })
    };
    in_order(entries.div_ceil(PACKED_KEYS) as usize, produce, |packer| Ok(writer.write(&packer.bytes)?))?;
    Ok(writer.finish()?)
}
