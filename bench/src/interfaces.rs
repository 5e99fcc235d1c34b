//! Each feature through the command line, Rust and Python, on all threads and with the tables already built.

use retrotable::{Boards, Notation, Solver};

use crate::timing::{Lab, Side, drawn, heading, race, side, time};

const PUZZLES: [&str; 4] = ["knights", "eight", "examples/stripes.toml", "examples/garden.toml"];
const FEATURES: [(&str, &[usize]); 7] = [
    ("query", &[1, 1000, 1_000_000]),
    ("solve", &[1, 1000, 1_000_000]),
    ("hint", &[1, 1000]),
    ("count", &[1]),
    ("grade", &[1]),
    ("sample", &[1, 100_000]),
    ("export", &[0]),
];

/// A single board starts as text on every side, and boards that are drawn or listed end as codes.
fn rust<'a>(solver: &'a Solver, feature: &str, boards: &'a Boards, text: &'a str, moves: &'a str) -> Side<'a> {
    let one = || solver.puzzle().parse(text).unwrap();
    let notation = Notation::cells(solver.puzzle());
    let each = || (0..boards.len()).map(|at| boards.board(at));
    match (feature, boards.len()) {
        ("query", 1) => side(move || solver.distance(&one())),
        ("query", _) => side(|| solver.distances(boards)),
        ("solve", 1) => side(move || solver.solve(&one())),
        ("solve", _) => side(|| solver.solutions(boards)),
        ("hint", 1) => side(move || solver.hints(&one())),
        ("hint", _) => side(|| solver.all_hints(boards)),
        ("count", 1) => side(move || solver.count_solutions(&one())),
        ("count", _) => side(move || each().map(|board| solver.count_solutions(&board)).collect::<Vec<_>>()),
        ("grade", _) => side(move || solver.grade(&one(), &notation.read(boards.blank(0), moves).unwrap())),
        ("sample", count) => {
            side(move || solver.puzzle().write_codes(&solver.sample(count, 1).unwrap(), &mut Vec::new()))
        }
        _ => side(|| {
            let mut codes = Vec::new();
            let mut distances = Vec::new();
            solver.for_each_board(|boards, moves| {
                solver.puzzle().write_codes(boards, &mut codes);
                distances.extend_from_slice(moves);
                Ok(())
            })
        }),
    }
}

pub fn run(lab: &Lab) {
    let python = std::env::var("PYTHON").expect("scripts/bench sets PYTHON");
    heading("Feature | Boards | Command | Rust | Python");
    for (feature, count) in FEATURES.iter().flat_map(|(feature, counts)| counts.iter().map(move |n| (*feature, *n))) {
        let times = PUZZLES.map(|name| {
            let solver = lab.open(name);
            let mut codes = Vec::new();
            let puzzle = solver.puzzle();
            let pool = solver.sample(181_440, 1).unwrap();
            let boards = drawn(&pool, count);
            let text = puzzle.text(drawn(&pool, 1).pieces(0));
            let path = solver.solve(&puzzle.parse(&text).unwrap()).unwrap().unwrap();
            let moves = path.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
            lab.write("in", &solver, &boards);
            puzzle.write_codes(&boards, &mut codes);
            std::fs::write(lab.path("codes"), codes).unwrap();

            let arguments = match feature {
                "grade" => format!("@in --notation cell --moves {moves}"),
                "sample" => format!("-n {count}"),
                "export" => "--format csv".into(),
                _ => "@in".into(),
            };
            let python = lab.printed_seconds(&python, &format!("bench/interfaces.py {name} {feature} @codes {moves}"));
            let command = lab.process(&format!("{feature} {name} {arguments}"));
            let rounds = if feature == "solve" && count >= 1_000_000 { 1 } else { 7 };
            race(rounds, [command, rust(&solver, feature, &boards, &text, &moves), python])
        });
        let boards = if count == 0 { "all".into() } else { count.to_string() };
        let range = |interface: usize| {
            let mut times = times.map(|sides| sides[interface]);
            times.sort_by(f64::total_cmp);
            format!("{} to {}", time(times[0]), time(times[PUZZLES.len() - 1]))
        };
        println!("| `{feature}` | {boards} | {} |", [0, 1, 2].map(range).join(" | "));
    }
}
