use crate::args::{DepthArgs, PuzzleArgs};
use crate::output::print;
use crate::summary::summary;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  retrotable verify knights\n  retrotable verify deep.rtab")]
pub struct Verify {
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<()> {
        let tables = self.depth.apply(self.puzzle.open()?).verify()?;
        for table in tables {
            print(format!("{}: correct\n", summary(&table)))?;
        }
        Ok(())
    }
}
