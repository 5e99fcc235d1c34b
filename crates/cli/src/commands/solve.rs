use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use retrotable::{Batch, Cell, Distance, Error, Move, Notation, Output, Pace, Quick, Solutions, Solver, Start};

use super::solve_quickly;
use crate::answering::{aimed, each_board};
use crate::args::{BoardArgs, MoveArgs};
use crate::failure::{NotFound, Timeouts, Usage};
use crate::output;
use crate::output::note;
use crate::picture::{self, Replay};
use crate::printer::Printer;
use crate::record::{Format, Record};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable solve eight --board 283104765
  retrotable solve 4x4 boards.txt --notation tile
  retrotable sample 10x10 | retrotable solve 10x10 --quick
  retrotable solve knights board.txt --show --svg solution.svg")]
pub struct Solve {
    #[command(flatten)]
    notation: MoveArgs,
    /// Draw each step, with the piece that moved in brackets
    #[arg(long, conflicts_with = "all")]
    show: bool,
    /// Write the steps as a picture
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    svg: Option<PathBuf>,
    /// Give a short solution within about a second, even if it cannot be proven shortest
    #[arg(long, conflicts_with_all = ["all", "prefer", "keep_going"])]
    quick: bool,
    /// With --quick, work this many times as hard for a shorter solution
    #[arg(long, value_name = "N", default_value = "1", requires = "quick")]
    effort: NonZero<u16>,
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
    /// Whether the puzzle has exactly one blank.
    has_paths: bool,
    /// What the picture will show, if one is wanted.
    replays: Option<Mutex<Vec<Replay>>>,
    /// The boards for which a quick search found nothing.
    not_found: AtomicU64,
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
        let (solver, notation) = self.notation.apply(self.input.puzzle.open()?)?;
        let may_search = solver.pace(None)? == Pace::Slow;
        let pace = if may_search || self.quick || self.show || self.all || self.svg.is_some() {
            Pace::Slow
        } else {
            Pace::Quick
        };
        let columns = if self.quick { solve_quickly::COLUMNS } else { "distance,moves" };
        let writer = Arc::new(Writer {
            printer: self.input.printer(&solver, columns).with_groups(self.all),
            notation,
            solver: solver.clone(),
            show: self.show,
            may_search,
            has_paths: solver.puzzle().blanks() == 1,
            replays: self.svg.is_some().then(Mutex::default),
            not_found: AtomicU64::new(0),
        });
        let shared = writer.clone();
        let streamed = self.input.stream(&solver, &writer.printer, pace, move |batch, out| {
            if self.quick {
                shared.quick_solutions(batch, self.effort, out)
            } else if self.all {
                (0..batch.boards.len()).try_for_each(|index| shared.every_solution(batch, index, self.limit, out))
            } else {
                shared.first_solutions(batch, out)
            }
        });
        let streamed = streamed.and_then(|()| match writer.not_found.load(Relaxed) {
            0 => Ok(()),
            boards => Err(NotFound(boards).into()),
        });
        let Some((path, replays)) = self.svg.as_ref().zip(writer.replays.as_ref()) else { return streamed };
        let replays = replays.lock().expect("no panic");
        let has_ended =
            streamed.as_ref().err().is_none_or(|failure| failure.is::<Timeouts>() || failure.is::<NotFound>());
        if has_ended || picture::is_overfull(&replays) {
            picture::write_svg(path, solver.puzzle(), &replays)?;
        }
        streamed
    }
}

impl Writer {
    fn first_solutions(&self, batch: &Batch, out: &mut Output) -> retrotable::Result<()> {
        let mut write = |first: usize, solutions: &Solutions| {
            for at in 0..solutions.distances().len() {
                match solutions.path(at).zip(solutions.moves(at)) {
                    Some((path, moves)) => self.write(batch, first + at, path, moves, out),
                    None => self.write_unsolvable(batch, first + at, out),
                }
                if self.show || self.replays.is_some() {
                    self.draw(batch, first + at, solutions.moves(at).map(Vec::from_iter), out)?;
                }
            }
            out.send()
        };
        match batch.goals() {
            Some(goals) => write(0, &self.solver.solutions_to(&batch.boards, goals)?),
            None => self.solver.solutions_as_found(&batch.boards, write),
        }
    }

    fn quick_solutions(&self, batch: &Batch, effort: NonZero<u16>, out: &mut Output) -> retrotable::Result<()> {
        if batch.goals().is_some() {
            return each_board(batch, true, out, |index, out| {
                let (solver, board) = aimed(&self.solver, batch, index)?;
                self.write_quick(batch, index, &solver.solve_quickly(&board, effort)?, out)
            });
        }
        self.solver.quick_as_found(&batch.boards, effort, |index, quick| {
            self.write_quick(batch, index, &quick, out)?;
            if self.may_search { out.send() } else { Ok(()) }
        })
    }

    fn write_quick(&self, batch: &Batch, index: usize, quick: &Quick, out: &mut Vec<u8>) -> retrotable::Result<()> {
        let format = self.printer.format;
        let mut record = self.printer.record(batch, index, out);
        solve_quickly::write_standing(quick, format, &mut record);
        match (quick.moves(), format) {
            (Some(moves), _) => {
                let path: Vec<Cell> = moves.iter().map(|step| step.from).collect();
                self.write_moves(batch, index, &path, moves.iter().copied(), &mut record);
            }
            (None, Format::Plain) if *quick == Quick::Unsolvable => {
                record.text("moves", &self.printer.unsolvable(batch, index));
            }
            (None, Format::Plain) => {}
            (None, _) => self.write_no_moves(&mut record),
        }
        drop(record);
        if let Quick::NotFound { .. } = quick {
            self.not_found.fetch_add(1, Relaxed);
        } else if self.show || self.replays.is_some() {
            self.draw(batch, index, quick.moves().map(<[Move]>::to_vec), out)?;
        }
        Ok(())
    }

    fn draw(&self, batch: &Batch, index: usize, moves: Option<Vec<Move>>, out: &mut Vec<u8>) -> retrotable::Result<()> {
        // With no solution, a picture would show the puzzle's goal and not the board's own.
        if moves.is_none() && batch.goals().is_some() {
            return Ok(());
        }
        let replay = Replay::new(self.solver.puzzle(), &batch.boards.board(index), moves.as_deref(), &self.notation);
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
        let (solver, board) = aimed(&self.solver, batch, index)?;
        let mut solutions = solver.all_moves(&board)?.peekable();
        if solutions.peek().is_none() {
            self.write_unsolvable(batch, index, out);
        }
        for moves in solutions.by_ref().take(limit) {
            let moves = moves?;
            let path: Vec<Cell> = moves.iter().map(|step| step.from).collect();
            self.write(batch, index, &path, moves.into_iter(), out);
            if self.may_search || out.len() > HELD_BYTES {
                out.send()?;
            }
        }
        if solutions.next().transpose()?.is_some() {
            note(format_args!("A board has more than {limit} shortest solutions; raise --limit to see them all."));
        }
        self.printer.end_group(out);
        if self.may_search { out.send() } else { Ok(()) }
    }

    /// `path` has the cell that each of the `moves` comes from.
    fn write(&self, batch: &Batch, index: usize, path: &[Cell], moves: impl Iterator<Item = Move>, out: &mut Vec<u8>) {
        let mut record = self.printer.record(batch, index, out);
        if self.printer.format != Format::Plain {
            record.distance(Distance::Moves(path.len() as u16));
        }
        self.write_moves(batch, index, path, moves, &mut record);
    }

    #[inline]
    fn write_moves(
        &self,
        batch: &Batch,
        index: usize,
        path: &[Cell],
        moves: impl Iterator<Item = Move>,
        record: &mut Record,
    ) {
        let start = Start::in_batch(&batch.boards, index);
        match (self.printer.format, self.has_paths) {
            (Format::Jsonl, true) => {
                let out = record.field("path");
                out.push(b'[');
                Notation::write_cells(path, b',', out);
                out.push(b']');
            }
            (Format::Jsonl, false) => record.move_list("moves", &self.notation, start, moves),
            (_, true) => record.path("moves", &self.notation, start, path),
            (_, false) => record.moves("moves", &self.notation, start, moves),
        }
    }

    fn write_unsolvable(&self, batch: &Batch, index: usize, out: &mut Vec<u8>) {
        let mut record = self.printer.record(batch, index, out);
        if self.printer.format == Format::Plain {
            return record.text("moves", &self.printer.unsolvable(batch, index));
        }
        record.distance(Distance::Unsolvable);
        self.write_no_moves(&mut record);
    }

    fn write_no_moves(&self, record: &mut Record) {
        record.number(if self.has_paths { "path" } else { "moves" }, None::<u8>);
    }
}
