//! C and JavaScript beside Rust, all on one thread, and then the page. Boards start as codes on every side.

use std::num::NonZero;

use retrotable::{Boards, Cache, Extent, Options, Solver};

use crate::timing::{Lab, Side, drawn, heading, race, ratio, side, time};

const TABLES: [&str; 3] = ["data/knights.rtab", "data/eight.rtab", "@garden.rtab"];
const FEATURES: [(&str, usize); 5] =
    [("distance", 1), ("distances", 1_000_000), ("solutions", 100_000), ("hints", 100_000), ("sample", 5000)];
const BUILDS: [(&str, &str, Extent); 5] = [
    ("data/knights.toml", "defined", Extent::Defined),
    ("data/knights.toml", "complete", Extent::Complete),
    ("examples/cube.toml", "complete", Extent::Complete),
    ("examples/garden.toml", "complete", Extent::Complete),
    ("examples/topspin.toml", "complete", Extent::Complete),
];

pub fn run(lab: &Lab) {
    lab.process("build examples/garden.toml -o @garden.rtab")();
    heading("Call | Boards | Puzzle | Rust | C | `Solver` | `Table`");
    for (feature, count) in FEATURES {
        for table in TABLES {
            call(lab, feature, count, table);
        }
    }
    heading("Build in memory | Rust | `Solver`");
    for (definition, feature, extent) in BUILDS {
        let solver = on_one_thread(lab, definition);
        let node = lab.printed_seconds("node", &format!("bench/bindings.js solver {feature} {definition}"));
        let [rust, node] = race(3, [side(|| solver.build_bytes(extent).unwrap()), node]);
        println!("| {}, {feature} | {} | {} |", solver.puzzle().name(), time(rust), ratio(node, rust));
    }
    assert!(lab.command("node", "bench/page.js target/site").status().unwrap().success());
}

fn on_one_thread(lab: &Lab, puzzle: &str) -> Solver {
    let mut options = Options::default();
    options.cache = Cache::none();
    options.threads = NonZero::new(1);
    Solver::open(lab.resolve(puzzle), options).unwrap()
}

fn call(lab: &Lab, feature: &str, count: usize, table: &str) {
    let solver = on_one_thread(lab, table);
    let pool = solver.sample_at(0..=solver.depth().unwrap_or(u16::MAX), 100_000, 1).unwrap();
    let mut codes = Vec::new();
    solver.puzzle().write_codes(&drawn(&pool, count), &mut codes);
    std::fs::write(lab.path("codes"), &codes).unwrap();

    let arguments = format!("{feature} {table} @codes");
    let node = |entry| lab.printed_seconds("node", &format!("bench/bindings.js {entry} {arguments}"));
    let c = lab.printed_seconds("target/bench-bindings", &arguments);
    let [rust, others @ ..] = race(11, [rust(&solver, feature, &codes), c, node("solver"), node("table")]);
    let others = others.map(|seconds| ratio(seconds, rust)).join(" | ");
    println!("| {feature} | {count} | {} | {} | {others} |", solver.puzzle().name(), time(rust));
}

fn rust<'a>(solver: &'a Solver, feature: &str, codes: &'a [u8]) -> Side<'a> {
    let puzzle = solver.puzzle();
    let boards = move || {
        let mut boards = Boards::new(puzzle);
        puzzle.boards_from_codes(codes, &mut boards).unwrap();
        boards
    };
    let count = codes.len() / puzzle.cells();
    match feature {
        "distance" => side(|| solver.distance(&puzzle.board_from_codes(codes).unwrap())),
        "distances" => side(|| solver.distances_of_codes(codes)),
        "solutions" => side(move || solver.solutions(&boards())),
        "hints" => side(move || solver.all_hints(&boards())),
        _ => side(move || puzzle.write_codes(&solver.sample_at(0..=15, count, 1).unwrap(), &mut Vec::new())),
    }
}
