//! The bulk path against the general reader, which is all that runs when text arrives a byte at a time.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use retrotable_model::Boards;

use super::*;
use crate::{Notation, Puzzle, ReadAdvice};

pub(super) fn puzzle(which: usize) -> Puzzle {
    match which {
        0 => define("11111\n01111\n00*11\n00001\n00000"),
        1 => define("#RR#\nGGBB\nGG*B\n#YY#"),
        2 => define("aaaaaaa\nbbbbbbb\nccccccc\naaaaaaa\nbbbbbbb\ncccccc*"),
        3 => define("1 2 3 4\n5 6 7 8\n9 10 11 *"),
        4 => Puzzle::sliding(3, 3).unwrap(),
        5 => Puzzle::sliding(4, 4).unwrap(),
        6 => Puzzle::sliding(6, 6).unwrap(),
        7 => define("aaabbbccc\ndddeeefff\nggghhhiii\njjklmnop*"),
        8 => define("ab*\n**c\n*de"),
        9 => define("1 2 3 4\n5 6 7 8\n9 10 * *"),
        10 => swapping("123\n456\n789"),
        11 => swapping("1 2 3 4\n5 6 7 8\n9 10 11 12"),
        _ => swapping(&"aaaabbbbccccddde\n".repeat(16)),
    }
}

const PUZZLES: usize = 13;

pub(super) fn define(goal: &str) -> Puzzle {
    Puzzle::from_toml(&format!("moves = 'king'\nblank = '*'\ngoal = '''{goal}'''")).unwrap()
}

pub(super) fn swapping(goal: &str) -> Puzzle {
    Puzzle::from_toml(&format!("moves = 'slide'\nswap = true\ngoal = '''{goal}'''")).unwrap()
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

pub(super) fn shuffled(puzzle: &Puzzle, boards: usize, seed: &mut u64) -> Boards {
    let mut below = |bound: usize| {
        *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (*seed >> 33) as usize % bound
    };
    let mut batch = Boards::new(puzzle);
    for _ in 0..boards {
        let mut board = puzzle.goal();
        for cell in puzzle.all_cells() {
            board.swap(cell, retrotable_model::Cell(below(cell.index() + 1) as u8));
        }
        batch.push(&board);
    }
    batch
}

fn write(puzzle: &Puzzle, layout: usize, boards: usize, ids: bool, seed: &mut u64) -> String {
    let (cell_gap, row_gap, end, width, pad) = LAYOUTS[layout];
    let cell_gap = if puzzle.labels().spaced() && cell_gap.is_empty() { ";" } else { cell_gap };
    let batch = shuffled(puzzle, boards, seed);
    let board = |pieces: &[u8]| {
        let mut labels = pieces.iter().map(|&piece| puzzle.label(piece));
        let mut cell = |_| labels.next().map(|label| pad.repeat(width.saturating_sub(label.len())) + label).unwrap();
        let rows =
            puzzle.grid().iter().map(|row| row.iter().flatten().map(&mut cell).collect::<Vec<_>>().join(cell_gap));
        rows.collect::<Vec<_>>().join(if row_gap.is_empty() { cell_gap } else { row_gap }) + end
    };
    let id = |at: usize| if ids { format!("{}{}", at * at, [" ", ","][layout % 2]) } else { String::new() };
    batch.iter().enumerate().map(|(at, pieces)| id(at) + &board(pieces)).collect()
}

pub(super) fn reader(puzzle: &Puzzle, ids: bool) -> Reader {
    Reader::new(puzzle, &ReadOptions { ids, ..ReadOptions::default() }).unwrap()
}

/// Reads in pieces of `size` bytes, each first on a guess, as a thread that reads ahead would.
pub(super) fn read(
    puzzle: &Puzzle,
    text: &[u8],
    ids: bool,
    size: usize,
    ahead: bool,
) -> (Batch, Result<(), BoardError>) {
    let mut reader = reader(puzzle, ids);
    let mut batch = Batch::new(puzzle);
    let mut run = || {
        for (index, mut piece) in text.chunks(size).enumerate() {
            if let Some(guess) = reader.guess().filter(|_| ahead) {
                let mut guessed = Batch::new(puzzle);
                let span = guess.read(piece, (index * size) as u64, &mut guessed);
                reader.feed(&piece[..span.bytes.start], &mut batch)?;
                let adopted = reader.adopt(&span);
                batch.extend_from(&guessed, 0..if adopted { guessed.boards.len() } else { 0 });
                piece = &piece[if adopted { span.bytes.end } else { span.bytes.start }..];
            }
            reader.feed(piece, &mut batch)?;
        }
        reader.finish(&mut batch)
    };
    let result = run();
    (batch, result)
}

/// Replaces, inserts or removes some bytes, and compares the bulk path with the general reader, also read ahead.
pub(super) fn check_edited(
    puzzle: &Puzzle,
    mut text: Vec<u8>,
    edits: Vec<(prop::sample::Index, i32, u8)>,
    ids: bool,
    size: usize,
) -> Result<(), TestCaseError> {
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
    let general = read(puzzle, &text, ids, 1, false);
    prop_assert_eq!(&read(puzzle, &text, ids, text.len(), false), &general);
    prop_assert_eq!(&read(puzzle, &text, ids, size, true), &general);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 4000, ..Default::default() })]

    #[test]
    fn the_bulk_path_gives_the_general_readers_boards_and_errors(
        which in 0..PUZZLES,
        runs in prop::collection::vec((0..LAYOUTS.len(), 1..70usize), 1..4),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3, prop::sample::select(&b"0129*xa #,/\t\r\n\xc3"[..])), 0..3),
        size in 1..3000usize,
        ids in prop::bool::weighted(0.3),
        mut seed: u64,
    ) {
        let puzzle = puzzle(which);
        let text: Vec<u8> = runs.iter().flat_map(|&(layout, boards)| write(&puzzle, layout, boards, ids, &mut seed).into_bytes()).collect();
        check_edited(&puzzle, text, edits, ids, size)?;
    }
}

#[test]
fn regular_forms_take_the_bulk_path() {
    let forms = [0, 1, 2, 3, 4, 5, 6, 8, 9].map(|layout| (layout, false)).into_iter().chain([(2, true), (5, true)]);
    for (which, (layout, ids)) in
        (0..PUZZLES).filter(|&which| which != 1).flat_map(|which| forms.clone().map(move |form| (which, form)))
    {
        let puzzle = puzzle(which);
        let text = write(&puzzle, layout, 400, ids, &mut 7);
        let (start, rest) = text.as_bytes().split_at(text.len() / 2);
        let mut reader = reader(&puzzle, ids);
        let mut batch = Batch::new(&puzzle);
        reader.feed(start, &mut Batch::new(&puzzle)).unwrap();
        reader.guess().expect("a form is learnt").read(rest, start.len() as u64, &mut batch);
        assert!(batch.boards.len() >= 180, "puzzle {which}, layout {layout}: {} boards", batch.boards.len());
    }
}

/// How many boards have come out after each line.
fn boards_by_line(puzzle: &Puzzle, header: Option<bool>, text: &str) -> Vec<usize> {
    let mut reader = Reader::new(puzzle, &ReadOptions { header, ..ReadOptions::default() }).unwrap();
    let mut batch = Batch::new(puzzle);
    let mut counts = Vec::new();
    for line in text.split_inclusive('\n') {
        reader.feed(line.as_bytes(), &mut batch).unwrap();
        counts.push(batch.boards.len());
    }
    counts
}

#[test]
fn a_board_waits_only_while_it_is_ambiguous() {
    const COUNT_OR_ROW: &str = "10000\n11111\n01*11\n00011\n00001\n";
    let knights = puzzle(0);
    assert_eq!(boards_by_line(&knights, None, "01011\n110*1\n01110\n01010\n00100\n"), [0, 0, 0, 0, 1]);
    assert_eq!(boards_by_line(&knights, None, &COUNT_OR_ROW.repeat(2)), [0; 10]);
    assert_eq!(boards_by_line(&knights, None, &format!("{COUNT_OR_ROW}\n")), [0, 0, 0, 0, 0, 1]);
    assert_eq!(boards_by_line(&knights, Some(false), COUNT_OR_ROW), [0, 0, 0, 0, 1]);
    assert_eq!(boards_by_line(&knights, Some(false), &format!("1\n{COUNT_OR_ROW}")), [0, 0, 0, 0, 0, 1]);
    assert_eq!(boards_by_line(&knights, Some(true), &format!("10000\n{COUNT_OR_ROW}\n")), [0, 0, 0, 0, 0, 0, 1]);

    let eight = puzzle(4);
    assert_eq!(boards_by_line(&eight, None, "123\n123456780\n"), [0, 1]);
    assert_eq!(boards_by_line(&eight, None, "0,1,2,3,4,5,6,7,8\n\n"), [0, 0]);
    assert_eq!(boards_by_line(&eight, None, "0,1,2\n3,4,5\n6,7,8\n\n"), [0, 0, 0, 1]);
    assert_eq!(boards_by_line(&eight, None, "0,1,2\n3,4,5\n6,7,8\n1,2,3\n4,5,6\n7,8,0\n"), [0, 0, 0, 1, 1, 2]);
}

#[test]
fn one_mistyped_board_does_not_bring_out_the_other_readings_boards() {
    // Lines 2 to 6 are a board too, and the second board has a knight of the wrong colour.
    let text = "10000\n11111\n01*11\n00011\n00001\n10000\n11111\n01*11\n00011\n00000\n";
    let knights = puzzle(0);
    let (batch, result) = read(&knights, text.as_bytes(), false, 1, false);
    assert_eq!(result.unwrap_err().line, 6);
    assert_eq!(batch.boards, *knights.parse(&text[..30]).unwrap().as_batch());
}

#[test]
fn advice_is_data_and_no_message_names_an_option() {
    let eight = puzzle(4);
    for (text, advice) in [
        ("easy1 283104765", ReadAdvice::Ids),
        ("#1 283104765", ReadAdvice::QuotedIds),
        ("2831?4765", ReadAdvice::LabelIsBlank("?".into())),
        ("2 8 3 1 NA 4 7 6 5", ReadAdvice::WordIsBlank("NA".into())),
        ("2,8,3,1,,4,7,6,5", ReadAdvice::EmptyFieldIsBlank),
        ("2 8 3\n1   4\n7 6 5", ReadAdvice::SpaceIsBlank),
        ("c1,c2,c3", ReadAdvice::Header),
        ("0,1,2,3,4,5,6,7,8\n283104765", ReadAdvice::HeaderOrNot { line: 1, is_below_text: false }),
    ] {
        let error = eight.parse(text).unwrap_err();
        assert_eq!(error.advice(), [advice], "{text}");
        assert!(!error.to_string().contains("--"), "{error}");
        assert_eq!(error.worded(&|_| "mend it".into()), format!("{error}; mend it"));
    }
    let error = Notation::blank(&eight).read(&eight.goal(), "8").unwrap_err();
    assert_eq!(error.advice(), [ReadAdvice::LabelOrCellNotation]);
}

#[test]
fn moves_from_a_bad_start_are_an_error() {
    let eight = puzzle(4);
    assert!(Notation::blank(&eight).read(retrotable_model::Cell(9), "U").is_err());
    assert!(Notation::label(&eight).unwrap().read(&puzzle(5).goal(), "1").is_err());
}

#[test]
fn an_endless_line_is_refused_early() {
    let puzzle = puzzle(4);
    let (_, result) = read(&puzzle, &vec![b' '; 2 * line::MAX_LINE], false, 1000, false);
    assert_eq!(result, Err(Cause::LongLine { limit: line::MAX_LINE }.at(1)));
}

#[test]
fn codes_are_checked_in_bulk_as_they_are_alone() {
    for puzzle in (0..PUZZLES).map(puzzle) {
        let goal: Vec<u8> = puzzle.goal().pieces().iter().map(|&piece| puzzle.codes()[usize::from(piece)]).collect();
        for wrong in [goal[goal.len() - 1], puzzle.codes()[0], 200] {
            let mut codes = goal.repeat(50);
            let mut boards = Boards::new(&puzzle);
            codes[20 * goal.len()] = wrong;
            assert_eq!(puzzle.boards_from_codes(&codes, &mut boards).unwrap_err().index, 20);
            assert_eq!((boards.len(), boards.board(19)), (20, puzzle.goal()));
        }
    }
}

#[test]
fn blanks_that_touch_are_no_cells_in_bulk() {
    let boards = "1 2 3 4 5 6 7 8 9 10 * *\n".repeat(50);
    let text = format!("{boards}1 2 3 4 5 6 7 8 9 10 **\n{boards}");
    assert_eq!(puzzle(9).parse_all(&text, &ReadOptions::default()).unwrap_err().line, 51);
}

#[test]
fn several_blanks_go_where_they_are_shown() {
    let puzzle = puzzle(8);
    let parse = |blank: &str, text: &str| {
        let options = ReadOptions { blank: Some(blank.into()), ..ReadOptions::default() };
        puzzle.parse_with(text, &options).ok().map(|board| puzzle.text(board.pieces()))
    };
    for (blank, text) in
        [("", ",,\na,,b\nc,d,e"), ("", ",,,a,,b,c,d,e"), (" ", "   \na b\ncde"), ("", "***\na,,b\nc,d,e,")]
    {
        assert_eq!(parse(blank, text).as_deref(), Some("***a*bcde"), "{text}");
    }
    for (blank, text) in [("", "a,b\n,,c\n,d,e"), (" ", "ab\n  c\n de"), ("", "a,,b,*\n**c\n*de")] {
        assert_eq!(parse(blank, text), None, "{text}");
    }
    let dotted = Puzzle::from_toml("moves = 'slide'\nblank = '.'\ngoal = \"1.\\n2.\"").unwrap();
    assert_eq!(dotted.parse("1./2."), Ok(dotted.goal()));
}

#[test]
fn a_puzzle_with_no_blank_never_speaks_of_one() {
    let puzzle = swapping("ab\ncd");
    assert_eq!(puzzle.codes()[1..], [0, 1, 2, 3]);
    assert_eq!(puzzle.parse("Title\nab\ncd"), Ok(puzzle.goal()));
    for text in ["abcc", "abc*", "a,b,,d", "ab d"] {
        let error = puzzle.parse(text).unwrap_err();
        let message = error.worded(&|advice| format!("{advice:?}"));
        assert!(!message.to_lowercase().contains("blank"), "{message}");
    }
    let options = ReadOptions { blank: Some("*".into()), ..ReadOptions::default() };
    assert_eq!(Reader::new(&puzzle, &options).unwrap_err(), Cause::NoBlank);
}
