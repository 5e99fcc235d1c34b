use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use retrotable::{Batch, Cell, Distance, Error, Notation, Output, Pace, Solver, Start};

use crate::args::{BoardArgs, NotationArgs};
use crate::failure::Usage;
use crate::output;
use crate::output::note;
use crate::picture::{self, Replay};
use crate::record::{Format, Printer};

/// Print a shortest solution for each board, however far it is
///
/// Sliding puzzles print U D L R for the moves of the blank. Other puzzles print the cell that each piece comes
/// from, numbered from 0 in reading order. The goal itself gives an empty line.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable solve eight --board 283104765
  retrotable solve 4x4 boards.txt --notation tile
  retrotable solve knights board.txt --show --svg solution.svg")]
pub struct Solve {
    #[command(flatten)]
    notation: NotationArgs,
    /// Draw each step, with the piece that moved in brackets
    #[arg(long, conflicts_with = "all")]
    show: bool,
    /// Write the steps as a picture
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    svg: Option<PathBuf>,
    /// Print every shortest solution; in plain output, an empty line follows each board's
    #[arg(long)]
    all: bool,
    /// With --all, the most solutions for one board
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    limit: usize,
    #[command(flatten)]
    input: BoardArgs,
}

struct Writer {
    solver: Solver,
    printer: Printer,
    notation: Notation,
    show: bool,
    may_search: bool,
    /// What the picture will show, if one is wanted.
    replays: Option<Mutex<Vec<Replay>>>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        if self.show && self.input.format != Format::Plain {
            anyhow::bail!(Usage("--show goes with plain output only".into()));
        }
        if let Some(path) = &self.svg {
            picture::check_svg_path(path)?;
            output::outlive_reader();
        }
        let solver = self.input.puzzle.open()?;
        let notation = self.notation.for_puzzle(&solver)?;
        let may_search = solver.pace(None)? == Pace::Slow;
        let pace = if may_search || self.show || self.all || self.svg.is_some() { Pace::Slow } else { Pace::Quick };
        let writer = Arc::new(Writer {
            printer: Printer::start(solver.puzzle(), self.input.format, self.input.ids, "distance,moves")?,
            notation,
            solver: solver.clone(),
            show: self.show,
            may_search,
            replays: self.svg.is_some().then(Mutex::default),
        });
        let shared = writer.clone();
        let streamed = self.input.stream(&solver, pace, move |batch, out| match self.all {
            true => (0..batch.boards.len()).try_for_each(|index| shared.every_solution(batch, index, self.limit, out)),
            false => shared.first_solutions(batch, out),
        });
        let Some((path, replays)) = self.svg.as_ref().zip(writer.replays.as_ref()) else { return streamed };
        let replays = replays.lock().expect("no panic");
        if !picture::is_overfull(&replays) {
            streamed?;
        }
        picture::write_svg(path, solver.puzzle(), &replays)
    }
}

impl Writer {
    fn first_solutions(&self, batch: &Batch, out: &mut Output) -> retrotable::Result<()> {
        self.solver.solutions_as_found(&batch.boards, |first, solutions| {
            for at in 0..solutions.distances().len() {
                self.write(batch, first + at, solutions.path(at), out);
                self.draw(batch, first + at, solutions.path(at), out)?;
            }
            out.send()
        })
    }

    fn draw(&self, batch: &Batch, index: usize, path: Option<&[Cell]>, out: &mut Vec<u8>) -> retrotable::Result<()> {
        if !self.show && self.replays.is_none() {
            return Ok(());
        }
        let replay = Replay::new(&batch.boards.board(index), path, &self.notation);
        if self.show {
            picture::draw_steps(self.solver.puzzle(), &replay, out);
        }
        if let Some(replays) = &self.replays {
            let mut replays = replays.lock().expect("no panic");
            replays.push(replay);
            if picture::is_overfull(&replays) {
                return Err(Error::Interrupted);
            }
        }
        Ok(())
    }

    fn every_solution(&self, batch: &Batch, index: usize, limit: usize, out: &mut Output) -> retrotable::Result<()> {
        const HELD_BYTES: usize = 1 << 16;
        let mut paths = self.solver.all_solutions(&batch.boards.board(index))?.peekable();
        if paths.peek().is_none() {
            self.write(batch, index, None, out);
        }
        for path in paths.by_ref().take(limit) {
            self.write(batch, index, Some(&path?), out);
            if self.may_search || out.len() > HELD_BYTES {
                out.send()?;
            }
        }
        if paths.next().transpose()?.is_some() {
            note(format_args!("A board has more than {limit} shortest solutions; raise --limit to see them all."));
        }
        if self.printer.format == Format::Plain {
            out.push(b'\n');
        }
        if self.may_search { out.send() } else { Ok(()) }
    }

    fn write(&self, batch: &Batch, index: usize, path: Option<&[Cell]>, out: &mut Vec<u8>) {
        let mut record = self.printer.record(batch, index, out);
        let format = self.printer.format;
        if format != Format::Plain {
            record.distance(path.map_or(Distance::Unsolvable, |path| Distance::Moves(path.len() as u16)));
        }
        match (format, path) {
            (Format::Plain, None) => record.text("moves", &self.printer.unsolvable()),
            (_, None) => record.number("path", None::<u8>),
            (Format::Jsonl, Some(path)) => {
                let out = record.field("path");
                out.push(b'[');
                Notation::write_cells(path, b',', out);
                out.push(b']');
            }
            (_, Some(path)) => record.moves("moves", &self.notation, Start::in_batch(&batch.boards, index), path),
        }
    }
}
