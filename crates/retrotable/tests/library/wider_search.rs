//! The search of wider puzzles against complete tables, for each kind of move.

use std::sync::Arc;
use std::time::Duration;

use retrotable::{Board, Boards, Cache, Distance, Error, Extent, Puzzle, Solver};
use retrotable_search::{Groundwork, Guide, Merged, Outcome, Request, mergings};
use retrotable_text::Parts;

use crate::search::estimate;
use crate::{table, uncached};

/// In a definition, `/` ends a row and `;` a line.
fn define(text: &str) -> Puzzle {
    Puzzle::from_toml(&text.replace('/', "\\n").replace(';', "\n")).unwrap()
}

/// The boards along a seeded walk from the goal, which never steps straight back unless it must.
fn walk(puzzle: &Puzzle, moves: usize, mut seed: u64) -> Vec<Board> {
    let mut boards = vec![puzzle.goal()];
    for at in 0..moves {
        let played = |&step| puzzle.played(&boards[at], step);
        let mut next: Vec<Board> = puzzle.moves(&boards[at]).iter().filter_map(played).collect();
        if next.len() > 1 {
            next.retain(|board| *board != boards[at.saturating_sub(1)]);
        }
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        boards.push(next.swap_remove((seed >> 33) as usize % next.len()));
    }
    boards
}

fn merged_tables(puzzle: &Puzzle, most_boards: u128) -> Vec<Merged> {
    let mut tables = Vec::new();
    for merging in mergings(puzzle, most_boards) {
        let smaller = Parts {
            labels: merging.originals().map(|piece| puzzle.label(piece).into()).collect(),
            grid: vec![merging.goal.iter().copied().map(Some).collect()],
            rules: merging.rules.clone(),
            ..puzzle.parts().clone()
        };
        let complete = table(&Puzzle::from_parts(smaller).unwrap(), Extent::Complete);
        tables.push(Merged::new(merging, Arc::new(complete)));
    }
    tables
}

/// No bound is too high, some are above 0, merged labels sharpen them, and each search finds the table's solution.
fn check(definition: &str) {
    let puzzle = define(definition);
    let complete = table(&puzzle, Extent::Complete);
    let perimeter = table(&puzzle, Extent::Depth(2));
    let groundwork = Groundwork::new(&puzzle);
    let merged = merged_tables(&puzzle, 1500);
    let plain = Guide::new(&groundwork);
    let sharp = Guide { merged: &merged, ..plain };
    let request = Request { depth: 1000, first_path: true, is_steady: false, go_on: &|_, _| true };
    let (mut plain_total, mut sharp_total) = (0, 0);
    for (at, board) in walk(&puzzle, 300, 1).iter().enumerate() {
        let solutions = complete.solutions(board.as_batch()).unwrap();
        let moves: Vec<_> = solutions.moves(0).unwrap().collect();
        let bound = estimate(sharp, board);
        assert!(bound as usize <= moves.len(), "{bound} for {:?} in {definition}", board.pieces());
        plain_total += estimate(plain, board);
        sharp_total += bound;
        if at % 5 == 0 && moves.len() <= 16 {
            let expected = Outcome::Answered(solutions.distances()[0], moves);
            for guide in [plain, sharp, Guide { perimeter: Some(&perimeter), ..sharp }] {
                assert_eq!(guide.solve(board, request).unwrap(), expected, "{:?} in {definition}", board.pieces());
            }
        }
    }
    assert!(0 < plain_total && plain_total < sharp_total, "{plain_total} and {sharp_total} in {definition}");
}

#[test]
fn steps() {
    check(r#"goal = "123/456/7.."; blank = "."; moves = "slide""#);
    check(r#"goal = "aab/bc./..."; blank = "."; moves = "rook""#);
    check(r#"goal = "aabc/bd.."; blank = "."; moves = "king""#);
    check(r#"goal = "RS./K.L"; blank = "."; moves = { R = "rook", S = "rook", K = "king", L = "king" }"#);
}

#[test]
fn pushes() {
    check(r#"goal = "aabb/ccd."; blank = "."; moves = "slide"; push = true"#);
    check(r#"goal = "abc/de."; blank = "."; moves = "king"; push = true"#);
}

#[test]
fn swaps() {
    check(r#"goal = "123/456"; swap = true; moves = "slide""#);
    check(r#"goal = "aabb/ccdd"; swap = true; moves = "slide""#);
}

#[test]
fn turns() {
    check(r#"goal = "1234567"; [turns]; F = [[0, 3], [1, 2]]; R = [[0, 1, 2, 3, 4, 5, 6]]"#);
    check(r#"goal = "123456"; [turns]; A = [[0, 1, 2, 3]]; B = [[2, 3, 4, 5]]"#);
    check(r#"goal = "aabbcde"; [turns]; A = [[0, 1, 2, 3]]; B = [[4, 5, 6]]; A2 = [[0, 2], [1, 3]]; C = [[3, 4]]"#);
}

#[test]
fn patterns_and_several_goals() {
    check(r#"pieces = "aab/bcR/..d"; goal = ["R??/???/??a", "??R/???/???"]; blank = "."; moves = "slide""#);
    check(r#"pieces = "abc/de."; goal = ["abc/de.", "abc/d.e"]; blank = "."; moves = "slide""#);
    let around = ["ab", "ac", "ad", "ae", "ba", "ca", "da", "ea", "bc", "cb"].map(|pair| format!("{pair}?/??f"));
    check(&format!(r#"pieces = "fbc/dea"; goal = {around:?}; swap = true; moves = "slide""#));
}

/// The 3x3x3 cube as 54 stickers, a face a row.
fn cube() -> Puzzle {
    // A sticker is at twice its cubie's place, and one further along its face's axis.
    let faces = || (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]);
    let mut stickers = Vec::new();
    for (axis, side) in faces() {
        for at in 0..9 {
            let mut place = [3 * side, 2 * (at / 3 - 1), 2 * (at % 3 - 1)];
            place.rotate_right(axis);
            stickers.push(place);
        }
    }
    let rows = ["R", "L", "U", "D", "F", "B"];
    let mut text = format!("goal = \"{}\"; [turns]", rows.map(|face| face.repeat(9)).join("/"));
    for ((axis, side), name) in faces().zip(rows) {
        let turned = |&cell: &usize| {
            let mut place: [i32; 3] = stickers[cell];
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            (place[a], place[b]) = (-place[b], place[a]);
            stickers.iter().position(|&other| other == place)
        };
        let layer = (0..54).filter(|&cell| stickers[cell][axis] * side >= 2);
        let mut cycles: Vec<Vec<usize>> =
            layer.map(|cell| std::iter::successors(Some(cell), turned).take(4).collect()).collect();
        cycles.retain(|cycle| cycle[1..].iter().all(|&cell| cycle[0] < cell));
        let halves: Vec<_> = cycles.iter().flat_map(|cycle| [[cycle[0], cycle[2]], [cycle[1], cycle[3]]]).collect();
        text += &format!("; {name} = {cycles:?}; {name}2 = {halves:?}");
    }
    define(&text)
}

/// The length of the solution that a solver with no tables finds, which must lead to a goal.
fn solved_in(puzzle: &Puzzle, board: &Board) -> usize {
    let solutions = Solver::new(puzzle.clone(), uncached()).solutions(board.as_batch()).unwrap();
    let end = solutions.moves(0).unwrap().try_fold(board.clone(), |board, step| puzzle.played(&board, step));
    assert!(puzzle.is_goal(end.unwrap().pieces()));
    solutions.moves(0).unwrap().len()
}

#[test]
fn a_cube_scrambled_by_six_turns() {
    let cube = cube();
    let turns = cube.moves(&cube.goal());
    assert_eq!(turns.len(), 18);
    // Each face has three turns, and no two faces in a row share an axis.
    let scramble = [16, 4, 11, 12, 2, 7].map(|turn| turns[turn]);
    let board = scramble.into_iter().try_fold(cube.goal(), |board, step| cube.played(&board, step));
    assert_eq!(solved_in(&cube, &board.unwrap()), 6);
}

#[test]
fn two_gaps_thirty_moves_out() {
    let puzzle = define(r#"goal = "1234/5678/9abc/de.."; blank = "."; moves = "slide""#);
    let groundwork = Groundwork::new(&puzzle);
    let bound = |board: &Board| estimate(Guide::new(&groundwork), board);
    // A board that is 30 moves from the goal by a walk, and no nearer by its bound.
    let mut layer = vec![puzzle.goal()];
    for moves in 1..=30 {
        let mut next = Boards::new(&puzzle);
        for board in &layer {
            puzzle.expand(board.as_batch(), &mut next, |_, _| {});
        }
        layer = (0..next.len()).map(|at| next.board(at)).filter(|board| bound(board) == moves).collect();
        layer.sort_by(|a, b| a.pieces().cmp(b.pieces()));
        layer.dedup();
        layer.truncate(200);
    }
    assert_eq!(solved_in(&puzzle, &layer[0]), 30);
    // This one's bound is 24, so it takes several passes.
    assert_eq!(solved_in(&puzzle, &puzzle.parse("51.8/3db2/9.a4/6ec7").unwrap()), 32);
}

/// Distinct pieces on six rows of six, with this last row.
fn six_by_six(last_row: &str) -> String {
    format!("abcdef/ghijkl/mnopqr/stuvwx/yz1234/{last_row}")
}

#[test]
fn too_many_goals_for_a_table() {
    let pieces = six_by_six("5678..");
    let goal = "??????/".repeat(2) + "??a???" + &"/??????".repeat(3);
    let puzzle = define(&format!(r#"pieces = "{pieces}"; goal = "{goal}"; blank = "."; moves = "slide""#));
    assert!(puzzle.goal_count() > 10u128.pow(30));
    let board = puzzle.parse("bcdefg/hijklm/no.pqr/st.uvw/xyaz12/345678").unwrap();
    assert_eq!(solved_in(&puzzle, &board), 2);
    assert!(solved_in(&puzzle, &puzzle.parse(&pieces).unwrap()) > 12);
}

#[test]
fn a_hard_board_ends_at_the_time_limit() {
    let goal = six_by_six("5678..");
    let puzzle = define(&format!(r#"goal = "{goal}"; blank = "."; moves = "slide""#));
    let board = puzzle.parse(&goal.chars().rev().collect::<String>()).unwrap();
    let mut options = uncached();
    options.time_limit = Some(Duration::from_millis(20));
    let answer = Solver::new(puzzle, options).distance(&board);
    assert!(matches!(answer, Err(Error::TimeLimit { bound: 180.., .. })), "{answer:?}");
}

#[test]
fn a_closed_set_of_boards_is_unsolvable() {
    let ring: Vec<_> = (0..9).map(|cell| [cell, (cell + 1) % 9]).collect();
    let cases = [
        (format!(r#"goal = "abcdef..."; blank = "."; edges = {ring:?}"#), "bacdef..."),
        (r#"goal = "ab.."; blank = "."; moves = "slide""#.into(), "ba.."),
        (r#"goal = "abc."; blank = "."; moves = { a = "slide", b = "slide", c = [] }"#.into(), "bac."),
        (r#"goal = "abab"; [turns]; R = [[0, 1, 2, 3]]"#.into(), "aabb"),
    ];
    for (definition, board) in cases {
        let puzzle = define(&definition);
        let mut options = uncached();
        options.memory = Some(1);
        let answer = Solver::new(puzzle.clone(), options).distance(&puzzle.parse(board).unwrap());
        assert_eq!(answer.unwrap(), Distance::Unsolvable, "{definition}");
    }
}

#[test]
fn a_long_search_builds_and_repairs_tables_of_merged_labels() {
    let flips: String = (2..=13)
        .map(|top| format!("; F{top} = {:?}", (0..top / 2).map(|cell| [cell, top - 1 - cell]).collect::<Vec<_>>()))
        .collect();
    let puzzle = define(&format!(r#"goal = "abcdefghijklm"; [turns]{flips}"#));
    let folder = tempfile::tempdir().unwrap();
    let mut options = uncached();
    options.cache = Cache::at(folder.path());
    // Ten pairs of neighbours do not belong together, and a flip parts one pair at most.
    let board = puzzle.parse("bdfhjacegiklm").unwrap();
    let distance = Solver::new(puzzle.clone(), options.clone()).distance(&board).unwrap();
    assert!(distance >= Distance::Moves(10));
    let tables = options.cache.entries().unwrap().into_iter().map(|entry| entry.table.unwrap());
    let merged = tables.filter(|table| table.puzzle().id() != puzzle.id());
    let paths: Vec<String> = merged.map(|table| table.name().into()).collect();
    assert!(!paths.is_empty());

    for path in &paths {
        let mut bytes = std::fs::read(path).unwrap();
        let length = bytes.len();
        bytes[length / 4..length / 2].fill(0xff);
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(Solver::new(puzzle, options).distance(&board).unwrap(), distance);
}
