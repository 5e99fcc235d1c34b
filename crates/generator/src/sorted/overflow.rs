//! The keys of a layer in the making that memory does not hold, as sorted runs on disk.

use retrotable_keys::encoding::Key;

use super::expand::Children;
use super::merge::{Merger, Report};
use super::run::Run;
use super::work::WorkFolder;
use crate::error::BuildError;

/// This many runs are merged into one, since each costs a read for every shard.
const MAX_FRESH: usize = 64;

#[derive(Default)]
pub struct Overflow<K> {
    /// The merged runs, and then the fresh ones.
    runs: Vec<Run<K>>,
    merged: usize,
    /// How many runs have been written, which numbers the next.
    written: usize,
}

impl<K: Key + Default> Overflow<K> {
    pub fn runs(&self) -> &[Run<K>] {
        &self.runs
    }

    /// Moves the children into a run.
    pub fn take(
        &mut self,
        children: &mut Children<K>,
        work: &mut WorkFolder,
        report: Report,
    ) -> Result<(), BuildError> {
        let run = Merger { children, runs: &[], report }.write_run(work.run(self.written)?)?;
        children.clear();
        self.runs.push(run);
        self.written += 1;
        if self.runs.len() - self.merged < MAX_FRESH {
            return Ok(());
        }

        let fresh = self.runs.split_off(self.merged);
        let run = Merger { children, runs: &fresh, report }.write_run(work.run(self.written)?)?;
        for number in self.written - MAX_FRESH..self.written {
            work.remove_run(number)?;
        }
        self.runs.push(run);
        self.merged += 1;
        self.written += 1;
        Ok(())
    }
}
