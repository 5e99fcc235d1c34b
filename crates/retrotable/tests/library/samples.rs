use std::collections::{BTreeMap, BTreeSet};

use retrotable::{Boards, Error, Extent, QueryError, Solver};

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
