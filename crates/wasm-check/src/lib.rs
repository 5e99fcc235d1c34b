//! A lookup, a build and a search, for `check.mjs` to call in WebAssembly. Each gives a distance, or traps.

use std::time::Duration;

use retrotable::{Error, Options, Solver};

fn distance(puzzle: &str, board: &str) -> i32 {
    let solver = retrotable::open(puzzle).expect("a built-in puzzle");
    let board = solver.puzzle().parse(board).expect("a board");
    let moves = solver.distance(&board).expect("an answer").or_minus_one();
    assert_eq!(solver.solve(&board).expect("an answer").map_or(-1, |path| path.len() as i32), moves);
    moves
}

/// From a shipped table.
#[unsafe(no_mangle)]
pub extern "C" fn look_up() -> i32 {
    distance("knights", "10110/01*11/10111/01001/00000")
}

/// From a table that is built in memory.
#[unsafe(no_mangle)]
pub extern "C" fn build() -> i32 {
    distance("2x4", "07214365")
}

/// By a search that builds its pattern tables.
#[unsafe(no_mangle)]
pub extern "C" fn search() -> i32 {
    distance("4x4", "5 1 2 4 6 14 3 8 10 15 7 11 9 0 13 12") + distance("4x4", "12 5 6 1 4 0 13 2 14 9 3 10 7 11 8 15")
}

/// Whether the time limit holds without a clock.
#[unsafe(no_mangle)]
pub extern "C" fn gives_up() -> bool {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_millis(50));
    let solver = Solver::open("8x8", options).expect("a built-in puzzle");
    matches!(solver.distances(&solver.sample(1, 1).expect("a board")), Err(Error::TimeLimit { .. }))
}
