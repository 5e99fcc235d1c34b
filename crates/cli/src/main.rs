//! The `retrotable` command: a thin layer over the library of the same name.

mod args;
#[cfg(unix)]
mod bus_error;
mod commands;
mod output;
mod picture;
mod progress;
mod record;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use retrotable::Error;

use self::output::{note, print};

/// Exact answers for one-blank puzzles, from precomputed tables.
#[derive(Parser)]
#[command(
    name = "retrotable",
    version,
    after_help = "\
Examples:
  retrotable query knights boards.txt
  retrotable solve eight --board 283104765 --show
  retrotable sample 4x4 -n 10 --seed 1 | retrotable query 4x4
  retrotable build my.toml --depth 20 -o my.rtab

Exit status: 0 on success, -1 answers included; 2 for bad usage, boards or definitions; 1 for anything else."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// A command line that clap accepts, but that makes no sense for the puzzle or the input.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn main() -> ExitCode {
    let Err(error) = Cli::parse().command.run() else { return ExitCode::SUCCESS };
    let status = match error.downcast_ref() {
        // The reader has all that it wanted.
        Some(Error::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Some(error) if error.is_bad_input() => 2,
        _ if error.is::<Usage>() => 2,
        _ => 1,
    };
    note(format_args!("error: {error:#}"));
    ExitCode::from(status)
}
