//! Finds the blank as an empty field.

use super::row::Row;
use crate::read::characters::{FIELD_ENDS, is_quote};

/// What the fields of a short row show.
pub(super) enum Fields {
    /// The field at this place is empty.
    Empty(usize),
    /// None is empty: the row stops a field early.
    Stop,
    /// Several places fit.
    Unclear,
    /// The row is not made of fields.
    Absent,
}

pub(super) fn read(short: &Row, full: &[Row]) -> Fields {
    let Some(delimiter) = delimiter(short, full) else { return empty_quotes(short) };
    let count = |gap: &str| gap.matches(delimiter).count();
    // Tabs may come several at a time, just to line the columns up.
    if full.iter().flat_map(Row::inner_gaps).any(|gap| count(gap) > 1) {
        return Fields::Absent;
    }
    // Empty fields that stand before every row only indent the board. An id has taken the place of its row's.
    let indents = full.iter().filter(|row| !row.follows_id && !short.follows_id).map(|row| count(row.gap(0)));
    let indent = indents.clone().max().unwrap_or(0);
    let is_even = indents.min().unwrap_or(0) == indent;
    let leading = count(short.gap(0));
    let trailing = count(short.gap(short.len()));
    let full_trailing = full.iter().map(|row| count(row.gap(row.len()))).max();
    let ends_empty = full_trailing.is_some_and(|most| trailing > most);

    let mut inner = (1..short.len()).filter(|&place| count(short.gap(place)) > 1);
    match (inner.next(), inner.next()) {
        (Some(place), None) if count(short.gap(place)) == 2 && leading <= indent => Fields::Empty(place),
        (None, _) if is_even && leading == indent + 1 && !ends_empty => Fields::Empty(0),
        (None, _) if is_even && leading == indent && trailing > 0 => Fields::Empty(short.len()),
        (None, _) if is_even && leading == indent => Fields::Stop,
        _ => Fields::Unclear,
    }
}

/// What stands between all of the row's cells.
fn delimiter(short: &Row, full: &[Row]) -> Option<char> {
    let parts = |row: &Row, end: char| row.len() > 1 && row.inner_gaps().all(|gap| gap.contains(end));
    if short.len() > 1 {
        return FIELD_ENDS.into_iter().find(|&end| parts(short, end));
    }
    // Beside a single cell, a tab may only be an indent.
    let is_beside = |end: char| end != '\t' && (short.gap(0).contains(end) || short.gap(1).contains(end));
    let of_others = FIELD_ENDS.into_iter().find(|&end| full.iter().any(|row| parts(row, end)));
    of_others.or_else(|| FIELD_ENDS.into_iter().find(|&end| is_beside(end)))
}

/// As in `"" 7 8` and `'4' ' ' '8'`.
fn empty_quotes(short: &Row) -> Fields {
    let mut places = (0..=short.len()).filter(|&place| holds_quotes(short, place));
    match (places.next(), places.next()) {
        (None, _) => Fields::Absent,
        (Some(place), None) => Fields::Empty(place),
        (Some(_), Some(_)) => Fields::Unclear,
    }
}

fn holds_quotes(row: &Row, place: usize) -> bool {
    let mut gap = row.gap(place);
    // A quote that touches a label is that label's.
    if place > 0 {
        gap = gap.strip_prefix(is_quote).unwrap_or(gap);
    }
    if place < row.len() {
        gap = gap.strip_suffix(is_quote).unwrap_or(gap);
    }
    gap.matches(is_quote).count() >= 2
}
