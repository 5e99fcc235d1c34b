//! Puzzles with several blanks, moves by piece, pushes, swaps or turns: the whole process on all threads.

use retrotable::Table;

use crate::builds::build;
use crate::peers::{Cube, Game};
use crate::timing::{Lab, drawn, heading, race, ratio, side, time};

const BOARDS: usize = 5_000_000;

/// The code was tuned on the first five, and not on the others.
const PUZZLES: [&str; 10] = [
    "bench/puzzles/two-gaps.toml",
    "examples/hippodrome.toml",
    "bench/puzzles/four-colours.toml",
    "bench/puzzles/pancakes-11.toml",
    "examples/cube.toml",
    "bench/puzzles/three-gaps.toml",
    "bench/puzzles/chess.toml",
    "bench/puzzles/knight-swaps.toml",
    "bench/puzzles/loopover.toml",
    "bench/puzzles/pushes.toml",
];

pub fn run(lab: &Lab) {
    cube_against_a_hash_map(lab);
    lab.process("build 3x4 --complete -o @3x4.rtab")();
    write_boards(lab, "3x4", "3x4.txt");
    heading("Puzzle | Boards | `build` | Each board | `verify` | `query`, each board | Against `3x4`");
    for path in PUZZLES {
        build_and_query(lab, path);
    }
}

fn cube_against_a_hash_map(lab: &Lab) {
    let cube = Cube::new(lab.open("examples/cube.toml").puzzle());
    let ours = build(lab, "examples/cube.toml --complete");
    let peer = side(|| assert_eq!(cube.hash_map(12).len(), 3_674_160));
    let [ours, peer] = race(3, [ours, peer]);
    heading("Build | retrotable | `FxHashMap` search");
    println!("| The 2x2x2 cube | {} | {}, {} |", time(ours), time(peer), ratio(peer, ours));
}

fn write_boards(lab: &Lab, puzzle: &str, name: &str) {
    let solver = lab.open(puzzle);
    let pool = solver.sample(1_000_000, 1).unwrap();
    lab.write(name, &solver, &drawn(&pool, BOARDS));
}

fn build_and_query(lab: &Lab, path: &str) {
    let [build, verify] = race(1, [build(lab, &format!("{path} --complete")), lab.process("verify @t.rtab")]);
    write_boards(lab, "@t.rtab", "in");
    let [query, reference] = race(5, [lab.process("query @t.rtab @in"), lab.process("query @3x4.rtab @3x4.txt")]);
    let boards: u64 = Table::open(lab.path("t.rtab")).unwrap().histogram().iter().sum();
    let name = path.rsplit('/').next().unwrap().trim_end_matches(".toml");
    let building = format!("{} | {} | {}", time(build), time(build / boards as f64), time(verify));
    println!("| {name} | {boards} | {building} | {} | {} |", time(query / BOARDS as f64), ratio(query, reference));
}
