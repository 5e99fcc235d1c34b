//! Compact tables against dense ones.

use retrotable::{
    Advice, Boards, Build, BuildError, Cache, Error, Event, Extent, Layout, Pool, Puzzle, Sampling, Solver, Table,
};

use crate::{build_to, define, open, table, uncached};

fn listed(table: &Table) -> Vec<(Vec<u8>, u16)> {
    let mut listed = Vec::new();
    for part in table.scan(0..=u16::MAX).unwrap() {
        let (boards, distances) = part.unwrap();
        listed.extend(boards.iter().map(<[u8]>::to_vec).zip(distances));
    }
    listed
}

fn assert_same_solutions(compact: &Table, dense: &Table, boards: &Boards) {
    let [ours, theirs] = [compact, dense].map(|table| table.solutions(boards).unwrap());
    assert!(ours.distances() == theirs.distances());
    assert!(compact.distances(boards).unwrap() == theirs.distances());
    for at in 0..boards.len() {
        assert_eq!(ours.moves(at).map(Vec::from_iter), theirs.moves(at).map(Vec::from_iter));
    }
    assert_eq!(compact.distance(&boards.board(0)).unwrap(), theirs.distances()[0]);
}

/// Every call of a table gives the same.
pub fn assert_as_dense(puzzle: &Puzzle, boards: &Boards) {
    let [compact, dense] = [Extent::Compact, Extent::Complete].map(|extent| table(puzzle, extent));
    assert_eq!(compact.layout(), Layout::Compact);
    assert_eq!(compact.histogram(), dense.histogram());
    assert_same_solutions(&compact, &dense, boards);
    assert!(listed(&compact) == listed(&dense));
    let farthest = dense.histogram().len() as u16 - 1;
    assert_eq!(compact.sample(farthest..=farthest, 1, 7).unwrap(), dense.sample(farthest..=farthest, 1, 7).unwrap());
}

#[test]
fn one_blank_with_symmetries_and_odd_cycles() {
    for (goal, moves) in
        [("123/8*4/765", "slide"), ("aab/a*b/ccb", "king"), ("abc/d*e/fgh", "knight"), ("ab/c*", "slide")]
    {
        let puzzle = define(goal, moves);
        let solver = Solver::new(puzzle.clone(), uncached());
        let mut boards = solver.sample(1, 1).unwrap();
        for at in 0..300 {
            let mut board = boards.board(at);
            board
                .swap(retrotable::Cell((at % puzzle.cells()) as u8), retrotable::Cell((at / 7 % puzzle.cells()) as u8));
            boards.push(&board);
        }
        assert_as_dense(&puzzle, &boards);
    }
}

#[test]
fn the_knights_take_a_bit_for_each_class() {
    let solver = open("knights");
    let [compact, dense] = [Extent::Compact, Extent::Complete].map(|extent| table(solver.puzzle(), extent));
    assert_eq!(compact.entries(), 13 * 2_704_156);
    assert!(compact.bytes() <= 4_500_000);
    compact.verify().unwrap();
    assert_same_solutions(&compact, &dense, &solver.sample(5000, 1).unwrap());
}

/// It has enough keys for a layer to be folded into the planes.
#[test]
fn a_large_puzzle_with_odd_cycles() {
    let puzzle = define("aaaa/bbbb/cccc/ddd*", "king");
    let [compact, dense] = [Extent::Compact, Extent::Complete].map(|extent| table(&puzzle, extent));
    assert_eq!(compact.histogram(), dense.histogram());
    assert_same_solutions(&compact, &dense, &Solver::new(puzzle, uncached()).sample(2000, 1).unwrap());
}

#[test]
fn a_solver_gives_the_same_counts_hints_and_samples() {
    let puzzle = define("1234/567*", "slide");
    let [compact, dense] =
        [Extent::Compact, Extent::Complete].map(|extent| Solver::from_table(table(&puzzle, extent), uncached()));
    let mut levels = Sampling::new(20, 3);
    (levels.pool, levels.spread, levels.unique) = (Pool::Distances(5..=24), true, true);
    let boards = dense.draw(&levels).unwrap();
    assert_eq!(compact.draw(&levels).unwrap(), boards);
    assert_eq!(compact.all_hints(&boards).unwrap(), dense.all_hints(&boards).unwrap());
    assert_eq!(
        compact.with_depth(Some(9)).distances(&boards).unwrap(),
        dense.with_depth(Some(9)).distances(&boards).unwrap()
    );
    let hardest = dense.sample_at(36..=36, 1, 1).unwrap().board(0);
    assert_eq!(compact.count_solutions(&hardest).unwrap(), dense.count_solutions(&hardest).unwrap());
}

#[test]
fn one_in_the_cache_answers_with_no_further_build() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = uncached();
    options.cache = Cache::at(folder.path());
    let mut build = Build::default();
    build.extent = Extent::Compact;
    Solver::open("2x4", options.clone()).unwrap().build(&build).unwrap();

    options.observer = Some(std::sync::Arc::new(|event| !matches!(event, Event::Building { .. })));
    let solver = Solver::open("2x4", options).unwrap();
    assert_eq!(solver.distance(&solver.puzzle().parse("07214365").unwrap()).unwrap().moves(), Some(36));
    assert_eq!(solver.verify().unwrap()[0].layout(), Layout::Compact);
}

#[test]
fn refusals_point_to_the_layout_that_suits() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str, extent, memory| {
        let mut options = uncached();
        options.memory = Some(memory);
        build_to(&Solver::open(name, options).unwrap(), extent, &folder.path().join("t.rtab")).unwrap_err()
    };
    assert_eq!(refusal("2x7", Extent::Complete, 16_000_000_000).advice(), [Advice::Compact]);
    assert_eq!(refusal("2x7", Extent::Complete, 8_000_000_000).advice(), [Advice::MoreMemoryOrDepth]);
    assert!(matches!(refusal("2x7", Extent::Compact, 8_000_000_000), Error::Build(BuildError::TooLittleMemory { .. })));
    let cube = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/cube.toml");
    assert!(refusal(cube, Extent::Compact, 1 << 60).to_string().contains("at most 3674160 can be reached"));
    // Its table would take 400 TB.
    assert!(refusal("2x9", Extent::Compact, u64::MAX).to_string().contains("its disk has less room"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
