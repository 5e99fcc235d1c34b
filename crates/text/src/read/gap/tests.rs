//! Boards written in many layouts, with the blank on every cell in turn.

use retrotable_model::{BLANK, Board};
use unicode_width::UnicodeWidthStr;

use crate::{Cause, Puzzle, ReadOptions};

fn define(goal: &str) -> Puzzle {
    Puzzle::from_toml(&format!("moves = 'king'\nblank = '*'\ngoal = '''{goal}'''")).unwrap()
}

fn puzzles() -> Vec<Puzzle> {
    let goals = [
        "1 2\n3 *",
        "1 2 3\n4 5 *",
        "1 2 3\n4 5 6\n7 8 *",
        "1 10 3 14\n5 6 7 8\n9 2 11 12\n13 4 15 *",
        "11111\n01111\n00*11\n00001\n00000",
        "Mercury Venus Io\nNeptune * Mars\nUranus Saturn Jupiter",
        "曹操 a 兵\né 关羽 *\n⭐ bb c",
        "#a#\nbcd\n#*#",
    ];
    goals.map(define).into()
}

fn options(blank: &str, ids: bool) -> ReadOptions {
    ReadOptions { blank: Some(blank.into()), ids, header: Some(false), pairs: false }
}

fn boards(puzzle: &Puzzle) -> impl Iterator<Item = Board> {
    puzzle.all_cells().map(|cell| {
        let mut board = puzzle.goal();
        board.swap(board.blank(), cell);
        board
    })
}

#[derive(Clone, Copy, Debug)]
enum Padding {
    None,
    Before,
    After,
}

/// Each row, with nothing for the blank.
fn rows(puzzle: &Puzzle, board: &Board, padding: Padding, separator: &str) -> Vec<String> {
    let width = puzzle.labels().texts().iter().map(|label| label.width()).max().unwrap();
    let mut pieces = board.pieces().iter();
    let mut cell = |cell: &Option<u8>| {
        let label = match cell.and_then(|_| pieces.next()) {
            None => "#",
            Some(&BLANK) => "",
            Some(&piece) => puzzle.label(piece),
        };
        let room = " ".repeat(width - label.width());
        match padding {
            Padding::None => label.to_owned(),
            Padding::Before => room + label,
            Padding::After => label.to_owned() + &room,
        }
    };
    puzzle.grid().iter().map(|row| row.iter().map(&mut cell).collect::<Vec<_>>().join(separator)).collect()
}

#[track_caller]
fn assert_reads(puzzle: &Puzzle, text: &str, ids: bool, board: &Board) {
    let trimmed: Vec<&str> = text.lines().map(|line| line.trim_end_matches(' ')).collect();
    for text in [text, &trimmed.join("\n")] {
        for blank in ["", " "] {
            assert_eq!(puzzle.parse_with(text, &options(blank, ids)).as_ref(), Ok(board), "{blank:?}:\n{text}");
        }
    }
}

#[test]
fn the_blank_is_where_the_columns_or_the_fields_show_it() {
    let layouts = [
        (Padding::Before, " "),
        (Padding::After, " "),
        (Padding::Before, "   "),
        (Padding::After, ", "),
        (Padding::None, ","),
        (Padding::None, ";"),
        (Padding::None, "\t"),
        (Padding::Before, ""),
    ];
    for puzzle in puzzles() {
        for board in boards(&puzzle) {
            for (padding, separator) in layouts {
                if separator.is_empty() && puzzle.labels().spaced() {
                    continue;
                }
                let rows = rows(&puzzle, &board, padding, separator);
                for indent in ["", " ", "    ", "\t"] {
                    let text = indent.to_owned() + &rows.join(&format!("\n{indent}"));
                    assert_reads(&puzzle, &text, false, &board);
                }
                assert_reads(&puzzle, &rows.join("/"), false, &board);
                assert_reads(&puzzle, &rows.join(" / "), false, &board);
                assert_reads(&puzzle, &format!("[[{}]]", rows.join("], [")), false, &board);
                assert_reads(&puzzle, &format!("[[{}]]", rows.join("]\n [")), false, &board);
                assert_reads(&puzzle, &format!("[{}]", rows.join("\n ")), false, &board);
                assert_reads(&puzzle, &format!("board-one {}", rows.join("/")), true, &board);
                if separator != "\t" {
                    assert_reads(&puzzle, &format!("id {}", rows.join("\n   ")), true, &board);
                }
                if rows.len() > 2 {
                    assert_reads(&puzzle, &format!("a-very-long-name {}", rows.join("\n")), true, &board);
                }
            }
        }
    }
}

#[test]
fn a_board_on_one_line_shows_its_blank_by_its_own_rhythm() {
    for puzzle in &puzzles()[2..7] {
        for board in boards(puzzle) {
            for (padding, separator) in [(Padding::Before, " "), (Padding::After, " "), (Padding::None, ",")] {
                assert_reads(puzzle, &rows(puzzle, &board, padding, separator).join(separator), false, &board);
            }
            assert_reads(puzzle, &rows(puzzle, &board, Padding::None, ",").join(";"), false, &board);
            assert_reads(puzzle, &rows(puzzle, &board, Padding::Before, " ").join("; "), false, &board);
            if !puzzle.labels().spaced() {
                let rows = rows(puzzle, &board, Padding::Before, "");
                assert_reads(puzzle, &rows.concat(), false, &board);
                assert_reads(puzzle, &format!("[\"{}\"]", rows.join("\", \"")), false, &board);
            }
        }
    }
}

#[test]
fn other_ways_to_leave_the_blank_out() {
    let three = Puzzle::sliding(3, 3).unwrap();
    let four = Puzzle::sliding(3, 4).unwrap();
    for (puzzle, text, meant) in [
        (&three, "1 2 3\n4 5 6\n\"\" 7 8", "123456078"),
        (&three, "'1' '2' '3' '4' ' ' '5' '6' '7' '8'", "123405678"),
        (&three, "1,2,3\n4,5\n6,7,8", "123450678"),
        (&three, "1, 2, 3\n4,    5\n6, 7, 8", "123405678"),
        (&three, ",1,2,3,\n,,4,5,\n,6,7,8,", "123045678"),
        (&three, "1\t\t2\t\t3\n4\t\t\t\t5\n6\t\t7\t\t8", "123405678"),
        (&three, "1.0 2.0 3.0\n4.0     5.0\n6.0 7.0 8.0", "123405678"),
        (&three, "01 02 03\n   04 05\n06 07 08", "123045678"),
        (&three, " 12; 345; 678", "012345678"),
        (&three, "123 456 78", "123456780"),
        (&three, "\t12345678", "123456780"),
        (&four, "1 2 3 4\n5 6 7 8\n9 10 11", "1 2 3 4 5 6 7 8 9 10 11 0"),
        (&four, "1 2 3 4\n5 6 7 8\n9 10   11", "1 2 3 4 5 6 7 8 9 10 0 11"),
        (&four, "1 2 3 4 5 6 7 8 9 10   11", "1 2 3 4 5 6 7 8 9 10 0 11"),
    ] {
        assert_reads(puzzle, text, false, &puzzle.parse(meant).unwrap());
    }
}

#[test]
fn a_row_that_shows_no_place_is_refused() {
    let puzzle = Puzzle::sliding(3, 3).unwrap();
    for (text, line) in [
        ("1 2 3\n4 5 6\n 7 8", 3),
        ("1 2 3\n4  5\n6 7 8", 2),
        ("1 2\n  3 4 5\n  6 7 8", 1),
        ("1  2  3\n4 5\n6  7  8", 2),
        ("1,2,3\n,4,,5\n6,7,8", 2),
        ("1,2,3\n4,,,5\n6,7,8", 2),
        ("1 2 3   4 5 6   7 8", 1),
        ("1 2 3, 4 5, 6 7 8", 1),
        ("     1 2 3 4 5 6 7 8", 1),
    ] {
        for blank in ["", " "] {
            let fault = puzzle.parse_with(text, &options(blank, false)).unwrap_err();
            assert_eq!(fault, Cause::NoPlaceForBlank.at(line), "{text}");
        }
    }
    // The space may be the blank, or only part the rows.
    for text in ["123 45", "123; 45"] {
        assert!(Puzzle::sliding(2, 3).unwrap().parse_with(text, &options("", false)).is_err());
    }
    for text in ["1 2\n3 4\n5 6 7", "1 2\n3 4 0\n5 6 7", "1,,2,3\n4,5,6\n7,8,0"] {
        assert!(puzzle.parse_with(text, &options("", false)).is_err(), "{text}");
    }
}
