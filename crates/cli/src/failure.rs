//! Errors in the command's words, and their exit status.

use std::io;
use std::process::ExitCode;

use retrotable::Error;

use crate::advice::in_words;
use crate::output::note;

/// A command line that clap accepts, but that makes no sense for the puzzle or the input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// The answers did not pass a strict check.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Rejected(pub String);

/// The run went on to its end, past this many boards that ran out of time.
#[derive(Debug, thiserror::Error)]
#[error("{0} {boards} ran out of time; raise --time-limit to go further", boards = if *.0 == 1 { "board" } else { "boards" })]
pub struct Timeouts(u64);

/// The run went on to its end, past this many boards for which a quick search found nothing.
#[derive(Debug, thiserror::Error)]
#[error("no solution was found for {0} of the boards, though there may be one; raise --effort, or leave out --quick")]
pub struct NotFound(pub u64);

/// Fails a run in which any board ran out of time.
pub fn timeouts(count: u64) -> anyhow::Result<()> {
    anyhow::ensure!(count == 0, Timeouts(count));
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
    let is_bad_input = failure.is::<Usage>() || error.is_some_and(Error::is_bad_input);
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}
