use retrotable::Distance;

use crate::args::{DepthArgs, PuzzleArgs};
use crate::output::print;
use crate::printer::Printer;
use crate::record::Format;
use crate::spelling::Spelling;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable export eight > eight.csv
  retrotable export 4x4 --max-depth 15 --format jsonl")]
pub struct Export {
    /// Plain is the board, a space and the distance
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.depth.apply(self.puzzle.open()?);
        let spelling = Spelling::new(solver.puzzle(), self.puzzle.read_options().blank.as_deref(), self.format)?;
        // Fail before the header is out.
        solver.histogram()?;
        let printer = Printer::start(spelling.puzzle(), self.format, "distance")?;
        let mut text = Vec::new();
        Ok(solver.for_each_board(|boards, distances| {
            text.clear();
            for (board, &moves) in boards.iter().zip(distances) {
                let mut record = printer.record_of(None, board, &mut text);
                if self.format == Format::Plain {
                    spelling.write(board, record.field("board"));
                }
                record.distance(Distance::Moves(moves));
            }
            print(&text)
        })?)
    }
}
