//! From text to boards, on one thread.

use retrotable::{Batch, ReadOptions, Reader, Solver};

use crate::timing::{Lab, Side, heading, race, ratio, side, time};

const BOARDS: usize = 100_000;

const HEXADECIMAL: &str = "hexadecimal";
const UNDERSCORES: &str = "`__` for the blank";
const ASCII_BOX: &str = "a box";
const UNICODE_BOX: &str = "a Unicode box";

/// The puzzle, the form's name, and what comes before a board, between its cells, between its rows and after it.
const FORMS: [(&str, &str, [&str; 4]); 17] = [
    ("knights", "the contest's", ["", "", "\n", "\n"]),
    ("knights", "CRLF", ["", "", "\r\n", "\r\n"]),
    ("knights", "one line", ["", "", "", "\n"]),
    ("knights", "spaces", ["", " ", "\n", "\n\n"]),
    ("knights", "commas", ["", ",", ",", "\n"]),
    ("eight", "the contest's", ["", "", "", "\n"]),
    ("eight", "spaces", ["", " ", " ", "\n"]),
    ("eight", "nested lists", ["[[", ", ", "], [", "]]\n"]),
    ("4x4", "spaces", ["", " ", " ", "\n"]),
    ("4x4", "commas, CRLF", ["", ",", "\r\n", "\r\n"]),
    ("5x5", "spaces", ["", " ", "\n", "\n\n"]),
    ("eight", "with `--ids`", ["id ", "", "", "\n"]),
    ("examples/planets.toml", "words", ["", " ", " ", "\n"]),
    ("4x4", HEXADECIMAL, ["0x", "", "", "\n"]),
    ("4x4", UNDERSCORES, ["", " ", "\n", "\n\n"]),
    ("4x4", ASCII_BOX, ["+----+----+----+----+\n| ", " | ", " |\n| ", " |\n+----+----+----+----+\n"]),
    ("eight", UNICODE_BOX, ["┌──┬──┬──┐\n│", "│", "│\n│", "│\n└──┴──┴──┘\n"]),
];

/// A cell as the form of this name writes it.
fn cell(form: &str, label: &str) -> String {
    match (form, label) {
        (HEXADECIMAL, _) => format!("{:x}", label.parse::<u8>().unwrap()),
        (UNDERSCORES, "0") => "__".into(),
        (ASCII_BOX | UNICODE_BOX, "0") => "  ".into(),
        (UNDERSCORES | ASCII_BOX | UNICODE_BOX, _) => format!("{label:>2}"),
        _ => label.into(),
    }
}

fn text(solver: &Solver, name: &str, [before, between_cells, between_rows, after]: [&str; 4]) -> String {
    let puzzle = solver.puzzle();
    let row =
        |row: &[u8]| row.iter().map(|&piece| cell(name, puzzle.label(piece))).collect::<Vec<_>>().join(between_cells);
    let rows = |board: &[u8]| board.chunks(puzzle.grid()[0].len()).map(row).collect::<Vec<_>>().join(between_rows);
    solver.sample(BOARDS, 1).unwrap().iter().map(|board| [before, &rows(board), after].concat()).collect()
}

fn reader<'a>(solver: &'a Solver, text: &'a str) -> Side<'a> {
    let mut batch = Batch::new(solver.puzzle());
    let mut options = ReadOptions::default();
    options.ids = text.starts_with("id");
    side(move || {
        let mut reader = Reader::new(solver.puzzle(), &options).unwrap();
        let mut boards = 0;
        for piece in text.as_bytes().chunks(1 << 18) {
            batch.clear();
            reader.feed(piece, &mut batch).unwrap();
            boards += batch.boards.len();
        }
        assert_eq!(boards, BOARDS);
    })
}

pub fn run(lab: &Lab) {
    let inputs = FORMS.map(|(puzzle, name, form)| (lab.open(puzzle), text(&lab.open(puzzle), name, form)));
    let times = race(7, inputs.each_ref().map(|(solver, text)| reader(solver, text)));
    let per_byte = |at: usize| times[at] / inputs[at].1.len() as f64;
    heading("Puzzle | Form | Each board | Each byte | Against the first, by byte");
    for (at, (puzzle, form, _)) in FORMS.iter().enumerate() {
        let board = time(times[at] / BOARDS as f64);
        let byte = time(per_byte(at));
        println!("| {puzzle} | {form} | {board} | {byte} | {} |", ratio(per_byte(at), per_byte(0)));
    }
}
