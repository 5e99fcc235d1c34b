use std::path::PathBuf;

use retrotable::Extent;

use crate::args::PuzzleArgs;
use crate::output::note;
use crate::summary::summary;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  retrotable build knights --complete -o knights.rtab
  retrotable build 3x4 --compact -o 3x4.rtab
  retrotable build 4x4 --depth 26 --memory 256M -o deep.rtab
  retrotable build 4x4 --patterns large")]
pub struct Build {
    /// The file to write [default: the cache]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A sorted table of the boards within N moves [default: the puzzle's depth, or else --complete]
    #[arg(long, value_name = "N", group = "extent")]
    depth: Option<u16>,
    /// A table of all boards
    #[arg(long, group = "extent")]
    complete: bool,
    /// A table of all boards in one or two bits each; a distance then takes as long as a solution
    #[arg(long, group = "extent")]
    compact: bool,
    /// The pattern tables that guide searches; large ones take up to 1 GB
    #[arg(long, value_name = "SIZE", group = "extent", conflicts_with = "output")]
    patterns: Option<PatternSize>,
    /// Replace a table that exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PatternSize {
    Small,
    Large,
}

impl Build {
    pub fn run(self) -> anyhow::Result<()> {
        let mut build = retrotable::Build::default();
        build.output = self.output;
        build.force = self.force;
        build.extent = match (self.depth, self.patterns) {
            (Some(depth), _) => Extent::Depth(depth),
            (_, Some(PatternSize::Small)) => Extent::SmallPatterns,
            (_, Some(PatternSize::Large)) => Extent::LargePatterns,
            _ if self.complete => Extent::Complete,
            _ if self.compact => Extent::Compact,
            _ => Extent::Defined,
        };
        for table in self.puzzle.open()?.build(&build)? {
            note(summary(&table));
        }
        Ok(())
    }
}
