//! Any definition is refused, or gives a puzzle whose boards can be written, read again and encoded.

#![no_main]

use retrotable_keys::encoding::{Encoding, KeySpace};
use retrotable_model::{Board, symmetry};
use retrotable_text::Puzzle;

/// A solvable board, some moves from a random one or from a goal. Each move can be undone.
fn scrambled(puzzle: &Puzzle) -> Board {
    let mut board = retrotable_query::sample_solvable(puzzle, 1, 0).map_or(puzzle.goal(), |boards| boards.board(0));
    for choice in 0..10 {
        let moves = puzzle.moves(&board);
        let Some(&step) = moves.iter().cycle().nth(choice * 7) else { break };
        let next = puzzle.played(&board, step).unwrap();
        assert!(puzzle.moves(&next).into_iter().any(|back| puzzle.played(&next, back).unwrap() == board));
        board = next;
    }
    board
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = Puzzle::from_toml(text) else { return };
    let board = scrambled(&puzzle);
    let boards = board.as_batch();
    let mut line = Vec::new();
    assert_ne!(puzzle.solvability(board.pieces()), Some(false));
    assert_eq!(puzzle.parse(&puzzle.text(board.pieces())).as_ref(), Ok(&board));
    puzzle.write_printable(board.pieces(), &mut line);
    assert!(!line.iter().any(u8::is_ascii_control));

    let Some(space) = KeySpace::new(&puzzle, symmetry::find(&puzzle)) else { return };
    let encoding = Encoding::new(space);
    let mut keys = [[0u128]; 2];
    let mut decoded = boards.slice(0..0);
    encoding.keys(boards, 0, &mut keys[0]);
    encoding.boards(&keys[0], &mut decoded);
    encoding.keys(&decoded, 0, &mut keys[1]);
    assert_eq!(keys[0], keys[1]);
});
