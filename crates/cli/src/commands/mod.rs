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
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    Query(query::Query),
    Solve(solve::Solve),
    Hint(hint::Hint),
    Count(count::Count),
    Grade(grade::Grade),
    Sample(sample::Sample),
    Export(export::Export),
    Build(build::Build),
    Info(info::Info),
    Verify(verify::Verify),
    /// List the built-in and the cached tables
    Tables,
    /// Remove the cached tables, and nothing else in their folder
    ClearCache,
    Completions(manual::Completions),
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
