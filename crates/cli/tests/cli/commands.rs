use crate::Desk;

#[test]
fn every_notation_replays_to_the_goal() {
    let desk = Desk::new();
    for (puzzle, goal, blank, columns) in [
        ("eight", "123804765", b'0', 3),
        ("2x4", "12345670", b'0', 4),
        ("knights", "111110111100*110000100000", b'*', 0),
    ] {
        let boards = desk.out(&format!("sample {puzzle} -n 200 --distance 0..15 --seed 1"), "");
        let distances = desk.out(&format!("query {puzzle}"), &*boards);
        for (notation, sign) in [("blank", 1), ("tile", -1), ("cell", 0)] {
            let solutions = desk.out(&format!("solve {puzzle} --notation {notation}"), &*boards);
            assert_eq!(solutions.lines().count(), 200);
            for ((board, moves), distance) in boards.lines().zip(solutions.lines()).zip(distances.lines()) {
                let (mut board, lettered) = (board.as_bytes().to_vec(), sign * columns != 0);
                let moves: Vec<&str> =
                    if lettered { moves.matches(|_| true).collect() } else { moves.split_whitespace().collect() };
                assert_eq!(moves.len().to_string(), distance);
                for step in moves {
                    let from = board.iter().position(|&piece| piece == blank).unwrap();
                    let offset = "UDLR".find(step).map(|letter| sign * [-columns, columns, -1, 1][letter]);
                    board.swap(
                        from,
                        offset.map_or_else(|| step.parse().unwrap(), |offset| from.strict_add_signed(offset)),
                    );
                }
                assert_eq!(board, goal.as_bytes());
            }
        }
    }
}

#[test]
fn labels_name_the_pieces_that_move() {
    let desk = Desk::new();
    assert_eq!(desk.out("solve eight --notation label", "283104765"), "8 2 1 8\n");
    assert_eq!(desk.out("solve eight --notation label --all", "083214765"), "8 1 2 8 1 2\n2 1 8 2 1 8\n\n");
    assert_eq!(desk.out("hint eight --notation label", "283104765"), "8:3 1:5 4:5 6:5\n");
    // Tile 5 comes from cell 5, and is still a label.
    assert!(desk.out("solve 3x3 --notation label --show", "123405786").contains(" 1: 5 "));
    for moves in ["5␣8", "58", "[5,␣8]"] {
        let grade = desk.out(&format!("grade 3x3 --notation label --moves {moves}"), "123406758");
        assert_eq!(grade, "legal; solved; 2 played, shortest 2, 0 wasted; no mistakes\n");
    }
    assert!(desk.out("grade 3x3 --notation label --moves 5,1", "123406758").starts_with("move 2 is illegal"));
    for moves in ["0", "9", "#5"] {
        desk.run(&format!("grade 3x3 --notation label --moves {moves}"), "123406758").fails(2, "is not a move");
    }
    let ran = desk.run("grade 3x3 --moves 5␣8", "123406758");
    ran.fails(2, "--notation label");
    ran.fails(2, "--notation cell");
    let ran = desk.run("hint knights --notation label --format csv", "");
    ran.fails(2, "pieces are alike");
    assert_eq!(ran.out, "");
}

#[test]
fn an_illegal_move_is_never_called_flawless() {
    let desk = Desk::new();
    let grade = |moves: &str| desk.out(&format!("grade 3x3 --moves {moves}"), "123456708");
    assert_eq!(grade("RR"), "move 2 is illegal; at the goal before it; 1 played, shortest 1, 0 wasted\n");
    assert_eq!(grade("D"), "move 1 is illegal; not solved, 1 to go; 0 played, shortest 1, 0 wasted\n");
    assert!(grade("LD").ends_with("first mistake at move 1\n"));
}

#[test]
fn a_blank_that_cannot_move_still_gets_a_hint() {
    let desk = Desk::new();
    desk.write("p.toml", "goal = \"123\\n405\\n678\"\nblank = '0'\nmoves = 'knight'");
    let boards = "123405678\n213405678";
    let plain =
        "solved: this is the goal, and the blank cannot move\nunsolvable: no moves lead to the goal 123405678\n";
    assert_eq!(desk.out("hint p.toml", boards), plain);
    assert_eq!(
        desk.out("hint p.toml --format csv", boards),
        "board,move,cell,distance\n123405678,,,0\n213405678,,,-1\n"
    );
}

#[test]
fn a_table_file_answers_to_its_depth_and_exactly_past_it() {
    let desk = Desk::new();
    desk.out("build 4x4 --depth 12 -o t.rtab", "");
    desk.run("build 4x4 --depth 12 -o t.rtab", "").fails(2, "--force");
    assert!(desk.out("verify t.rtab", "").ends_with("correct\n"));
    let board = desk.out("sample 4x4 --distance 17 --seed 1", "");
    assert_eq!(desk.out("query t.rtab", &*board), "-1\n");
    assert_eq!(desk.out("query t.rtab --exact", &*board), "17\n");
    assert_eq!(desk.out("solve t.rtab", &*board), desk.out("solve 4x4", &*board));

    let mut bytes = std::fs::read(desk.path("t.rtab")).unwrap();
    bytes[9000] ^= 1;
    desk.write("t.rtab", &bytes);
    desk.run("verify t.rtab", "").fails(1, "t.rtab: it is damaged");
    desk.write("t.rtab", &bytes[..9000]);
    desk.run("query t.rtab", board).fails(1, "rebuild it");
}

#[test]
fn vector_instructions_do_not_change_a_table() {
    let desk = Desk::new();
    for plan in ["knights --depth 11", "4x4 --depth 14", "2x5 --complete", "eight --depth 20"] {
        let tables = ["", "portable", "sse4.2", "avx2"].map(|instructions| {
            let mut command = desk.command(&format!("build {plan} -o t.rtab --force"));
            assert!(command.env("RETROTABLE_SIMD", instructions).output().unwrap().status.success());
            std::fs::read(desk.path("t.rtab")).unwrap()
        });
        assert!(tables.iter().all(|table| *table == tables[0]), "{plan}");
    }
}

#[test]
fn first_use_says_so_once() {
    let desk = Desk::new();
    let messages = [(); 2].map(|()| desk.run("query 2x4 --board 12345607", "").messages);
    assert_eq!(messages, ["First use: building the complete table of 2x4.\n", ""]);
    assert_eq!(desk.out("tables", "").lines().count(), 3);
    desk.out("clear-cache", "");
    assert_eq!(desk.out("tables", "").lines().count(), 2);
}

#[test]
fn an_unsolvable_board_shows_the_goal_that_it_cannot_reach() {
    let desk = Desk::new();
    assert_eq!(desk.out("solve eight --board 123456780", ""), "unsolvable: no moves lead to the goal 123804765\n");
    assert_eq!(desk.out("solve eight --board 123456780 --goal 123456708", ""), "L\n");
    assert_eq!(desk.out("solve eight --board 123804765", ""), "\n");
}

#[test]
fn bad_requests_exit_with_2_and_other_failures_with_1() {
    let desk = Desk::new();
    desk.run("query nine", "").fails(2, "`nine` is no puzzle");
    desk.run("query 17x17", "").fails(2, "2 to 256 cells");
    desk.run("query eight --goal 123", "").fails(2, "--goal");
    desk.run("sample eight --distance 30 -n 149", "").fails(2, "only 148 exist");
    desk.run("grade eight --board 283104765 --moves UQ", "").fails(2, "`Q` is not a move");
    desk.run("query eight missing.txt", "").fails(1, "missing.txt");
    desk.run("query 8x8 --time-limit 0.05", desk.out("sample 8x8", "")).fails(1, "needs at least");
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    let desk = Desk::new();
    assert!(desk.out("completions bash", "").contains("--max-depth"));
    assert!(desk.out("man", "").contains("retrotable\\-query"));
    desk.out("man pages", "");
    assert!(desk.path("pages/retrotable-solve.1").exists());
}

#[test]
fn pattern_tables_that_are_built_beforehand_guide_the_search() {
    let desk = Desk::new();
    let board = desk.out("sample 3x5 --seed 1", "");
    let small = desk.run("build 3x5 --patterns small", "");
    assert!(small.status == 0 && small.messages.lines().all(|line| line.contains("3x5, pattern")));
    assert_eq!(desk.out("tables", "").lines().count(), 2 + small.messages.lines().count());
    let guided = desk.run("query 3x5", &*board);
    assert_eq!((guided.messages, guided.out), (String::new(), Desk::new().out("query 3x5", board)));

    assert_eq!(desk.run("build 2x4 --patterns large", "").status, 0);
    assert!(desk.run("build knights --patterns small", "").messages.contains("entries for 17 cells"));
    desk.run("build 6x6 --patterns large", "").fails(2, "at most 32 cells");
}

#[test]
fn distances_past_any_table_are_sampled_by_search() {
    let desk = Desk::new();
    let boards = desk.out("sample 4x4 --distance 46..48 -n 3 --seed 1", "");
    let distances = desk.out("query 4x4", &*boards);
    assert_eq!(distances.lines().filter(|distance| ["46", "47", "48"].contains(distance)).count(), 3);
    assert!(boards.starts_with(&desk.out("sample 4x4 --distance 46..48 -n 2 --seed 1 --threads 1", "")));
}

#[test]
fn each_command_has_its_own_summary() {
    let desk = Desk::new();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let overview = words(&desk.out("--help", ""));
    for command in ["query", "solve", "hint", "count", "grade", "sample", "export", "build", "info", "verify"] {
        let help = desk.out(&format!("{command} -h"), "");
        let summary = words(help.split("Usage").next().unwrap());
        assert!(summary.len() > 20 && overview.contains(&format!("{command} {summary}")), "{help}");
    }
}
