//! Closed pipes, full disks, signals and endless input.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Desk, Ran};

impl Desk {
    /// Runs a shell script that can call `retrotable`.
    pub fn shell(&self, script: &str) -> Ran {
        let folder = crate::retrotable().with_file_name("");
        let mut command = self.program("sh");
        command.args(["-c", script]).env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        crate::run(command, "")
    }

    fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in ["retrotable export knights", "yes 283104765 | retrotable solve eight"] {
        let ran = Desk::new().shell(&format!("({command}; echo status $? >&2) | head -n 1"));
        assert!(ran.messages.ends_with("status 0\n") && !ran.messages.contains("error"), "{ran:?}");
    }
}

#[test]
fn a_writer_that_waits_gets_each_answer() {
    for (puzzle, board, answer) in
        [("eight", "283104765\n", "4"), ("knights", "01011\n110*1\n01110\n01010\n00100\n", "-1")]
    {
        let desk = Desk::new();
        let mut child = desk.spawn(&format!("query {puzzle}"));
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for _ in 0..3 {
            input.write_all(board.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        input.write_all(b"?\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_reported() {
    for command in ["query eight --board 283104765", "export eight", "sample eight", "info eight"] {
        Desk::new().shell(&format!("retrotable {command} > /dev/full")).fails(1, "cannot write the output");
    }
}

#[test]
fn a_full_disk_leaves_the_old_table() {
    for plan in ["knights", "2x5", "4x4 --depth 21 --memory 16M"] {
        let desk = Desk::new();
        desk.write("t.rtab", "old");
        let limited = format!("trap '' XFSZ; ulimit -f 500; retrotable build {plan} -o t.rtab --force");
        desk.shell(&limited).fails(1, "cannot write t.rtab");
        assert_eq!(fs::read(desk.path("t.rtab")).unwrap(), b"old");
    }
}

#[test]
fn a_killed_build_leaves_no_half_file_and_resumes() {
    const BUILD: &str = "build 4x4 --depth 22 --memory 16M -o t.rtab";
    let desk = Desk::new();
    let mut child = desk.spawn(BUILD);
    while !desk.path("t.rtab.work/layer-19").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && !desk.path("t.rtab").exists());
    assert!(desk.run(BUILD, "").messages.starts_with("Resuming after distance"));
    assert!(!desk.path("t.rtab.work").exists());
    desk.out("build 4x4 --depth 22 -o whole.rtab", "");
    assert!(fs::read(desk.path("t.rtab")).unwrap() == fs::read(desk.path("whole.rtab")).unwrap());
}

#[test]
fn endless_input_is_refused() {
    let desk = Desk::new();
    desk.run("query eight /dev/zero", "").fails(2, "line 1: the line is longer than");
    desk.shell("ln -s /dev/zero p.toml; retrotable info p.toml").fails(2, "at most 1 MiB");
}

#[test]
fn a_picture_is_written_though_the_pipe_is_closed() {
    let desk = Desk::new();
    let mut child = desk.spawn("solve eight --format jsonl --svg p.svg");
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"283104765\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(desk.path("p.svg")).unwrap().contains("4: R"));
}

#[test]
fn an_easy_answer_comes_out_before_a_hard_board_is_solved() {
    let desk = Desk::new();
    let goal: Vec<String> = (1..64).chain([0]).map(|tile| tile.to_string()).collect();
    desk.write("in", goal.join(" ") + "\n" + &desk.out("sample 8x8 --seed 1", ""));
    for (command, answer) in [("query", "0"), ("solve", ""), ("solve --all", ""), ("count", "1"), ("hint", "U:1 L:1")] {
        let mut child = desk.spawn(&format!("{command} 8x8 in"));
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(first.unwrap().unwrap(), answer, "{command}");
        assert!(child.try_wait().unwrap().is_none());
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn all_solutions_come_out_as_they_are_found() {
    let desk = Desk::new();
    let rows = format!("R{}\n{}{}.", "a".repeat(15), ("a".repeat(16) + "\n").repeat(14), "a".repeat(15));
    desk.write("p.toml", format!("goal = '''{rows}'''\nblank = '.'\nmoves = 'slide'"));
    let ran =
        desk.shell("retrotable sample p.toml --seed 3 | retrotable solve p.toml --all --limit 99999999999 | head -3");
    assert_eq!(ran.out.lines().count(), 3);
}

#[test]
fn a_table_that_changes_in_use_ends_the_run_with_its_name() {
    let desk = Desk::new();
    desk.out("build 2x5 --goal 1234567809 -o other.rtab", "");
    for change in ["cp other.rtab t.rtab", "truncate -s 1000 t.rtab"] {
        desk.out("build 2x5 -o t.rtab --force", "");
        desk.shell("touch -t 200101010000 t.rtab");
        let mut child = desk.command("query t.rtab");
        let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        input.write_all(b"1234567809\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "1");
        desk.shell(change);
        input.write_all(b"1234567809\n").unwrap();
        assert!(answers.next().is_none());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert!(String::from_utf8(ended.stderr).unwrap().contains("t.rtab: it was changed while in use"));
    }
}

#[test]
fn a_failed_build_leaves_no_layers_in_the_cache() {
    let desk = Desk::new();
    desk.shell("trap '' XFSZ; ulimit -f 500; retrotable build 4x4 --depth 21 --memory 16M").fails(1, "cannot write");
    assert!(fs::read_dir(desk.path("cache")).unwrap().all(|entry| entry.unwrap().path().is_file()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_is_that_of_the_process() {
    let desk = Desk::new();
    desk.shell("ulimit -v 250000; retrotable build 3x4").fails(2, "of memory to build");
    assert_eq!(desk.shell("ulimit -v 250000; retrotable query 3x4 --board '1 2 3 4 5 6 7 8 9 10 0 11'").out, "1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_batch_shows_its_progress_on_a_terminal() {
    use std::io::Read;

    use rustix::pty::{self, OpenptFlags};

    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::unlockpt(&screen).unwrap();
    let terminal = pty::ioctl_tiocgptpeer(&screen, OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    let desk = Desk::new();
    let mut command = desk.command("query eight");
    command.env("TERM", "xterm").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(terminal);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for pause in [600, 0] {
        writeln!(child.stdin.as_ref().unwrap(), "283104765").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "4");
        std::thread::sleep(Duration::from_millis(pause));
    }
    assert!(child.wait().unwrap().success());
    let mut shown = Vec::new();
    // Reading ends in an error, once the other side has closed.
    let _ = fs::File::from(screen).read_to_end(&mut shown);
    assert!(String::from_utf8_lossy(&shown).contains("2 boards answered"), "{shown:?}");
}

#[test]
fn a_deep_build_needs_few_open_files_and_little_memory() {
    let desk = Desk::new();
    let edges: Vec<String> = (0..30).map(|cell| format!("[{cell}, {}]", (cell + 1) % 30)).collect();
    desk.write(
        "ring.toml",
        format!("goal = '*abcdefghijklmnopqrstuvwxyzABC'\nblank = '*'\nedges = [{}]", edges.join(",")),
    );
    let ran = desk.shell("ulimit -n 40; retrotable build ring.toml --depth 400 --memory 16M -o ring.rtab");
    assert!(ran.status == 0 && ran.messages.contains("801 boards to depth 400"), "{ran:?}");
}
