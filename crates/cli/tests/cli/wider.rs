//! Puzzles with several blanks or none, pushes, turns and goal patterns.

use serde_json::{Value, json};

use crate::Desk;

const GAPS: &str = "goal = \"ab.\\ncd.\"\nblank = '.'\nmoves = 'slide'";
const SWAPS: &str = "goal = \"12\\n34\"\nswap = true\nmoves = 'slide'";
const PUSHES: &str = "goal = \"123\\n450\"\nblank = '0'\nmoves = 'slide'\npush = true";
const TURNS: &str = "goal = 'abcd'\n[turns]\nR = [[0, 1, 2, 3]]\n'=<\\' = [[0, 1]]";
const CORNERS: &str = "pieces = \"Nab\\nc#.\"\ngoal = [\"N??\\n?#?\", \"??N\\n?#?\"]\nblank = '.'\n\
                       moves = { N = 'knight', a = 'slide', b = 'slide', c = [] }";

fn desk(definition: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p.toml", definition);
    desk
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Makes a move of `GAPS`, `SWAPS` or `TURNS`.
fn play(board: &mut [u8], step: &str) {
    match step {
        "R" => board.rotate_right(1),
        "R'" => board.rotate_left(1),
        "=<\\" => board.swap(0, 1),
        _ => {
            let (from, to) = step.split_once('-').unwrap();
            let [from, to]: [usize; 2] = [from, to].map(|cell| cell.parse().unwrap());
            let columns = board.len() / 2;
            assert_eq!((from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns), 1);
            assert!(if board.contains(&b'.') { board[to] == b'.' } else { from < to });
            board.swap(from, to);
        }
    }
}

#[test]
fn every_solution_replays_to_the_goal() {
    for (definition, goal) in [(GAPS, "ab.cd."), (SWAPS, "1234"), (TURNS, "abcd")] {
        let desk = desk(definition);
        let boards = desk.out("sample p.toml -n 24 --seed 1", "");
        for command in ["solve p.toml --format jsonl", "solve p.toml --format jsonl --all --limit 5"] {
            for answer in desk.out(command, boards.clone()).lines().map(parsed) {
                let mut board = answer["board"].as_str().unwrap().as_bytes().to_vec();
                let moves = answer["moves"].as_array().unwrap();
                for step in moves {
                    play(&mut board, step.as_str().unwrap());
                }
                assert_eq!(board, goal.as_bytes());
                assert_eq!(answer["distance"], moves.len());
            }
        }
    }
}

#[test]
fn every_command_takes_every_sort_of_puzzle() {
    for definition in [GAPS, SWAPS, PUSHES, TURNS, CORNERS] {
        let desk = desk(definition);
        let board = desk.out("sample p.toml --distance 1 --seed 1", "");
        let solution = desk.out("solve p.toml", board.clone());
        let grade = desk.out(&format!("grade p.toml --moves {}", solution.trim()), board.clone());
        assert!(grade.starts_with("legal; solved; 1 played"), "{grade}");
        assert!(desk.out("hint p.toml", board.clone()).starts_with(&format!("{}:0", solution.trim())));
        assert_eq!(desk.out(&format!("query p.toml --goal {}", board.trim()), board.clone()), "0\n");
        for command in ["count", "export", "info", "verify", "solve --show --svg p.svg"] {
            desk.out(&format!("{command} p.toml"), board.clone());
        }
        roxmltree::Document::parse(&std::fs::read_to_string(desk.path("p.svg")).unwrap()).unwrap();
    }
}

#[test]
fn moves_are_read_as_pairs_and_as_names() {
    let swaps = desk(SWAPS);
    assert!(swaps.out("grade p.toml --moves 1-0", "2134").starts_with("legal; solved"));
    assert!(swaps.out("grade p.toml --moves 0-3", "2134").starts_with("move 1 is illegal"));
    swaps.run("grade p.toml --moves 0-4", "2134").fails(2, "FROM-TO");
    swaps.run("solve p.toml --notation label", "2134").fails(2, "does not tell");
    swaps.run("query p.toml --blank x", "2134").fails(2, "has none");
    assert!(swaps.out("grade 3x3 --moves 5-4,8-5", "123405786").starts_with("legal; solved"));
    assert_eq!(swaps.out("solve 3x3 --notation move", "123405786"), "5-4 8-5\n");

    let turns = desk(TURNS);
    assert_eq!(turns.out("solve p.toml", "dabc"), "R'\n");
    assert_eq!(turns.out("solve p.toml --format csv", "bacd"), "board,distance,moves\nbacd,1,'=<\\\n");
    turns.run("grade p.toml --moves Q", "abcd").fails(2, "the name of a turn (R, R', =<\\)");
}

#[test]
fn a_push_marks_each_piece_and_keeps_its_path() {
    let desk = desk(PUSHES);
    assert_eq!(parsed(&desk.out("solve p.toml --format jsonl", "123045"))["path"], json!([5]));
    assert!(desk.out("solve p.toml --show", "123045").contains("[4][5] 0"));
    assert!(desk.out("grade p.toml --notation label --moves 5,4,5", "123045").starts_with("legal; solved"));
}

#[test]
fn goals_are_shown_as_patterns() {
    let desk = desk(CORNERS);
    assert_eq!(desk.out("solve p.toml", "aNbc."), "unsolvable: no moves lead to the goal N???? or ??N??\n");
    let info = parsed(&desk.out("info p.toml --format json", ""));
    assert_eq!(info["rows"], json!([[0, 1, 2], [3, null, 4]]));
    assert_eq!(info["holes"], json!([[1, 1]]));
    assert_eq!(info["goals"][1], json!([null, null, "N", null, null]));
    assert_eq!(info["moves"]["steps"][0], json!({ "labels": ["N"], "routes": [[0, 4], [2, 3]] }));
}
