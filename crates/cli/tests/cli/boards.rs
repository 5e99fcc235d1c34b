//! Boards as people write them.

use crate::Desk;

#[test]
fn every_spelling_gives_the_same_answer() {
    let desk = Desk::new();
    for text in [
        "283104765",
        "\u{feff}283\r\n104\r\n765\r\n\r\n",
        "2 8 3 1 x 4 7 6 5\r",
        "[[2, 8, 3], [1, 0, 4], [7, 6, 5]]",
        "283/1_4/765 # the sample",
        "\"2\";\"8\";\"3\"\n\"1\";\".\";\"4\"\n\"7\";\"6\";\"5\"\n",
        "My puzzle\n\n3\n 2  8  3\n 1  0  4\n 7  6  5\n",
        "1\n2\u{a0}8\u{3000}3\t1 * 4 7 6 5",
        "2.0,8.0,3.0\n1.000e+00 0.000e+00 4.000e+00\n7. 6. 5.",
        "02 08 03\n01 00 04\n07 06 05",
        "3 3\n 2  8  3\n 1 __  4\n 7  6  5\n",
        "┌─┬─┬─┐\n│2│8│3│\n│1│ │4│\n│7│6│5│\n└─┴─┴─┘\n",
    ] {
        assert_eq!(desk.out("query eight", text), "4\n", "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}283104765\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(desk.out("query eight", utf16), "4\n");
    assert_eq!(desk.out("query knights --blank ␣", "1\n11111\n01111\n00 11\n00001\n00000\n"), "0\n");
    assert_eq!(desk.out("query 2x3 --blank ␣", "123\n45\n"), "0\n");
    for blank in ["--blank ␣", "--blank="] {
        let sheets = "2,8,3\n1,,4\n7,6,5\n,,\n\t2\t3\n1\t8\t4\n7\t6\t5";
        assert_eq!(desk.out(&format!("query eight {blank}"), sheets), "4\n2\n");
    }
    assert_eq!(desk.out("query 4x4 --blank=", "1;2;3;4\n5;6;7;8\n9;10;11;\n13;14;15;12"), "1\n");
    desk.write("emoji.toml", "goal = '''❤️❤️⭐\n👍🏽⭐*'''\nblank = '*'\nmoves = 'slide'");
    assert_eq!(desk.out("query emoji.toml", "❤️❤️*/👍🏽⭐⭐"), "1\n");
    assert_eq!(desk.out("query eight", ""), "");
}

#[test]
fn a_bad_board_stops_the_run_after_the_answers_before_it() {
    let desk = Desk::new();
    for (board, message) in [
        ("28310476", "line 2: found 8 cells"),
        ("283104766", "line 2: the board has 2 of `6`"),
        ("2831?4765", "line 2: `?` is not one of this puzzle's labels"),
        ("28/31/04765", "line 2: the rows here have 2, 2, 5 cells"),
        ("283\n104", "line 2: the board that starts here ends after 2 of its 3 rows"),
        ("#N/A,8,3,1,0,4,7,6,5", "line 2: a cell holds the spreadsheet error #N/A"),
        ("2,8,3\n1,,4\n7,6,5", "--blank \"\""),
        ("2831-4765", "if it is the blank, say so with --blank"),
        ("283104765,4", "leave out its other fields"),
        ("a1 283104765", "--ids"),
    ] {
        desk.write("in.txt", format!("123804765\n{board}\n"));
        let ran = desk.run("query eight in.txt", "");
        ran.fails(2, message);
        assert!(ran.out == "0\n" && ran.messages.contains("in.txt"));
    }
    desk.run("query eight", "5\n123804765\n").fails(2, "line 1: the count is 5");
    desk.write("p.toml", "goal = 'RRB.'\nblank = '.'\nmoves = 'slide'");
    desk.run("query p.toml", "rrb_\nRRB.").fails(2, "line 1: `r` is not");
    desk.run("query eight --board=", "").fails(2, "no board");
    desk.run("query 2x3", "12/34/50").fails(2, "the rows here have 2, 2, 2 cells");
    desk.run("query eight", "no boards here\n").fails(2, "no board follows");
}

#[test]
fn a_gap_is_the_blank_where_it_stands() {
    let desk = Desk::new();
    for blank in ["--blank ␣", "--blank="] {
        assert_eq!(desk.out(&format!("query 3x3 {blank}"), "1 6 7\n4   8\n5 3 2\n1,2,3/4,5,6/,7,8"), "20\n2\n");
        let sheet = "a,1,2,3\n,4,5,6\n,,7,8\nb,,2,3\n,1,5,6\n,4,7,8\n";
        assert_eq!(desk.out(&format!("query 3x3 --ids {blank}"), sheet), "a 2\nb 4\n");
        desk.run(&format!("query 3x3 {blank}"), "1 2 3\n4 5 6\n 7 8").fails(2, "line 3: a cell is missing");
    }
}

#[test]
fn no_line_with_the_shape_of_a_board_is_skipped() {
    let desk = Desk::new();
    assert_eq!(desk.out("query eight --ids", "\"#1\",283104765\n# a note\n\"a #2\" 123804765"), "#1 4\na #2 0\n");
    for arguments in ["query eight", "query eight --ids"] {
        desk.run(arguments, "#1,283104765\n").fails(2, "line 1: `#1` could be a board's id");
    }
    desk.run("query eight", "\"#a\",283104765\n").fails(2, "add --ids");
    for error in ["#SPILL!", "#CALC!", "\"#ERROR!\"", "#¿NOMBRE?", "#NV,#NV", "#N/D", "#GETTING_DATA", "#ЗНАЧ!"] {
        desk.run("query eight", format!("283104765\n{error}\n")).fails(2, "line 2: a cell holds the spreadsheet error");
    }
    for first in ["ABCDEFG_H", "abcd_efgh", "B A C D E F G H I", "ABC\nDEF\nGH_", "ABC/DEF/G_H", &"nan,".repeat(9)] {
        let ran = desk.run("query eight", format!("{first}\n283104765\n"));
        assert!(ran.status == 2 && ran.out.is_empty(), "{first}");
    }
    desk.run("query knights", "BBBBBWBBBBWW-BBWWWWBWWWWW\n111110111100*110000100000").fails(2, "line 1");
    desk.write("p.toml", "goal = 'aab.b'\nblank = '.'\nmoves = 'slide'");
    desk.run("query p.toml --ids", "p AAB*B\nq aab.b").fails(2, "line 1");
    for first in ["positions", "algorithm", "board_str", "a,b,c,d,e,f,g,h,i", "#TODO! more", "#goal 123804765", "####"]
    {
        assert_eq!(desk.out("query eight", format!("{first}\n283104765\n")), "4\n", "{first}");
    }
}

#[test]
fn a_change_of_separator_marks_rows() {
    let desk = Desk::new();
    for text in ["[1 2; 3 0; 5 4]", "1,2;3,0;5,4", "1 2, 3 0, 5 4", "1,2 3,0 5,4", "\"1 2\" \"3 0\" \"5 4\""] {
        desk.run("query 2x3", text).fails(2, "the rows here have 2, 2, 2 cells");
    }
    for text in ["[1 2 3; 4 0 5]", "1;2;3 4;0;5", "1;2;3;4;0;5", "1, 2 3 4, 0 5"] {
        assert_eq!(desk.out("query 2x3", text), "1\n", "{text}");
    }
}

#[test]
fn column_numbers_are_never_answered_by_a_guess() {
    let desk = Desk::new();
    for (ids, text, answers) in [
        ("", "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8\n", "1\n"),
        ("", "\u{feff}\r\n0\t1\t2\t3\t4\t5\t6\t7\t8\r\n\r\n123456708\r\n", "1\n"),
        ("", "\"0\",\"1\",\"2\"\n1,2,3\n4,5,6\n7,0,8\n", "1\n"),
        ("", "0,1,2\n3,4,5\n6,7,8\n1,2,0\n", "20\n"),
        (" --ids", ",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,0,8\n", "0 1\n"),
        (" --ids --blank=", "id,0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,,8\n", "0 1\n"),
    ] {
        let ran = desk.run(&format!("query 3x3{ids}"), text);
        ran.fails(2, "add --header, and if it is not, --no-header");
        assert_eq!(ran.out, "");
        assert_eq!(desk.out(&format!("query 3x3{ids} --header"), text), answers);
    }
    assert_eq!(desk.out("query 3x3 --no-header", "0,1,2,3,4,5,6,7,8\n123456708"), "22\n1\n");
    assert_eq!(desk.out("query 3x3", "0 1 2 3 4 5 6 7 8\n123456708"), "22\n1\n");
    assert_eq!(desk.out("query 3x3", "0,1,2,3,4,5,6,7,8\n\n# the end\n"), "22\n");
    assert_eq!(desk.out("query 3x3 --header --goal 123456708", "c0,c1,c2\n123456708"), "0\n");
    desk.run("query 3x3", "c0,c1,c2\n123456708").fails(2, "add --header");
    assert!(!desk.run("query 3x3", "1,2,3,4,5,6,7,n/a,9").messages.contains("--header"));
}

#[test]
fn the_blank_option_is_advised_only_where_it_mends_the_board() {
    let desk = Desk::new();
    for (text, blank) in [("283\n1 4\n765", "␣"), ("2 8 3\n1 - 4\n7 6 5", "-"), ("2,8,3,1,None,4,7,6,5", "None")] {
        desk.run("query eight", text).fails(2, "--blank");
        assert_eq!(desk.out(&format!("query eight --blank={blank}"), text), "4\n");
    }
    for text in ["2831?4705", "28310476?", "2831-4766", "283\n1-4\n760", "283\n1 4\n766", "2,8,3\n1,,4", "28314766"] {
        let ran = desk.run("query eight", text);
        assert!(ran.status == 2 && !ran.messages.contains("--blank"), "{ran:?}");
    }
}

#[test]
fn a_long_input_keeps_its_order_and_its_line_numbers_on_any_threads_and_instructions() {
    let desk = Desk::new();
    for (puzzle, lines_each) in [("knights --max-depth 14", 5), ("eight --max-depth 20", 3), ("4x4 --max-depth 14", 4)]
    {
        let name = puzzle.split(' ').next().unwrap();
        let exported = desk.out(&format!("export {puzzle} --format plain"), "");
        let (boards, answers): (Vec<_>, Vec<_>) =
            exported.lines().take(50_000).map(|line| line.rsplit_once(' ').unwrap()).unzip();
        let in_rows = |board: &&str| {
            let cells: Vec<&str> =
                if name == "4x4" { board.split(' ').collect() } else { board.matches(|_| true).collect() };
            cells.chunks(lines_each).map(|row| row.join(",") + "\r\n").collect::<String>()
        };
        let (first, second) = boards.split_at(boards.len() / 2);
        desk.write("in", first.join("\n") + "\n" + &second.iter().map(in_rows).collect::<String>() + "?\n");
        for (threads, instructions) in [(1, ""), (4, ""), (2, "portable"), (2, "sse4.2"), (2, "avx2")] {
            let mut command = desk.command(&format!("query {puzzle} in --threads {threads}"));
            command.env("RETROTABLE_SIMD", instructions);
            let ran = crate::run(command, "");
            ran.fails(2, &format!("line {}:", first.len() + lines_each * second.len() + 1));
            assert!(ran.out.lines().eq(answers.iter().copied()), "{puzzle}, {threads}, {instructions}");
        }
    }
}

#[test]
fn the_usual_names_of_sliding_puzzles() {
    let desk = Desk::new();
    assert_eq!(desk.out("query 15-puzzle", "0x123456789ab0defc"), "1\n");
    assert_eq!(desk.out("sample 24-puzzle --distance 0", ""), desk.out("sample 5x5 --distance 0", ""));
    desk.run("query 8-puzzle", "").fails(2, "eight for 123/804/765, or 3x3 for 123/456/780");
}

#[test]
#[cfg(unix)]
fn a_definition_may_come_from_a_pipe_and_have_no_edges() {
    let desk = Desk::new();
    for (edges, answers) in [("[[0, 1], [1, 2]]", "0\n2\n"), ("[]", "0\n-1\n")] {
        let definition = format!("goal = 'ab*'\nblank = '*'\nedges = {edges}");
        assert_eq!(desk.out("query /dev/stdin --board ab* --board *ab", definition), answers);
    }
}
