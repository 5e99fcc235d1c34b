//! `build` and `verify`: the whole process on all threads, with the file written and synced.

use pathfinding::prelude::bfs_reach;
use retrotable::Table;

use crate::peers::{Game, Knights, Tiles};
use crate::timing::{Lab, Side, heading, race, ratio, side, time};

/// The first of each layout is the one that the others are measured against.
const PLANS: [&[&str]; 2] = [
    &[
        "knights --complete",
        "knights --complete --goal 10110/01*11/10111/01001/00000",
        "3x4 --complete",
        "examples/stripes.toml --complete",
        "examples/garden.toml --complete",
        "examples/camels.toml --complete",
    ],
    &[
        "knights --depth 19",
        "knights --depth 18 --goal 10110/01*11/10111/01001/00000",
        "4x4 --depth 24",
        "4x4 --depth 26 --memory 256M",
        "5x5 --depth 20",
        "examples/stripes.toml --depth 40",
        "examples/garden.toml --depth 22",
        "examples/camels.toml --depth 24",
    ],
];

pub fn build<'a>(lab: &'a Lab, plan: &str) -> Side<'a> {
    let mut process = lab.process(&format!("build {plan} -o @t.rtab"));
    Box::new(move || {
        let _ = std::fs::remove_file(lab.path("t.rtab"));
        process()
    })
}

pub fn run(lab: &Lab) {
    let knights = Knights::new(lab.open("knights").puzzle());
    let tiles = Tiles::new(lab.open("4x4").puzzle());
    heading("Build | retrotable | `FxHashMap` search | `pathfinding` `bfs_reach`");
    against_peers(lab, "knights", 15, &knights, 1_671_855, 7);
    against_peers(lab, "4x4", 24, &tiles, 42_928_799, 1);

    heading("Build | Boards | File | Time | Each entry and move | Against the knights | `verify`");
    for plans in PLANS {
        let mut reference = None;
        for plan in plans {
            let [build, verify] = race(3, [build(lab, plan), lab.process("verify @t.rtab")]);
            let table = Table::open(lab.path("t.rtab")).unwrap();
            let each = build / (table.entries() as f64 * table.puzzle().mean_moves());
            let boards: u64 = table.histogram().iter().sum();
            let megabytes = table.bytes() as f64 / 1e6;
            let against = ratio(each, *reference.get_or_insert(each));
            let [build, each, verify] = [build, each, verify].map(time);
            println!("| `{plan}` | {boards} | {megabytes:.1} MB | {build} | {each} | {against} | {verify} |");
        }
    }
}

fn against_peers(lab: &Lab, name: &str, depth: u8, game: &impl Game, boards: usize, rounds: usize) {
    let [ours, hash_map, reach] = race(
        rounds,
        [
            build(lab, &format!("{name} --depth {depth}")),
            side(|| assert_eq!(game.hash_map(depth).len(), boards)),
            side(|| bfs_reach(game.goal(), |state| game.moves(*state)).nth(boards - 1)),
        ],
    );
    let [hash_map, reach] = [hash_map, reach].map(|peer| format!("{}, {}", time(peer), ratio(peer, ours)));
    println!("| `{name} --depth {depth}` | {} | {hash_map} | {reach} |", time(ours));
}
