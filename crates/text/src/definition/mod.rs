//! Makes a puzzle from TOML, or from its size. The rules are those of [`Parts`]; here their flaws gain a line and a key.

mod drawing;
mod entry;
mod error;
mod goal;
mod keys;
mod moves;
mod steps;
mod turns;

use entry::{Entry, line_of};
pub use error::DefinitionError;
use error::Result;
use keys::Keys;
use retrotable_model::rules::{Rules, RulesFlaw, ends};
use retrotable_model::{MAX_CELLS, MAX_DISTANCE, Piece};
use steps::{Stride, Terrain};
use toml::de::DeTable;

use crate::legend::Legend;
use crate::parts::{Parts, PartsFlaw, check_cell_count};

/// The longest definition that is read.
pub const MAX_DEFINITION_BYTES: usize = 1 << 20;

pub(crate) fn from_toml(text: &str) -> Result<Legend> {
    if text.len() > MAX_DEFINITION_BYTES {
        return Err(DefinitionError::of_whole("a definition can be at most 1 MiB long"));
    }
    let table = DeTable::parse(text).map_err(|fault| DefinitionError {
        line: fault.span().map(|span| line_of(text, span)),
        key: None,
        cause: format!("not valid TOML: {}", fault.message()),
    })?;
    let keys = Keys::new(Entry::all_of(text, table.get_ref()))?;
    let (mut parts, goals) = goal::read(&keys)?;
    parts.name = keys.get("name").map_or(Ok("unnamed"), Entry::string)?.into();
    parts.depth = keys.get("depth").map(depth).transpose()?;
    let (moves, source) = moves::read(&keys, &mut parts)?;
    parts.rules = Rules::new(&parts.pieces(), goals, moves);
    // The grid and the goals have passed their checks, so any flaw is in the moves.
    let has_moves = parts.rules.has_moves();
    let legend = Legend::new(parts).map_err(|flaw| source.error(flaw))?;
    // `edges = []` says that nothing moves. Steps that fit nowhere are a slip.
    if !has_moves && !keys.has("edges") {
        return Err(source.error(PartsFlaw::Rules(RulesFlaw::NoMoves)));
    }
    Ok(legend)
}

pub(crate) fn sliding(rows: usize, columns: usize) -> Result<Legend> {
    let cells = rows.saturating_mul(columns);
    if check_cell_count(cells).is_err() {
        let cause = format!("a puzzle has 2 to {MAX_CELLS} cells, and {rows}x{columns} has {cells}");
        return Err(DefinitionError::of_whole(cause));
    }
    let goal: Vec<_> = (1..=cells).map(|tile| Some((tile % cells) as Piece)).collect();
    let labels = (0..cells).map(|tile| tile.to_string()).collect();
    let mut parts = Parts::bare(labels, goal.chunks(columns).map(Vec::from).collect());
    parts.name = format!("{rows}x{columns}");
    let routes = Terrain::open(&parts).routes(&Stride::slide(), 1);
    parts.rules = Rules::OneBlank { edges: routes.iter().map(|route| ends(route)).collect() };
    Ok(Legend::new(parts).expect("a grid is well formed"))
}

fn depth(depth: Entry) -> Result<u16> {
    let moves = depth.integer().and_then(|moves| u16::try_from(moves).ok()).filter(|&moves| moves <= MAX_DISTANCE);
    moves.ok_or_else(|| depth.error(format!("must be a whole number from 0 to {MAX_DISTANCE}")))
}
