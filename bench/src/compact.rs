//! Compact tables beside dense ones.

use retrotable::Table;

use crate::timing::{Lab, heading, race, ratio, side, time};

const BOARDS: usize = 100_000;

const PUZZLES: [&str; 7] = [
    "knights",
    "3x4",
    "examples/stripes.toml",
    "examples/garden.toml",
    "bench/puzzles/two-gaps.toml",
    "bench/puzzles/pancakes-11.toml",
    "examples/hippodrome.toml",
];

pub fn run(lab: &Lab) {
    heading("Puzzle | File | Dense file | `build` | `verify` | A distance, in a batch | A single distance");
    for puzzle in PUZZLES {
        let [compact_build, dense_build, verify] = race(
            3,
            [
                lab.process(&format!("build {puzzle} --compact -o @compact.rtab --force")),
                lab.process(&format!("build {puzzle} --complete -o @dense.rtab --force")),
                lab.process("verify @compact.rtab"),
            ],
        );
        let [compact, dense] = ["compact.rtab", "dense.rtab"].map(|name| Table::open(lab.path(name)).unwrap());
        let boards = dense.sample(0..=u16::MAX, BOARDS, 1).unwrap();
        let singles = || (0..BOARDS / 10).map(|at| boards.board(at));
        let [batch, dense_batch, single, dense_single] = race(
            5,
            [
                side(|| compact.distances(&boards).unwrap()),
                side(|| dense.solutions(&boards).unwrap()),
                side(|| singles().map(|board| compact.distance(&board).unwrap()).max()),
                side(|| singles().map(|board| dense.solutions(board.as_batch()).unwrap().distances()[0]).max()),
            ],
        );
        let name = puzzle.rsplit('/').next().unwrap().trim_end_matches(".toml");
        let sizes = [compact, dense].map(|table| format!("{:.1} MB", table.bytes() as f64 / 1e6)).join(" | ");
        let against =
            |ours: f64, theirs: f64, count: usize| format!("{}, {}", time(ours / count as f64), ratio(ours, theirs));
        let building = format!("{} | {}", against(compact_build, dense_build, 1), time(verify));
        let answering =
            format!("{} | {}", against(batch, dense_batch, BOARDS), against(single, dense_single, BOARDS / 10));
        println!("| {name} | {sizes} | {building} | {answering} |");
    }
}
