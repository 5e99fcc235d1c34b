mod build;
mod cache;
mod count;
mod export;
mod grade;
mod hint;
mod info;
mod manual;
mod query;
mod sample;
mod solve;
mod solve_quickly;
mod verify;

// Only the command that is run has its arguments built, which spares a tenth of a short run.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the fewest moves for each board, or -1 if there is no solution within the depth
    Query(query::Query),
    /// Print a shortest solution for each board, however far it is
    ///
    /// Sliding puzzles print U D L R for the moves of the blank. Others with one blank print the cell that each piece
    /// comes from, numbered from 0 in reading order. The rest print FROM-TO, or the names of turns. A goal itself gives an empty line.
    Solve(solve::Solve),
    /// Print every legal move with the distance after it, the best first
    Hint(hint::Hint),
    /// Print how many shortest solutions each board has; 0 if it has none
    Count(count::Count),
    /// Judge a player's moves: are they legal, do they solve the board, and how many were wasted
    ///
    /// With neither --moves nor --answers, each board's moves are its `moves` field in CSV or JSON.
    Grade(grade::Grade),
    /// Print distinct random boards: levels, scrambles and test data
    Sample(sample::Sample),
    /// Print every board within the depth, with its distance
    Export(export::Export),
    /// Build a table, into a file or into the cache
    ///
    /// A build that outgrows memory keeps its layers in FILE.work, and resumes from them if it is run again.
    Build(build::Build),
    /// Describe a puzzle and its table, with the number of boards at each distance
    Info(info::Info),
    /// Prove a table right: every checksum, every distance and the histogram. Exit 1 if it is not
    Verify(verify::Verify),
    /// List the built-in and the cached tables
    Tables,
    /// Remove the cached tables, and nothing else in their folder
    ClearCache,
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page, or write one for each command into a folder
    Man(manual::Man),
}

impl Command {
    /// `interface` describes all the commands.
    pub fn run(self, interface: fn() -> clap::Command) -> anyhow::Result<()> {
        match self {
            Self::Query(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Hint(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Tables => cache::list(),
            Self::ClearCache => cache::clear(),
            Self::Completions(command) => command.run(interface()),
            Self::Man(command) => command.run(interface()),
        }
    }
}
