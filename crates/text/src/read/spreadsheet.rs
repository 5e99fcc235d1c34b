//! The errors that spreadsheets leave in cells. They start with `#`, and as comments they would drop a board.

use super::characters::FIELD_ENDS;

/// These are errors wherever they stand.
const COMMON: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
/// These lack the punctuation that gives the others away.
const BARE: [&str; 2] = ["#NV", "#GETTING_DATA"];

/// The error that starts with the `#` at byte `at`, if it is one.
pub(super) fn error_at(text: &str, at: usize) -> Option<&str> {
    let (before, rest) = text.split_at(at);
    if let Some(error) = COMMON.iter().find(|&&error| rest.starts_with(error)) {
        return Some(error);
    }
    // Each program and language has its own names, so the others are known by their form, in a field of their own.
    let before = before.trim_end_matches([' ', '"', '\u{feff}']);
    let starts_field = before.is_empty() || before.ends_with(FIELD_ENDS);
    let field = rest.split(FIELD_ENDS).next()?.trim_end_matches([' ', '"']);
    (starts_field && has_form_of_error(field)).then_some(field)
}

/// As in `#SPILL!`, `#¿NOMBRE?` and `#N/D`.
fn has_form_of_error(field: &str) -> bool {
    let name = &field[1..];
    let is_capitals = name.contains(char::is_alphabetic) && !name.contains(char::is_lowercase);
    let is_one_word = !name.contains([' ', '#']);
    let is_abbreviation = name.chars().count() == 3 && name.contains('/');
    is_capitals && is_one_word && (name.ends_with(['!', '?']) || is_abbreviation || BARE.contains(&field))
}
