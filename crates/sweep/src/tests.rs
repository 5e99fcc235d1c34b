//! Every way to take a step must give the codes that the model's own moves give.

use std::collections::{BTreeMap, HashMap, VecDeque};

use retrotable_keys::blocks::BlockGraph;
use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::rules::Moves;
use retrotable_model::{Board, Boards, Piece, RawBoard, RawBoards};
use retrotable_table::{Coding, Residues};
use retrotable_text::Puzzle;

use crate::{Codes, Sweep};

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

/// Each key's code.
fn swept(encoding: &Encoding, graph: Option<BlockGraph>, codes: Codes) -> Vec<u32> {
    let planes = Sweep::of_boards(encoding, graph, codes).run(&|_, _| true).unwrap().planes;
    let mut bits = Vec::new();
    let unpack = |bytes: &[u8]| {
        bits.extend(bytes.iter().flat_map(|byte| (0..8).map(move |bit| u32::from(byte >> bit & 1))));
        Ok::<(), ()>(())
    };
    planes.pack(std::slice::from_ref(&(0..planes.key_count())), unpack).unwrap();
    let code = |bits: &[u32]| bits.iter().rfold(0, |code, bit| code << 1 | bit);
    bits.chunks(planes.code_bits().into()).map(code).take(planes.key_count() as usize).collect()
}

fn expected(encoding: &Encoding, distances: &HashMap<Vec<Piece>, u16>, codes: Codes) -> Vec<u32> {
    let mut boards = Boards::new(encoding.model());
    for pieces in distances.keys() {
        boards.push_pieces(pieces);
    }
    let mut keys = vec![0u64; boards.len()];
    encoding.keys(&boards, 0, &mut keys);
    let mut expected = vec![0; encoding.count() as usize];
    for (key, &distance) in keys.into_iter().zip(distances.values()) {
        expected[key as usize] = codes.of(distance);
    }
    expected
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
        let distances = naive_distances(&puzzle);
        let [halves, thirds] = [Residues::Halves, Residues::Thirds].map(Codes::Residues);
        for codes in [Codes::Distances(Coding::of(&puzzle)), halves, thirds] {
            let expected = expected(&encoding, &distances, codes);
            assert!(swept(&encoding, None, codes) == expected, "{codes:?} by boards: {text}");
            assert!(swept(&encoding, BlockGraph::complete(&encoding), codes) == expected, "{codes:?}: {text}");
        }
        let Some(graph) = BlockGraph::complete(&encoding) else {
            *runs.entry("no graph").or_default() += 1;
            continue;
        };
        *runs.entry(kind_of_graph(&puzzle)).or_default() += 1;
        *runs.entry("several goals").or_default() += usize::from(puzzle.goal_count() > 1);
        *runs.entry("bipartite").or_default() += usize::from(graph.is_bipartite());
    }
    for kind in ["steps", "long steps", "steps by kind", "swaps", "turns", "several goals", "bipartite", "no graph"] {
        assert!(runs.get(kind) >= Some(&2), "{kind}: {runs:?}");
    }
}
