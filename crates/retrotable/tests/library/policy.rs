//! What answers a question: no table is built before the searching has paid for it.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use retrotable::{Board, Build, Cache, Distance, Error, Event, Extent, Options, Puzzle, Solver};

use crate::{define, uncached};

/// The tables whose builds were announced.
#[derive(Clone, Default)]
struct Builds(Arc<Mutex<Vec<String>>>);

impl Builds {
    fn options(&self, cache: &Path) -> Options {
        let builds = self.clone();
        let mut options = uncached();
        options.cache = Cache::at(cache);
        options.observer = Some(Arc::new(move |event| {
            if let Event::Building { table, .. } = event {
                builds.0.lock().unwrap().push(table.into());
            }
            true
        }));
        options
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

fn one_move_out(puzzle: &Puzzle) -> Board {
    let goal = puzzle.goal();
    puzzle.moved(&goal, puzzle.neighbours(goal.blank())[0]).unwrap()
}

/// Three odd pieces, and the rest alike.
fn nearly_plain(rows: usize, columns: usize) -> Puzzle {
    let cells = format!("RRR{}*", "a".repeat(rows * columns - 4));
    let rows: Vec<&str> = (0..rows).map(|row| &cells[row * columns..][..columns]).collect();
    define(&rows.join("/"), "slide")
}

fn ring(cells: usize) -> Puzzle {
    let goal: Vec<String> = (0..cells).map(|label| label.to_string()).collect();
    let edges: Vec<_> = (0..cells).map(|cell| [cell, (cell + 1) % cells]).collect();
    Puzzle::from_toml(&format!("goal = '{}'\nblank = '0'\nedges = {edges:?}", goal.join(" "))).unwrap()
}

fn build(solver: &Solver, extent: Extent) {
    let mut build = Build::default();
    build.extent = extent;
    solver.build(&build).unwrap();
}

#[test]
fn an_easy_board_builds_no_dear_table() {
    let folder = tempfile::tempdir().unwrap();
    let builds = Builds::default();
    let deep = Puzzle::sliding(4, 4).unwrap().with_depth(Some(27));
    for puzzle in [nearly_plain(12, 12), nearly_plain(2, 100), Puzzle::sliding(3, 4).unwrap(), deep] {
        let solver = Solver::new(puzzle, builds.options(folder.path()));
        assert_eq!(solver.distance(&one_move_out(solver.puzzle())).unwrap(), Distance::Moves(1));
    }
    assert_eq!(builds.take(), [""; 0]);
    assert!(Cache::at(folder.path()).entries().unwrap().is_empty());
}

#[test]
fn enough_searching_pays_for_the_complete_table() {
    let folder = tempfile::tempdir().unwrap();
    let builds = Builds::default();
    let solver = Solver::open("3x4", builds.options(folder.path())).unwrap();
    let boards = solver.sample(300_000, 1).unwrap();
    let distances = solver.distances(&boards).unwrap();
    assert_eq!(builds.take().last().unwrap(), "the complete table of 3x4");
    assert!(distances == solver.table().unwrap().unwrap().distances(&boards).unwrap());
}

#[test]
fn a_table_comes_before_the_time_limit() {
    let mut options = uncached();
    options.time_limit = Some(Duration::from_nanos(1));
    let solver = Solver::open("3x4", options).unwrap();
    let boards = solver.sample(20, 1).unwrap();
    let distances = solver.distances(&boards).unwrap();
    assert_eq!(distances, solver.table().unwrap().unwrap().distances(&boards).unwrap());
}

#[test]
fn a_build_that_proves_too_large_is_not_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let table = || {
        let puzzle = Puzzle::sliding(4, 4).unwrap().with_depth(Some(29));
        Solver::new(puzzle, Builds::default().options(folder.path())).table().unwrap()
    };
    assert!(table().is_none());
    // A build takes a lock, which changes the folder.
    let changed = || folder.path().metadata().unwrap().modified().unwrap();
    let before = changed();
    assert!(table().is_none());
    assert_eq!(changed(), before);
    assert!(folder.path().read_dir().unwrap().all(|entry| entry.unwrap().metadata().unwrap().len() < 1000));
}

#[test]
fn too_little_memory_leads_to_the_search() {
    for memory in [1, 16_000_000] {
        let mut options = uncached();
        options.memory = Some(memory);
        let solver = Solver::open("knights", options).unwrap().with_depth(None);
        let board = solver.puzzle().parse("01011/110*1/01110/01010/00100").unwrap();
        assert_eq!(solver.distance(&board).unwrap(), Distance::Moves(18));
    }
}

#[test]
fn another_depth_keeps_the_tables() {
    let solver = Solver::open("2x4", uncached()).unwrap();
    let table = solver.table().unwrap().unwrap();
    assert!(Arc::ptr_eq(&table, &solver.with_depth(Some(3)).table().unwrap().unwrap()));
}

#[test]
fn a_solver_uses_what_it_has_built() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Builds::default().options(folder.path());
    options.memory = Some(16_000_000);
    let solver = Solver::open("4x4", options).unwrap();
    assert!(solver.table().unwrap().is_none());
    build(&solver, Extent::Depth(9));
    assert_eq!(solver.with_depth(Some(5)).table().unwrap().unwrap().depth(), Some(9));
}

#[test]
fn draws_at_several_distances_keep_one_table_and_their_boards() {
    let folder = tempfile::tempdir().unwrap();
    let options = Builds::default().options(folder.path());
    for distance in [8, 12, 10, 14, 8] {
        let draw = |options| Solver::open("4x4", options).unwrap().sample_at(distance..=distance, 20, 1).unwrap();
        assert_eq!(draw(options.clone()), draw(uncached()));
        assert_eq!(options.cache.entries().unwrap().len(), 1);
    }
}

#[test]
fn a_cached_sorted_table_does_not_change_a_draw_from_the_complete_one() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::open("2x4", Builds::default().options(folder.path())).unwrap();
    build(&solver, Extent::Depth(12));
    solver.distance(&one_move_out(solver.puzzle())).unwrap();
    let fresh = Solver::open("2x4", uncached()).unwrap();
    assert_eq!(solver.sample_at(10..=10, 20, 1).unwrap(), fresh.sample_at(10..=10, 20, 1).unwrap());
}

#[test]
fn counting_and_listing_by_search_agree_with_a_table() {
    let mut options = uncached();
    options.memory = Some(1);
    for goal in ["123/456/78*", "aab/b*c/cdd"] {
        for moves in ["slide", "king"] {
            let searching = Solver::new(define(goal, moves), options.clone());
            let looking_up = Solver::new(define(goal, moves), uncached());
            let boards = looking_up.sample_at(8..=14, 10, 1).unwrap();
            for board in (0..boards.len()).map(|at| boards.board(at)) {
                let all =
                    |solver: &Solver| solver.all_solutions(&board).unwrap().map(Result::unwrap).collect::<Vec<_>>();
                assert_eq!(all(&searching), all(&looking_up));
                assert_eq!(searching.count_solutions(&board).unwrap(), all(&looking_up).len() as u128);
            }
        }
    }
}

#[test]
fn counting_along_a_long_solution_searches_once() {
    let searches = Arc::new(Mutex::new(0));
    let counter = searches.clone();
    let mut options = uncached();
    options.observer = Some(Arc::new(move |event| {
        *counter.lock().unwrap() += usize::from(matches!(event, Event::Waiting));
        true
    }));
    let solver = Solver::new(ring(100), options);
    let board = solver.sample(1, 1).unwrap().board(0);
    assert_eq!(solver.count_solutions(&board).unwrap(), 1);
    assert!(*searches.lock().unwrap() < 100);
    assert!(solver.distance(&board).unwrap() > Distance::Moves(500));
}

#[test]
fn counting_keeps_the_time_limit_and_names_its_board() {
    let mut options = uncached();
    options.time_limit = Some(Duration::from_millis(20));
    let solver = Solver::open("8x8", options).unwrap();
    let board = solver.sample(1, 1).unwrap().board(0);
    let text = solver.puzzle().text(board.pieces());
    assert!(matches!(solver.count_solutions(&board), Err(Error::TimeLimit { board, .. }) if board == text));
}

#[test]
fn an_easy_answer_does_not_wait_for_a_later_search() {
    let solver = Solver::open("8x8", uncached()).unwrap();
    let mut boards = one_move_out(solver.puzzle()).as_batch().clone();
    boards.push(&solver.sample(1, 1).unwrap().board(0));
    let stop_at_first = |_, distances: &[Distance]| match distances {
        [] => Ok(()),
        [Distance::Moves(1)] => Err(Error::Interrupted),
        _ => panic!("{distances:?}"),
    };
    assert!(matches!(solver.distances_as_found(&boards, stop_at_first), Err(Error::Interrupted)));
}
