use std::ops::Range;

use crate::array::Array;
use crate::fault::Fault;

/// Tells where each bucket's entries lie.
#[derive(Clone, Copy)]
pub(super) struct Directory<'a> {
    /// The start of each bucket, and then the end of the last.
    pub offsets: Array<'a>,
    pub entries: u64,
}

impl Directory<'_> {
    #[inline(always)]
    pub fn bucket(&self, index: usize) -> Result<Range<usize>, Fault> {
        self.offsets.check(index..index + 2)?;
        let start = self.offsets.checked(index);
        let end = self.offsets.checked(index + 1);
        if start > end || end > self.entries {
            return Err(Fault::content("its directory is out of order"));
        }
        Ok(start as usize..end as usize)
    }
}
