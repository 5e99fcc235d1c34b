//! Every way to take a step must give the table that the model's own moves give.

use std::collections::{BTreeMap, HashMap, VecDeque};

use retrotable_keys::blocks::BlockGraph;
use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::rules::Moves;
use retrotable_model::{Board, Boards, Distance, Piece, RawBoard, RawBoards};
use retrotable_table::TableFile;
use retrotable_text::Puzzle;

use crate::{BuildError, Limits, Plan, Resources, check};

const LIMITS: Limits = Limits { memory: 1 << 30, bytes: None };

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

/// A definition of at most 20,160 boards. It may make no sense.
fn definition(random: &mut Random) -> String {
    const GAITS: [&str; 6] = ["slide", "king", "knight", "rook", "bishop", "queen"];
    let family = random.below(6);
    let (columns, labels) = match family {
        0 | 1 => random.pick(&[(4, "abcdef.."), (3, "aabbcc..."), (4, "aabbcde."), (3, "ab......."), (4, "abcd....")]),
        2 => random.pick(&[(3, "abcde."), (4, "aabbcde.")]),
        _ => random.pick(&[(7, "abcdefg"), (3, "abcdef"), (4, "aabbccde"), (2, "ab")]),
    };
    let drawn = |labels: &[char]| labels.chunks(columns).map(|row| String::from_iter(row) + "\\n").collect::<String>();
    let pieces = random.shuffled(labels.chars().collect());
    let mut goals = Vec::new();
    let has_wildcards = random.below(3) == 0;
    for _ in 0..1 + usize::from(has_wildcards) {
        let mut goal = random.shuffled(pieces.clone());
        for label in goal.iter_mut().filter(|_| has_wildcards && random.below(2) == 0) {
            *label = '?';
        }
        goals.push(format!("\"{}\"", drawn(&goal)));
    }
    let rules = match family {
        0 => format!("blank = '.'\nmoves = '{}'", random.pick(&GAITS)),
        1 => {
            let kinds = ('a'..='g').filter(|&label| labels.contains(label));
            let gaits: Vec<_> = kinds.map(|label| format!("{label} = '{}'", random.pick(&GAITS))).collect();
            format!("blank = '.'\nmoves = {{ {} }}", gaits.join(", "))
        }
        2 => "blank = '.'\nmoves = 'slide'\npush = true".into(),
        3 => format!("swap = true\nmoves = '{}'", random.pick(&GAITS[..3])),
        _ => {
            let mut turns = String::from("[turns]");
            for name in ["A", "B", "C"] {
                let cells = random.shuffled((0..pieces.len()).collect());
                turns += &format!("\n{name} = [{:?}]", &cells[..2 + random.below(cells.len() - 1)]);
            }
            turns
        }
    };
    format!("name = 'drawn'\npieces = \"{}\"\ngoal = [{}]\n{rules}\n", drawn(&pieces), goals.join(", "))
}

fn naive_distances(puzzle: &Puzzle) -> HashMap<Vec<Piece>, u16> {
    let mut distances: HashMap<_, _> = puzzle.goal_boards().map(|pieces| (pieces, 0)).collect();
    let mut open: VecDeque<_> = distances.keys().map(|pieces| Board::trusting(puzzle, pieces)).collect();
    while let Some(board) = open.pop_front() {
        let distance = distances[board.pieces()];
        for step in puzzle.moves(&board) {
            let after = puzzle.played(&board, step).unwrap();
            if !distances.contains_key(after.pieces()) {
                distances.insert(after.pieces().to_vec(), distance + 1);
                open.push_back(after);
            }
        }
    }
    distances
}

fn built(puzzle: &Puzzle, encoding: &Encoding, graph: Option<BlockGraph>) -> Vec<u8> {
    let resources =
        Resources { threads: 1, limits: LIMITS, work: "unused".as_ref(), progress: &|_| true, layer_found: &|_, _| {} };
    let mut file = std::io::Cursor::new(Vec::new());
    super::complete(puzzle, encoding, graph, &resources, &mut file).unwrap();
    file.into_inner()
}

fn assert_right(puzzle: &Puzzle, table: Vec<u8>, text: &str) {
    let table = TableFile::open(Box::new(table)).unwrap();
    let index = table.index().unwrap();
    let mut boards = Boards::new(puzzle);
    let mut expected = Vec::new();
    for (pieces, distance) in naive_distances(puzzle) {
        boards.push_pieces(&pieces);
        expected.push(Distance::Moves(distance));
    }
    let mut keys = vec![0u64; boards.len()];
    index.encoding.keys(&boards, 0, &mut keys);
    let mut found = vec![Distance::Beyond; keys.len()];
    index.find::<u64, 64>(&keys, &mut found).unwrap();
    assert!(found == expected, "{text}");
    assert_eq!(table.header().histogram.iter().sum::<u64>(), expected.len() as u64, "{text}");
}

fn kind_of_graph(puzzle: &Puzzle) -> &'static str {
    match puzzle.wider().map(|wider| wider.moves()) {
        None => "one blank",
        Some(Moves::Steps { gaits, .. }) if gaits.len() > 1 => "steps by kind",
        Some(Moves::Steps { gaits, .. }) if gaits[0].iter().any(|route| route.len() > 2) => "long steps",
        Some(Moves::Steps { .. }) => "steps",
        Some(Moves::Swaps(_)) => "swaps",
        Some(_) => "turns",
    }
}

#[test]
fn blocks_and_boards_give_the_distances_of_the_model() {
    let mut random = Random(12);
    let mut runs = BTreeMap::<&str, usize>::new();
    for _ in 0..120 {
        let text = definition(&mut random);
        let Ok(puzzle) = Puzzle::from_toml(&text) else { continue };
        let encoding = Encoding::new(KeySpace::plain(&puzzle).unwrap());
        let by_boards = built(&puzzle, &encoding, None);
        let graph = BlockGraph::complete(&encoding);
        *runs.entry(if graph.is_some() { kind_of_graph(&puzzle) } else { "no graph" }).or_default() += 1;
        if graph.is_some() {
            assert!(built(&puzzle, &encoding, graph) == by_boards, "{text}");
            *runs.entry("several goals").or_default() += usize::from(puzzle.goal_count() > 1);
        }
        assert_right(&puzzle, by_boards, &text);
    }
    for kind in ["steps", "long steps", "steps by kind", "swaps", "turns", "several goals", "no graph"] {
        assert!(runs.get(kind) >= Some(&2), "{kind}: {runs:?}");
    }
}

#[test]
fn only_sorted_tables_limit_the_goals() {
    let text = "name = 'any'\npieces = 'abcdefghijkl'\ngoal = 'a???????????'\nswap = true\nmoves = 'slide'";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert!(check(&puzzle, &Plan::Complete, LIMITS).is_ok());
    assert!(matches!(check(&puzzle, &Plan::Depth(1), LIMITS), Err(BuildError::TooManyGoals)));
}

#[test]
fn a_huge_table_that_nothing_bounds_is_refused() {
    let text = "name = 'ring'\ngoal = 'abcdefghijklmnopq...'\nblank = '.'\nmoves = 'slide'\nwrap = 'rows'";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert!(matches!(check(&puzzle, &Plan::Complete, LIMITS), Err(BuildError::TooLittleMemory { .. })));
}
