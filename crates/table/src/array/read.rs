use std::ops::Range;

use retrotable_keys::encoding::Key;
use retrotable_platform::cpu;

use super::checks::Checks;
use super::codes::Codes;
use super::extent::{BLOCK, Extent};
use crate::fault::Fault;
use crate::packer::Packer;

/// Reads an array. Indices must be less than its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Array<'a> {
    bytes: &'a [u8],
    bits: usize,
    /// Whether every block had passed its check when this reader was made.
    whole: bool,
    checks: &'a Checks,
}

impl<'a> Array<'a> {
    #[inline(always)]
    pub fn new(checks: &'a Checks, file: &'a [u8]) -> Self {
        let Extent { start, bits, .. } = checks.extent;
        Self { bytes: &file[start as usize..], bits: bits as usize, whole: checks.are_done(), checks }
    }

    /// Checks the blocks that hold these integers.
    #[inline(always)]
    pub fn check(&self, indices: Range<usize>) -> Result<(), Fault> {
        if self.whole {
            return Ok(());
        }
        let first = self.byte(indices.start) / BLOCK;
        let last = self.byte(indices.end) / BLOCK;
        self.checks.require(self.bytes, first..last + 1)
    }

    pub fn check_all(&self) -> Result<(), Fault> {
        if self.whole { Ok(()) } else { self.checks.require(self.bytes, 0..self.checks.extent.blocks()) }
    }

    /// Checks every block, of an array whose integers have up to 16 bits.
    pub fn checked_codes(&self) -> Result<Codes<'a>, Fault> {
        self.check_all()?;
        Ok(Codes { bytes: self.bytes, bits: self.bits as u64 })
    }

    /// The integer, of up to 32 bits, that each key is the index of. A key past the end gets the last.
    #[inline(always)]
    pub fn gather<K: Key>(&self, keys: &[K], integers: &mut [u32]) -> Result<(), Fault> {
        /// An array that is no longer stays in the processor's cache.
        const CACHED: u64 = 1 << 20;
        let len = self.checks.extent.len;
        if len > CACHED {
            for key in keys {
                self.prefetch(key.wide() as usize);
            }
        }
        let last = K::narrow(u128::from(len) - 1);
        let places = keys.iter().map(|&key| last.min(key).wide() as usize);
        if !self.whole {
            for place in places.clone() {
                self.check(place..place + 1)?;
            }
        }
        for (place, integer) in places.zip(integers) {
            *integer = self.checked(place) as u32;
        }
        Ok(())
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
            out.extend(indices.map(|index| self.checked(index) as u16));
            return;
        }
        out.resize(indices.len().next_multiple_of(PER_LOAD), 0);
        let bits = self.bits;
        for (index, out) in indices.clone().step_by(PER_LOAD).zip(out.as_chunks_mut::<PER_LOAD>().0) {
            let word = u64::from_le_bytes(*self.load(index)) >> (self.bit(index) % 8);
            let halves = [spread(word, bits), spread(word >> (4 * bits), bits)];
            *out = std::array::from_fn(|at| (halves[at / 4] >> (at % 4 * 16)) as u16);
        }
        out.truncate(indices.len());
    }

    /// An integer of any width, from a range that has been checked. Those over 56 bits are whole bytes.
    #[inline(always)]
    pub fn checked_wide(&self, index: usize) -> u128 {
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
    pub fn whole(&self) -> Option<&'a [u8]> {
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
}

/// Moves the four lowest integers of a word 16 bits apart: `dcba` becomes `..dc..ba`, and then `.d.c.b.a`.
#[inline(always)]
fn spread(four: u64, bits: usize) -> u64 {
    const EVEN_LANES: u64 = 0x0000_ffff_0000_ffff;
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    let pairs = four & ((1 << (2 * bits)) - 1) | (four >> (2 * bits)) << 32;
    let lanes = pairs & EVEN_LANES | (pairs >> bits & EVEN_LANES) << 16;
    // What has landed between the integers is masked off.
    lanes & (((1 << bits) - 1) * EACH_LANE)
}
