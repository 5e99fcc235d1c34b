use retrotable::{Extent, Puzzle, Solver};

use crate::{define, table, uncached};

const GOAL: &str = "goal = '''\nab\nc*'''\nblank = '*'\n";

#[test]
fn a_bad_definition_gets_its_line_key_and_cause() {
    let with_goal = |goal: &str| format!("goal = '''{goal}'''\nblank = '*'\nmoves = 'king'");
    for (text, message) in [
        (format!("{GOAL}move = 'slide'"), "line 5: `move`: unknown key"),
        (format!("{GOAL}moves = 'camel'"), "line 5: `moves`: \"camel\" is unknown"),
        (format!("{GOAL}moves = [[0, 0]]"), "line 5: `moves`: [0, 0] is no step"),
        (format!("{GOAL}moves = 'knight'"), "line 5: `moves`: no two cells are joined"),
        (format!("{GOAL}edges = [\n[0, 1],\n[1, 4]]"), "line 7: `edges`: there is no cell 4"),
        (format!("{GOAL}edges = [[2, 2]]"), "line 5: `edges`: [2, 2] joins a cell to itself"),
        (format!("{GOAL}moves = 'king'\nedges = [[0, 1]]"), "line 6: `edges`: give `moves` or `edges`, not both"),
        (format!("{GOAL}moves = 'king'\ndepth = -1"), "line 6: `depth`: must be a whole number"),
        (format!("{GOAL}moves = "), "line 5: not valid TOML"),
        (GOAL.into(), "the key `moves` (or `edges`) is missing"),
        ("goal = 'abc'\nblank = '*'\nmoves = 'king'".into(), "line 2: `blank`: the goal has no cell labelled `*`"),
        (with_goal("ab/c*"), "line 1: `goal`: has slashes"),
        (with_goal("ab\n\nc*"), "line 1: `goal`: has an empty line between its rows"),
        (with_goal("a,b\nc,*"), "line 1: `goal`: has commas"),
        (with_goal("a, b\nc, *"), "line 1: `goal`: has commas"),
        (with_goal("a b # top\nc *"), "line 1: `goal`: seems to hold a comment"),
        (with_goal(&"*a".repeat(129)), "line 1: `goal`: a puzzle has 2 to 256 cells, and this has 258"),
        (" ".repeat(2 << 20), "a definition can be at most 1 MiB long"),
    ] {
        let error = Puzzle::from_toml(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn keys_that_make_no_sense_together_get_their_line_and_cause() {
    const BARE: &str = "goal = 'abcd'\n";
    const PIECES: &str = "pieces = 'abb*'\nblank = '*'\nmoves = 'slide'\n";
    for (text, message) in [
        (format!("{BARE}moves = 'slide'"), "the key `blank` (or `swap = true`, or `[turns]`) is missing"),
        (format!("{BARE}moves = 'slide'\nswap = false"), "the key `blank` (or"),
        (format!("{BARE}moves = 'rook'\nswap = true"), "line 3: `swap`: a swap is between neighbours"),
        (format!("{BARE}moves = 'slide'\nswap = 'yes'"), "line 3: `swap`: must be true or false"),
        (format!("{BARE}[turns]\nA = [[0, 4]]"), "line 3: `A`: there is no cell 4"),
        (format!("{BARE}[turns]\nA = [[0, 1], [1, 2]]"), "line 3: `A`: cell 1 comes twice"),
        (format!("{BARE}[turns]\nA = [0, 1]"), "line 3: `A`: must be a list of cycles"),
        (
            format!("{BARE}[turns]\nA = [[0, 1]]\ndepth = 3"),
            "line 4: `depth`: below `[turns]` this is the name of a turn",
        ),
        (format!("{BARE}[turns]\nA = [[0, 1, 2]]\n\"A'\" = [[0, 1]]"), "line 4: `A'`: this is the name of the reverse"),
        (format!("{GOAL}[turns]\nA = [[0, 1]]"), "line 4: `blank`: turns move every piece"),
        (format!("{GOAL}moves = 'slide'\nswap = true"), "line 6: `swap`: `swap` stands in place of `blank`"),
        (format!("{GOAL}moves = 'slide'\npush = true\nwrap = 'rows'"), "line 6: `push`: a line that wraps"),
        (format!("{GOAL}moves = 'slide'\nwrap = true"), "line 6: `wrap`: must be \"rows\""),
        (format!("{GOAL}moves = 'slide'\nwalls = [[0, 9]]"), "line 6: `walls`: there is no cell 9"),
        (format!("{GOAL}moves = {{ a = 'king', b = [] }}"), "line 5: `moves`: says nothing of `c`"),
        (format!("{GOAL}moves = {{ z = 'king' }}"), "line 5: `z`: no piece has this label"),
        (format!("{GOAL}moves = {{ a = 'king' }}\npush = true"), "line 6: `push`: this moves several pieces"),
        (format!("{GOAL}moves = 'slide'\nwalls = [[3, 0]]"), "line 6: `walls`: no piece steps between cells 0 and 3"),
        (format!("{GOAL}moves = 'pawn'"), "line 5: `moves`: a pawn cannot go back"),
        (format!("{GOAL}captures = true"), "line 5: `captures`: unknown key; captures are not supported"),
        (format!("{GOAL}blocks = ['a']"), "line 5: `blocks`: unknown key; pieces larger than a cell"),
        ("goal = 'a**'\nblank = '*'\nmoves = 'slide'\npush = true".into(), "line 4: `push`: a push needs exactly one"),
        ("goal = ['a*', '*a']\nblank = '*'".into(), "line 1: `goal`: a list of goals needs `pieces`"),
        (format!("{PIECES}goal = 'aa??'"), "line 4: `goal`: wants 2 of `a`, but `pieces` has 1"),
        (format!("{PIECES}goal = ['a???',\n'a??']"), "line 5: `goal`: must have the same rows and holes"),
    ] {
        let error = Puzzle::from_toml(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_question_mark_is_a_label_without_pieces() {
    let puzzle = define("a?/?*", "slide");
    assert_eq!(puzzle.goal_count(), 1);
    assert_eq!(puzzle.text(puzzle.goal().pieces()), "a??*");
}

#[test]
fn a_definition_as_editors_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}goal = \"\"\"\r\n    12 \r\n\t30\r\n  \"\"\"\r\nblank = 0\r\nmoves = \"Slide\"\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        std::fs::write(folder.path().join("MINE.TOML"), bytes).unwrap();
        let solver = Solver::open(folder.path().join("MINE.TOML"), uncached()).unwrap();
        assert_eq!(solver.puzzle().id(), Puzzle::sliding(2, 2).unwrap().id());
    }
}

#[test]
fn a_definition_in_another_encoding_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.toml"), b"blank = '*'\ngoal = '\xe9\xe8*'\nmoves = 'slide'").unwrap();
    let error = Solver::open(folder.path().join("p.toml"), uncached()).unwrap_err();
    assert!(error.to_string().ends_with("line 2: this is not UTF-8; save it as that"));
}

#[test]
fn codes_follow_the_definition_under_another_goal() {
    let defined = define("ab1/c*b", "slide");
    let goal = defined.parse("cb*/1ba").unwrap();
    let codes = [4, 3, 0, 1, 3, 2];
    assert_eq!(defined.board_from_codes(&codes).unwrap(), goal);

    let other = defined.with_goal(&goal);
    let seen = table(&other, Extent::Complete).seen_as(&other);
    for puzzle in [&other, &other.with_depth(Some(3)), &other.with_goal(&other.goal()), seen.puzzle()] {
        assert_eq!(puzzle.board_from_codes(&codes).unwrap(), other.goal());
    }
    assert_eq!(other.with_goal(&other.parse("ab1/c*b").unwrap()).codes(), defined.codes());
}
