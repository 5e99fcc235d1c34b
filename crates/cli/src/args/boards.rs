//! Where boards come from.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;
use retrotable::{Batch, Error, Output, Pace, ReadOptions, Solver, printable};

use super::puzzle::PuzzleArgs;
use crate::failure::Usage;
use crate::output::{Results, note};
use crate::record::Format;

/// A puzzle, and boards to answer.
#[derive(Args)]
pub struct BoardArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Files of boards; - or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A board, in place of files; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "files")]
    board: Vec<String>,
    /// Each board starts with an id, which the output repeats
    #[arg(long)]
    pub ids: bool,
    /// Skip the first line of each input that is not empty, whatever it holds
    #[arg(long)]
    header: bool,
    /// Read the first line as a board or a row wherever it can be one, and not as column numbers or a count
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// How to write the answers
    #[arg(long, value_enum, default_value = "plain", ignore_case = true)]
    pub format: Format,
}

impl BoardArgs {
    fn read_options(&self) -> ReadOptions {
        let mut options = self.puzzle.read_options();
        options.ids = self.ids;
        options.header = (self.header || self.no_header).then_some(self.header);
        options
    }

    /// Prints what `answer` makes of every board, given its batch and its index. None waits for a later search.
    pub fn stream_singly(
        &self,
        solver: &Solver,
        answer: impl Fn(&Batch, usize, &mut Output) -> retrotable::Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let pace = solver.pace(None)?;
        self.stream(solver, pace, move |batch, out| {
            for index in 0..batch.boards.len() {
                answer(batch, index, out)?;
                if pace == Pace::Slow {
                    out.send()?;
                }
            }
            Ok(())
        })
    }

    /// Prints what `answer` makes of every batch.
    pub fn stream(
        &self,
        solver: &Solver,
        pace: Pace,
        answer: impl Fn(&Batch, &mut Output) -> retrotable::Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let options = self.read_options();
        let answer = Arc::new(answer);
        let run = |name: &str, input: Box<dyn Read + Send>| {
            let answer = answer.clone();
            match solver.stream(input, &options, Results, pace, move |batch, out| answer(batch, out)) {
                Err(error @ (Error::Board(_) | Error::Input(_))) => Err(error).context(printable(name).into_owned()),
                done => Ok(done?),
            }
        };
        for board in &self.board {
            // An empty file has no answers, but an empty argument is a slip that would shift those after it.
            if solver.puzzle().parse_all(board, &options).is_ok_and(|batch| batch.boards.is_empty()) {
                bail!(Usage("--board: there is no board in it".into()));
            }
            run("--board", Box::new(Cursor::new(board.clone())))?;
        }
        let implied = (self.files.is_empty() && self.board.is_empty()).then(|| PathBuf::from("-"));
        for path in self.files.iter().chain(&implied) {
            if path.as_os_str() == "-" {
                run("standard input", Box::new(standard_input()))?;
            } else {
                run(&path.to_string_lossy(), Box::new(open_file(solver, path)?))?;
            }
        }
        Ok(())
    }
}

fn open_file(solver: &Solver, path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    if !path.exists() && solver.puzzle().parse(&name).is_ok() {
        bail!(Usage(format!("there is no file {}; to answer that board, put --board before it", printable(&name))));
    }
    Ok(File::open(path).map_err(|cause| Error::File { action: "read", path: path.into(), cause })?)
}

fn standard_input() -> io::Stdin {
    if io::stdin().is_terminal() {
        note("Type boards, and end with Ctrl-D (Ctrl-Z on Windows).");
    }
    // A larger pipe lets the writer run ahead. This fails harmlessly on anything else.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
    io::stdin()
}
