//! From a parsed knights board to its distance, on one thread. Half of the boards are in the table.

use std::hint::black_box;

use retrotable::Board;
use sux::dict::EliasFanoBuilder;
use sux::traits::Succ;

use crate::peers::{Game, Knights};
use crate::timing::{Lab, drawn, heading, race, ratio, side, time};

const BOARDS: usize = 1_000_000;

pub fn run(lab: &Lab) {
    let solver = lab.open("knights");
    let table = solver.table().unwrap().unwrap();
    let mut mixed = solver.sample_at(0..=15, BOARDS, 1).unwrap();
    let far = solver.sample_at(16..=39, BOARDS, 1).unwrap();
    for at in 0..BOARDS {
        mixed.push_from(&far, at);
    }
    let boards = drawn(&mixed, BOARDS);
    let singles: Vec<Board> = (0..BOARDS).map(|at| boards.board(at)).collect();

    let map = Knights::new(solver.puzzle()).hash_map(15);
    let mut entries: Vec<(u32, u8)> = map.iter().map(|(&key, &distance)| (key, distance)).collect();
    entries.sort_unstable();
    let (keys, distances): (Vec<u32>, Vec<u8>) = entries.iter().copied().unzip();
    let fst = fst::Map::from_iter(entries.iter().map(|&(key, moves)| (key.to_be_bytes(), moves.into()))).unwrap();
    let mut elias_fano = EliasFanoBuilder::new(keys.len() + 1, 1usize << 30);
    keys.iter().chain(&[1 << 30]).for_each(|&key| elias_fano.push(key as usize));
    let elias_fano = elias_fano.build_with_dict();

    let wanted: Vec<_> = table.distances(&boards).unwrap().iter().map(|found| found.moves().map(|m| m as u8)).collect();
    macro_rules! peer {
        ($key:ident => $distance:expr) => {{
            let all = || boards.iter().map(Knights::state).map(|$key| $distance).collect::<Vec<_>>();
            assert!(all() == wanted);
            side(all)
        }};
    }
    let times = race(
        7,
        [
            side(|| table.distances(&boards)),
            side(|| singles.iter().for_each(|board| drop(black_box(table.distance(board))))),
            peer!(key => map.get(&key).copied()),
            peer!(key => elias_fano.succ(key as usize).filter(|found| found.1 == key as usize).map(|found| distances[found.0])),
            peer!(key => keys.binary_search(&key).ok().map(|at| distances[at])),
            peer!(key => fst.get(key.to_be_bytes()).map(|moves| moves as u8)),
        ],
    );
    heading("Lookup | Each board | Against a batch | Against single lookups");
    let names =
        ["retrotable, batch", "retrotable, single", "`FxHashMap`", "`sux` Elias-Fano", "`binary_search`", "`fst`"];
    for (name, seconds) in names.iter().zip(times) {
        let each = time(seconds / BOARDS as f64);
        println!("| {name} | {each} | {} | {} |", ratio(seconds, times[0]), ratio(seconds, times[1]));
    }
}
