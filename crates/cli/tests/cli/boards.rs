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
        ("2,8,3\n1,,4", "--blank \"\""),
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
