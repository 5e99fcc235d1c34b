//! The search against complete tables, with each kind of guidance.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Board, Boards, Distance, Error, Event, Extent, Puzzle, QueryError, Solver, Table};
use retrotable_generator::{Limits, Plan, Resources};
use retrotable_search::{Groundwork, Guide, Outcome, Patterns, Regions, Request, layouts, partition};

use crate::random_puzzles::Random;
use crate::{define, open, parse_all, table, uncached};

pub fn pattern_bytes(puzzle: &Puzzle, plan: Plan) -> Vec<u8> {
    let limits = Limits { memory: 1 << 30, bytes: None };
    let resources =
        Resources { threads: 1, limits, work: "unused".as_ref(), progress: &|_| true, layer_found: &|_, _| {} };
    let mut file = std::io::Cursor::new(Vec::new());
    retrotable_generator::build(puzzle, &plan, &resources, &mut file).unwrap();
    file.into_inner()
}

fn pattern_table(puzzle: &Puzzle, plan: Plan) -> Arc<Table> {
    let table = Table::from_bytes("pattern", pattern_bytes(puzzle, plan)).unwrap();
    table.verify().unwrap();
    Arc::new(table)
}

fn patterns(puzzle: &Puzzle, entries: u64) -> Patterns {
    let groups = partition(puzzle, entries).expect("the puzzle has patterns of this size");
    let tables: Vec<_> = groups.into_iter().map(|pieces| pattern_table(puzzle, Plan::Pattern(pieces))).collect();
    Patterns::new(puzzle, &tables).unwrap()
}

pub fn estimate(guide: Guide, board: &Board) -> u32 {
    guide.estimates(board.as_batch()).unwrap()[0].unwrap()
}

/// The mean estimate of the solvable boards. Each lies between the homing bound and the distance.
fn mean_estimate(guide: Guide, boards: &Boards, distances: &[Distance]) -> f64 {
    let homing = Guide::new(guide.groundwork);
    let mut estimates = Vec::new();
    for (at, distance) in distances.iter().enumerate() {
        let Some(moves) = distance.moves() else { continue };
        let board = boards.board(at);
        let least = estimate(homing, &board);
        let estimate = estimate(guide, &board);
        assert!((least..=moves.into()).contains(&estimate), "{estimate} for {:?}", board.pieces());
        assert_eq!(least == 0, moves == 0, "{:?}", board.pieces());
        estimates.push(f64::from(estimate));
    }
    estimates.iter().sum::<f64>() / estimates.len() as f64
}

/// No estimate is too high or too low on any of `all`, and every search of `some` finds the complete table's solution.
/// Returns the mean estimate without patterns, and then with those of each size.
fn check(puzzle: &Puzzle, all: &Boards, some: &Boards, depths: &[Option<u16>], pattern_entries: &[u64]) -> Vec<f64> {
    let complete = table(puzzle, Extent::Complete);
    let distances = complete.distances(all).unwrap();
    let solutions = complete.solutions(some).unwrap();
    let perimeters: Vec<_> =
        depths.iter().map(|depth| depth.map(|depth| table(puzzle, Extent::Depth(depth)))).collect();
    let mut guides = vec![None];
    guides.extend(pattern_entries.iter().map(|&entries| Some(patterns(puzzle, entries))));
    let request = Request { depth: 1000, first_path: true, is_steady: false, go_on: &|_, _| true };
    let groundwork = Groundwork::new(puzzle);
    let mut means = Vec::new();
    for patterns in &guides {
        let guide = Guide { patterns: patterns.as_ref(), ..Guide::new(&groundwork) };
        means.push(mean_estimate(guide, all, &distances));
        for perimeter in &perimeters {
            let guide = Guide { perimeter: perimeter.as_ref(), ..guide };
            for (at, &distance) in solutions.distances().iter().enumerate() {
                let moves = solutions.moves(at).into_iter().flatten().collect();
                assert_eq!(guide.solve(&some.board(at), request).unwrap(), Outcome::Answered(distance, moves));
                let any = guide.solve(&some.board(at), Request { first_path: false, ..request }).unwrap();
                let Outcome::Answered(found, moves) = any else { panic!("it was stopped") };
                let end = moves.iter().try_fold(some.board(at), |board, &step| puzzle.played(&board, step));
                assert!(found == distance && (distance == Distance::Unsolvable || end == Some(puzzle.goal())));
            }
        }
    }
    means
}

#[test]
fn sliding_puzzles() {
    for puzzle in ["1234/567*", "123/456/78*", "123/8*4/765"].map(|goal| define(goal, "slide")) {
        let solver = Solver::new(puzzle.clone(), uncached());
        let all = solver.sample(20_000, 1).unwrap();
        let some = solver.sample(60, 2).unwrap();
        let means = check(&puzzle, &all, &some, &[None, Some(0), Some(5), Some(18)], &[1600, 160_000]);
        assert!(means.is_sorted_by(|a, b| a < b), "larger patterns are sharper: {means:?}");
    }
}

#[test]
fn knights() {
    let solver = open("knights");
    let all = solver.sample(100_000, 1).unwrap();
    let some = solver.sample_at(14..=19, 20, 2).unwrap();
    check(solver.puzzle(), &all, &some, &[Some(8), Some(11), Some(15)], &[]);
}

#[test]
fn regions_sharpen_the_bounds_of_pieces_that_repeat() {
    for (goal, moves, keys) in [
        ("aaaabbbb/aaaabbb*", "slide", 2000),
        ("aab/abb/c*c/cca", "slide", 5000),
        ("1111/011*/0001/0000", "knight", 20_000),
        ("aab/ab*/bbb/aaa", "king", 8000),
    ] {
        let puzzle = define(goal, moves);
        let tables =
            |layout: Vec<_>| layout.into_iter().map(|cells| pattern_table(&puzzle, Plan::Region(cells))).collect();
        let regions = Regions::sharpest(&puzzle, layouts(&puzzle, keys).into_iter().map(tables).collect());
        let groundwork = Groundwork::new(&puzzle);
        let guide = Guide { regions: &regions, ..Guide::new(&groundwork) };
        let boards = Solver::new(puzzle.clone(), uncached()).sample(5000, 1).unwrap();
        let solutions = table(&puzzle, Extent::Complete).solutions(&boards).unwrap();
        let [plain, sharp] =
            [Guide::new(&groundwork), guide].map(|guide| mean_estimate(guide, &boards, solutions.distances()));
        assert!(sharp > plain + 1.0, "{plain} and {sharp} for {goal}");

        let request = Request { depth: 1000, first_path: true, is_steady: false, go_on: &|_, _| true };
        for at in 0..10 {
            let expected = Outcome::Answered(solutions.distances()[at], solutions.moves(at).unwrap().collect());
            assert_eq!(guide.solve(&boards.board(at), request).unwrap(), expected, "{goal}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 100, ..Default::default() })]

    #[test]
    fn random_graphs(random in Random::any(), depth in 0..8u16) {
        let puzzle = random.puzzle();
        let naive = random.naive();
        let texts = random.boards();
        let near = texts.iter().filter(|board| naive.distance(board).is_none_or(|moves| moves < 14));
        let some = parse_all(&puzzle, near.step_by(texts.len() / 40 + 1));
        // Only distinct pieces have patterns.
        let pattern_entries: &[u64] = if puzzle.is_distinct() { &[320, 8000] } else { &[] };
        check(&puzzle, &parse_all(&puzzle, &texts), &some, &[None, Some(depth)], pattern_entries);
    }
}

/// Instances 1, 2, 3, 15 and 17 of Richard Korf's "Depth-first iterative-deepening: an optimal admissible tree search"
/// (Artificial Intelligence 27, 1985), with the lengths of their shortest solutions.
const KORF: [(&str, u16); 5] = [
    ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57),
    ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
    ("14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15", 59),
    ("13 11 4 12 1 8 9 15 6 5 14 2 7 3 10 0", 62),
    ("15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12", 66),
];

#[test]
fn hard_fifteen_puzzles_have_their_known_optima() {
    let usual = Puzzle::sliding(4, 4).unwrap();
    let puzzle = usual.with_goal(&usual.parse("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15").unwrap());
    let boards = parse_all(&puzzle, KORF.map(|(board, _)| board));
    let solutions = Solver::new(puzzle.clone(), uncached()).solutions(&boards).unwrap();
    assert_eq!(solutions.distances(), KORF.map(|(_, moves)| Distance::Moves(moves)));
    for at in 0..boards.len() {
        let end = solutions.moves(at).unwrap().try_fold(boards.board(at), |board, step| puzzle.played(&board, step));
        assert_eq!(end, Some(puzzle.goal()));
    }
}

#[test]
fn a_board_of_another_puzzle_is_refused() {
    let puzzle = Puzzle::sliding(2, 3).unwrap();
    let groundwork = Groundwork::new(&puzzle);
    let guide = Guide::new(&groundwork);
    let board = Puzzle::sliding(3, 3).unwrap().goal();
    let request = Request { depth: 10, first_path: true, is_steady: false, go_on: &|_, _| true };
    assert!(matches!(guide.estimates(board.as_batch()), Err(QueryError::OtherPuzzle)));
    assert!(matches!(guide.solve(&board, request), Err(QueryError::OtherPuzzle)));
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
        let puzzle = solver.puzzle();
        let mut board = puzzle.goal();
        for _ in 0..6 {
            board = puzzle.played(&board, puzzle.moves(&board)[0]).unwrap();
        }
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
