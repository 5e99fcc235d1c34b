//! Boards past any table: the whole process on all threads.

use std::fs;

use crate::timing::{Lab, heading, race, ratio, time};

pub fn run(lab: &Lab) {
    heading("100 random boards | First use | Later | `build --patterns large` | With large patterns");
    for name in ["4x4", "3x5"] {
        let solver = lab.open(name);
        lab.write("in", &solver, &solver.sample(100, 1).unwrap());
        let query = || lab.process(&format!("query {name} @in"));
        let first = query()();
        let [later] = race(3, [query()]);
        let build = lab.process(&format!("build {name} --patterns large"))();
        let [large] = race(3, [query()]);
        println!("| `{name}` | {} | {} | {} | {} |", time(first), time(later), time(build), time(large));
        lab.process("clear-cache")();
    }
    repeated_pieces(lab);
    quick(lab);
}

fn repeated_pieces(lab: &Lab) {
    const BOARDS: usize = 6;
    heading("Six random boards, from a cold start | Solved within 2 s each | Time");
    for name in ["two-rows", "two-halves", "knights-6x6", "three-colours", "two-colours-6x6"] {
        let path = format!("bench/puzzles/{name}.toml");
        let solver = lab.open(&path);
        lab.write("in", &solver, &solver.sample(BOARDS, 1).unwrap());
        let mut command =
            lab.command("target/release/retrotable", &format!("query {path} @in --keep-going --time-limit 2"));
        let start = std::time::Instant::now();
        let answers = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let solved = answers.lines().filter(|line| line.parse::<u16>().is_ok()).count();
        println!("| {name} | {solved} | {} |", time(start.elapsed().as_secs_f64()));
        lab.process("clear-cache")();
    }
}

fn quick(lab: &Lab) {
    const BOARDS: usize = 6;
    heading("Puzzle | Each board | Moves | Against the Manhattan distance | Against the proven bound");
    for name in ["5x5", "6x6", "10x10", "16x16", "3x9", "2x30"] {
        let solver = lab.open(name);
        let boards = solver.sample(BOARDS, 2).unwrap();
        lab.write("in", &solver, &boards);
        let seconds = lab.process(&format!("solve {name} @in --quick --format csv --threads 1"))();
        let rows = fs::read_to_string(lab.path("out")).unwrap();
        let total =
            |column| rows.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().parse::<f64>().unwrap()).sum();
        let [moves, bound]: [f64; 2] = [3, 4].map(total);
        let manhattan: u32 = solver.lower_bounds(&boards).unwrap().into_iter().flatten().sum();
        let against = format!("{:.2}x | {}", moves / f64::from(manhattan), ratio(moves, bound));
        println!("| `{name}` | {} | {:.0} | {against} |", time(seconds / BOARDS as f64), moves / BOARDS as f64);
    }
}
