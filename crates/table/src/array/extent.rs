use twox_hash::XxHash3_64;

use crate::fault::Fault;

/// The bytes that one checksum covers.
pub(super) const BLOCK: usize = 4096;
/// Zero bytes after the last integer, so that a wide load may start at any of them.
pub(crate) const SLACK: usize = 64;

/// Where an array lies in the file. It is the same on every machine, whether or not that could address it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    seed: u64,
    pub(super) start: u64,
    pub(super) len: u64,
    /// With the slack, without the checksums.
    pub(super) bytes: u64,
    pub(super) bits: u32,
}

impl Extent {
    /// `None` if no file could be that large.
    pub fn new(seed: u64, start: u64, len: u64, bits: u32) -> Option<Self> {
        let bytes = len.checked_mul(bits.into())?.div_ceil(8) + SLACK as u64;
        (bytes < u64::MAX / 8).then_some(Self { seed, start, len, bytes, bits })
    }

    /// The offset just past the checksums.
    pub fn end(self) -> u64 {
        self.start + self.bytes + 8 * self.bytes.div_ceil(BLOCK as u64)
    }

    /// A fault unless a file of this length ends where the array does.
    pub fn check_ends_file(self, length: u64) -> Result<(), Fault> {
        if self.end() == length { Ok(()) } else { Err(Fault::Length { expected: self.end(), found: length }) }
    }

    /// For an array that is in memory.
    pub(super) fn blocks(self) -> usize {
        (self.bytes as usize).div_ceil(BLOCK)
    }

    /// The seed ties a block to its place in its file.
    pub(super) fn checksum(self, block: usize, bytes: &[u8]) -> [u8; 8] {
        let place = (self.start + block as u64 * BLOCK as u64).to_le_bytes();
        (XxHash3_64::oneshot(bytes) ^ XxHash3_64::oneshot_with_seed(self.seed, &place)).to_le_bytes()
    }
}
