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

impl Limits {
    pub(crate) fn check_size(self, bytes: f64) -> Result<(), BuildError> {
        match self.bytes {
            Some(limit) if bytes > limit as f64 => Err(BuildError::TooLarge { bytes, limit }),
            _ => Ok(()),
        }
    }
}
