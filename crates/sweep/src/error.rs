use std::io;

/// Why a sweep did not reach its end.
#[derive(Debug)]
pub enum SweepError {
    /// A distance would not fit a table.
    TooDeep,
    /// It was told to stop.
    Interrupted,
    /// The system refused memory.
    Io(io::Error),
}

impl From<io::Error> for SweepError {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

/// Says whether the search is to go on.
pub(crate) type GoOn<'a> = &'a (dyn Fn() -> Result<(), SweepError> + Sync);
