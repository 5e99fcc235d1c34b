//! Makes a puzzle from TOML, or from its size. The rules are those of [`Parts`]; here their flaws gain a line and a key.

mod edges;
mod entry;
mod error;
mod goal;

use entry::{Entry, line_of};
pub use error::DefinitionError;
use error::Result;
use retrotable_model::{MAX_CELLS, MAX_DISTANCE, Piece};
use toml::de::DeTable;

use crate::legend::Legend;
use crate::parts::{Parts, check_cell_count};

/// The longest definition that is read.
pub const MAX_DEFINITION_BYTES: usize = 1 << 20;

const KEYS: [&str; 6] = ["name", "goal", "blank", "moves", "edges", "depth"];

pub(crate) fn from_toml(text: &str) -> Result<Legend> {
    if text.len() > MAX_DEFINITION_BYTES {
        return Err(DefinitionError::of_whole("a definition can be at most 1 MiB long"));
    }
    let table = DeTable::parse(text).map_err(|fault| DefinitionError {
        line: fault.span().map(|span| line_of(text, span)),
        key: None,
        cause: format!("not valid TOML: {}", fault.message()),
    })?;
    let mut entries = Vec::new();
    for (key, value) in table.get_ref().iter() {
        let entry = Entry { text, key: key.get_ref(), value };
        if !KEYS.contains(&entry.key) {
            return Err(entry.error(format!("unknown key; the keys are {}", KEYS.join(", "))));
        }
        entries.push(entry);
    }
    from_entries(&entries)
}

fn from_entries(entries: &[Entry]) -> Result<Legend> {
    let get = |key| entries.iter().copied().find(|entry| entry.key == key);
    let need = |key| get(key).ok_or_else(|| DefinitionError::of_whole(format!("the key `{key}` is missing")));

    let mut parts = goal::read(need("goal")?, need("blank")?)?;
    parts.name = get("name").map_or(Ok("unnamed"), Entry::string)?.into();
    parts.depth = get("depth").map(depth).transpose()?;
    let source = match (get("moves"), get("edges")) {
        (Some(moves), None) => {
            parts.edges = edges::stepped(&parts, &edges::steps(moves)?);
            moves
        }
        (None, Some(list)) => {
            parts.edges = edges::listed(list, parts.goal().len())?;
            list
        }
        (Some(_), Some(list)) => return Err(list.error("give `moves` or `edges`, not both")),
        (None, None) => return Err(DefinitionError::of_whole("the key `moves` (or `edges`) is missing")),
    };
    // The goal has passed its check, so any flaw is in the edges.
    Legend::new(parts).map_err(|flaw| source.error(flaw))
}

pub(crate) fn sliding(rows: usize, columns: usize) -> Result<Legend> {
    let cells = rows.saturating_mul(columns);
    if check_cell_count(cells).is_err() {
        let cause = format!("a puzzle has 2 to {MAX_CELLS} cells, and {rows}x{columns} has {cells}");
        return Err(DefinitionError::of_whole(cause));
    }
    let goal: Vec<_> = (1..=cells).map(|tile| Some((tile % cells) as Piece)).collect();
    let mut parts = Parts {
        name: format!("{rows}x{columns}"),
        labels: (0..cells).map(|tile| tile.to_string()).collect(),
        grid: goal.chunks(columns).map(Vec::from).collect(),
        edges: Vec::new(),
        depth: None,
    };
    parts.edges = edges::stepped(&parts, &edges::SLIDE);
    Ok(Legend::new(parts).expect("a grid is well formed"))
}

fn depth(depth: Entry) -> Result<u16> {
    let moves = depth.integer().and_then(|moves| u16::try_from(moves).ok()).filter(|&moves| moves <= MAX_DISTANCE);
    moves.ok_or_else(|| depth.error(format!("must be a whole number from 0 to {MAX_DISTANCE}")))
}
