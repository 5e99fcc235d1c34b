use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable_model::counting::{arrangements, is_odd, tally};
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{Board, Boards, Piece, RawBoard, symmetry};
use retrotable_text::Puzzle;

use super::encoder::Encoding;
use super::key::Key;
use super::method::Method;
use super::space::KeySpace;
use crate::with_key;

mod wider;

/// A puzzle for each method, with and without parity and symmetry, and with both widths of key.
const GOALS: [(&str, &str, &str); 16] = [
    ("TwoKinds", "knight", "11111\n01111\n00*11\n00001\n00000"),
    ("TwoKinds", "king", "aaaaaaaa\nbbbbbbbb\naaaaaaaa\nbbbbbbb*"),
    ("EightDistinct", "slide", "123\n8*4\n765"),
    ("EightDistinct", "king", "123\n45*"),
    ("FewDistinct", "slide", "1234\n5678\n9abc\ndef*"),
    ("ManyDistinct", "slide", "12345\n6789a\nbcdef\nghijk\nlmno*"),
    ("ManyDistinct", "king", "123456\n789abc\ndefgh*"),
    ("Quads", "king", "#RR#\nGGBB\nGG*B\n#YY#"),
    ("FewKinds", "knight", "111111\n111111\n111111\n000000\n000000\n00000*"),
    ("Arithmetic", "slide", "aabbcc\nddeeff\ngghhii\njjkkll\nmmnno*"),
    ("EightDistinct", "slide", "ab#cd\ne*#fg"),
    ("FewKinds", "slide", "aaaaaa\nbbbbbb\ncccccc\naaaaaa\nbbbbb*\ncccccc"),
    ("Quads", "king", "aaaaaaaa\naaaaaaab\naaaaaaac\naaaaaad*"),
    ("Quads", "slide", "aaaaa\nabbbb\nbb*cc\nccccd\nddddd"),
    ("ManyDistinct", "slide", "123456789abcdefg\nhijklmnopqrstuv*"),
    ("ManyDistinct", "slide", "123456789abcdefgh\nijklmnopqrstuvwy*"),
];

fn encoding(which: usize) -> Encoding {
    let (_, moves, goal) = GOALS[which];
    let puzzle = Puzzle::from_toml(&format!("moves = '{moves}'\nblank = '*'\ngoal = '''{goal}'''")).unwrap();
    Encoding::new(KeySpace::new(&puzzle, symmetry::find(&puzzle)).unwrap())
}

fn key(encoding: &Encoding, board: &Board) -> u128 {
    with_key!(encoding, K => {
        let mut key = [0 as K];
        encoding.keys(board.as_batch(), 0, &mut key);
        if key[0] == K::NONE { u128::NONE } else { key[0].wide() }
    })
}

/// How many sequences of the same pieces come before this one in dictionary order.
fn defined_rank(sequence: &[Piece]) -> u128 {
    let kinds = sequence.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut counts = tally(sequence.iter().copied(), kinds);
    let mut rank = 0;
    for &piece in sequence {
        for smaller in (1..usize::from(piece)).filter(|&smaller| counts[smaller] > 0) {
            let mut rest = counts.clone();
            rest[smaller] -= 1;
            rank += arrangements(&rest).unwrap();
        }
        counts[usize::from(piece)] -= 1;
    }
    rank
}

/// The key as the module's documentation defines it.
fn defined_key(encoding: &Encoding, board: &Board) -> u128 {
    let key_of = |symmetry: &Symmetry| {
        let mut image = board.pieces().to_vec();
        symmetry.apply(board.pieces(), &mut image);
        let slot = encoding.slots.iter().position(|slot| image[slot.blank.index()] == 0)?;
        image.retain(|&piece| piece != 0);
        let rank = defined_rank(&image);
        let solvable = encoding.slots[slot].parity.is_none_or(|odd| odd == is_odd(image.iter().copied()));
        solvable.then(|| slot as u128 * encoding.sequences + (rank >> u8::from(encoding.halved)))
    };
    encoding.symmetries().iter().filter_map(key_of).min().unwrap_or(u128::NONE)
}

fn shuffled_board() -> impl Strategy<Value = (usize, Vec<u8>)> {
    (0..GOALS.len())
        .prop_flat_map(|which| (Just(which), Just(encoding(which).model().goal().pieces().to_vec()).prop_shuffle()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    fn keys_follow_their_definition_and_decode((which, pieces) in shuffled_board()) {
        let encoding = encoding(which);
        let board = Board::trusting(encoding.model(), &pieces);
        let key = key(&encoding, &board);
        prop_assert_eq!(key, defined_key(&encoding, &board));
        if key == u128::NONE {
            prop_assert!(!encoding.model().is_solvable(&board));
        } else {
            let mut decoded = Boards::new(encoding.model());
            let mut images = Boards::new(encoding.model());
            encoding.boards(&[key], &mut decoded);
            let symmetries = encoding.distinct_images(decoded.pieces(0));
            for _ in &symmetries {
                images.push_from(&decoded, 0);
            }
            symmetry::apply_each(encoding.symmetries(), &symmetries, &mut images);
            prop_assert!((0..images.len()).any(|image| images.board(image) == board));
            prop_assert_eq!(encoding.count_boards(&[key]), images.len() as u64);
        }
    }

    #[test]
    fn neighbour_keys_are_the_keys_of_the_neighbours((which, pieces) in shuffled_board()) {
        let encoding = encoding(which);
        let puzzle = encoding.model();
        let mut keys = Vec::<u128>::new();
        let board = Board::trusting(puzzle, &pieces);
        encoding.neighbour_keys(board.as_batch(), 0..1, &mut keys);
        let moved = puzzle.neighbours(board.blank()).iter().map(|&cell| puzzle.moved(&board, cell).unwrap());
        prop_assert_eq!(keys, moved.map(|board| key(&encoding, &board)).collect::<Vec<_>>());
    }
}

/// Lists the methods once, in a match that stops compiling when one is left out.
macro_rules! methods {
    ($($name:ident),*) => {
        const METHODS: &[&str] = &[$(stringify!($name)),*];

        fn method_name(encoding: &Encoding) -> &'static str {
            match encoding.method {
                $(Method::$name(_) => stringify!($name),)*
            }
        }
    };
}

methods!(TwoKinds, EightDistinct, FewDistinct, ManyDistinct, Quads, FewKinds, Arithmetic);

#[test]
fn each_puzzle_runs_its_method_and_every_method_has_a_puzzle() {
    let ran: Vec<_> = (0..GOALS.len()).map(|which| method_name(&encoding(which))).collect();
    assert_eq!(ran, GOALS.map(|(method, ..)| method));
    for method in METHODS {
        assert!(ran.contains(method), "no puzzle runs {method}");
    }
}

#[test]
fn the_first_and_last_keys_of_each_slot_decode() {
    for encoding in (0..GOALS.len()).map(|which| Encoding::new(KeySpace::plain(encoding(which).model()).unwrap())) {
        for first in (0..encoding.slots.len() as u128).map(|slot| slot * encoding.sequences) {
            let ends = [first, first + encoding.sequences - 1];
            let mut boards = Boards::new(encoding.model());
            encoding.boards(&ends, &mut boards);
            assert_eq!([0, 1].map(|end| key(&encoding, &boards.board(end))), ends);
        }
    }
}

#[test]
fn symmetries_are_found_and_capped() {
    assert_eq!([0, 2, 4, 7].map(|which| encoding(which).symmetries().len()), [2, 8, 2, 1]);
    let edges: Vec<_> = (1..12).map(|leaf| [0, leaf]).collect();
    let star = Puzzle::from_toml(&format!("blank = '*'\ngoal = '*abcdefghijk'\nedges = {edges:?}")).unwrap();
    assert!((6..=symmetry::MAX_SYMMETRIES).contains(&symmetry::find(&star).len()));
}
