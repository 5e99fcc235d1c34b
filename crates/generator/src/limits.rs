//! How large a build may be.

use crate::error::BuildError;

/// The least memory that a build can be given.
pub const MIN_MEMORY: u64 = 16_000_000;

/// How large a build may be.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Bytes of memory to stay within.
    pub memory: u64,
    /// Refuse a table that would be larger than this.
    pub bytes: Option<u64>,
}

/// About what a build takes.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// The table's size.
    pub bytes: f64,
    pub memory: f64,
}

impl Limits {
    /// `compact_fits` is only asked if memory is short.
    pub(crate) fn check(self, needs: Needs, compact_fits: impl FnOnce() -> bool) -> Result<(), BuildError> {
        let Needs { bytes, memory } = needs;
        self.check_size(bytes)?;
        if memory > self.memory as f64 {
            return Err(BuildError::TooLittleMemory {
                bytes,
                memory,
                limit: self.memory,
                compact_fits: compact_fits(),
            });
        }
        Ok(())
    }

    pub(crate) fn check_size(self, bytes: f64) -> Result<(), BuildError> {
        match self.bytes {
            Some(limit) if bytes > limit as f64 => Err(BuildError::TooLarge { bytes, limit }),
            _ => Ok(()),
        }
    }
}
