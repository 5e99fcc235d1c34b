//! A record as a line of JSON.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::fields::{Fields, NO_SOLUTION};
use crate::labels::printable;
use crate::read::error::Cause;

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    board: &'a RawValue,
    id: Option<&'a RawValue>,
    goal: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_if_null")]
    moves: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_if_null")]
    path: Option<&'a RawValue>,
}

fn even_if_null<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(value).map(Some)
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
    let is_null = record.moves.or(record.path).is_some_and(|value| value.get() == "null");
    Ok(Fields {
        board: text(record.board),
        id: record.id.map(text),
        goal: record.goal.map(text),
        moves: if is_null { Some(NO_SOLUTION.into()) } else { record.moves.map(text) },
        path: record.path.and_then(|path| serde_json::from_str(path.get()).ok()),
    })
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
