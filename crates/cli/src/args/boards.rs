//! Where boards come from.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail};
use clap::Args;
use retrotable::{Batch, Error, Output, Pace, ReadOptions, Solver, printable};

use super::puzzle::PuzzleArgs;
use crate::answering::Answering;
use crate::failure::{Usage, timeouts};
use crate::output::{Results, note};
use crate::printer::Printer;
use crate::record::Format;

// A puzzle, and boards to answer.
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
    ids: bool,
    /// Each board is followed by its goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// Record a board that runs out of time and go on; exit with 1 at the end
    #[arg(long)]
    keep_going: bool,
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
        options.pairs = self.pairs;
        options.header = (self.header || self.no_header).then_some(self.header);
        options
    }

    /// `columns` are those after the board.
    pub fn printer(&self, solver: &Solver, columns: &'static str) -> Printer {
        Printer::new(solver.puzzle(), self.format, self.ids, columns).with_bounds(self.keep_going)
    }

    /// Prints what `answer` makes of every batch.
    pub fn stream(
        &self,
        solver: &Solver,
        printer: &Printer,
        pace: Pace,
        answer: impl Fn(&Batch, &mut Output) -> retrotable::Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let answering = Arc::new(Answering {
            solver: solver.clone(),
            printer: printer.clone(),
            pace,
            has_other_goal: self.puzzle.has_other_goal(),
            keeps_going: self.keep_going,
            answer,
            timeouts: 0.into(),
        });
        let streamed = self.read_all(&answering);
        let headed = printer.print_header();
        streamed?;
        headed?;
        timeouts(answering.timeouts.load(Relaxed))
    }

    fn read_all<Answer>(&self, answering: &Arc<Answering<Answer>>) -> Result<()>
    where
        Answer: Fn(&Batch, &mut Output) -> retrotable::Result<()> + Send + Sync + 'static,
    {
        let solver = &answering.solver;
        let options = self.read_options();
        let run = |name: &str, input: Box<dyn Read + Send>| {
            let shared = answering.clone();
            match solver.stream(input, &options, Results, answering.pace, move |batch, out| shared.batch(batch, out)) {
                Err(error @ (Error::Board(_) | Error::Input(_) | Error::Unsuitable(_))) => {
                    Err(error).context(printable(name).into_owned())
                }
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
        self.check_files_are_no_cells()?;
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

    /// A board that is typed with spaces, and with no --board, arrives as files that are numbers.
    fn check_files_are_no_cells(&self) -> Result<()> {
        let words: Vec<_> = self.files.iter().map(|path| path.to_string_lossy()).collect();
        let are_numbers = words.iter().all(|word| word.trim_end_matches(',').parse::<u8>().is_ok());
        if words.len() > 1 && are_numbers && !self.files.iter().all(|path| path.exists()) {
            bail!(Usage(format!("these are no files; to answer that board, write --board '{}'", words.join(" "))));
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
