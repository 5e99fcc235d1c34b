//! From a name or a path to a puzzle, and the table that comes with it.

use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use retrotable_data::BuiltIn;
use retrotable_platform::files::File;
use retrotable_query::{Fault, Table, TableError};
use retrotable_text::{DefinitionError, MAX_DEFINITION_BYTES, Puzzle};

use crate::error::{Error, Result};

/// The puzzles that ship with their tables.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    retrotable_data::ALL.iter().map(|built_in| built_in.name)
}

/// The shipped table of this name. It holds its puzzle, which spares the main jobs a reading of their definitions.
pub(crate) fn shipped_as(name: &Path) -> Option<Table> {
    retrotable_data::ALL.into_iter().find(|built_in| name.as_os_str() == built_in.name).and_then(table_of)
}

/// The shipped table for a puzzle's moves and goal.
pub(crate) fn shipped_for(puzzle: &Puzzle) -> Option<Table> {
    let mut tables = retrotable_data::ALL.into_iter().filter_map(table_of);
    Some(tables.find(|table| table.puzzle().id() == puzzle.id())?.seen_as(puzzle))
}

/// One that does not open is skipped, so that it can be regenerated.
fn table_of(built_in: &BuiltIn) -> Option<Table> {
    Table::from_bytes(format!("built-in {}", built_in.name), built_in.table).ok()
}

/// UTF-8 without a byte-order mark, whatever the mark said.
pub(crate) fn decoded(bytes: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The puzzle of this name, in either case: `knights`, `eight`, or a sliding puzzle such as `4x4`.
pub fn built_in(name: &str) -> Result<Option<Puzzle>> {
    let lower = name.to_ascii_lowercase();
    if lower == "8-puzzle" {
        return Err(Error::WhichEightPuzzle);
    }
    let defined = match retrotable_data::ALL.iter().find(|built_in| built_in.name == lower) {
        Some(built_in) => Some(Puzzle::from_toml(built_in.definition)),
        None => size(&lower).map(|(rows, columns)| Puzzle::sliding(rows, columns)),
    };
    defined.transpose().map_err(|cause| Error::Definition { origin: name.into(), cause })
}

/// The puzzle that a name or a path stands for, with its table if `source` is a table file.
pub fn resolve(source: &Path) -> Result<(Puzzle, Option<Table>)> {
    let name = source.to_string_lossy();
    if let Some(puzzle) = built_in(&name)? {
        return Ok((puzzle, None));
    }
    let name = name.to_ascii_lowercase();
    let defined = if name.ends_with(".toml") || (is_stream(source) && !name.ends_with(".rtab")) {
        define(&read_definition(source)?)
    } else {
        match Table::open(source) {
            Ok(table) => return Ok((table.puzzle().clone(), Some(table))),
            // A shell may put a plain file behind these names.
            Err(TableError::Bad { fault: Fault::NotATable, .. }) if is_descriptor(source) => {
                define(&read_definition(source)?)
            }
            Err(TableError::Io { .. } | TableError::Bad { fault: Fault::NotATable, .. })
                if !name.ends_with(".rtab") =>
            {
                return Err(Error::UnknownPuzzle(source.into()));
            }
            Err(error) => return Err(error.into()),
        }
    };
    Ok((defined.map_err(|cause| Error::Definition { origin: source.into(), cause })?, None))
}

/// The rows and columns of the sliding puzzle that has this name.
fn size(name: &str) -> Option<(usize, usize)> {
    match name {
        "15-puzzle" => Some((4, 4)),
        "24-puzzle" => Some((5, 5)),
        _ => {
            let (rows, columns) = name.split_once('x')?;
            Some((rows.parse().ok()?, columns.parse().ok()?))
        }
    }
}

/// A pipe or a terminal cannot be mapped as a table, so it can only hold a definition.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
}

/// Reads just enough of a giant file to refuse it.
fn read_definition(path: &Path) -> Result<Vec<u8>> {
    let unreadable = Error::file("read", path);
    let file = File::open(path).map_err(&unreadable)?;
    let mut bytes = Vec::new();
    decoded(file).take(MAX_DEFINITION_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(&unreadable)?;
    Ok(bytes)
}

/// Bytes of another encoding would all become one character, and so one kind of piece.
fn define(bytes: &[u8]) -> Result<Puzzle, DefinitionError> {
    match bytes.split(|&byte| byte == b'\n').position(|line| str::from_utf8(line).is_err()) {
        Some(line) if bytes.len() <= MAX_DEFINITION_BYTES => {
            Err(DefinitionError { line: Some(line + 1), key: None, cause: "this is not UTF-8; save it as that".into() })
        }
        _ => Puzzle::from_toml(&String::from_utf8_lossy(bytes)),
    }
}
