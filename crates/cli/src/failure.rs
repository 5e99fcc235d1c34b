//! Errors in the command's words, and their exit status.

use std::io;
use std::process::ExitCode;

use retrotable::{Error, ErrorKind};

use crate::advice::in_words;
use crate::output::note;

/// A command line that clap accepts, but that makes no sense for the puzzle or the input.
#[derive(Debug)]
pub struct Usage(pub String);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// The answers did not pass a strict check.
#[derive(Debug)]
pub struct Rejected(pub String);

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// Fails a run that went on past this many boards that ran out of time.
pub fn timeouts(count: u64) -> anyhow::Result<()> {
    let boards = if count == 1 { "board" } else { "boards" };
    anyhow::ensure!(count == 0, "{count} {boards} ran out of time; raise --time-limit to go further");
    Ok(())
}

/// Tells the user what went wrong, and what to do about it.
pub fn report(failure: &anyhow::Error) -> ExitCode {
    let error = failure.downcast_ref::<Error>();
    // The reader has all that it wanted.
    if matches!(error, Some(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let worded = |link: &(dyn std::error::Error + 'static)| match link.downcast_ref::<Error>() {
        Some(error) => error.worded(in_words),
        None => link.to_string(),
    };
    note(format_args!("error: {}", failure.chain().map(worded).collect::<Vec<_>>().join(": ")));
    if failure.is::<Rejected>() {
        return ExitCode::from(3);
    }
    let is_bad_input = failure.is::<Usage>() || error.is_some_and(|error| error.kind() == ErrorKind::Input);
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}
