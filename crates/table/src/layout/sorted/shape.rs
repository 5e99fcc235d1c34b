use retrotable_keys::encoding::{Key, KeySpace};

use super::scrambler::{Scrambler, word_bits};
use crate::array::Extent;
use crate::header::Seal;
use crate::packer::Packer;

/// Entries of this width are compared a bucket at a time, once the table is in heavy use and all of it is checked.
pub(super) const VECTOR_BITS: u32 = 16;

/// How a scrambled key is split between the directory and its entry.
#[derive(Clone, Copy, Debug)]
pub struct SortedShape {
    /// What is done to a key first.
    pub scrambler: Scrambler,
    /// How many entries there are.
    pub entries: u64,
    /// The top bits of a scrambled key, which choose its bucket. The rest are its remainder.
    pub bucket_bits: u32,
    /// The low bits of an entry, which hold its distance.
    pub code_bits: u32,
    /// The width of an entry: at least a remainder and a code.
    pub entry_bits: u32,
}

impl SortedShape {
    /// The shape with 8 to 16 entries in the average bucket.
    pub fn choose(space: &KeySpace, entries: u64, code_bits: u32) -> Self {
        let mut shape = Self { scrambler: Scrambler::new(space), entries, bucket_bits: 0, code_bits, entry_bits: 0 };
        shape.bucket_bits = (entries / 8).max(1).ilog2().max(shape.least_bucket_bits(space));
        shape.entry_bits = match shape.remainder_bits() + code_bits {
            10..=VECTOR_BITS => VECTOR_BITS,
            bits @ ..=Packer::MAX_BITS => bits,
            bits => bits.next_multiple_of(8),
        };
        shape
    }

    /// The fewest top bits that leave room in a key's word for its code.
    pub fn least_bucket_bits(self, space: &KeySpace) -> u32 {
        let word_bits = if space.is_wide() { 128 } else { 64 };
        (self.scrambler.bits() + self.code_bits).saturating_sub(word_bits).max(1)
    }

    pub(crate) fn is_valid(self, space: &KeySpace) -> bool {
        let bucket_bits = self.least_bucket_bits(space)..self.scrambler.bits().min(48);
        if !bucket_bits.contains(&self.bucket_bits) {
            return false;
        }
        let entry_bits = self.remainder_bits() + self.code_bits..=128;
        let can_be_loaded = self.entry_bits <= Packer::MAX_BITS || self.entry_bits.is_multiple_of(8);
        entry_bits.contains(&self.entry_bits) && can_be_loaded
    }

    pub(crate) fn buckets(self) -> usize {
        1 << self.bucket_bits
    }

    /// Where the directory and the entries lie.
    pub(crate) fn extents(self, seal: Seal) -> Option<[Extent; 2]> {
        let directory = Extent::new(seal.seed, seal.end, (1 << self.bucket_bits) + 1, self.offset_bits())?;
        let entries = Extent::new(seal.seed, directory.end(), self.entries, self.entry_bits)?;
        Some([directory, entries])
    }

    /// The width of the directory's integers.
    pub(super) fn offset_bits(self) -> u32 {
        if self.entries <= u32::MAX.into() { 32 } else { 48 }
    }

    #[inline(always)]
    pub(super) fn remainder_bits(self) -> u32 {
        self.scrambler.bits() - self.bucket_bits
    }

    /// A scrambled key's bucket, and its entry with a code of 0.
    #[inline(always)]
    pub fn split<K: Key>(self, scrambled: K) -> (usize, K) {
        let bucket = scrambled.unsigned_shr(word_bits::<K>() - self.bucket_bits).wide() as usize;
        let remainder = scrambled.unsigned_shl(self.bucket_bits).unsigned_shr(word_bits::<K>() - self.remainder_bits());
        (bucket, remainder.unsigned_shl(self.code_bits))
    }
}
