//! Definitions drawn from all of the keys, against the naive search.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Board, Boards, Distance, Extent, Move, Puzzle, Solver};
use rustc_hash::FxHashMap;

use crate::naive::{arrangements, distances_from};
use crate::rule_book::{RuleBook, Step};
use crate::{expected, parse_all, table, uncached};

struct Case {
    book: RuleBook,
    puzzle: Puzzle,
    /// Every arrangement.
    texts: Vec<Vec<u8>>,
    boards: Boards,
    distances: FxHashMap<Vec<u8>, u16>,
}

impl Case {
    fn new(book: RuleBook) -> Result<Self, TestCaseError> {
        let texts = arrangements(&book.pieces);
        let puzzle = match Puzzle::from_toml(&book.toml()) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let is_frozen = texts.iter().all(|text| book.moves(text).is_empty());
                let is_ambiguous = error.to_string().contains("`push`: two different lines");
                prop_assert!(is_frozen || is_ambiguous, "{error}");
                return Err(TestCaseError::reject("rightly refused"));
            }
        };
        let goals = texts.iter().filter(|text| book.is_goal(text)).cloned();
        let distances = distances_from(goals, u16::MAX, |board| book.moves(board).into_values().collect());
        Ok(Self { boards: parse_all(&puzzle, &texts), book, puzzle, texts, distances })
    }

    fn distance(&self, text: &[u8]) -> Option<u16> {
        self.distances.get(text).copied()
    }

    fn some_boards(&self) -> impl Iterator<Item = (&Vec<u8>, Board)> {
        let chosen = self.texts.iter().enumerate().step_by(self.texts.len() / 12 + 1);
        chosen.map(|(at, text)| (text, self.boards.board(at)))
    }

    fn step(&self, step: Move) -> Step {
        if self.book.has_turns() { (step.turn(), step.turn()) } else { (step.from.index(), step.to.index()) }
    }

    fn steps(&self, moves: Vec<Move>) -> Vec<Step> {
        moves.into_iter().map(|step| self.step(step)).collect()
    }

    /// Every shortest solution, in dictionary order.
    fn solutions(&self, text: &[u8]) -> Box<dyn Iterator<Item = Vec<Step>> + '_> {
        let Some(distance) = self.distance(text) else { return Box::new(std::iter::empty()) };
        if distance == 0 {
            return Box::new(std::iter::once(Vec::new()));
        }
        let closer =
            self.book.moves(text).into_iter().filter(move |(_, next)| self.distance(next) == Some(distance - 1));
        Box::new(closer.flat_map(|(step, next)| self.solutions(&next).map(move |rest| [vec![step], rest].concat())))
    }

    fn text(&self, pieces: &[u8]) -> Vec<u8> {
        self.puzzle.text(pieces).into_bytes()
    }
}

/// Past its depth, a table need not know that a board has no solution.
fn agrees(found: Distance, moves: Option<u16>, depth: Option<u16>) -> bool {
    found == expected(moves, depth) || (found == Distance::Beyond && moves.is_none() && depth.is_some())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 250, ..Default::default() })]

    #[test]
    fn every_layout_agrees(book in RuleBook::any(), depth in 0..8u16) {
        let case = Case::new(book)?;
        for (extent, depth) in [(Extent::Complete, None), (Extent::Compact, None), (Extent::Depth(depth), Some(depth))] {
            let table = table(&case.puzzle, extent);
            table.verify().unwrap();
            for (text, found) in case.texts.iter().zip(table.distances(&case.boards).unwrap()) {
                prop_assert!(agrees(found, case.distance(text), depth), "{found:?} for {}", text.escape_ascii());
            }

            let mut listed = Vec::new();
            Solver::from_table(table, uncached()).for_each_board(|boards, distances| {
                listed.extend(boards.iter().map(|board| case.text(board)).zip(distances.to_vec()));
                Ok(())
            }).unwrap();
            listed.sort();
            let within = case.distances.clone().into_iter().filter(|(_, moves)| *moves <= depth.unwrap_or(u16::MAX));
            prop_assert!(listed.into_iter().eq(within.collect::<BTreeMap<_, _>>()));
        }
    }

    #[test]
    fn a_compact_table_answers_as_the_dense_one(book in RuleBook::any()) {
        let case = Case::new(book)?;
        crate::compact::assert_as_dense(&case.puzzle, &case.boards);
    }

    #[test]
    fn verdicts_and_samples_agree(book in RuleBook::any()) {
        let case = Case::new(book)?;
        let solvable = case.distances.len();
        prop_assert!(case.puzzle.solvable_boards().is_none_or(|boards| boards == solvable as u128));
        for (text, board) in case.texts.iter().zip(case.boards.iter()) {
            let is_solvable = case.distance(text).is_some();
            prop_assert_ne!(case.puzzle.solvability(board), Some(!is_solvable), "{}", text.escape_ascii());
        }
        let count = solvable.min(300);
        let drawn = Solver::new(case.puzzle.clone(), uncached()).sample(count, 1).unwrap();
        let drawn: BTreeSet<_> = drawn.iter().map(|board| case.text(board)).collect();
        prop_assert_eq!(drawn.iter().filter_map(|text| case.distance(text)).count(), count);
    }

    #[test]
    fn solutions_counts_and_hints_agree(book in RuleBook::any()) {
        const COMPARED: usize = 200;
        let case = Case::new(book)?;
        let solver = Solver::new(case.puzzle.clone(), uncached());
        for (text, board) in case.some_boards() {
            let wanted: Vec<_> = case.solutions(text).take(COMPARED).collect();
            prop_assert_eq!(solver.solve_moves(&board).unwrap().map(|moves| case.steps(moves)), wanted.first().cloned());
            prop_assert_eq!(solver.count_solutions(&board).unwrap().min(COMPARED as u128), wanted.len() as u128);
            let all = solver.all_moves(&board).unwrap().map(|moves| case.steps(moves.unwrap()));
            prop_assert!(all.take(COMPARED).eq(wanted));

            let after = |(step, next): (Step, Vec<u8>)| (expected(case.distance(&next), None), step);
            let wanted: BTreeSet<_> = case.book.moves(text).into_iter().map(after).collect();
            let hints = solver.hints(&board).unwrap();
            prop_assert!(hints.iter().map(|hint| (hint.distance, case.step(hint.step))).eq(wanted));
        }
    }

    #[test]
    fn the_search_alone_agrees(book in RuleBook::any()) {
        let case = Case::new(book)?;
        let mut options = uncached();
        options.memory = Some(0);
        let solver = Solver::new(case.puzzle.clone(), options);
        for (text, board) in case.some_boards().filter(|(text, _)| case.distance(text).is_some_and(|moves| moves < 8)) {
            let found = solver.solve_moves(&board).unwrap();
            prop_assert_eq!(found.map(|moves| case.steps(moves)), case.solutions(text).next());
        }
    }
}
