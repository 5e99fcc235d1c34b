//! The results that the example definitions state.

use std::path::Path;

use retrotable::{Distance, Extent, Solver};

use crate::{table, uncached};

fn example(name: &str) -> Solver {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{name}.toml"));
    Solver::open(path, uncached()).unwrap()
}

#[test]
fn boards_are_as_far_as_stated() {
    for (name, board, moves) in [
        ("guarini", "B.B/.../W.W", 16),
        ("hippodrome", "KKK./RRRR/BBBB/NNNN", 21),
        ("two-gaps", "213/456/7..", 12),
        ("swap-game", "987/654/321", 16),
        ("swap-game", "213/759/846", 4),
        ("eight-push", "147/208/365", 24),
    ] {
        let solver = example(name);
        let board = solver.puzzle().parse(board).unwrap();
        assert_eq!(solver.distance(&board).unwrap(), Distance::Moves(moves), "{name}");
    }
}

#[test]
fn as_many_boards_can_be_solved_as_stated() {
    for (name, boards) in [("two-gaps", 181_440), ("topspin", 3_628_800), ("eight-push", 181_440)] {
        assert_eq!(example(name).histogram().unwrap().iter().sum::<u64>(), boards, "{name}");
    }
}

/// Row 9 of OEIS A067607, and OEIS A079761.
#[test]
fn pancakes_and_the_cube_give_the_published_histograms() {
    let pancakes = [1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804];
    let cube = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    for (name, wanted) in [("pancakes", &pancakes[..]), ("cube", &cube)] {
        let solver = example(name);
        assert_eq!(table(solver.puzzle(), Extent::Complete).histogram(), wanted, "{name}");
        assert_eq!(table(solver.puzzle(), Extent::Depth(7)).histogram(), &wanted[..8], "{name}");
    }
}
