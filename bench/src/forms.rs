//! Other forms of input, and options, beside the plain form: the whole process on all threads.

use std::fs;

use crate::timing::{Lab, drawn, heading, race, ratio, time};

const BOARDS: usize = 1_000_000;

/// What is timed, and the plain form that it is set against.
const JOBS: [(&str, &str); 15] = [
    ("query 3x3 @pairs.txt --pairs", "query 3x3 @3x3.txt"),
    ("query 3x3 @3x3.csv", "query 3x3 @3x3.txt"),
    ("query 3x3 @3x3.jsonl", "query 3x3 @3x3.txt"),
    ("query examples/planets.toml @words.txt", "query 3x3 @3x3.txt"),
    ("query 4x4 @hexadecimal.txt --max-depth 12", "query 4x4 @4x4.txt --max-depth 12"),
    ("query 4x4 @underscores.txt --max-depth 12", "query 4x4 @4x4.txt --max-depth 12"),
    ("query 3x3 @boxes.txt", "query 3x3 @3x3.txt"),
    ("query 3x3 @3x3.txt --keep-going", "query 3x3 @3x3.txt"),
    ("solve 3x3 @3x3.txt --prefer dlru --lowercase", "solve 3x3 @3x3.txt"),
    ("grade 3x3 @3x3.txt --answers @answers.txt --strict", "grade 3x3 @3x3.txt --moves ULDRULDRULDRULDRULDRUL"),
    ("sample 4x4 -n 1000000 --walk 30", "sample 4x4 -n 1000000"),
    ("sample 4x4 -n 1000000 --unsolvable", "sample 4x4 -n 1000000"),
    ("sample 4x4 -n 1000000 --contest --blank _", "sample 4x4 -n 1000000"),
    ("sample 2x5 -n 1000000 --distance 20..50 --spread", "sample 2x5 -n 1000000 --distance 20..50"),
    ("sample 4x4 -n 1000000 --distance 20 --unique", "sample 4x4 -n 1000000 --distance 20"),
];

pub fn run(lab: &Lab) {
    write_inputs(lab);
    heading("Command | Time | The plain form | Ratio, for each byte read");
    for (job, plain) in JOBS {
        let [ours, theirs] = race(5, [lab.process(job), lab.process(plain)]);
        let against = ratio(ours / bytes_read(lab, job), theirs / bytes_read(lab, plain));
        println!("| `{}` | {} | {} | {against} |", job.replace('@', ""), time(ours), time(theirs));
    }
}

/// At least 1, so that commands which read nothing compare by their times.
fn bytes_read(lab: &Lab, command: &str) -> f64 {
    let files = command.split(' ').filter_map(|word| word.strip_prefix('@'));
    files.map(|name| fs::metadata(lab.path(name)).unwrap().len()).sum::<u64>().max(1) as f64
}

fn write_inputs(lab: &Lab) {
    for (name, puzzle, count) in [
        ("3x3.txt", "3x3", BOARDS),
        ("pairs.txt", "3x3", 2 * BOARDS),
        ("words.txt", "examples/planets.toml", BOARDS),
        ("4x4.txt", "4x4", BOARDS),
    ] {
        let solver = lab.open(puzzle);
        lab.write(name, &solver, &drawn(&solver.sample(100_000, 1).unwrap(), count));
    }
    for (name, command) in [
        ("3x3.csv", "query 3x3 @3x3.txt --format csv"),
        ("3x3.jsonl", "query 3x3 @3x3.txt --format jsonl"),
        ("answers.txt", "solve 3x3 @3x3.txt"),
    ] {
        lab.process(command)();
        fs::rename(lab.path("out"), lab.path(name)).unwrap();
    }
    rewrite(lab, "4x4.txt", "hexadecimal.txt", |board| {
        board.split(' ').map(|tile| format!("{:x}", tile.parse::<u8>().unwrap())).collect()
    });
    rewrite(lab, "4x4.txt", "underscores.txt", |board| format!(" {board} ").replace(" 0 ", " __ ").trim().into());
    rewrite(lab, "3x3.txt", "boxes.txt", |board| {
        let cells: Vec<char> = board.replace('0', " ").chars().collect();
        let rows: String = cells.chunks(3).map(|row| format!("| {} | {} | {} |\n", row[0], row[1], row[2])).collect();
        format!("+---+---+---+\n{rows}+---+---+---+")
    });
}

fn rewrite(lab: &Lab, from: &str, to: &str, form: impl Fn(&str) -> String) {
    let boards = fs::read_to_string(lab.path(from)).unwrap();
    fs::write(lab.path(to), boards.lines().map(|board| form(board) + "\n").collect::<String>()).unwrap();
}
