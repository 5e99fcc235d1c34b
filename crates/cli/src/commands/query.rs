use std::io::{self, IsTerminal};
use std::sync::Once;

use retrotable::{Batch, Distance, Error};

use crate::args::{BoardArgs, DepthArgs, Format};
use crate::note;
use crate::record::{Printer, write_distances};

/// Print the fewest moves for each board, or -1 if there is no solution within the depth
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
        let printer = Printer::start(solver.puzzle(), self.input.format, self.input.ids, "distance")?;
        let (watched, explained) = (io::stdout().is_terminal(), Once::new());
        let write = move |batch: &Batch, distances: &[Distance], out: &mut Vec<u8>| {
            if watched && distances.contains(&Distance::Unsolvable) {
                explained.call_once(|| note(format_args!("A board is {}", printer.unsolvable())));
            }
            if printer.format == Format::Plain && batch.id(0).is_none() {
                return write_distances(distances, out);
            }
            distances
                .iter()
                .enumerate()
                .for_each(|(index, &distance)| printer.record(batch, index, out).distance(distance));
        };
        self.input.stream(&solver.clone(), solver.pace(solver.depth())?, move |batch, out| {
            let distances = solver.distances(&batch.boards);
            match &distances {
                Ok(distances) => write(batch, distances, out),
                Err(Error::TimeLimit { before, .. }) => write(batch, before.distances(), out),
                Err(_) => {}
            }
            distances.map(drop)
        })
    }
}
