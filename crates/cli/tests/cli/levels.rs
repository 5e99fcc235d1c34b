//! Levels and test data from `sample` and `export`.

use crate::Desk;

#[test]
fn levels_rise_and_have_one_solution_each() {
    let desk = Desk::new();
    let levels = desk.out("sample eight --distance 3..7 --spread --unique -n 5 --seed 1", "");
    assert_eq!(desk.out("query eight", levels.clone()), "3\n4\n5\n6\n7\n");
    assert_eq!(desk.out("count eight", levels), "1\n".repeat(5));
}

#[test]
fn the_hardest_boards_are_the_published_ones() {
    let hardest = Desk::new().out("sample 3x3 --distance max -n 2", "");
    let mut boards: Vec<&str> = hardest.lines().collect();
    boards.sort_unstable();
    assert_eq!(boards, ["647850321", "867254301"]);
}

#[test]
fn a_seed_gives_the_same_boards_on_any_threads() {
    for options in ["--spread", "--unique", "--unsolvable", "--walk 40", "--distance 20..max --spread --unique"] {
        let draw = |threads| Desk::new().out(&format!("sample 2x4 -n 50 --seed 3 {options} --threads {threads}"), "");
        assert_eq!(draw(1), draw(3), "{options}");
    }
}

#[test]
fn a_request_that_cannot_be_met_prints_only_its_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("knights --unsolvable --contest", "every board of this puzzle is solvable"),
        ("4x4 --distance max --format csv", "greatest distance is unknown"),
        ("4x4 --spread", "greatest distance is unknown"),
        ("4x4 --walk 1 -n 3", "gave only 2"),
        ("2x2 --distance max --unique", "only 0 of those"),
        ("2x2 -n 13 --contest", "only 12 exist"),
        ("3x3 --unsolvable --unique", "cannot be used with"),
        ("3x3 --walk 5 --spread", "cannot be used with"),
        ("3x3 --blank ␣ --format csv", "--format plain"),
    ] {
        let ran = desk.run(&format!("sample {arguments}"), "");
        ran.fails(2, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_contest_keeps_holes() {
    let desk = Desk::new();
    desk.write("p.toml", "goal = '''\na##b\nab.a\n'''\nblank = '.'\nmoves = 'slide'");
    assert_eq!(desk.out("sample p.toml --distance 0 --contest --blank _", ""), "1\na##b\nab_a\n");
}

#[test]
fn the_blank_is_written_as_asked_and_reads_back() {
    let desk = Desk::new();
    assert_eq!(desk.out("export 2x2 --max-depth 0 --blank x", ""), "board,distance\n123x,0\n");
    assert_eq!(desk.out("export 2x2 --max-depth 0 --blank -1 --format plain", ""), "1 2 3 -1 0\n");
    assert_eq!(desk.out("sample 2x2 --walk 0 --blank=", ""), "1,2,3,\n");
    for puzzle in ["3x3", "4x4"] {
        for blank in ["?", "-1", "␣", ""] {
            for shape in ["-n 10", "-n 10 --contest"] {
                let boards = desk.out(&format!("sample {puzzle} --walk 5 --seed 1 {shape} --blank={blank}"), "");
                assert_eq!(desk.out(&format!("query {puzzle} --blank={blank}"), boards), "5\n".repeat(10));
            }
        }
    }
}

#[test]
fn a_pattern_table_is_not_called_exact() {
    let desk = Desk::new();
    desk.write("pattern.rtab", include_bytes!("../../../retrotable/tests/fixtures/pattern-1.rtab"));
    let info = desk.out("info pattern.rtab", "");
    assert!(info.contains("lower bounds") && !info.contains("exact"), "{info}");
}
