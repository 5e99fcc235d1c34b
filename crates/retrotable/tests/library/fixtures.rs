//! Files of each format. They pin how keys are made, and once their format is released they are never regenerated.

use retrotable::{Cell, Distance, Extent, Puzzle, Solver, Table};
use retrotable_generator::Plan;

use crate::naive::{Naive, SLIDE, grid};
use crate::search::pattern_bytes;
use crate::{built, define, parse_all, uncached};

const KING: [(i32, i32); 3] = [(0, 1), (1, 0), (1, 1)];

/// Of format 2, one for each kind of move: the file, its definition and its histogram.
pub const WIDER: [(&[u8], &str, &[u64]); 4] = [
    (include_bytes!("../fixtures/steps-2.rtab"), include_str!("../fixtures/steps-2.toml"), &[7, 6, 6, 9, 2]),
    (include_bytes!("../fixtures/pushes-2.rtab"), include_str!("../fixtures/pushes-2.toml"), &[1, 3, 4, 6, 8]),
    (include_bytes!("../fixtures/swaps-2.rtab"), include_str!("../fixtures/swaps-2.toml"), &[1, 4, 9, 15, 20, 22, 20]),
    (include_bytes!("../fixtures/turns-2.rtab"), include_str!("../fixtures/turns-2.toml"), &[1, 4, 12, 35, 48, 20]),
];

/// Compact tables and their definitions: of one bit with a symmetry, of one bit with two blanks, and of two bits.
pub const COMPACT: [(&[u8], &str); 3] = [
    (include_bytes!("../fixtures/halves-2.rtab"), include_str!("../fixtures/halves-2.toml")),
    (include_bytes!("../fixtures/blanks-2.rtab"), include_str!("../fixtures/blanks-2.toml")),
    (include_bytes!("../fixtures/thirds-2.rtab"), include_str!("../fixtures/thirds-2.toml")),
];

/// Pattern tables of format 2: of three pieces of `2x3`, and of a region of `aaaab/bbbb*`.
pub const PATTERNS: [&[u8]; 2] =
    [include_bytes!("../fixtures/pattern-2.rtab"), include_bytes!("../fixtures/region-2.rtab")];

fn check(bytes: &'static [u8], goal: &str, edges: Vec<(usize, usize)>) {
    let table = Table::from_bytes("fixture", bytes).unwrap();
    table.verify().unwrap();
    let naive = Naive::search(goal, b'*', edges, table.depth().unwrap_or(u16::MAX));
    assert_eq!(table.histogram(), naive.histogram());
    let distances = table.distances(&parse_all(table.puzzle(), naive.distances.keys())).unwrap();
    assert!(distances.into_iter().eq(naive.distances.values().map(|&moves| Distance::Moves(moves))));

    let solver = Solver::new(table.puzzle().clone(), uncached());
    assert!(built(&solver, Extent::Defined) == bytes, "the same table is now written otherwise");
}

#[test]
fn keys_under_eight_symmetries() {
    check(include_bytes!("../fixtures/symmetric-1.rtab"), "abab*baba", grid(3, 3, &KING));
}

#[test]
fn keys_of_repeated_pieces() {
    check(include_bytes!("../fixtures/repeated-1.rtab"), "aabcbcd*", grid(2, 4, &SLIDE));
}

#[test]
fn keys_of_128_bits() {
    check(include_bytes!("../fixtures/wide-1.rtab"), "abcdefghijklmnopqrstuvwy*", grid(5, 5, &SLIDE));
}

#[test]
fn files_of_format_2_open_whole() {
    for (bytes, definition, histogram) in WIDER {
        let table = Table::from_bytes("fixture", bytes).unwrap();
        let puzzle = Puzzle::from_toml(definition).unwrap();
        table.verify().unwrap();
        assert_eq!(table.puzzle().id(), puzzle.id());
        assert_eq!(table.histogram(), histogram);
        assert_eq!(bytes[8], 2);
        let solver = Solver::new(puzzle, uncached());
        assert!(built(&solver, Extent::Defined) == bytes, "the same table is now written otherwise");
    }
}

#[test]
fn compact_files_open_whole() {
    for (bytes, definition) in COMPACT {
        let table = Table::from_bytes("fixture", bytes).unwrap();
        let puzzle = Puzzle::from_toml(definition).unwrap();
        table.verify().unwrap();
        assert_eq!(bytes[8], 2);
        assert_eq!(table.histogram(), crate::table(&puzzle, Extent::Complete).histogram());
        assert!(built(&Solver::new(puzzle, uncached()), Extent::Compact) == bytes, "it is now written otherwise");
    }
}

#[test]
fn pattern_tables_of_format_2_open_whole() {
    let plans = [Plan::Pattern(vec![1, 2, 4]), Plan::Region([0, 1, 5, 6].map(Cell).to_vec())];
    for ((bytes, plan), goal) in PATTERNS.into_iter().zip(plans).zip(["123/45*", "aaaab/bbbb*"]) {
        let rebuilt = pattern_bytes(&define(goal, "slide"), plan);
        Table::from_bytes("fixture", bytes).unwrap().verify().unwrap();
        assert!(rebuilt == bytes, "the same table is now written otherwise");
    }
}
