//! Boards as they are published: in hexadecimal, under their size, in a box, and with underscores.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::tests::{check_edited, define, puzzle, reader, shuffled, swapping};
use super::*;
use crate::Puzzle;

fn sliding(rows: usize, columns: usize) -> Puzzle {
    Puzzle::sliding(rows, columns).unwrap()
}

#[track_caller]
fn reads(puzzle: &Puzzle, text: &str, board: &str) {
    assert_eq!(puzzle.parse(text).map(|board| puzzle.text(board.pieces())), Ok(board.into()), "{text}");
}

#[track_caller]
fn refuses(puzzle: &Puzzle, text: &str, message: &str) {
    let error = puzzle.parse(text).unwrap_err().to_string();
    assert!(error.contains(message), "{text}: {error}");
}

#[test]
fn sixteen_cells_may_be_one_hexadecimal_word() {
    let fifteen = sliding(4, 4);
    for text in ["123456789ab0defc", "0x123456789AB0DEFC", "1\n\"0X123456789aB0dEfC\" # one move"] {
        reads(&fifteen, text, "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12");
    }
    reads(&fifteen, "0123456789abcdef", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
    let no_blank = swapping("0 1 2 3 4 5 6 7\n8 9 10 11 12 13 14 15");
    reads(&no_blank, "fedcba9876543210", "15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0");
    refuses(&fifteen, "0x123456789abcdef", "is not one of this puzzle's labels");
    refuses(&fifteen, "123456789ab0deff", "has 2 of `15`");
    refuses(&sliding(3, 4), "123456789ab0", "is not one of this puzzle's labels");
}

#[test]
fn a_first_line_may_give_the_size_unless_it_fits_as_a_row() {
    reads(&sliding(2, 3), "2 3\n4 1 2\n5 0 3", "412503");
    reads(&sliding(2, 3), "Title\n2,3\n1\n412503", "412503");
    reads(&sliding(2, 2), "2 2\n1 2\n0 3", "1203");
    reads(&sliding(3, 2), "3 2\n1 4\n5 0", "321450");
    reads(&puzzle(1), "4 4\nRR\nGGBB\nGG*B\nYY", "RRGGBBGG*BYY");
    refuses(&sliding(2, 3), "3 2\n4 1 2\n5 0 3", "with the rows first: `2 3`");
    refuses(&sliding(2, 3), "2 3\n2 3\n412503", "line 2: found 2 cells");
    refuses(&sliding(2, 3), "2 3\n", "line 1: this reads as the rows and columns of a board, but no board");
}

#[test]
fn an_empty_cell_of_a_box_is_the_blank() {
    let three = sliding(2, 2);
    for text in [
        "+---+---+\n| 2 |   |\n+---+---+\n| 1 | 3 |\n+---+---+",
        "┌─┬─┐\n│2│ │\n├─┼─┤\n│1│3│\n└─┴─┘",
        "2 2\n  ╔════╤════╗\n  ║ 02 │    ║ # top\n  ║ 01 │ 03 ║\n  ╚════╧════╝",
        "-------\n| 2 _ |\n| 1 3 |\n-------",
        "|2||\n|:-|:-|\n|1|3|",
    ] {
        reads(&three, text, "2013");
    }
    reads(&puzzle(8), "| | | |\n|a|b| |\n|d|e|c|", "***ab*dec");
    reads(&define("#a\nb*"), "|#| |\n|b|a|", "*ba");
    reads(&define("|-\n+*"), "|+\n-*", "|+-*");
    reads(&define("-a\nb*"), "+-+-+\n|a|-|\n|b| |", "a-b*");
    for (text, message) in [
        ("| 1 2 | |\n| 3 |", "line 1: a cell of the box holds more than one label"),
        ("| 1 | 2 |\n3 0", "line 1: the board that starts here has only some of its rows in a box"),
        ("| 1 |   |\n| 3 |   |", "has 2 of the blank"),
        ("| 1 | 2 |\n| 3 |", "line 2: found 1 cells"),
        ("----\n1230", "line 1: this reads as the border of a box"),
        ("1230\n----", "line 2: this reads as the border of a box"),
    ] {
        refuses(&three, text, message);
    }
    refuses(&swapping("ab\ncd"), "|a| |\n|c|d|", "a cell of the box is empty");
}

#[test]
fn a_box_needs_no_option_for_its_blanks_and_minds_none() {
    let options = ReadOptions { blank: Some(" ".into()), ..ReadOptions::default() };
    for (puzzle, text) in [(sliding(2, 2), "| 1 | 2 |\n| 3 |   |"), (define("abc\nd**"), "|a|b|c|\n|d|  |  |")] {
        assert_eq!(puzzle.parse_with(text, &options), Ok(puzzle.goal()), "{text}");
    }
}

#[test]
fn a_run_of_underscores_is_one_blank_where_cells_are_set_apart() {
    reads(&sliding(2, 2), " 2  3\n 1 __", "2310");
    reads(&sliding(3, 4), "1 2 3 4\n5 6 7 8\n9 10 ___ 11", "1 2 3 4 5 6 7 8 9 10 0 11");
    reads(&define("ab\n**"), "a __\n__ b", "a**b");
    // These are rows, with a blank for each underscore.
    reads(&define("ab\n**"), "__\nab", "**ab");
    reads(&define("a#\n**"), "a __", "a**");
    refuses(&sliding(2, 2), "23\n1__", "found 3 cells");
}

#[test]
fn labels_of_another_puzzle_point_to_a_definition() {
    let eight = sliding(3, 3);
    for text in ["ABCD_EFGH", "a b c d _ e f g h", "+-+\n|A|B|C|"] {
        refuses(&eight, text, "the labels here are not the puzzle's; to use them, write a definition");
    }
    refuses(&sliding(4, 4), "ABCDEFGHIJKLMNO_", "the labels here are not the puzzle's");
    refuses(&eight, "0 1 2\n3 4 5\n6 7 _", "the tiles here count from 0");
    refuses(&swapping("12\n34"), "0 1\n2 3", "the tiles here count from 0");
    for slip in ["123456700", "12345678a", "1234567__"] {
        assert!(!eight.parse(slip).unwrap_err().to_string().contains("definition"), "{slip}");
    }
}

/// The border, what starts a row, stands between its cells and ends it, the blank, and the width of a cell.
const DRAWINGS: [(&str, [&str; 3], &str, usize); 6] = [
    ("+----+\n", ["| ", " | ", " |\n"], "", 2),
    ("├─┼─┤\r\n", ["│", "│", "│\r\n"], "", 0),
    ("---\r", ["| ", " ", " |\r"], "_", 0),
    ("", ["", " ", "\n"], "__", 2),
    ("", ["", " ", " "], "*", 0),
    ("", ["[\"", "\", \"", "\"]"], "___", 0),
];
/// In place of a drawing.
const HEX: usize = DRAWINGS.len();

fn subject(which: usize) -> Puzzle {
    match which {
        0 => sliding(4, 4),
        1 => sliding(3, 3),
        2 => puzzle(8),
        3 => define("Mercury Venus Mars\nMar * été"),
        _ => swapping("red green\nblue red"),
    }
}

fn draw(puzzle: &Puzzle, drawing: usize, pieces: &[u8]) -> String {
    if drawing == HEX {
        let digits: String = pieces.iter().map(|piece| format!("{piece:X}")).collect();
        return format!("0x{digits}\n");
    }
    let (border, [start, between, end], blank, width) = DRAWINGS[drawing];
    let cell = |&piece: &u8| format!("{:>width$}", if piece == 0 { blank } else { puzzle.label(piece) });
    let mut text = border.to_owned();
    for row in pieces.chunks(puzzle.grid()[0].len()) {
        let cells: Vec<String> = row.iter().map(cell).collect();
        text += &[start, &cells.join(between), end, border].concat();
    }
    text + "\n"
}

fn write(puzzle: &Puzzle, drawing: usize, boards: usize, ids: bool, seed: &mut u64) -> String {
    let id = if ids { "id " } else { "" };
    shuffled(puzzle, boards, seed).iter().map(|pieces| id.to_owned() + &draw(puzzle, drawing, pieces)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 4000, ..Default::default() })]

    #[test]
    fn the_bulk_path_agrees_with_the_general_reader(
        which in 0..5usize,
        runs in prop::collection::vec((0..=HEX, 1..40usize), 1..4),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3, prop::sample::select(&b"01aF_|- #,\t\r\n\0\xe2"[..])), 0..3),
        size in 1..5000usize,
        ids in prop::bool::weighted(0.2),
        mut seed: u64,
    ) {
        let puzzle = subject(which);
        let text: Vec<u8> = runs.iter().flat_map(|&(drawing, boards)| write(&puzzle, drawing, boards, ids, &mut seed).into_bytes()).collect();
        check_edited(&puzzle, text, edits, ids, size)?;
    }
}

#[test]
fn published_forms_take_the_bulk_path() {
    let drawn = (0..5).flat_map(|which| (0..HEX).map(move |drawing| (which, drawing)));
    for (which, drawing) in drawn.chain([(0, HEX)]) {
        // With several blanks among labels of one character, a run is left to the general reader.
        if which == 2 && DRAWINGS[drawing].2.len() > 1 {
            continue;
        }
        let puzzle = subject(which);
        let text = write(&puzzle, drawing, 400, false, &mut 7);
        let (start, rest) = text.as_bytes().split_at(text.len() / 2);
        let mut reader = reader(&puzzle, false);
        let mut batch = Batch::new(&puzzle);
        reader.feed(start, &mut Batch::new(&puzzle)).unwrap();
        reader.guess().expect("a form is learnt").read(rest, start.len() as u64, &mut batch);
        assert!(batch.boards.len() >= 180, "puzzle {which}, drawing {drawing}: {} boards", batch.boards.len());
        assert_eq!(puzzle.parse_all(&text, &ReadOptions::default()).unwrap().boards, shuffled(&puzzle, 400, &mut 7));
    }
}

#[test]
fn a_goal_is_not_dropped_where_only_boards_are_read() {
    let puzzle = crate::Puzzle::sliding(2, 2).unwrap();
    let error = puzzle.parse(r#"{"board": "1203", "goal": "1203"}"#).unwrap_err();
    assert_eq!(error.cause, crate::Cause::OwnGoal);
    assert_eq!(puzzle.text(puzzle.parse(r#"{"board": "1203"}"#).unwrap().pieces()), "1203");
}
