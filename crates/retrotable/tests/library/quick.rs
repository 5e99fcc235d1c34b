//! Short solutions, where shortest ones would take too long.

use std::num::NonZero;

use retrotable::{Board, Cell, Puzzle, Quick, Solver};

use crate::{define, open, uncached};

const LEAST_EFFORT: NonZero<u16> = NonZero::<u16>::MIN;

/// The length of a solution that is checked to be one.
fn solved(solver: &Solver, board: &Board) -> usize {
    let quick = solver.solve_quickly(board, LEAST_EFFORT).unwrap();
    let moves = quick.moves().unwrap_or_else(|| panic!("{quick:?} for {}", solver.puzzle().text(board.pieces())));
    let end = moves.iter().try_fold(board.clone(), |board, &step| solver.puzzle().played(&board, step)).unwrap();
    assert!(solver.puzzle().is_goal(end.pieces()));
    assert!(usize::from(quick.bound().unwrap()) <= moves.len());
    moves.len()
}

#[test]
fn a_large_sliding_puzzle_takes_about_twice_its_manhattan_distance() {
    let solver = open("10x10");
    let boards = solver.sample(1, 1).unwrap();
    let manhattan = solver.lower_bounds(&boards).unwrap()[0].unwrap() as usize;
    assert!(solved(&solver, &boards.board(0)) * 10 < manhattan * 22);
}

#[test]
fn any_shape_goal_and_pieces() {
    for goal in [
        "abcdefghijklmnopqr/ABCDEFGHIJKLMNOPQ*",
        "abcdefg/hijklmn/opq*rst/uvwABCD/EFGHIJK",
        "abcdefg/h#ijk#l/mnopqrs/t#uvw#A/BCDEFG*",
        "aabbccdde/effgghhii/jjkkllmmn/noopp*qqq",
    ] {
        let solver = Solver::new(define(goal, "slide"), uncached());
        assert!(solved(&solver, &solver.sample(1, 2).unwrap().board(0)) > 50, "{goal}");
    }
}

#[test]
fn a_24_puzzle_is_near_its_bound_on_any_threads() {
    let answers = [1, 3].map(|threads| {
        let mut options = uncached();
        options.threads = NonZero::new(threads);
        let solver = Solver::open("5x5", options).unwrap();
        solver.solve_quickly(&solver.sample(1, 1).unwrap().board(0), LEAST_EFFORT).unwrap()
    });
    assert_eq!(answers[0], answers[1]);
    let Quick::Found { moves, bound } = &answers[0] else { panic!("{answers:?}") };
    assert!(moves.len() * 4 < usize::from(*bound) * 5, "{bound} and {}", moves.len());
}

#[test]
fn the_shortest_where_that_is_quick() {
    for name in ["eight", "4x4"] {
        let solver = open(name);
        let mut board = solver.sample(1, 1).unwrap().board(0);
        let shortest = solver.solve_moves(&board).unwrap().unwrap();
        assert_eq!(solver.solve_quickly(&board, LEAST_EFFORT).unwrap(), Quick::Shortest(shortest));
        let tiles: Vec<u8> = (0..3).filter(|&cell| Cell(cell) != board.blank()).collect();
        board.swap(Cell(tiles[0]), Cell(tiles[1]));
        assert_eq!(solver.solve_quickly(&board, LEAST_EFFORT).unwrap(), Quick::Unsolvable);
    }
}

#[test]
fn a_wider_puzzle_gets_what_a_beam_finds() {
    let puzzle = Puzzle::from_toml("goal = \"abcde\\nfghij\\nklmno\\npqr..\"\nblank = '.'\nmoves = 'slide'").unwrap();
    let solver = Solver::new(puzzle, uncached());
    assert!(solved(&solver, &solver.sample(1, 1).unwrap().board(0)) > 30);
}
