use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Cell, Distance, Error, Notation, Solver};

use crate::random_puzzles::Random;
use crate::{define, expected, open, uncached};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 100, ..Default::default() })]

    #[test]
    fn solutions_counts_and_hints_agree_with_the_naive_search(random in Random::any()) {
        let (solver, naive, texts) = (Solver::new(random.puzzle(), uncached()), random.naive(), random.boards());
        let numbers = |path: Vec<Cell>| path.into_iter().map(Cell::index).collect::<Vec<_>>();
        for text in texts.iter().step_by(texts.len() / 20 + 1) {
            let board = solver.puzzle().parse(str::from_utf8(text).unwrap()).unwrap();
            let wanted: Vec<_> = naive.solutions(text).collect();
            prop_assert_eq!(solver.solve(&board).unwrap().map(numbers), wanted.first().cloned());
            prop_assert_eq!(solver.count_solutions(&board).unwrap(), wanted.len() as u128);
            prop_assert!(solver.all_solutions(&board).unwrap().map(|path| numbers(path.unwrap())).eq(wanted));

            let mut wanted: Vec<_> =
                naive.moves(text).iter().map(|(cell, next)| (expected(naive.distance(next), None), *cell)).collect();
            wanted.sort();
            prop_assert!(solver.hints(&board).unwrap().iter().map(|hint| (hint.distance, hint.cell.index())).eq(wanted));
        }
    }
}

#[test]
fn too_many_solutions_are_an_error() {
    // Rows of three cells, each joined to all of the next row. The pieces are alike, so only the blank's way counts.
    let count = |rows: usize| {
        let edges: Vec<_> = (0..3 * rows - 3).flat_map(|a| (3..6).map(move |b| [a, a / 3 * 3 + b])).collect();
        let pieces = "a".repeat(3 * rows - 1);
        let puzzle = retrotable::Puzzle::from_toml(&format!("goal = '*{pieces}'\nblank = '*'\nedges = {edges:?}"));
        let solver = Solver::new(puzzle.unwrap(), uncached());
        solver.count_solutions(&solver.puzzle().parse(&format!("{pieces}*")).unwrap())
    };
    assert_eq!(count(82).unwrap(), 3u128.pow(80));
    assert!(matches!(count(83), Err(Error::TooManySolutions)));
}

#[test]
fn grades() {
    let solver = open("eight");
    let grade = |board, moves| {
        let board = solver.puzzle().parse(board).unwrap();
        let grade =
            solver.grade(&board, &Notation::blank(solver.puzzle()).read(board.blank(), moves).unwrap()).unwrap();
        (grade.solves(), grade.played, grade.end, grade.wasted, grade.first_mistake, grade.illegal)
    };
    assert_eq!(grade("283104765", "ULDR"), (true, 4, Distance::Moves(0), 0, None, None));
    assert_eq!(grade("283104765", "u l r l d r"), (true, 6, Distance::Moves(0), 2, Some(2), None));
    assert_eq!(grade("283104765", "UUL"), (false, 1, Distance::Moves(3), 0, None, Some(1)));
    assert_eq!(grade("123804765", ""), (true, 0, Distance::Moves(0), 0, None, None));
    assert_eq!(grade("213804765", "U"), (false, 1, Distance::Unsolvable, 0, None, None));
}

#[test]
fn the_complete_table_is_only_built_for_a_board_that_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = uncached();
    options.cache = retrotable::Cache::at(folder.path());
    let (cache, puzzle) = (options.cache.clone(), define("aaab/bb*c/ccdd", "slide").with_depth(Some(6)));
    let solver = Solver::new(puzzle, options);
    assert_eq!(solver.solve(&solver.sample_at(6..=6, 1, 1).unwrap().board(0)).unwrap().unwrap().len(), 6);
    assert_eq!(cache.entries().unwrap().len(), 1);
    assert!(solver.solve(&solver.sample(1, 1).unwrap().board(0)).unwrap().unwrap().len() > 6);
    assert_eq!(cache.entries().unwrap().len(), 2);
}

#[test]
fn hints_that_run_out_of_time_name_the_board_that_was_given() {
    let mut options = uncached();
    options.time_limit = Some(std::time::Duration::from_millis(1));
    options.memory = Some(0);
    let solver = Solver::open("7x7", options).unwrap();
    let boards = solver.sample(1, 1).unwrap();
    let Err(Error::TimeLimit { board, .. }) = solver.all_hints(&boards) else { panic!("a 7x7 was solved") };
    assert_eq!(board, solver.puzzle().text(boards.pieces(0)));
}
