//! The command, end to end.

mod boards;
mod commands;
mod formats;
mod jobs;
mod levels;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod rough;
mod wider;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// The command, or a script of the same name that runs it in an emulator.
fn retrotable() -> PathBuf {
    std::env::var_os("RETROTABLE_UNDER_TEST").map_or(env!("CARGO_BIN_EXE_retrotable").into(), PathBuf::from)
}

/// An empty working folder, with a cache of its own.
struct Desk(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    messages: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("RETROTABLE_CACHE_DIR", self.path("cache"));
        command
    }

    /// The arguments are split at spaces; `␣` is a space within one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(retrotable());
        command.args(arguments.split(' ').map(|argument| argument.replace('␣', " ")));
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        run(self.command(arguments), input)
    }

    /// The output of a run that succeeds.
    fn out(&self, arguments: &str, input: impl Into<Vec<u8>>) -> String {
        let ran = self.run(arguments, input);
        assert_eq!(ran.status, 0, "{arguments}: {}", ran.messages);
        ran.out
    }
}

fn run(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), messages: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.messages.contains(message), "{self:?}");
    }
}
