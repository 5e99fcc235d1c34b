//! What a build may use, and how it tells of its progress.

use std::path::Path;

use crate::error::BuildError;
use crate::limits::Limits;

/// How far a build has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The last layer that is finished.
    pub distance: u16,
    /// The boards found so far; for a pattern table, the entries.
    pub boards: u64,
    /// An estimate of the work done, from 0 to 1.
    pub fraction: f64,
    /// How many layers were taken over from an earlier build that did not finish.
    pub resumed: u16,
}

/// What a build may use.
pub struct Resources<'a> {
    /// Threads to run on.
    pub threads: usize,
    /// Memory and size.
    pub limits: Limits,
    /// A folder for layers that outgrow memory, made when first needed. A build resumes from the layers in it.
    pub work: &'a Path,
    /// Called often, from any thread. Returns whether to go on.
    pub progress: &'a (dyn Fn(Progress) -> bool + Sync),
    /// Told the distance and the entries of each layer of a sorted table.
    pub layer_found: &'a (dyn Fn(u16, u64) + Sync),
}

impl Resources<'_> {
    pub(crate) fn report(&self, progress: Progress) -> Result<(), BuildError> {
        if (self.progress)(progress) { Ok(()) } else { Err(BuildError::Interrupted) }
    }
}
