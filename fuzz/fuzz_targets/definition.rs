//! Any definition is refused, or gives a puzzle whose boards can be written, read again and encoded.

#![no_main]

use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::symmetry;
use retrotable_text::Puzzle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = Puzzle::from_toml(text) else { return };
    let boards = retrotable_query::sample_solvable(&puzzle, 1, 0).unwrap();
    let board = boards.board(0);
    let mut line = Vec::new();
    assert!(puzzle.is_solvable(&board));
    assert_eq!(puzzle.parse(&puzzle.text(board.pieces())).as_ref(), Ok(&board));
    puzzle.write_printable(board.pieces(), &mut line);
    assert!(!line.iter().any(u8::is_ascii_control));

    let Some(space) = KeySpace::new(&puzzle, symmetry::find(&puzzle)) else { return };
    let (encoding, mut keys, mut decoded) = (Encoding::new(space), [[0u128]; 2], boards.slice(0..0));
    encoding.keys(&boards, 0, &mut keys[0]);
    encoding.boards(&keys[0], &mut decoded);
    encoding.keys(&decoded, 0, &mut keys[1]);
    assert_eq!(keys[0], keys[1]);
});
