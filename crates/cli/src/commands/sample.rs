use std::hash::{BuildHasher, RandomState};
use std::num::ParseIntError;

use retrotable::{Boards, Pool, Sampling, Solver};

use crate::args::PuzzleArgs;
use crate::output::print;
use crate::printer::Printer;
use crate::record::Format;
use crate::spelling::Spelling;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable sample 4x4 -n 100
  retrotable sample eight --distance 20..25 -n 5 --seed 7
  retrotable sample 3x3 --distance 3..22 --spread --unique -n 20
  retrotable sample 5x5 --walk 30
  retrotable sample knights --distance 15 -n 10 --contest > 1.in")]
pub struct Sample {
    /// How many boards
    #[arg(short = 'n', long, value_name = "K", default_value = "1")]
    count: usize,
    /// Only boards at this distance, in a range such as 10..15 (both ends included) or 30.., or at the `max`
    #[arg(long, value_name = "D", value_parser = distances)]
    distance: Option<Pool>,
    /// Equally many boards at each distance, the easiest first
    #[arg(long)]
    spread: bool,
    /// Only boards with exactly one shortest solution
    #[arg(long)]
    unique: bool,
    /// Only boards with no solution
    #[arg(long, conflicts_with_all = ["distance", "spread", "unique", "walk"])]
    unsolvable: bool,
    /// Scramble the goal with this many random moves, which needs no table
    #[arg(long, value_name = "N", conflicts_with_all = ["distance", "spread"])]
    walk: Option<u32>,
    /// The same seed gives the same boards on every machine [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write a contest's input: the count, then each board row by row
    #[arg(long, conflicts_with = "format")]
    contest: bool,
    /// CSV and JSON also give each board's distance
    #[arg(long, value_enum, default_value = "plain", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn distances(text: &str) -> Result<Pool, ParseIntError> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Pool::Farthest);
    }
    let (low, high) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    let end = |text: &str| -> Result<u16, ParseIntError> { text.trim().parse() };
    let low = if text.starts_with('.') { 0 } else { end(low)? };
    let high = if high.is_empty() || high.eq_ignore_ascii_case("max") { u16::MAX } else { end(high)? };
    Ok(Pool::Distances(low..=high))
}

impl Sample {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.puzzle.open()?.with_depth(None);
        let spelling = Spelling::new(solver.puzzle(), self.puzzle.read_options().blank.as_deref(), self.format)?;
        // The first line waits for the first boards, so that a request that fails prints nothing.
        let mut printer = None;
        solver.draw_in_batches(&self.sampling(), |boards| {
            let printer = match &printer {
                Some(printer) => printer,
                None => printer.insert(self.start(&spelling)?),
            };
            self.print(&solver, printer, &spelling, boards)
        })?;
        if printer.is_none() {
            self.start(&spelling)?;
        }
        Ok(())
    }

    fn sampling(&self) -> Sampling {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut sampling = Sampling::new(self.count, seed);
        sampling.spread = self.spread;
        sampling.unique = self.unique;
        sampling.pool = match (&self.distance, self.walk) {
            (Some(distances), _) => distances.clone(),
            (_, Some(moves)) => Pool::Walk(moves),
            _ if self.unsolvable => Pool::Unsolvable,
            _ => Pool::Solvable,
        };
        sampling
    }

    /// Prints what comes before the boards.
    fn start(&self, spelling: &Spelling) -> retrotable::Result<Printer> {
        if self.contest {
            print(format!("{}\n", self.count))?;
        }
        Printer::start(spelling.puzzle(), self.format, "distance")
    }

    fn print(&self, solver: &Solver, printer: &Printer, spelling: &Spelling, all: &Boards) -> retrotable::Result<()> {
        const AT_A_TIME: usize = 1 << 12;
        let mut text = Vec::new();
        for start in (0..all.len()).step_by(AT_A_TIME) {
            let boards = all.slice(start..all.len().min(start + AT_A_TIME));
            text.clear();
            if self.format == Format::Plain {
                self.write_plain(spelling, &boards, &mut text);
            } else {
                for (board, distance) in boards.iter().zip(solver.distances(&boards)?) {
                    printer.record_of(None, board, &mut text).distance(distance);
                }
            }
            print(&text)?;
        }
        Ok(())
    }

    fn write_plain(&self, spelling: &Spelling, boards: &Boards, out: &mut Vec<u8>) {
        for board in boards.iter() {
            if self.contest {
                spelling.write_rows(board, out);
            } else {
                spelling.write(board, out);
                out.push(b'\n');
            }
        }
    }
}
