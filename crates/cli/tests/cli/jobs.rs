//! Records, pairs, checkers and batches with a hard board.

use crate::Desk;

#[test]
fn records_are_read_by_name() {
    let desk = Desk::new();
    for (input, output) in [
        ("Cost;ID;Board\r\n9;a b;\"2 8 3 1 0 4 7 6 5\"\r\n;;\r\n", "a b 4\n"),
        ("# levels\nnote\tboard\nx, y\t283/104/765\n\n", "4\n"),
        ("board,note\n\"283\n104\n765\",\"two\nlines\"\n123804765\n", "4\n0\n"),
        ("# format: id, board, notes\n283104765\n", "4\n"),
        ("Board,,\n2,8,3\n1,0,4\n7,6,5\n", "4\n"),
        (",board\n0,283104765\n", "4\n"),
        ("id,board\n'-5,283104765\n", "-5 4\n"),
        ("{\"board\":283104765,\"Goal\":283104765,\"path\":[]}\n{\"board\":123804765,\"goal\":283104765}", "0\n4\n"),
        ("id, board\n7,2,8,3,1,0,4,7,6,5\n", "7 4\n"),
        ("{\"id\":7,\"more\":{},\"board\":[[2,8,3],[1,0,4],[7,6,5]]}\n", "7 4\n"),
        ("{\"board\":\"283\\n104\\n765\"}\n\n{\"board\":123804765}", "4\n0\n"),
        ("goal,board\n283104765,123804765\n283104765,213804765\n", "4\n-1\n"),
    ] {
        assert_eq!(desk.out("query eight", input), output, "{input}");
    }
}

#[test]
fn long_texts_of_records_and_pairs_are_read_ahead_rightly() {
    let desk = Desk::new();
    let rows = "283104765,a\r\n123804765,\"b\n213804765,c\nd\"\n".repeat(40_000);
    let ran = desk.run("query eight", format!("board,note\n{rows}oops,e\n"));
    ran.fails(2, "line 160002: ");
    assert!(ran.out == "4\n0\n".repeat(40_000));
    let lines = "{\"id\":1,\"board\":283104765}\n".repeat(40_000);
    assert!(desk.out("query eight", lines) == "1 4\n".repeat(40_000));
    let pairs =
        ["123456708\n123456780\n123456078\n123456780\n".repeat(9_999), "123456780\n\n123456780\n".into()].concat();
    let answers = "1\n2\n".repeat(9_999) + "0\n";
    assert!(desk.out("query 3x3 --pairs", format!("99995\n{}", pairs.repeat(5))) == answers.repeat(5));
}

#[test]
fn a_bad_record_is_refused_with_its_line() {
    let desk = Desk::new();
    for (input, message) in [
        ("board,x\n283104765,1\n28310476,1\n", "line 3: found 8 cells"),
        ("board,x\n,1\n", "line 2: this record cannot be read: a field that should hold a board has none"),
        ("board,moves,Moves\n283104765,U,L\n", "several columns named `moves`"),
        ("board,x\n2,8,3,1,0,4,7,6,5,1\n", "line 2: this record cannot be read: it has 10 fields"),
        ("board,x\n\"283104765,1\n", "a quote is left open"),
        ("board,goal\n283104765,\n", "that is in the `goal` field"),
        ("{\"board\":\"283104765\"}\n{\"id\":1}\n", "line 2: this record cannot be read: missing field `board`"),
        ("{\"board\":283104765}\n{\"board\":283104765,\"goal\":283104765}\n", "in every record, or in none"),
    ] {
        desk.run("query eight", input).fails(2, message);
    }
}

#[test]
fn its_own_solutions_pass_a_strict_check() {
    let desk = Desk::new();
    desk.write("turns.toml", "goal = 'abcd'\n[turns]\nR = [[0, 1, 2, 3]]\nR2 = [[0, 2], [1, 3]]");
    for (puzzle, boards) in [
        ("eight --ids", "a 283104765\nb 213804765\nc 123804765\n"),
        ("eight --pairs", "123456780\n123456078\n123456780\n213456780\n"),
        ("turns.toml", "dabc\ncdab\nbacd\n"),
    ] {
        let name = puzzle.split(' ').next().unwrap();
        for format in ["csv", "jsonl"] {
            let solved = desk.out(&format!("solve {puzzle} --format {format}"), boards);
            assert_eq!(desk.out(&format!("solve {name} --format {format}"), solved.clone()), solved);
            let graded = desk.out(&format!("grade {name} --strict"), solved);
            assert_eq!(graded.matches("true claim").count(), 1, "{graded}");
        }
    }
}

#[test]
fn a_checker_names_what_is_wrong() {
    let desk = Desk::new();
    for (answer, verdict) in [
        ("rlrr", "longer"),
        ("r", "unfinished"),
        ("rrr", "illegal"),
        ("-1", "false_claim"),
        ("Unsolvable", "false_claim"),
        ("oops", "unreadable"),
    ] {
        desk.write("out", answer);
        let ran = desk.run("grade 3x3 --answers out --strict --format csv", "123456078");
        ran.fails(3, "1 answer is not shown to be right");
        assert!(ran.out.ends_with(&format!(",{verdict}\n")), "{ran:?}");
    }
    for answers in ["rr\n", "rr\nr\nr\n"] {
        desk.write("out", answers);
        desk.run("grade 3x3 --answers out --strict", "123456078\n123456708").fails(3, "the number of answers is");
    }
    desk.write("out", "8 2 1 8\runsolvable: no moves lead to the goal\r");
    desk.out("grade eight --answers out --strict --ids --notation label", "8 283104765\n9 213804765");
    let far = "01011110*1011100101000100";
    for rest in ["\"status\":\"timeout\",\"moves\":null", "\"status\":\"unsolvable\"", "\"path\":[400]"] {
        desk.run("grade knights --strict", format!("{{\"board\":\"{far}\",{rest}}}")).fails(3, "1 answer");
    }
    desk.write("out", "-1\r\n\r\n");
    assert!(desk.out("grade knights --answers out --strict", far).starts_with("true claim"));
}

#[test]
fn pairs_are_counted_and_must_be_whole() {
    let desk = Desk::new();
    let pairs = "12X453786\n12345678X\n564178X23\n7568X4123\n";
    assert_eq!(desk.out("query 3x3 --pairs", format!("2\n{pairs}")), "2\n8\n");
    assert_eq!(desk.out("query 3x3 --pairs", pairs.repeat(20_000)), "2\n8\n".repeat(20_000));
    assert_eq!(desk.out("solve 3x3 --pairs --prefer dlru --lowercase", pairs), "dd\nurrulldr\n");
    assert!(
        desk.out("query 3x3 --pairs --format csv", pairs).starts_with("board,goal,distance\n120453786,123456780,2\n")
    );
    desk.run("query 3x3 --pairs", "123456708,123456078").fails(2, "put the goal on the line after its board");
    desk.run("query 3x3 --pairs", format!("4\n{pairs}")).fails(2, "a board and its goal count as one");
    desk.run("query 3x3 --pairs", format!("{pairs}123456780\n")).fails(2, "line 5: the last board has no goal");
}

#[test]
fn moves_may_be_words_and_have_counts() {
    let desk = Desk::new();
    for moves in ["['Right',␣'Right']", "RIGHTright", "r2", "right2"] {
        let graded = desk.out(&format!("grade 3x3 --board 123456078 --moves {moves}"), "");
        assert!(graded.starts_with("legal; solved; 2 played"), "{graded}");
    }
    for moves in ["2r", "r0", "r99999999999", "rig"] {
        desk.run(&format!("grade 3x3 --board 123456078 --moves {moves}"), "").fails(2, "is not a move");
    }
    desk.run("solve 3x3 --prefer dlr", "").fails(2, "write each of U, D, L and R once");
    desk.run("solve knights --prefer dlru", "").fails(2, "only moves that are written as U, D, L and R");
}

#[test]
fn a_hard_board_loses_no_other() {
    let desk = Desk::new();
    let hard = desk.out("sample 7x7 --seed 1", "");
    let easy: Vec<String> = (1..48).chain([0, 48]).map(|tile| tile.to_string()).collect();
    let boards = format!("{hard}{}\n", easy.join(" "));
    let limits = "--time-limit 0.2 --memory 1";
    let ran = desk.run(&format!("query 7x7 {limits} --keep-going"), boards.clone());
    ran.fails(1, "1 board ran out of time");
    assert!(ran.out.starts_with("timeout: at least ") && ran.out.ends_with(" moves\n1\n"), "{ran:?}");

    let ran = desk.run(&format!("solve 7x7 {limits} --keep-going --format csv"), boards.clone());
    let rows: Vec<Vec<&str>> = ran.out.lines().map(|line| line.split(',').skip(1).collect()).collect();
    assert_eq!(rows[0], ["distance", "moves", "bound"]);
    assert!(matches!(rows[1][..], ["timeout", "", bound] if bound.parse::<u16>().unwrap() > 100));
    assert_eq!(rows[2], ["1", "R", ""]);

    let ran = desk.run(&format!("solve 7x7 {limits} --keep-going --all"), boards.clone());
    assert!(ran.out.ends_with(" moves\n\nR\n\n"), "{ran:?}");

    desk.run(&format!("solve 7x7 {limits} --keep-going --svg easy.svg"), boards.clone()).fails(1, "ran out of time");
    assert!(desk.path("easy.svg").exists());

    desk.write("out", "\nr\n");
    let ran = desk.run(&format!("grade 7x7 {limits} --answers out"), boards);
    ran.fails(1, "1 board ran out of time");
    assert!(ran.out.starts_with("legal; not solved; 0 played; timeout") && ran.out.contains("\nlegal; solved"));
}

#[test]
fn signposts() {
    let desk = Desk::new();
    assert!(desk.run("solve eight --board 123406758", "").messages.contains("`3x3`, whose goal is 123456780"));
    assert!(desk.run("hint 3x3 --board 283104765", "").messages.contains("`eight`, whose goal is 123804765"));
    desk.run("solve 3x3 1 2 3 4 0 6 7 5 8", "").fails(2, "--board '1 2 3 4 0 6 7 5 8'");
}

#[test]
fn forms_that_are_not_read_are_named() {
    let desk = Desk::new();
    for list in [r#"[{"board":"123456780"}]"#, "[\n {\n  \"board\": \"123456780\"\n }\n]"] {
        desk.run("query 3x3", list).fails(2, "a JSON record stands alone on one line");
    }
    desk.run("query 3x2", "3 2\n1 2\n3 4\n0 5\n").fails(2, "may be meant as the size");
}

#[test]
fn a_quick_solution_never_passes_for_exact() {
    let desk = Desk::new();
    let board = desk.out("sample 6x6 --seed 1", "");
    let plain = desk.run("solve 6x6 --quick", board.clone());
    let length = plain.out.trim().len();
    assert!(
        plain.status == 0 && plain.messages.contains(&format!("has {length} moves, and may not be the shortest")),
        "{plain:?}"
    );

    let line = desk.out("solve 6x6 --quick --format jsonl --threads 1", board.clone());
    let record: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!((&record["status"], &record["length"], record.get("distance")), (&"found".into(), &length.into(), None));
    assert!((100..length as u64).contains(&record["bound"].as_u64().unwrap()));
    assert!(desk.run("grade 6x6 --time-limit 0.01", line).out.starts_with("legal; solved"));

    let csv = desk.out("solve eight --quick --format csv", "283104765\n123456780\n");
    assert_eq!(
        csv,
        "board,status,distance,length,bound,moves\n283104765,solved,4,4,4,ULDR\n123456780,unsolvable,-1,,,\n"
    );
    desk.run("solve 6x6 --time-limit 0.01", board).fails(1, "--quick");
}

#[test]
fn records_claim_that_there_is_no_solution() {
    for record in ["distance\n213804765,, -1", "distance\n213804765,,-1.0", "status\n213804765,,Unsolvable"] {
        let out = Desk::new().out("grade eight --strict", format!("board,moves,{record}\n"));
        assert_eq!(out, "true claim; there is no solution\n");
    }
}

#[test]
fn moves_that_start_like_a_formula_are_read_back() {
    let desk = Desk::new();
    desk.write("plus.toml", "goal = 'abc'\n[turns]\n'+' = [[0, 1, 2]]");
    let solved = desk.out("solve plus.toml --format csv", "bca\ncab\n");
    assert!(solved.contains(",'+\n"), "{solved}");
    desk.out("grade plus.toml --strict", solved);
}

#[test]
fn a_path_is_no_answer_without_one_blank() {
    let desk = Desk::new();
    desk.write("gaps.toml", "goal = 'a**'\nblank = '*'\nmoves = 'slide'");
    let out = desk.out("grade gaps.toml --format jsonl", r#"{"board":"*a*","path":[1]}"#);
    assert!(out.contains(r#""status":"unreadable""#), "{out}");
}

#[test]
fn input_that_does_not_suit_the_job_is_bad_usage() {
    let desk = Desk::new();
    desk.run("grade eight", "283104765\n").fails(2, "standard input: it has no `moves` field");
    desk.run("query eight --goal 123456780", "board,goal\n123456780,123456780\n").fails(2, "leave out --goal");
}
