//! Closed pipes, full disks, signals and endless input.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Desk, Ran};

impl Desk {
    /// Runs a shell script that can call `retrotable`.
    pub fn shell(&self, script: &str) -> Ran {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_retrotable")).parent().unwrap();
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
