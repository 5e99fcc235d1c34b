use crate::args::BoardArgs;
use crate::record::Printer;

/// Print how many shortest solutions each board has; 0 if it has none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  retrotable count eight --board 021348765")]
pub struct Count {
    #[command(flatten)]
    input: BoardArgs,
}

impl Count {
    pub fn run(self) -> anyhow::Result<()> {
        let solver = self.input.puzzle.open()?;
        let printer = Printer::start(solver.puzzle(), self.input.format, self.input.ids, "solutions")?;
        self.input.stream_singly(&solver.clone(), move |batch, index, out| {
            let count = solver.count_solutions(&batch.boards.board(index))?;
            printer.record(batch, index, out).number("solutions", Some(count));
            Ok(())
        })
    }
}
