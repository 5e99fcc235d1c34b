//! A goal for each board, and a chosen order of moves.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Notation, Puzzle, Solver};

use crate::naive::{arrangements, distances_from};
use crate::rule_book::RuleBook;
use crate::{expected, open, parse_all, uncached};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 60, ..Default::default() })]

    #[test]
    fn each_board_is_measured_against_its_own_goal(book in RuleBook::any()) {
        let Ok(puzzle) = Puzzle::from_toml(&book.toml()) else { return Err(TestCaseError::reject("refused")) };
        let all = arrangements(&book.pieces);
        let starts: Vec<_> = all.iter().cycle().step_by(7).take(6).collect();
        let ends: Vec<_> = all.iter().rev().cycle().step_by(11).take(6).collect();
        let boards = parse_all(&puzzle, &starts);
        let goals = parse_all(&puzzle, &ends);
        let solver = Solver::new(puzzle.clone(), uncached());
        let distances = solver.distances_to(&boards, &goals).unwrap();
        let solutions = solver.solutions_to(&boards, &goals).unwrap();
        for at in 0..boards.len() {
            let naive = distances_from([ends[at].clone()], u16::MAX, |board| book.moves(board).into_values().collect());
            prop_assert_eq!(distances[at], expected(naive.get(starts[at]).copied(), None));
            prop_assert_eq!(solutions.distances()[at], distances[at]);
            if let Some(mut moves) = solutions.moves(at) {
                let end = moves.try_fold(boards.board(at), |board, step| puzzle.played(&board, step));
                prop_assert_eq!(end, Some(goals.board(at)));
            }
        }
    }
}

#[test]
fn the_preferred_solution_is_the_first_in_the_alphabet() {
    let mut searching = uncached();
    searching.memory = Some(0);
    for plain in [open("3x3"), Solver::open("3x3", searching).unwrap()] {
        let notation = Notation::blank(plain.puzzle());
        let solver = plain.preferring(notation.order("dlru").unwrap());
        let boards = plain.sample(20, 1).unwrap();
        let solutions = solver.solutions(&boards).unwrap();
        for at in 0..boards.len() {
            let board = boards.board(at);
            let all = |solver: &Solver| -> Vec<String> {
                solver.all_moves(&board).unwrap().map(|moves| notation.moves_text(&board, moves.unwrap())).collect()
            };
            let mut sorted = all(&plain);
            sorted.sort();
            assert_eq!(all(&solver), sorted);
            assert_eq!(notation.moves_text(&board, solutions.moves(at).unwrap()), sorted[0]);
        }
    }
}
