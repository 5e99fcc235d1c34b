//! The `retrotable` command: a thin layer over the library of the same name.

mod advice;
mod answering;
mod args;
#[cfg(unix)]
mod bus_error;
mod commands;
mod distance_lines;
mod failure;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod linked_in;
mod output;
mod picture;
mod printer;
mod progress;
mod record;
mod spelling;
mod summary;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Exact answers for puzzles of pieces on cells, from precomputed tables.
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

Exit status: 0 on success, -1 answers included; 2 for bad usage, boards or definitions; 3 for answers that `grade --strict` rejects; 1 for anything else."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let outcome = Cli::parse().command.run(Cli::command);
    progress::clear();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
