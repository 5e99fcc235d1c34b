use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::extent::{BLOCK, Extent};
use crate::fault::Fault;

/// The longest array that can be read. Indices are `usize`s, and readers round them up to whole parts.
const MAX_LEN: u64 = (usize::MAX - (1 << 20)) as u64;

/// Which of an array's blocks have passed their check.
#[derive(Debug)]
pub(crate) struct Checks {
    pub(super) extent: Extent,
    /// A bit for each block.
    passed: Vec<AtomicU64>,
    left: AtomicUsize,
}

impl Checks {
    /// For an array that lies within a file in memory, so that its offsets in bytes fit a `usize`.
    pub fn new(extent: Extent) -> Result<Self, Fault> {
        if extent.len > MAX_LEN {
            return Err(Fault::TooLarge);
        }
        let passed = (0..extent.blocks().div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { extent, passed, left: extent.blocks().into() })
    }

    /// Whether every block has passed.
    #[inline(always)]
    pub(super) fn are_done(&self) -> bool {
        self.left.load(Relaxed) == 0
    }

    /// Checks those of some blocks that have not passed yet. `bytes` starts where the array does.
    #[inline(always)]
    pub(super) fn require(&self, bytes: &[u8], blocks: Range<usize>) -> Result<(), Fault> {
        for block in blocks {
            if self.passed[block / 64].load(Relaxed) >> (block % 64) & 1 == 0 {
                self.check(bytes, block)?;
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check(&self, bytes: &[u8], block: usize) -> Result<(), Fault> {
        let (data, checksums) = bytes.split_at(self.extent.bytes as usize);
        let start = block * BLOCK;
        let end = data.len().min(start + BLOCK);
        if self.extent.checksum(block, &data[start..end]) != checksums[8 * block..][..8] {
            return Err(Fault::Checksum { offset: self.extent.start as usize + start });
        }
        let bit = 1 << (block % 64);
        let passed_before = self.passed[block / 64].fetch_or(bit, Relaxed) & bit != 0;
        if passed_before {
            return Ok(());
        }
        let left = self.left.fetch_sub(1, Relaxed) - 1;
        // The last blocks may be too seldom used to wait for, and lookups are faster once all have passed.
        if left == self.extent.blocks() / 4 {
            // A bad block is reported to the lookup that needs it.
            let _ = self.require(bytes, 0..self.extent.blocks());
        }
        Ok(())
    }
}
