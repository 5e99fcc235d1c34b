use std::io::{self, IsTerminal};
use std::sync::Once;

use retrotable::Distance;

use crate::args::{BoardArgs, DepthArgs};
use crate::distance_lines;
use crate::output::note;
use crate::record::Format;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable query knights boards.txt
  retrotable query eight --board 283104765
  retrotable query knights --exact --format jsonl < boards.txt")]
pub struct Query {
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    input: BoardArgs,
}

impl Query {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.depth.apply(self.input.puzzle.open()?);
        let printer = self.input.printer(&solver, "distance");
        let is_watched = io::stdout().is_terminal();
        let explained = Once::new();
        self.input.stream(&solver.clone(), &printer.clone(), solver.pace(solver.depth())?, move |batch, out| {
            let mut write = |first: usize, distances: &[Distance]| {
                if is_watched && let Some(at) = distances.iter().position(|&found| found == Distance::Unsolvable) {
                    explained.call_once(|| note(format_args!("A board is {}", printer.unsolvable(batch, first + at))));
                }
                if printer.format == Format::Plain && batch.id(0).is_none() {
                    distance_lines::write(distances, out);
                } else {
                    for (index, &distance) in (first..).zip(distances) {
                        printer.record(batch, index, out).distance(distance);
                    }
                }
                out.send()
            };
            match batch.goals() {
                Some(goals) => write(0, &solver.distances_to(&batch.boards, goals)?),
                None => solver.distances_as_found(&batch.boards, write),
            }
        })
    }
}
