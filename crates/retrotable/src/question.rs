use std::time::Duration;

/// What is asked about each board of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub depth: Option<u16>,
    /// Whether solutions are wanted. Asking for them may also give distances past the depth.
    pub paths: bool,
    pub time_limit: Option<Duration>,
}
