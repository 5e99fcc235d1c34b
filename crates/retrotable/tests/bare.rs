//! The library with no threads, files, clock or shipped tables: `cargo test -p retrotable --no-default-features --test bare`.

#![cfg(not(feature = "clock"))]

use std::time::Duration;

use retrotable::{Error, Options, Solver};

#[test]
fn it_builds_in_memory_and_searches() {
    for (puzzle, board, moves) in [
        ("knights", "10110/01*11/10111/01001/00000", 7),
        ("2x4", "07214365", 36),
        ("4x4", "13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2", 57),
    ] {
        let solver = retrotable::open(puzzle).unwrap();
        let board = solver.puzzle().parse(board).unwrap();
        assert_eq!(solver.solve(&board).unwrap().unwrap().len(), moves);
    }
}

#[test]
fn the_time_limit_is_counted_in_work() {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_millis(50));
    let solver = Solver::open("8x8", options).unwrap();
    assert!(matches!(solver.distances(&solver.sample(1, 1).unwrap()), Err(Error::TimeLimit { .. })));
}
