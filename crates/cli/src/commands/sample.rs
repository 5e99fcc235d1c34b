use std::hash::{BuildHasher, RandomState};
use std::num::ParseIntError;
use std::ops::RangeInclusive;

use anyhow::ensure;
use retrotable::{Boards, Puzzle};

use crate::args::PuzzleArgs;
use crate::output::print;
use crate::printer::Printer;
use crate::record::Format;

/// Print distinct solvable boards, drawn uniformly at random
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable sample 4x4 -n 100
  retrotable sample eight --distance 20..25 -n 5 --seed 7
  retrotable sample knights --distance 15 -n 10 --contest > 1.in")]
pub struct Sample {
    /// How many boards
    #[arg(short = 'n', long, value_name = "K", default_value = "1")]
    count: usize,
    /// Only boards at this distance, or in a range such as 10..15 (both ends included) or 30..
    #[arg(long, value_name = "D", value_parser = range)]
    distance: Option<RangeInclusive<u16>>,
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

fn range(text: &str) -> anyhow::Result<RangeInclusive<u16>> {
    let (low, high) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    let end = |text: &str| -> Result<u16, ParseIntError> { text.trim().parse() };
    let low = if text.starts_with('.') { 0 } else { end(low)? };
    let high = if high.is_empty() { u16::MAX } else { end(high)? };
    let range = low..=high;
    ensure!(!range.is_empty(), "the lower distance goes first");
    Ok(range)
}

impl Sample {
    pub fn run(self) -> anyhow::Result<()> {
        const AT_A_TIME: usize = 1 << 12;
        let solver = self.puzzle.open()?.with_depth(None);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let sample = match self.distance {
            Some(distances) => solver.sample_at(distances, self.count, seed)?,
            None => solver.sample(self.count, seed)?,
        };
        let printer = Printer::start(solver.puzzle(), self.format, false, "distance")?;
        let mut text = Vec::new();
        if self.contest {
            print(format!("{}\n", sample.len()))?;
        }
        for start in (0..sample.len()).step_by(AT_A_TIME) {
            let boards = sample.slice(start..sample.len().min(start + AT_A_TIME));
            text.clear();
            if self.format == Format::Plain {
                write_plain(solver.puzzle(), &boards, self.contest, &mut text);
            } else {
                for (board, distance) in boards.iter().zip(solver.distances(&boards)?) {
                    printer.record_of(None, board, &mut text).distance(distance);
                }
            }
            print(&text)?;
        }
        Ok(())
    }
}

fn write_plain(puzzle: &Puzzle, boards: &Boards, row_by_row: bool, out: &mut Vec<u8>) {
    let rows = puzzle.grid().iter().map(|row| row.iter().flatten().count()).filter(|&cells| cells > 0);
    let lines: Vec<usize> = if row_by_row { rows.collect() } else { vec![puzzle.cells()] };
    for mut board in boards.iter() {
        for &cells in &lines {
            puzzle.write_printable(board.split_off(..cells).expect("the rows make a board"), out);
            out.push(b'\n');
        }
    }
}
