//! Random small graphs, pieces and goals: with odd cycles, dead ends and separate parts as they come.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable::{Extent, Layout, Puzzle, Solver};

use crate::naive::{Naive, arrangements};
use crate::{expected, parse_all, table, uncached};

#[derive(Debug)]
pub struct Random {
    goal: String,
    edges: Vec<(usize, usize)>,
}

impl Random {
    pub fn any() -> impl Strategy<Value = Self> {
        let sized = |(cells, kinds, is_bipartite): (usize, u8, bool)| {
            let labels = (1..cells as u8).map(|piece| b'a' + piece % kinds).chain(*b"*").collect::<Vec<_>>();
            let pairs = (0..cells).flat_map(|b| (0..b).map(move |a| (a, b)));
            let pairs: Vec<_> = pairs.filter(|(a, b)| !is_bipartite || (a + b) % 2 == 1).collect();
            let count = (cells - 1).min(pairs.len())..=pairs.len().min(2 * cells);
            (Just(labels).prop_shuffle(), prop::sample::subsequence(pairs, count))
        };
        (2..=8usize, 1..=10u8, any::<bool>())
            .prop_flat_map(sized)
            .prop_map(|(goal, edges)| Self { goal: String::from_utf8(goal).unwrap(), edges })
    }

    pub fn puzzle(&self) -> Puzzle {
        let edges: Vec<[usize; 2]> = self.edges.iter().map(|&edge| edge.into()).collect();
        Puzzle::from_toml(&format!("goal = '{}'\nblank = '*'\nedges = {edges:?}", self.goal)).unwrap()
    }

    pub fn naive(&self) -> Naive {
        Naive::search(&self.goal, b'*', self.edges.clone(), u16::MAX)
    }

    pub fn boards(&self) -> Vec<Vec<u8>> {
        arrangements(self.goal.as_bytes())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..Default::default() })]

    #[test]
    fn every_layout_agrees_with_the_naive_search(random in Random::any(), depth in 0..20u16) {
        let (puzzle, naive, texts) = (random.puzzle(), random.naive(), random.boards());
        let boards = parse_all(&puzzle, &texts);
        prop_assert_eq!(puzzle.solvable_boards(), Some(naive.distances.len() as u128));
        for (extent, depth) in [(Extent::Complete, None), (Extent::Compact, None), (Extent::Depth(depth), Some(depth))] {
            let table = table(&puzzle, extent);
            table.verify().unwrap();
            let wanted: Vec<_> = texts.iter().map(|board| expected(naive.distance(board), depth)).collect();
            prop_assert!(table.distances(&boards).unwrap() == wanted);

            let mut listed = Vec::new();
            Solver::from_table(table, uncached()).for_each_board(|boards, distances| {
                listed.extend(boards.iter().map(|board| puzzle.text(board).into_bytes()).zip(distances.to_vec()));
                Ok(())
            }).unwrap();
            listed.sort();
            let within = naive.distances.clone().into_iter().filter(|(_, moves)| depth.is_none_or(|depth| *moves <= depth));
            prop_assert!(listed.into_iter().eq(within.collect::<BTreeMap<_, _>>()));
        }
    }
}

#[test]
fn distances_above_255() {
    let edges = (0..30).map(|cell| (cell, (cell + 1) % 30)).collect();
    let ring = Random { goal: format!("*a{}", "b".repeat(28)), edges };
    let (puzzle, naive, texts) = (ring.puzzle(), ring.naive(), ring.boards());
    assert!(naive.histogram().len() > 400);
    for extent in [Extent::Complete, Extent::Compact, Extent::Depth(1000)] {
        let table = table(&puzzle, extent);
        table.verify().unwrap();
        let wanted: Vec<_> = texts.iter().map(|board| expected(naive.distance(board), None)).collect();
        assert_eq!(table.distances(&parse_all(&puzzle, &texts)).unwrap(), wanted);
    }
}

/// Blocks of these go from a few keys to many and back, and at times only a few blocks have any.
#[test]
fn thin_layers_in_large_blocks() {
    for (cells, marked, chord) in
        [(80, "ab", None), (80, "ab", Some(39)), (61, "ab", Some(20)), (26, "abc", Some(12)), (40, "aaa", Some(3))]
    {
        let ring = (0..cells).map(|cell| (cell, (cell + 1) % cells));
        let edges = ring.chain(chord.map(|cell| (0, cell))).collect();
        let random = Random { goal: format!("*{marked}{}", "z".repeat(cells - 1 - marked.len())), edges };
        let table = table(&random.puzzle(), Extent::Complete);
        assert_eq!(table.layout(), Layout::Dense);
        assert_eq!(table.histogram(), random.naive().histogram());
        table.verify().unwrap();
    }
}

#[test]
fn keys_of_more_than_64_bits() {
    let goal = "abcde/fghij/klmno/pqrst/uvwy*";
    let naive = Naive::search(&goal.replace('/', ""), b'*', crate::naive::grid(5, 5, &crate::naive::SLIDE), 12);
    let puzzle = crate::define(goal, "slide");
    let table = table(&puzzle, Extent::Depth(11));
    table.verify().unwrap();
    let wanted: Vec<_> = naive.distances.values().map(|&moves| expected(Some(moves), Some(11))).collect();
    assert!(table.distances(&parse_all(&puzzle, naive.distances.keys())).unwrap() == wanted);
}
