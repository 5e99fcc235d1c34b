//! The bulk path against the general reader, which is all that runs when text arrives a byte at a time.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn puzzle(which: usize) -> Puzzle {
    let define = |goal: &str| Puzzle::from_toml(&format!("moves = 'king'\nblank = '*'\ngoal = '''{goal}'''")).unwrap();
    match which {
        0 => define("11111\n01111\n00*11\n00001\n00000"),
        1 => define("#RR#\nGGBB\nGG*B\n#YY#"),
        2 => define("aaaaaaa\nbbbbbbb\nccccccc\naaaaaaa\nbbbbbbb\ncccccc*"),
        3 => define("1 2 3 4\n5 6 7 8\n9 10 11 *"),
        4 => Puzzle::sliding(3, 3).unwrap(),
        5 => Puzzle::sliding(4, 4).unwrap(),
        6 => Puzzle::sliding(6, 6).unwrap(),
        _ => define("aaabbbccc\ndddeeefff\nggghhhiii\njjklmnop*"),
    }
}

/// Between cells, between rows, after a board, and the width that labels are padded to with which character.
const LAYOUTS: [(&str, &str, &str, usize, &str); 10] = [
    ("", "\n", "\n", 0, ""),
    ("", "\r\n", "\r\n\r\n", 0, ""),
    ("", "", "\n", 0, ""),
    ("", "/", "\r", 0, ""),
    (" ", " ", "\n", 0, ""),
    (",", ",", "\r\n", 0, ""),
    (" ", "\n", "\n\n", 2, " "),
    (" ", "\r", "\r", 2, "0"),
    (", ", "], [", "]\n[", 0, ""),
    ("\t", "\n", " # 12 boards\n", 0, ""),
];

fn write(puzzle: &Puzzle, layout: usize, boards: usize, seed: &mut u64) -> String {
    let (cell_gap, row_gap, end, width, pad) = LAYOUTS[layout];
    let cell_gap = if puzzle.labels().spaced() && cell_gap.is_empty() { ";" } else { cell_gap };
    let mut below = |bound: usize| {
        *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (*seed >> 33) as usize % bound
    };
    let mut batch = Boards::new(puzzle);
    (0..boards).for_each(|_| puzzle.push_random(&mut below, &mut batch));
    let board = |pieces: &[u8]| {
        let mut labels = pieces.iter().map(|&piece| puzzle.label(piece));
        let mut cell = |_| labels.next().map(|label| pad.repeat(width.saturating_sub(label.len())) + label).unwrap();
        let rows =
            puzzle.grid().iter().map(|row| row.iter().flatten().map(&mut cell).collect::<Vec<_>>().join(cell_gap));
        rows.collect::<Vec<_>>().join(if row_gap.is_empty() { cell_gap } else { row_gap }) + end
    };
    batch.iter().map(board).collect()
}

/// Reads in pieces of `size` bytes, each first on a guess, as a thread that reads ahead would.
fn read(puzzle: &Puzzle, text: &[u8], size: usize, ahead: bool) -> (Batch, Result<(), BoardError>) {
    let (mut reader, mut batch) = (Reader::new(puzzle, &ReadOptions::default()).unwrap(), Batch::new(puzzle));
    let mut run = || {
        for (index, mut piece) in text.chunks(size).enumerate() {
            if let Some(guess) = reader.guess().filter(|_| ahead) {
                let mut boards = Boards::new(puzzle);
                let span = guess.read(piece, (index * size) as u64, &mut boards);
                reader.feed(&piece[..span.bytes.start], &mut batch)?;
                let adopted = reader.adopt(&span);
                (0..boards.len()).filter(|_| adopted).for_each(|board| batch.boards.push_from(&boards, board));
                piece = &piece[if adopted { span.bytes.end } else { span.bytes.start }..];
            }
            reader.feed(piece, &mut batch)?;
        }
        reader.finish(&mut batch)
    };
    let result = run();
    (batch, result)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn the_bulk_path_gives_the_general_readers_boards_and_errors(
        which in 0..8usize,
        runs in prop::collection::vec((0..LAYOUTS.len(), 1..70usize), 1..4),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3, prop::sample::select(&b"0129*xa #,/\t\r\n\xc3"[..])), 0..3),
        size in 1..3000usize,
        mut seed: u64,
    ) {
        let puzzle = puzzle(which);
        let mut text: Vec<u8> = runs.iter().flat_map(|&(layout, boards)| write(&puzzle, layout, boards, &mut seed).into_bytes()).collect();
        for (index, kind, byte) in edits {
            let at = index.index(text.len());
            match kind {
                0 => text[at] = byte,
                1 => text.insert(at, byte),
                _ => drop(text.remove(at)),
            }
        }
        // A bad line at the end shows whether lines were counted alike.
        text.extend(b"\n?");
        let general = read(&puzzle, &text, 1, false);
        prop_assert_eq!(&read(&puzzle, &text, text.len(), false), &general);
        prop_assert_eq!(&read(&puzzle, &text, size, true), &general);
    }
}

#[test]
fn regular_forms_take_the_bulk_path() {
    for (which, layout) in
        [0, 2, 3, 4, 5, 6, 7].into_iter().flat_map(|which| [0, 1, 2, 3, 4, 5, 6, 8, 9].map(|layout| (which, layout)))
    {
        let puzzle = puzzle(which);
        let text = write(&puzzle, layout, 400, &mut 7);
        let (start, rest) = text.as_bytes().split_at(text.len() / 2);
        let mut reader = Reader::new(&puzzle, &ReadOptions::default()).unwrap();
        reader.feed(start, &mut Batch::new(&puzzle)).unwrap();
        let mut boards = Boards::new(&puzzle);
        reader.guess().unwrap_or_else(|| panic!("puzzle {which}, layout {layout}: no form")).read(
            rest,
            start.len() as u64,
            &mut boards,
        );
        assert!(boards.len() >= 190, "puzzle {which}, layout {layout}: {} boards", boards.len());
    }
}

#[test]
fn an_endless_line_is_refused_early() {
    let puzzle = puzzle(4);
    let (_, result) = read(&puzzle, &vec![b' '; 2 * reader::MAX_LINE], 1000, false);
    assert_eq!(result, Err(Cause::LongLine { limit: reader::MAX_LINE }.at(1)));
}

#[test]
fn codes_are_checked_in_bulk_as_they_are_alone() {
    for puzzle in (0..8).map(puzzle) {
        let goal: Vec<u8> = puzzle.goal().pieces().iter().map(|&piece| puzzle.codes()[usize::from(piece)]).collect();
        for wrong in [goal[goal.len() - 1], 200] {
            let (mut codes, mut boards) = (goal.repeat(50), Boards::new(&puzzle));
            codes[20 * goal.len()] = wrong;
            assert_eq!(puzzle.boards_from_codes(&codes, &mut boards).unwrap_err().index, 20);
            assert_eq!((boards.len(), boards.board(19)), (20, puzzle.goal()));
        }
    }
}
