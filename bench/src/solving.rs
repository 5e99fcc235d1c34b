//! `solve`, `sample` and `export`: the whole process on one thread.

use pathfinding::prelude::{bfs_bidirectional, idastar};
use retrotable::Piece;

use crate::peers::{Game, Knights, Tiles};
use crate::timing::{Lab, drawn, heading, race, ratio, side, time};

const BOARDS: usize = 1_000_000;
const PEER_BOARDS: usize = 200;

fn against_pathfinding<G: Game>(lab: &Lab, name: &str, moves: [u16; 2], game: G, state: fn(&[Piece]) -> G::State) {
    let solver = lab.open(name);
    let boards = drawn(&solver.sample_at(moves[0]..=moves[1], 181_440, 1).unwrap(), BOARDS);
    lab.write("in", &solver, &boards);
    let few = boards.slice(0..PEER_BOARDS);
    let goal = game.goal();
    let total: usize = solver.distances(&few).unwrap().iter().map(|found| usize::from(found.moves().unwrap())).sum();
    let check = |solve: &dyn Fn(G::State) -> Vec<G::State>| {
        assert_eq!(few.iter().map(|board| solve(state(board)).len() - 1).sum::<usize>(), total);
    };
    let next = |at: &G::State| game.moves(*at);
    let costed = |at: &G::State| game.moves(*at).map(|next| (next, 1));
    let [ours, deepening, both_ways] = race(
        3,
        [
            lab.process(&format!("solve {name} @in --threads 1")),
            side(|| check(&|start| idastar(&start, costed, |at| game.estimate(*at), |at| *at == goal).unwrap().0)),
            side(|| check(&|start| bfs_bidirectional(&start, &goal, next, next).unwrap())),
        ],
    );
    let ours = ours / BOARDS as f64;
    let [deepening, both_ways] = [deepening, both_ways]
        .map(|all| all / PEER_BOARDS as f64)
        .map(|one| format!("{}, {}", time(one), ratio(one, ours)));
    println!("| {name}, {} to {} moves | {} | {deepening} | {both_ways} |", moves[0], moves[1], time(ours));
}

pub fn run(lab: &Lab) {
    heading("`solve`, each board | retrotable | `pathfinding` IDA* | `pathfinding` bidirectional");
    against_pathfinding(lab, "eight", [0, 30], Tiles::new(lab.open("eight").puzzle()), Tiles::state);
    against_pathfinding(lab, "knights", [13, 15], Knights::new(lab.open("knights").puzzle()), Knights::state);

    heading("Command | Boards | Time | `query` of those boards | Ratio");
    for (command, puzzle, options) in [
        ("export", "knights", "--format csv"),
        ("export", "2x5", "--format csv"),
        ("sample", "knights", "-n 1000000 --distance 0..15"),
        ("sample", "2x5", "-n 1000000 --distance 20..50"),
        ("sample", "2x5", "-n 1000000"),
    ] {
        let mut listing = lab.process(&format!("{command} {puzzle} {options} --threads 1"));
        listing();
        let listed = std::fs::read_to_string(lab.path("out")).unwrap();
        let boards: Vec<&str> = listed.lines().filter_map(|line| line.split(',').next()).collect();
        let boards = &boards[usize::from(command == "export")..];
        std::fs::write(lab.path("in"), boards.join("\n")).unwrap();
        let [listing, query] = race(7, [listing, lab.process(&format!("query {puzzle} @in --threads 1"))]);
        let figures = format!("{} | {} | {} | {}", boards.len(), time(listing), time(query), ratio(listing, query));
        println!("| `{command} {puzzle} {options}` | {figures} |");
    }
}
