//! The search against complete tables, with each kind of guidance.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Boards, Distance, Error, Event, Extent, Puzzle, Solver, Table};
use retrotable_generator::{Limits, Plan, Resources};
use retrotable_search::{Guide, Outcome, Patterns, Request, partition};

use crate::random_puzzles::Random;
use crate::{define, open, parse_all, table, uncached};

fn patterns(puzzle: &Puzzle, bytes: u64) -> Option<Patterns> {
    let build = |pieces| {
        let (limits, mut file) = (Limits { memory: 1 << 30, bytes: None }, std::io::Cursor::new(Vec::new()));
        let resources =
            Resources { threads: 1, limits, work: "unused".as_ref(), progress: &|_| true, layer_found: &|_, _| {} };
        retrotable_generator::build(puzzle, &Plan::Pattern(pieces), &resources, &mut file).unwrap();
        let table = Table::from_bytes("pattern", file.into_inner()).unwrap();
        table.verify().unwrap();
        Arc::new(table)
    };
    Some(Patterns::new(puzzle, &partition(puzzle, bytes)?.into_iter().map(build).collect::<Vec<_>>()).unwrap())
}

/// No estimate is too high on any of `all`, and every search of `some` finds the complete table's solution.
fn check(puzzle: &Puzzle, all: &Boards, some: &Boards, depths: &[Option<u16>], pattern_bytes: &[u64]) {
    let complete = table(puzzle, Extent::Complete);
    let (distances, solutions) = (complete.distances(all).unwrap(), complete.solutions(some).unwrap());
    let perimeters: Vec<_> =
        depths.iter().map(|depth| depth.map(|depth| table(puzzle, Extent::Depth(depth)))).collect();
    for patterns in pattern_bytes.iter().map(|&bytes| patterns(puzzle, bytes)) {
        let guide = Guide { model: puzzle, perimeter: None, patterns: patterns.as_ref() };
        for (at, moves) in distances.iter().enumerate().filter_map(|(at, distance)| Some((at, distance.moves()?))) {
            assert!(guide.estimate(&all.board(at)).unwrap() <= moves.into(), "{}", puzzle.text(all.pieces(at)));
        }
        for (perimeter, at) in perimeters.iter().flat_map(|table| (0..some.len()).map(move |at| (table.as_ref(), at))) {
            let request = Request { depth: 1000, first_path: true, go_on: &|_, _| true };
            let wanted = Outcome::Answered(solutions.distances()[at], solutions.path(at).unwrap_or_default().into());
            assert_eq!(Guide { perimeter, ..guide }.solve(&some.board(at), request).unwrap(), wanted);
        }
    }
}

#[test]
fn sliding_puzzles() {
    for puzzle in ["1234/567*", "123/456/78*", "123/8*4/765"].map(|goal| define(goal, "slide")) {
        let solver = Solver::new(puzzle.clone(), uncached());
        let (all, some) = (solver.sample(20_000, 1).unwrap(), solver.sample(60, 2).unwrap());
        check(&puzzle, &all, &some, &[None, Some(0), Some(5), Some(18)], &[0, 1000, 100_000]);
    }
}

#[test]
fn knights() {
    let solver = open("knights");
    let (all, some) = (solver.sample(100_000, 1).unwrap(), solver.sample_at(14..=19, 20, 2).unwrap());
    check(solver.puzzle(), &all, &some, &[Some(8), Some(11), Some(15)], &[0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 100, ..Default::default() })]

    #[test]
    fn random_graphs(random in Random::any(), depth in 0..8u16) {
        let (puzzle, naive, texts) = (random.puzzle(), random.naive(), random.boards());
        let near = texts.iter().filter(|board| naive.distance(board).is_none_or(|moves| moves < 14));
        let some = parse_all(&puzzle, near.step_by(texts.len() / 40 + 1));
        check(&puzzle, &parse_all(&puzzle, &texts), &some, &[None, Some(depth)], &[0, 200, 5000]);
    }
}

#[test]
fn the_fifteen_puzzle_gives_the_same_solutions_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let solutions = [1, 3].map(|threads| {
        let mut options = uncached();
        (options.threads, options.cache) = (std::num::NonZero::new(threads), retrotable::Cache::at(folder.path()));
        let solver = Solver::open("4x4", options).unwrap();
        let boards = solver.sample(6, 5).unwrap();
        let (solutions, distances) = (solver.solutions(&boards).unwrap(), solver.distances(&boards).unwrap());
        assert_eq!(solutions.distances(), distances);
        let replayed = |at| {
            let moved = |board, &cell| solver.puzzle().moved(&board, cell);
            assert_eq!(
                solutions.path(at).unwrap().iter().try_fold(boards.board(at), moved),
                Some(solver.puzzle().goal())
            );
            solver.solve(&boards.board(at)).unwrap().filter(|alone| Some(&alone[..]) == solutions.path(at)).unwrap()
        };
        (0..boards.len()).map(replayed).collect::<Vec<_>>()
    });
    assert_eq!(solutions[0], solutions[1]);
}

#[test]
fn easy_and_unsolvable_boards_of_large_puzzles_need_no_build() {
    let mut options = uncached();
    options.observer = Some(Arc::new(|event| !matches!(event, Event::Building { .. })));
    for name in ["4x4", "5x6", "10x10", "16x16"] {
        let solver = Solver::open(name, options.clone()).unwrap();
        let (puzzle, mut board) = (solver.puzzle(), solver.puzzle().goal());
        (0..6).for_each(|_| board.swap(board.blank(), puzzle.neighbours(board.blank())[0]));
        assert_eq!(solver.distance(&board).unwrap(), Distance::Moves(6));
        board.swap(retrotable::Cell(12), retrotable::Cell(13));
        assert_eq!(solver.distance(&board).unwrap(), Distance::Unsolvable);
    }
}

#[test]
fn the_time_limit_keeps_earlier_answers_and_gives_a_bound() {
    let mut options = uncached();
    options.time_limit = Some(Duration::from_millis(50));
    let solver = Solver::open("8x8", options).unwrap();
    let mut boards = solver.puzzle().goal().as_batch().clone();
    boards.push(&solver.sample(1, 1).unwrap().board(0));
    let Err(Error::TimeLimit { bound, before, .. }) = solver.distances(&boards) else { panic!("no time limit") };
    assert!(bound > 200);
    assert_eq!(before.distances(), [Distance::Moves(0)]);
}
