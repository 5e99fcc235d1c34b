//! The built-in puzzles and their tables, embedded. `scripts/regenerate-tables` rebuilds the tables.

/// A puzzle that ships with its table.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The name that selects it.
    pub name: &'static str,
    /// Its definition, in TOML.
    pub definition: &'static str,
    /// Its table file, or without the feature `tables` no bytes.
    pub table: &'static [u8],
}

const fn shipped(table: &'static [u8]) -> &'static [u8] {
    if cfg!(feature = "tables") { table } else { &[] }
}

/// The 5x5 knights puzzle, to depth 15.
pub static KNIGHTS: BuiltIn = BuiltIn {
    name: "knights",
    definition: include_str!("../knights.toml"),
    table: shipped(include_bytes!("../knights.rtab")),
};

/// The 8-puzzle with the goal 123804765, complete.
pub static EIGHT: BuiltIn = BuiltIn {
    name: "eight",
    definition: include_str!("../eight.toml"),
    table: shipped(include_bytes!("../eight.rtab")),
};

/// Every built-in puzzle.
pub static ALL: [&BuiltIn; 2] = [&KNIGHTS, &EIGHT];
