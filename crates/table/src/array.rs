//! An array of packed integers, followed by a checksum for each block of its bytes.

use std::io::{self, SeekFrom};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use retrotable_platform::cpu;
use twox_hash::XxHash3_64;

use crate::{Fault, Packer, Sink};

const BLOCK: usize = 4096;
/// Zero bytes after the last integer, so that a wide load may start at any of them.
pub(crate) const SLACK: usize = 64;

/// The longest array that can be read. Indices are `usize`s, and readers round them up to whole parts.
const MAX_LEN: u64 = (usize::MAX - (1 << 20)) as u64;

/// Where an array lies in the file. It is the same on every machine, whether or not that could address it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    seed: u64,
    start: u64,
    len: u64,
    /// With the slack, without the checksums.
    bytes: u64,
    bits: u32,
}

impl Extent {
    /// `None` if no file could be that large.
    pub fn new(seed: u64, start: u64, len: u64, bits: u32) -> Option<Self> {
        let bytes = len.checked_mul(bits.into())?.div_ceil(8) + SLACK as u64;
        (bytes < u64::MAX / 8).then_some(Self { seed, start, len, bytes, bits })
    }

    pub fn end(self) -> u64 {
        self.start + self.bytes + 8 * self.bytes.div_ceil(BLOCK as u64)
    }

    /// For an array that is in memory.
    fn blocks(self) -> usize {
        (self.bytes as usize).div_ceil(BLOCK)
    }

    /// The seed ties a block to its place in its file.
    fn checksum(self, block: usize, bytes: &[u8]) -> [u8; 8] {
        let place = (self.start + block as u64 * BLOCK as u64).to_le_bytes();
        (XxHash3_64::oneshot(bytes) ^ XxHash3_64::oneshot_with_seed(self.seed, &place)).to_le_bytes()
    }
}

/// Which of an array's blocks have passed their check.
#[derive(Debug)]
pub(crate) struct Checks {
    extent: Extent,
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

    #[inline(always)]
    pub fn array<'a>(&'a self, file: &'a [u8]) -> Array<'a> {
        let Extent { start, bits, .. } = self.extent;
        Array { bytes: &file[start as usize..], bits: bits as usize, whole: self.left.load(Relaxed) == 0, checks: self }
    }

    #[cold]
    #[inline(never)]
    fn check(&self, bytes: &[u8], block: usize) -> Result<(), Fault> {
        let (data, checksums) = bytes.split_at(self.extent.bytes as usize);
        if self.extent.checksum(block, &data[block * BLOCK..data.len().min((block + 1) * BLOCK)])
            != checksums[8 * block..][..8]
        {
            return Err(Fault::Checksum { offset: self.extent.start as usize + block * BLOCK });
        }
        let bit = 1 << (block % 64);
        if self.passed[block / 64].fetch_or(bit, Relaxed) & bit == 0 {
            // The last blocks may be too seldom used to wait for, and lookups are faster once all have passed.
            if self.left.fetch_sub(1, Relaxed) == self.extent.blocks() / 4 + 1 {
                let _ = Array { bytes, bits: 0, whole: false, checks: self }.check_all();
            }
        }
        Ok(())
    }
}

/// Reads an array. Indices must be less than its length.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    bytes: &'a [u8],
    bits: usize,
    whole: bool,
    checks: &'a Checks,
}

impl<'a> Array<'a> {
    /// Checks the blocks that hold these integers.
    #[inline(always)]
    pub fn check(&self, indices: Range<usize>) -> Result<(), Fault> {
        if self.whole {
            Ok(())
        } else {
            self.check_blocks(self.byte(indices.start) / BLOCK..self.byte(indices.end) / BLOCK + 1)
        }
    }

    pub(crate) fn check_all(&self) -> Result<(), Fault> {
        self.check_blocks(0..self.checks.extent.blocks())
    }

    /// An integer of up to 56 bits.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Result<u64, Fault> {
        self.check(index..index + 1)?;
        Ok(self.checked(index))
    }

    /// An integer of up to 56 bits, from a range that has been checked.
    #[inline(always)]
    pub fn checked(&self, index: usize) -> u64 {
        u64::from_le_bytes(*self.load(index)) >> (self.bit(index) % 8) & ((1 << self.bits) - 1)
    }

    /// Replaces `out` with integers of up to 16 bits, from a range that has been checked.
    pub fn unpack(&self, indices: Range<usize>, out: &mut Vec<u16>) {
        const PER_LOAD: usize = 8;
        out.clear();
        if self.bits * PER_LOAD > Packer::MAX_BITS as usize {
            return out.extend(indices.map(|index| self.checked(index) as u16));
        }
        out.resize(indices.len().next_multiple_of(PER_LOAD), 0);
        let (bits, mask) = (self.bits, ((1 << self.bits) - 1) * 0x0001_0001_0001_0001);
        // Halves the distance to a stride of 16 bits twice. What lands between the integers is masked off.
        let spread = |four: u64| {
            let pairs = four & ((1 << (2 * bits)) - 1) | (four >> (2 * bits)) << 32;
            (pairs & 0x0000_ffff_0000_ffff | (pairs >> bits & 0x0000_ffff_0000_ffff) << 16) & mask
        };
        for (index, out) in indices.clone().step_by(PER_LOAD).zip(out.as_chunks_mut::<PER_LOAD>().0) {
            let word = u64::from_le_bytes(*self.load(index)) >> (self.bit(index) % 8);
            let halves = [spread(word), spread(word >> (4 * bits))];
            *out = std::array::from_fn(|at| (halves[at / 4] >> (at % 4 * 16)) as u16);
        }
        out.truncate(indices.len());
    }

    /// An integer of any width, from a range that has been checked. Those over 56 bits are whole bytes.
    #[inline(always)]
    pub(crate) fn checked_wide(&self, index: usize) -> u128 {
        if self.bits <= Packer::MAX_BITS as usize {
            self.checked(index).into()
        } else {
            u128::from_le_bytes(*self.load(index)) & u128::MAX >> (128 - self.bits)
        }
    }

    /// The bytes from an integer on. Only those in a checked range may be relied on.
    #[inline(always)]
    fn load<const N: usize>(&self, index: usize) -> &'a [u8; N] {
        let start = self.byte(index);
        self.bytes[start..start + N].try_into().expect("the length is N")
    }

    /// Starts loading an integer into the cache. Any index will do.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        cpu::prefetch(self.bytes, self.byte(index));
    }

    /// The bytes of an array that is whole, from its first integer on.
    #[inline(always)]
    pub(crate) fn whole(&self) -> Option<&'a [u8]> {
        self.whole.then_some(self.bytes)
    }

    #[inline(always)]
    fn byte(&self, index: usize) -> usize {
        (self.bit(index) / 8) as usize
    }

    /// Past 512 MiB, this no longer fits 32 bits. It only wraps for the wild indices that are prefetched.
    #[inline(always)]
    fn bit(&self, index: usize) -> u64 {
        (index as u64).wrapping_mul(self.bits as u64)
    }

    #[inline(always)]
    fn check_blocks(&self, blocks: Range<usize>) -> Result<(), Fault> {
        for block in blocks {
            if self.checks.passed[block / 64].load(Relaxed) >> (block % 64) & 1 == 0 {
                self.checks.check(self.bytes, block)?;
            }
        }
        Ok(())
    }
}

/// Writes an array as its integers arrive.
#[derive(Debug)]
pub(crate) struct ArrayWriter {
    pub packer: Packer,
    extent: Extent,
    written: u64,
    checksums: Vec<u8>,
}

impl ArrayWriter {
    pub fn new(extent: Extent) -> Self {
        Self { packer: Packer::default(), extent, written: 0, checksums: Vec::new() }
    }

    /// Writes the whole blocks that have been packed, if they are enough to be worth a call.
    pub fn flush(&mut self, sink: &mut dyn Sink) -> io::Result<()> {
        let blocks = self.packer.bytes.len() / BLOCK;
        if blocks >= 32 { self.write(blocks * BLOCK, sink) } else { Ok(()) }
    }

    pub fn finish(mut self, sink: &mut dyn Sink) -> io::Result<()> {
        self.packer.align();
        self.packer.bytes.extend([0; SLACK]);
        self.write(self.packer.bytes.len(), sink)?;
        assert_eq!(self.written, self.extent.bytes, "an array is as long as its header says");
        sink.write_all(&self.checksums)
    }

    fn write(&mut self, length: usize, sink: &mut dyn Sink) -> io::Result<()> {
        let bytes = &self.packer.bytes[..length];
        for block in bytes.chunks(BLOCK) {
            self.checksums.extend(self.extent.checksum(self.checksums.len() / 8, block));
        }
        sink.seek(SeekFrom::Start(self.extent.start + self.written))?;
        sink.write_all(bytes)?;
        self.written += length as u64;
        self.packer.bytes.drain(..length);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use retrotable_puzzle::Puzzle;

    use super::*;
    use crate::{Header, KeyScheme, Layout, TableFile};

    /// A table whose last byte of codes is all ones. Only that block is sealed, so the rest takes no memory.
    fn large_table(entries: u64, code_bits: u8) -> Result<TableFile, Fault> {
        let header = Header {
            puzzle: Puzzle::sliding(2, 2).unwrap().parts().clone(),
            key_scheme: KeyScheme::DictionaryRank,
            histogram: vec![1],
            entries,
            code_bits,
            layout: Layout::Pattern { pieces: vec![1] },
        };
        let mut front = io::Cursor::new(Vec::new());
        let seal = header.write(&mut front).unwrap();
        let extent = Extent::new(seal.seed, seal.end, entries, code_bits.into()).unwrap();
        let mut file = vec![0; extent.end() as usize];
        file[..seal.end as usize].copy_from_slice(front.get_ref());

        let (codes, checksums) = file[seal.end as usize..].split_at_mut(extent.bytes as usize);
        codes[codes.len() - SLACK - 1] = u8::MAX;
        let last = extent.blocks() - 1;
        checksums[8 * last..].copy_from_slice(&extent.checksum(last, &codes[last * BLOCK..]));
        TableFile::open(Box::new(file))
    }

    #[test]
    fn codes_past_512_mib() {
        let entries = 1_000_000_000;
        let table = large_table(entries as u64, 5).unwrap();
        assert_eq!(table.codes().get(entries - 1), Ok(0b11111));
        let mut codes = Vec::new();
        table.codes().unpack(entries - 3..entries, &mut codes);
        assert_eq!(codes, [0, 0b11100, 0b11111]);
    }

    #[test]
    fn a_table_that_cannot_be_addressed_is_not_called_damaged() {
        let fault = large_table(1 << 32, 1).err();
        assert_eq!(fault, (usize::BITS == 32).then_some(Fault::TooLarge));
    }
}
