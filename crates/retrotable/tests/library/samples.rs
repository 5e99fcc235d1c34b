use std::collections::{BTreeMap, BTreeSet};

use retrotable::{Boards, Error, Extent, Pool, QueryError, Sampling, Solver};

use crate::naive::{Naive, SLIDE, arrangements, grid};
use crate::{define, open, table, uncached};

/// Pearson's test, at about five standard deviations, on the first board of many samples.
fn assert_uniform(population: usize, sample: impl Fn(u64) -> Boards) {
    const EACH: usize = 60;
    let mut counts = BTreeMap::new();
    (0..EACH * population).for_each(|seed| *counts.entry(sample(seed as u64).pieces(0).to_vec()).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), population);
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - EACH as f64).powi(2) / EACH as f64).sum();
    assert!(chi_squared < population as f64 + 5.0 * (2.0 * population as f64).sqrt(), "{chi_squared}");
}

#[test]
fn samples_are_uniform_over_boards_and_not_over_symmetry_classes() {
    // Its symmetries map some boards to themselves, so classes differ in size.
    let puzzle = define("aba/b*b/aba", "king");
    for extent in [Extent::Depth(3), Extent::Complete] {
        let solver = Solver::from_table(table(&puzzle, extent), uncached());
        let population = solver.histogram().unwrap()[..=3].iter().sum::<u64>() as usize;
        assert_uniform(population, |seed| solver.sample_at(0..=3, 3, seed).unwrap());
    }
}

#[test]
fn samples_without_a_table_are_uniform_over_the_solvable_boards() {
    for goal in ["123/45*", "12/3*", "ab#c/d*ef/##gh"] {
        let solver = Solver::new(define(goal, "slide"), uncached());
        let solvable = solver.histogram().unwrap().iter().sum::<u64>() as usize;
        assert_uniform(solvable, |seed| solver.sample(2, seed).unwrap());
    }
}

#[test]
fn a_whole_layer_can_be_drawn_but_no_more() {
    let solver = open("eight");
    let farthest = solver.sample_at(30..=30, 148, 1).unwrap();
    assert_eq!(farthest.iter().collect::<BTreeSet<_>>().len(), 148);
    assert!(solver.distances(&farthest).unwrap().iter().all(|distance| distance.moves() == Some(30)));
    let too_many = solver.sample_at(30..=30, 149, 1);
    assert!(matches!(too_many, Err(Error::Query(QueryError::TooFewBoards { available: 148, .. }))));
}

#[test]
fn a_puzzle_without_keys_is_sampled_near_its_goal() {
    let solver = open("6x6");
    assert_uniform(14, |seed| solver.sample_at(2..=3, 1, seed).unwrap());
    let boards = solver.sample_at(10..=10, 50, 1).unwrap();
    assert!(solver.distances(&boards).unwrap().iter().all(|distance| distance.moves() == Some(10)));
    assert!(matches!(solver.sample_at(50..=50, 1, 1), Err(Error::TooFarToSample { .. })));
}

#[test]
fn little_memory_never_changes_a_seeds_boards() {
    let mut options = uncached();
    options.memory = Some(16_000_000);
    let drawn = Solver::open("3x4", options).unwrap().sample_at(5..=5, 1, 1);
    assert!(matches!(drawn, Err(Error::Build(retrotable::BuildError::TooLittleMemory { .. }))));
}

#[test]
fn a_seed_keeps_its_boards() {
    let text = |solver: &Solver, boards: Boards| solver.puzzle().text(boards.pieces(1));
    let (knights, fifteen, large) = (open("knights"), open("4x4"), open("5x5"));
    assert_eq!(text(&knights, knights.sample_at(15..=15, 2, 7).unwrap()), "1110110111100*00000100011");
    assert_eq!(text(&fifteen, fifteen.sample(2, 7).unwrap()), "12 5 6 1 4 0 13 2 14 9 3 10 7 11 8 15");
    assert_eq!(
        text(&large, large.sample(2, 7).unwrap()),
        "8 19 24 21 9 7 5 23 14 1 3 18 22 10 11 4 17 16 6 12 13 0 15 20 2"
    );
}

fn request(pool: Pool, count: usize) -> Sampling {
    let mut sampling = Sampling::new(count, 1);
    sampling.pool = pool;
    sampling
}

fn texts(solver: &Solver, boards: &Boards) -> Vec<Vec<u8>> {
    boards.iter().map(|board| solver.puzzle().text(board).into_bytes()).collect()
}

fn drawn_set(solver: &Solver, sampling: &Sampling) -> BTreeSet<Vec<u8>> {
    texts(solver, &solver.draw(sampling).unwrap()).into_iter().collect()
}

fn refusal(solver: &Solver, sampling: &Sampling) -> QueryError {
    match solver.draw(sampling) {
        Err(Error::Query(error)) => error,
        other => panic!("{other:?}"),
    }
}

/// A sliding puzzle of two rows, and the naive search of it.
fn two_rows(goal: &str) -> (Solver, Naive) {
    let cells = goal.replace('/', "");
    let naive = Naive::search(&cells, b'*', grid(2, cells.len() as i32 / 2, &SLIDE), u16::MAX);
    (Solver::new(define(goal, "slide"), uncached()), naive)
}

fn unique_boards(naive: &Naive) -> BTreeSet<Vec<u8>> {
    naive.distances.keys().filter(|board| naive.solutions(board).take(2).count() == 1).cloned().collect()
}

#[test]
fn every_board_with_one_shortest_solution_can_be_drawn_and_no_other() {
    for goal in ["1234/567*", "aabb/cc*a"] {
        let (solver, naive) = two_rows(goal);
        let unique = unique_boards(&naive);
        for spread in [false, true] {
            let mut sampling = request(Pool::Solvable, 20);
            sampling.unique = true;
            sampling.spread = spread;
            assert!(drawn_set(&solver, &sampling).is_subset(&unique));
            sampling.count = unique.len();
            assert_eq!(drawn_set(&solver, &sampling), unique);
            sampling.count += 1;
            let error = refusal(&solver, &sampling);
            assert!(matches!(error, QueryError::TooFewUnique { available, .. } if available == unique.len()));
        }
    }
}

#[test]
fn unique_and_unsolvable_boards_are_uniform() {
    let (solver, naive) = two_rows("123/45*");
    let draw = |pool: Pool, unique: bool, seed: u64| {
        let mut sampling = request(pool, 2);
        sampling.seed = seed;
        sampling.unique = unique;
        solver.draw(&sampling).unwrap()
    };
    let near = unique_boards(&naive).iter().filter(|board| naive.distance(board) <= Some(7)).count();
    assert_uniform(near, |seed| draw(Pool::Distances(0..=7), true, seed));
    assert_uniform(360, |seed| draw(Pool::Unsolvable, false, seed));
}

#[test]
fn a_puzzle_without_keys_has_unique_boards_too() {
    let solver = open("6x6");
    let goal: String = ('A'..='Z').chain('a'..='i').chain(['*']).collect();
    let naive = Naive::search(&goal, b'*', grid(6, 6, &SLIDE), 8);
    let unique = unique_boards(&naive).len();
    assert!(unique < naive.distances.len());
    let mut sampling = request(Pool::Distances(0..=8), unique);
    sampling.unique = true;
    let boards = solver.draw(&sampling).unwrap();
    assert!((0..unique).all(|at| solver.count_solutions(&boards.board(at)).unwrap() == 1));
    sampling.count += 1;
    assert!(matches!(refusal(&solver, &sampling), QueryError::TooFewUnique { .. }));
}

#[test]
fn a_spread_is_even_and_rising_and_makes_up_for_small_layers() {
    let (solver, naive) = two_rows("123/45*");
    assert_eq!(naive.histogram()[..5], [1, 2, 3, 5, 6]);
    let distances = |range, count| {
        let mut sampling = request(Pool::Distances(range), count);
        sampling.spread = true;
        let boards = texts(&solver, &solver.draw(&sampling).unwrap());
        Vec::from_iter(boards.iter().map(|board| naive.distance(board).unwrap()))
    };
    assert_eq!(distances(0..=4, 14), [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4]);
    assert_eq!(distances(5..=7, 6), [5, 5, 6, 6, 7, 7]);
    assert_eq!(distances(1..=u16::MAX, 3), [1, 11, 21]);
}

#[test]
fn the_farthest_boards_are_the_last_layer() {
    let (solver, naive) = two_rows("1234/567*");
    let farthest = naive.distances.values().max().copied();
    let boards: BTreeSet<_> =
        naive.distances.keys().filter(|board| naive.distance(board) == farthest).cloned().collect();
    assert_eq!(drawn_set(&solver, &request(Pool::Farthest, boards.len())), boards);
    assert!(matches!(refusal(&open("4x4"), &request(Pool::Farthest, 1)), QueryError::UnknownFarthest));
}

#[test]
fn every_unsolvable_board_can_be_drawn_and_no_other() {
    let (solver, naive) = two_rows("123/45*");
    let unsolvable = arrangements(b"12345*").into_iter().filter(|board| naive.distance(board).is_none()).collect();
    assert_eq!(drawn_set(&solver, &request(Pool::Unsolvable, 360)), unsolvable);
    let too_many = refusal(&solver, &request(Pool::Unsolvable, 361));
    assert!(matches!(too_many, QueryError::TooFewBoards { available: 360, .. }));
    assert!(matches!(refusal(&two_rows("113/45*").0, &request(Pool::Unsolvable, 1)), QueryError::AllSolvable));

    // No theorem covers two blanks in a row of cells.
    let row = Solver::new(define("ab**", "slide"), uncached());
    let swapped = ["ba**", "b*a*", "b**a", "*ba*", "*b*a", "**ba"].map(Vec::from);
    assert_eq!(drawn_set(&row, &request(Pool::Unsolvable, 6)), swapped.into());
}

#[test]
fn short_walks_never_turn_back_and_so_end_at_their_length() {
    let (solver, naive) = two_rows("1234/567*");
    let layer: BTreeSet<_> = naive.distances.keys().filter(|board| naive.distance(board) == Some(5)).cloned().collect();
    assert_eq!(drawn_set(&solver, &request(Pool::Walk(5), layer.len())), layer);
    let too_many = refusal(&solver, &request(Pool::Walk(5), layer.len() + 1));
    assert!(matches!(too_many, QueryError::TooFewWalks { found, .. } if found == layer.len()));

    let mut sampling = request(Pool::Walk(30), 200);
    sampling.unique = true;
    assert!(drawn_set(&solver, &sampling).is_subset(&unique_boards(&naive)));
}

#[test]
fn batches_hold_the_boards_of_one_draw() {
    let solver = open("4x4");
    let mut boards = Vec::new();
    let take = |batch: &Boards| {
        boards.extend(texts(&solver, batch));
        Ok(())
    };
    solver.draw_in_batches(&Sampling::new(40_000, 7), take).unwrap();
    assert_eq!(boards, texts(&solver, &solver.sample(40_000, 7).unwrap()));
}

#[test]
fn requests_past_the_limits_are_refused() {
    let draw = |pool| {
        let mut sampling = Sampling::new(1, 1);
        sampling.pool = pool;
        open("4x4").draw(&sampling)
    };
    let (high, low) = (60, 50);
    assert!(matches!(draw(Pool::Distances(high..=low)), Err(Error::Query(QueryError::NoDistances))));
    assert!(matches!(draw(Pool::Walk(1_000_001)), Err(Error::Query(QueryError::WalkTooLong { .. }))));
}
