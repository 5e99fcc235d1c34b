use crate::args::{DepthArgs, PuzzleArgs};
use crate::output::print;
use crate::summary::summary;

/// Prove a table right: every checksum, every distance and the histogram. Exit 1 if it is not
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
