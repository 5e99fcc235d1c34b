use retrotable::{Distance, Extent, Puzzle, Solver};

use crate::naive::{KNIGHT, Naive, SLIDE, arrangements, grid};
use crate::{built, expected, open, parse_all, uncached};

#[test]
fn the_shipped_tables_are_what_the_generator_builds() {
    for built_in in retrotable_data::ALL {
        let solver = Solver::new(Puzzle::from_toml(built_in.definition).unwrap(), uncached());
        let fresh = built(&solver, Extent::Defined) == built_in.table;
        assert!(fresh, "data/{}.rtab is stale: run scripts/regenerate-tables", built_in.name);
        assert_eq!(open(built_in.name).verify().unwrap().len(), 1);
    }
    assert!(retrotable_data::KNIGHTS.table.len() <= 2_000_000);
}

#[test]
fn every_board_of_the_eight_puzzle() {
    let naive = Naive::search("123804765", b'0', grid(3, 3, &SLIDE), u16::MAX);
    let (solver, boards) = (open("eight"), arrangements(b"012345678"));
    let wanted: Vec<_> = boards.iter().map(|board| expected(naive.distance(board), None)).collect();
    assert_eq!(wanted.len(), 362_880);
    assert!(solver.distances(&parse_all(solver.puzzle(), &boards)).unwrap() == wanted);
    let codes: Vec<i64> = boards.concat().iter().map(|digit| i64::from(digit - b'0')).collect();
    assert!(solver.distances_of_codes(&codes).unwrap() == wanted);
}

#[test]
fn every_knights_board_within_the_depth_and_the_layer_after() {
    let naive = Naive::search("111110111100*110000100000", b'*', grid(5, 5, &KNIGHT), 16);
    let solver = open("knights");
    let boards = parse_all(solver.puzzle(), naive.distances.keys());
    let wanted: Vec<_> = naive.distances.values().map(|&moves| expected(Some(moves), Some(15))).collect();
    assert!(solver.distances(&boards).unwrap() == wanted);
    assert_eq!(solver.histogram().unwrap(), naive.histogram()[..16]);

    // A table that is little used yet takes another path, and so does a single board.
    let fresh = open("knights");
    for at in (0..boards.len()).step_by(997) {
        assert_eq!(fresh.distance(&boards.board(at)).unwrap(), wanted[at]);
    }
}

#[test]
fn the_contests_samples() {
    let distance = |name, text| open(name).distance(&open(name).puzzle().parse(text).unwrap()).unwrap();
    assert_eq!(distance("knights", "10110/01*11/10111/01001/00000"), Distance::Moves(7));
    assert_eq!(distance("knights", "01011/110*1/01110/01010/00100"), Distance::Beyond);
    assert_eq!(distance("eight", "283104765"), Distance::Moves(4));
}

#[test]
fn a_definition_of_a_built_in_puzzle_uses_its_table() {
    let solver = Solver::new(crate::define("abc/h*d/gfe", "slide"), uncached());
    assert_eq!(solver.table().unwrap().unwrap().name(), "built-in eight");
    assert_eq!(solver.distance(&solver.puzzle().parse("bhca*dgfe").unwrap()).unwrap(), Distance::Moves(4));
}
