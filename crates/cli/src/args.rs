//! The arguments that several commands share.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::{Args, ValueEnum, ValueHint};
use retrotable::{Batch, Error, Notation, Options, Output, Pace, ReadOptions, Solver, printable};

use crate::output::Results;
use crate::{Usage, note, progress};

#[derive(Args)]
pub struct PuzzleArgs {
    /// knights, eight, a sliding puzzle such as 4x4, a .toml definition or a .rtab table
    #[arg(value_hint = ValueHint::FilePath)]
    puzzle: PathBuf,
    /// Another goal, with the same pieces
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, help_heading = "Puzzle")]
    goal: Option<String>,
    /// How the input writes the blank, if not as its label or one of * _ . x X 0; " " or "" for a gap or an empty field
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true, help_heading = "Puzzle")]
    blank: Option<String>,
    /// Threads to use [default: all]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    threads: Option<NonZero<usize>>,
    /// Memory that a build stays within, such as 256M [default: half of what is available]
    #[arg(long, value_name = "SIZE", help_heading = "Resources")]
    memory: Option<ByteSize>,
    /// How long to search for one board, where no table holds it; 0 for no limit [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Resources")]
    time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim_end_matches('s').parse()?)?)
}

impl PuzzleArgs {
    pub fn open(&self) -> Result<Solver> {
        let mut options = Options::default();
        options.threads = self.threads;
        options.memory = self.memory.map(|size| size.0);
        options.time_limit = self.time_limit.or(options.time_limit).filter(|limit| !limit.is_zero());
        options.observer = Some(progress::observer(self.goal.is_some()));
        let mut solver = Solver::open(&self.puzzle, options)?;
        if let Some(goal) = &self.goal {
            let goal =
                solver.puzzle().parse_with(goal, &self.read_options()).map_err(Error::Board).context("--goal")?;
            solver = solver.with_goal(&goal)?;
        }
        #[cfg(unix)]
        crate::bus_error::explain_for(&solver);
        Ok(solver)
    }

    fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.blank = self.blank.clone();
        options
    }
}

#[derive(Args)]
pub struct DepthArgs {
    /// Stop at this many moves, and not at the puzzle's own depth
    #[arg(long, value_name = "N")]
    max_depth: Option<u16>,
    /// Stop at no depth
    #[arg(long, conflicts_with = "max_depth")]
    exact: bool,
}

impl DepthArgs {
    pub fn apply(&self, solver: Solver) -> Solver {
        if self.exact || self.max_depth.is_some() { solver.with_depth(self.max_depth) } else { solver }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Plain,
    Csv,
    Jsonl,
}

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
                return Err(Usage("--board: there is no board in it".into()).into());
            }
            run("--board", Box::new(Cursor::new(board.clone())))?;
        }
        let implied = (self.files.is_empty() && self.board.is_empty()).then(|| PathBuf::from("-"));
        for path in self.files.iter().chain(&implied) {
            if path.as_os_str() == "-" {
                run("standard input", Box::new(standard_input()))?;
            } else if !path.exists() && solver.puzzle().parse(&path.to_string_lossy()).is_ok() {
                let name = printable(&path.to_string_lossy()).into_owned();
                return Err(
                    Usage(format!("there is no file {name}; to answer that board, put --board before it")).into()
                );
            } else {
                let file =
                    File::open(path).map_err(|cause| Error::File { action: "read", path: path.clone(), cause })?;
                run(&path.to_string_lossy(), Box::new(file))?;
            }
        }
        Ok(())
    }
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

#[derive(Clone, Copy, ValueEnum)]
enum NotationName {
    /// U D L R for the way the blank goes, as judges want it
    Blank,
    /// U D L R for the way the tile goes
    Tile,
    /// The cell that each piece comes from, numbered from 0 in reading order
    Cell,
    /// The label of each piece that moves, if the pieces all differ
    Label,
}

#[derive(Args)]
pub struct NotationArgs {
    /// How moves are written. Puzzles whose pieces do not slide use `cell` in place of letters
    #[arg(long, value_enum, default_value = "blank", ignore_case = true)]
    notation: NotationName,
}

impl NotationArgs {
    pub fn for_puzzle(&self, solver: &Solver) -> retrotable::Result<Notation> {
        let puzzle = solver.puzzle();
        match self.notation {
            NotationName::Blank => Ok(Notation::blank(puzzle)),
            NotationName::Tile => Ok(Notation::tile(puzzle)),
            NotationName::Cell => Ok(Notation::cells(puzzle)),
            NotationName::Label => Ok(Notation::label(puzzle)?),
        }
    }
}
