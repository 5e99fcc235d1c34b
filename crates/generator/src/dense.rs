//! Tables with a code for each key: dense, compact and pattern ones.

use std::ops::Range;

use retrotable_keys::blocks::{BlockGraph, Estimate, RegionSpace};
use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::{Cell, Model, Piece, symmetry};
use retrotable_sweep::{Codes, Found, Sweep};
use retrotable_table::{Coding, DenseWriter, Header, KeyScheme, Layout, Residues, Sink};
use retrotable_text::Puzzle;

use crate::error::BuildError;
use crate::limits::Needs;
use crate::resources::{Progress, Resources};

/// The part of a build that is searching. The rest is writing the table.
const SEARCH_SHARE: f64 = 0.9;

/// What a dense table takes, or that of a region.
pub fn needs(model: &Model, keys: u128, graph_bytes: f64) -> Needs {
    // The codes' width is only known at the end. Five bits hold 30 moves, or 61 on a bipartite graph.
    // A wider puzzle never saves that bit.
    let code_bits = if model.wider().is_some() { 6.0 } else { 5.0 };
    let layer_bits = if model.is_bipartite() { 3.5 } else { 4.5 };
    let memory = keys as f64 * (code_bits + layer_bits) / 8.0 * 1.1 + graph_bytes;
    Needs { bytes: keys as f64 * code_bits / 8.0, memory }
}

/// What a compact table takes. `plain` are the keys that use no symmetry.
pub fn compact_needs(plain: &KeySpace) -> Needs {
    /// For the padding of blocks, and for lists of positions.
    const SLACK: f64 = 1.04;
    let model = plain.model();
    let residues = Residues::of(model);
    let estimate = Estimate::of(plain);
    let search_bits = match (estimate.by_blocks, residues) {
        (true, Residues::Halves) if model.has_parity_by_blanks() => 2.0,
        (true, _) => 3.0,
        (false, _) => 5.0,
    };
    let memory = plain.count() as f64 * search_bits / 8.0 * SLACK + estimate.graph_bytes;
    Needs { bytes: compact_keys(model).count() as f64 * f64::from(residues.bits()) / 8.0, memory }
}

/// What the table of a pattern takes.
pub fn pattern_needs(model: &Model, keys: u64) -> Needs {
    /// The graph's share, where a pattern is large enough for it to matter.
    const GRAPH_BITS: f64 = 1.5;
    let bits = f64::from(Residues::of(model).bits());
    Needs { bytes: keys as f64 * bits / 8.0, memory: keys as f64 * (bits + 1.0 + GRAPH_BITS) / 8.0 }
}

/// Only with one blank does a symmetry make the keys fewer.
fn compact_keys(model: &Model) -> KeySpace {
    let space =
        if model.wider().is_some() { KeySpace::plain(model) } else { KeySpace::new(model, symmetry::find(model)) };
    space.expect("the puzzle has keys")
}

/// Builds the dense table of the keys that use no symmetry.
pub fn complete(
    puzzle: &Puzzle,
    plain: KeySpace,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let found = search_boards(plain, Codes::Distances(Coding::of(puzzle)), resources)?;
    write_all(puzzle, Layout::Dense, found, resources, sink)
}

/// Searches the same keys, and keeps the slots that a symmetry does not make needless.
pub fn compact(puzzle: &Puzzle, plain: KeySpace, resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    let found = search_boards(plain, Codes::Residues(Residues::of(puzzle)), resources)?;
    let space = compact_keys(puzzle);
    let symmetries = space.symmetries().iter().map(|symmetry| symmetry.cells.to_vec()).collect();
    write(puzzle, Layout::Compact { symmetries }, found, &space.as_plain_keys(), resources, sink)
}

/// Builds the table of a pattern that exists.
pub fn pattern(
    puzzle: &Puzzle,
    pieces: &[Piece],
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let found = search(Sweep::of_pattern(puzzle, pieces), resources)?;
    write_all(puzzle, Layout::CompactPattern { pieces: pieces.to_vec() }, found, resources, sink)
}

/// Builds the table of a region.
pub fn region(puzzle: &Puzzle, cells: &[Cell], resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    let space = RegionSpace::new(puzzle, cells).ok_or(BuildError::NoPatterns)?;
    let found = search(Sweep::of_region(&space), resources)?;
    write_all(puzzle, Layout::Region { cells: cells.to_vec() }, found, resources, sink)
}

fn search_boards(plain: KeySpace, codes: Codes, resources: &Resources) -> Result<Found, BuildError> {
    let graph = BlockGraph::if_cheap(&plain);
    search(Sweep::of_boards(&Encoding::new(plain), graph, codes), resources)
}

fn search(sweep: Sweep, resources: &Resources) -> Result<Found, BuildError> {
    let reachable = sweep.reachable() as f64;
    let report = |distance, boards| {
        let fraction = SEARCH_SHARE * time_share(boards as f64 / reachable);
        (resources.progress)(Progress { distance, boards, fraction, resumed: 0 })
    };
    Ok(sweep.run(&report)?)
}

/// About how much of a search's time has gone when it has `found` this part of the keys. Layers grow and shrink by
/// factors, and small ones are dear for their size, so time follows the logarithm of the odds. Fitted to `2x7`.
fn time_share(found: f64) -> f64 {
    (0.62 + (found / (1.0 - found)).ln() / 13.0).clamp(0.0, 1.0)
}

fn write_all(
    puzzle: &Puzzle,
    layout: Layout,
    found: Found,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let keys = 0..found.planes.key_count();
    write(puzzle, layout, found, &[keys], resources, sink)
}

/// Writes the codes of some ranges of keys.
fn write(
    puzzle: &Puzzle,
    layout: Layout,
    found: Found,
    keys: &[Range<u64>],
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let Found { histogram, planes } = found;
    let distance = (histogram.len() - 1) as u16;
    let boards = histogram.iter().sum();
    let header = Header {
        puzzle: puzzle.parts().clone(),
        key_scheme: KeyScheme::DictionaryRank,
        histogram,
        entries: keys.iter().map(|keys| keys.end - keys.start).sum(),
        code_bits: planes.code_bits(),
        layout,
    };
    let bytes = header.entries as f64 * f64::from(header.code_bits) / 8.0;
    let mut written = 0;
    let mut writer = DenseWriter::new(&header, sink)?;
    planes.pack(keys, |packed| {
        let fraction = SEARCH_SHARE + (1.0 - SEARCH_SHARE) * written as f64 / bytes;
        resources.report(Progress { distance, boards, fraction, resumed: 0 })?;
        written += packed.len() as u64;
        writer.write(packed).map_err(BuildError::Io)
    })?;
    Ok(writer.finish()?)
}
