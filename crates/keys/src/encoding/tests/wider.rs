//! The same for the wider family.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable_model::counting::arrangements;
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{BLANK, Boards, Piece, RawBoards, symmetry};
use retrotable_text::Puzzle;

use super::{METHODS, defined_rank, method_name};
use crate::encoding::{Encoding, Key, KeySpace};
use crate::with_key;

const SLIDE: &str = "blank = '.'\nmoves = 'slide'";
const QUEEN: &str = "blank = '.'\nmoves = 'queen'";
const PUSH: &str = "blank = '.'\nmoves = 'slide'\npush = true";
const CHESS: &str = "blank = '.'\nmoves = { a = 'rook', b = 'knight', c = 'bishop', d = [] }";
const SWAP: &str = "swap = true\nmoves = 'slide'";
const FLIPS: &str = "[turns]\nA = [[0, 2]]\nB = [[0, 1, 2, 3, 4]]";

/// Rows of `width` cells, with each label as often as `counts` says. The blanks come last.
fn grid(width: usize, counts: &[usize], blanks: usize, rules: &str) -> String {
    let labels = ('a'..='z').chain('A'..='Z').zip(counts).chain([('.', &blanks)]);
    let cells: Vec<char> = labels.flat_map(|(label, &count)| std::iter::repeat_n(label, count)).collect();
    let rows: Vec<String> = cells.chunks(width).map(String::from_iter).collect();
    format!("goal = '''{}'''\n{rules}", rows.join("\n"))
}

/// A cube's stickers, a face a row, with every turn of the faces that lie on these sides of the three axes.
fn cube(size: i32, sides: &[i32]) -> String {
    // A sticker's place is doubled, so that it is whole.
    let mut stickers = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
        for at in 0..size * size {
            let mut place = [side * size, at / size * 2 + 1 - size, at % size * 2 + 1 - size];
            place.rotate_right(axis);
            stickers.push(place);
        }
    }
    let mut turns = String::from("[turns]");
    for (axis, side) in (0..3).flat_map(|axis| sides.iter().map(move |&side| (axis, side))) {
        let next = |&cell: &usize| {
            let mut place = stickers[cell];
            place.swap((axis + 1) % 3, (axis + 2) % 3);
            place[(axis + 1) % 3] *= -1;
            stickers.iter().position(|&other| other == place)
        };
        let turning = (0..stickers.len()).filter(|&cell| stickers[cell][axis] * side >= size - 1);
        let cycles = turning.map(|cell| std::iter::successors(Some(cell), next).take(4).collect::<Vec<_>>());
        let quarter: Vec<_> = cycles.filter(|cycle| cycle[1..].iter().all(|&cell| cell > cycle[0])).collect();
        let half: Vec<_> = quarter.iter().flat_map(|cycle| [[cycle[0], cycle[2]], [cycle[1], cycle[3]]]).collect();
        turns += &format!("\nQ{axis}{0} = {quarter:?}\nH{axis}{0} = {half:?}", side + 1);
    }
    let face = (size * size) as usize;
    grid(face, &[face; 6], 0, &turns)
}

/// Each puzzle with its method, and the way that it makes moves, picks images and numbers slots.
fn definitions() -> Vec<(&'static str, String)> {
    vec![
        ("FewKinds Shuffles Shuffles -", cube(2, &[1])),
        ("Arithmetic Shuffles Shuffles -", cube(3, &[-1, 1])),
        ("TwoKinds Shuffles Shuffles -", grid(8, &[16, 16], 0, SWAP)),
        ("TwoKinds Steps Shuffles Masks", grid(8, &[8, 8], 16, QUEEN)),
        ("TwoKinds Steps Shuffles Sums", grid(8, &[16, 16], 32, QUEEN)),
        ("TwoKinds Mover - Sums", grid(16, &[16, 2], 238, QUEEN)),
        ("EightDistinct Mover Shuffles Masks", grid(3, &[1; 8], 1, PUSH)),
        ("EightDistinct Steps - Masks", grid(4, &[1; 4], 8, CHESS)),
        ("EightDistinct Steps Shuffles Masks", grid(3, &[1], 8, SLIDE)),
        ("FewDistinct Steps - Masks", grid(4, &[1; 11], 5, SLIDE)),
        ("FewDistinct Shuffles Shuffles -", grid(5, &[1; 15], 0, SWAP)),
        ("ManyDistinct Shuffles Shuffles -", grid(4, &[1; 16], 0, SWAP)),
        ("ManyDistinct Shuffles Scalar -", grid(8, &[1; 32], 0, SWAP)),
        ("ManyDistinct Shuffles Shuffles -", grid(11, &[1; 33], 0, SWAP)),
        ("ManyDistinct Mover - Sums", grid(11, &[1; 32], 1, PUSH)),
        ("Arithmetic Shuffles Shuffles -", grid(17, &[1; 34], 0, SWAP)),
        ("Quads Shuffles Shuffles -", grid(4, &[4; 4], 0, SWAP)),
        ("Quads Shuffles Shuffles -", grid(8, &[8, 16, 8], 0, SWAP)),
        ("Quads Steps - Masks", grid(4, &[4, 4, 4, 3], 1, CHESS)),
        ("Quads Shuffles - -", grid(5, &[2, 1, 2], 0, FLIPS)),
        ("FewKinds Mover Scalar -", grid(16, &[256], 0, SWAP)),
        ("FewKinds Mover Scalar -", grid(16, &[255, 1], 0, SWAP)),
        ("FewKinds Mover Scalar Sums", grid(16, &[240], 16, SLIDE)),
        ("Arithmetic Mover - -", grid(16, &[16, 238, 2], 0, SWAP)),
    ]
}

/// For each puzzle, its keys with its symmetries and without.
static ENCODINGS: LazyLock<Vec<[Encoding; 2]>> = LazyLock::new(|| {
    let encodings = |(_, definition): (_, String)| {
        let puzzle = Puzzle::from_toml(&definition).unwrap();
        let spaces = [KeySpace::new(&puzzle, symmetry::find(&puzzle)), KeySpace::plain(&puzzle)];
        spaces.map(|space| Encoding::new(space.unwrap()))
    };
    definitions().into_iter().map(encodings).collect()
});

/// The key as `docs/table-format.md` defines it.
fn defined_key(space: &KeySpace, pieces: &[Piece]) -> u128 {
    let choose =
        |(cell, nth): (usize, usize)| cell.checked_sub(nth).map_or(0, |rest| arrangements(&[nth, rest]).unwrap());
    let key_of = |symmetry: &Symmetry| {
        let mut image = pieces.to_vec();
        symmetry.apply(pieces, &mut image);
        let slot: u128 = (0..image.len()).filter(|&cell| image[cell] == BLANK).zip(1..).map(choose).sum();
        image.retain(|&piece| piece != BLANK);
        slot * arrangements(&space.model().counts()[1..]).unwrap() + defined_rank(&image)
    };
    space.symmetries().iter().map(key_of).min().unwrap()
}

fn keys(encoding: &Encoding, boards: &Boards) -> Vec<u128> {
    with_key!(encoding, K => {
        let mut keys = vec![K::NONE; boards.len()];
        encoding.keys(boards, 0, &mut keys);
        keys.into_iter().map(Key::wide).collect()
    })
}

fn decoded(encoding: &Encoding, keys: &[u128]) -> Boards {
    let mut boards = Boards::new(encoding.model());
    encoding.boards(keys, &mut boards);
    boards
}

/// Checks two boards and all their neighbours, which fill several tiles.
fn check(encoding: &Encoding, pieces: &[Piece]) {
    let model = encoding.model();
    let mut boards = model.goal().as_batch().clone();
    boards.push_pieces(pieces);
    let own = keys(encoding, &boards);
    for (pieces, &key) in boards.iter().zip(&own) {
        assert_eq!(key, defined_key(encoding, pieces));
        assert_eq!(encoding.count_boards(&[key]), encoding.distinct_images(pieces).len() as u64);
    }

    let mut after = Boards::new(model);
    model.expand(&boards, &mut after, |_, _| {});
    let mut neighbours = Vec::new();
    encoding.neighbour_keys(&boards, 0..2, &mut neighbours);
    assert_eq!(neighbours, keys(encoding, &after));
    assert_eq!(neighbours, keys(encoding, &decoded(encoding, &neighbours)));
    if encoding.symmetries().len() == 1 {
        assert_eq!(decoded(encoding, &neighbours), after);
    }
}

fn shuffled_boards() -> Vec<impl Strategy<Value = Vec<Piece>>> {
    ENCODINGS.iter().map(|[encoding, _]| Just(encoding.model().goal().pieces().to_vec()).prop_shuffle()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 20, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn keys_follow_their_definition_and_decode(boards in shuffled_boards()) {
        for ([symmetric, plain], pieces) in ENCODINGS.iter().zip(&boards) {
            check(symmetric, pieces);
            check(plain, pieces);
        }
    }
}

#[test]
fn each_puzzle_runs_its_method_and_every_method_has_a_puzzle() {
    let describe =
        |encoding: &Encoding| format!("{} {}", method_name(encoding), encoding.stages.as_ref().unwrap().describe());
    let ran: Vec<_> = ENCODINGS.iter().map(|[encoding, _]| describe(encoding)).collect();
    assert_eq!(ran, definitions().iter().map(|&(expected, _)| expected).collect::<Vec<_>>());
    for method in METHODS {
        assert!(ran.iter().any(|ran| ran.starts_with(method)), "no puzzle runs {method}");
    }
}

#[test]
fn the_keys_at_the_ends_of_slots_decode() {
    for [_, plain] in ENCODINGS.iter() {
        let count = plain.count();
        let ends = [0, plain.sequences - 1, plain.sequences % count, count / 2, count - plain.sequences, count - 1];
        let boards = decoded(plain, &ends);
        assert_eq!(boards.iter().map(|pieces| defined_key(plain, pieces)).collect::<Vec<_>>(), ends);
        assert_eq!(keys(plain, &boards), ends);
    }
}

#[test]
fn the_symmetries_of_cubes_are_found() {
    assert_eq!(ENCODINGS[0][0].symmetries().len(), 6);
    assert!(ENCODINGS[1][0].symmetries().len() >= 12);
}
