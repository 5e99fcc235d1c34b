//! A record as a line of JSON.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::fields::{Fields, Moves, UNSOLVABLE};
use crate::labels::printable;
use crate::read::error::Cause;

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow, alias = "Board", alias = "BOARD")]
    board: &'a RawValue,
    #[serde(alias = "Id", alias = "ID")]
    id: Option<&'a RawValue>,
    #[serde(alias = "Goal", alias = "GOAL")]
    goal: Option<&'a RawValue>,
    #[serde(alias = "Moves", alias = "MOVES")]
    moves: Option<&'a RawValue>,
    path: Option<&'a RawValue>,
    status: Option<&'a RawValue>,
}

pub(super) fn fields(line: &str) -> Result<Fields<'_>, Cause> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // A list would be taken for the fields in their order.
    if !line.starts_with('{') {
        return Err(Cause::BadRecord("it is no JSON object".into()));
    }
    let record: Record = serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 ", " at ");
        Cause::BadRecord(printable(&cause).into())
    })?;
    let moves = match (record.moves, record.path) {
        (Some(moves), _) => Moves::Text(text(moves)),
        (None, Some(path)) => {
            let unreadable = |_| Moves::Text(format!("path:{}", path.get()).into());
            serde_json::from_str(path.get()).map_or_else(unreadable, Moves::Path)
        }
        (None, None) if record.status.is_some_and(|status| text(status) == UNSOLVABLE) => {
            Moves::Text(UNSOLVABLE.into())
        }
        (None, None) => Moves::Text("".into()),
    };
    Ok(Fields { board: text(record.board), id: record.id.map(text), goal: record.goal.map(text), moves: Some(moves) })
}

/// A string's content, or any other value as it is written.
fn text(value: &RawValue) -> Cow<'_, str> {
    let written = value.get();
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        _ if !written.contains('\\') => written.into(),
        _ => unescaped(written).map_or(written.into(), Cow::Owned),
    }
}

/// A string, or a list of them set apart by spaces.
fn unescaped(written: &str) -> Option<String> {
    let list = || serde_json::from_str::<Vec<String>>(written).map(|items| items.join(" "));
    serde_json::from_str(written).or_else(|_| list()).ok()
}
