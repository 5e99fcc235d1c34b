use retrotable::Pace;

use crate::answering::{aimed, each_board};
use crate::args::BoardArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  retrotable count eight --board 021348765")]
pub struct Count {
    #[command(flatten)]
    input: BoardArgs,
}

impl Count {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.input.puzzle.open()?;
        let printer = self.input.printer(&solver, "solutions");
        let pace = solver.pace(None)?;
        self.input.stream(&solver.clone(), &printer.clone(), pace, move |batch, out| {
            each_board(batch, pace == Pace::Slow, out, |index, out| {
                let (solver, board) = aimed(&solver, batch, index)?;
                let count = solver.count_solutions(&board)?;
                printer.record(batch, index, out).number("solutions", Some(count));
                Ok(())
            })
        })
    }
}
