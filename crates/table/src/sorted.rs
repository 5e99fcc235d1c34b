//! The sorted layout: entries in key order, and a directory on the keys' top bits.
//!
//! The boards near a goal have much alike keys. Each key is therefore first *scrambled*, one to one, so that every
//! bucket of the directory holds about as many entries. A lookup is then one read of the directory and one of the
//! entries, or at worst a binary search of the bucket.

use std::hint::select_unpredictable;
use std::io;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64, u16x32};
use retrotable_keys::encoding::{Key, KeySpace};
use retrotable_platform::cpu;

use crate::array::{Array, ArrayWriter, Extent, SLACK};
use crate::header::Seal;
use crate::{Fault, Header, Packer, Sink};

/// 2^128 over the golden ratio. Its top bits, made odd, are the multiplier.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;
const MIN_KEY_BITS: u32 = 24;
/// Entries of this width are compared a bucket at a time, once the table is in heavy use and all of it is checked.
const VECTOR_BITS: u32 = 16;
const VECTOR_ENTRIES: usize = SLACK / 2;

/// Multiplies keys by an odd number, and keeps the result in a word's highest bits.
#[derive(Clone, Copy, Debug)]
pub struct Scrambler {
    bits: u32,
    multiplier: u128,
    inverse: u128,
}

fn word_bits<K>() -> u32 {
    8 * size_of::<K>() as u32
}

impl Scrambler {
    pub fn new(space: &KeySpace) -> Self {
        let bits = space.bits().max(MIN_KEY_BITS);
        let multiplier = GOLDEN >> (128 - bits) | 1;
        // Newton's method: each step doubles the bits that are right.
        let inverse = (0..6).fold(multiplier, |x, _| x.wrapping_mul(2u128.wrapping_sub(multiplier.wrapping_mul(x))));
        Self { bits, multiplier, inverse }
    }

    /// The bits of a scrambled key.
    pub fn bits(self) -> u32 {
        self.bits
    }

    #[inline(always)]
    pub fn scramble<K: Key>(self, key: K) -> K {
        key.wrapping_mul(&K::narrow(self.multiplier).unsigned_shl(word_bits::<K>() - self.bits))
    }

    #[inline(always)]
    pub fn unscramble<K: Key>(self, scrambled: K) -> K {
        scrambled.wrapping_mul(&K::narrow(self.inverse)).unsigned_shr(word_bits::<K>() - self.bits)
    }
}

/// How a scrambled key is split between the directory and its entry.
#[derive(Clone, Copy, Debug)]
pub struct SortedShape {
    pub scrambler: Scrambler,
    pub entries: u64,
    pub bucket_bits: u32,
    pub code_bits: u32,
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
        (self.scrambler.bits + self.code_bits).saturating_sub(if space.is_wide() { 128 } else { 64 }).max(1)
    }

    pub(crate) fn is_valid(self, space: &KeySpace) -> bool {
        (self.least_bucket_bits(space)..self.scrambler.bits.min(48)).contains(&self.bucket_bits)
            && (self.remainder_bits() + self.code_bits..=128).contains(&self.entry_bits)
            && (self.entry_bits <= Packer::MAX_BITS || self.entry_bits.is_multiple_of(8))
    }

    pub(crate) fn buckets(self) -> usize {
        1 << self.bucket_bits
    }

    /// Where the directory and the entries lie.
    pub(crate) fn extents(self, seal: Seal) -> Option<[Extent; 2]> {
        let directory = Extent::new(seal.seed, seal.end, (1 << self.bucket_bits) + 1, self.offset_bits())?;
        Some([directory, Extent::new(seal.seed, directory.end(), self.entries, self.entry_bits)?])
    }

    fn offset_bits(self) -> u32 {
        if self.entries <= u32::MAX.into() { 32 } else { 48 }
    }

    #[inline(always)]
    fn remainder_bits(self) -> u32 {
        self.scrambler.bits - self.bucket_bits
    }

    /// A scrambled key's bucket, and its entry with a code of 0.
    #[inline(always)]
    pub fn split<K: Key>(self, scrambled: K) -> (usize, K) {
        let bucket = scrambled.unsigned_shr(word_bits::<K>() - self.bucket_bits).wide() as usize;
        let remainder = scrambled.unsigned_shl(self.bucket_bits).unsigned_shr(word_bits::<K>() - self.remainder_bits());
        (bucket, remainder.unsigned_shl(self.code_bits))
    }
}

/// Reads a sorted table.
#[derive(Clone, Copy)]
pub(crate) struct Sorted<'a> {
    pub shape: SortedShape,
    pub directory: Array<'a>,
    pub entries: Array<'a>,
}

impl Sorted<'_> {
    /// Each key's code plus one, or 0 if it is not there. There are at most `N` keys.
    ///
    /// Three passes, so that the memory for many keys is on its way at once.
    #[inline(always)]
    pub fn find<S: Simd, K: Key, const N: usize>(self, simd: S, keys: &[K], codes: &mut [u32; N]) -> Result<(), Fault> {
        let (mut buckets, mut wanted, count) = ([0; N], [K::zero(); N], keys.len().min(N));
        for at in 0..count {
            (buckets[at], wanted[at]) = self.shape.split(self.shape.scrambler.scramble(keys[at]));
        }
        let (buckets, wanted) = (&buckets[..count], &wanted[..count]);
        if self.compare::<S, K, N>(simd, buckets, wanted, codes).is_some() {
            return Ok(());
        }
        buckets.iter().for_each(|&bucket| self.directory.prefetch(bucket));
        let mut ranges = [const { 0..0 }; N];
        for (range, &bucket) in ranges.iter_mut().zip(buckets) {
            *range = self.bucket(bucket)?;
            self.entries.prefetch(range.start);
            self.entries.prefetch(range.end);
        }
        for ((bucket, &wanted), code) in ranges.iter().zip(wanted).zip(codes) {
            self.entries.check(bucket.clone())?;
            let position = self.bisect(bucket, wanted);
            let rest = K::narrow(self.entries.checked_wide(position)) ^ wanted;
            let found = (position < bucket.end) & rest.unsigned_shr(self.shape.code_bits).is_zero();
            *code = select_unpredictable(found, (rest.wide() as u32).wrapping_add(1), 0);
        }
        Ok(())
    }

    /// Compares a whole bucket at once. `None` unless the table is fully checked and has small entries and buckets.
    #[inline(always)]
    fn compare<S: Simd, K: Key, const N: usize>(
        self,
        simd: S,
        buckets: &[usize],
        wanted: &[K],
        codes: &mut [u32; N],
    ) -> Option<()> {
        let fits = self.shape.entry_bits == VECTOR_BITS && self.shape.offset_bits() == 32;
        let (directory, entries) = self.directory.whole().zip(self.entries.whole()).filter(|_| fits)?;
        buckets.iter().for_each(|&bucket| cpu::prefetch(directory, 4 * bucket));
        let (mut starts, mut lengths) = ([0; N], [0; N]);
        for ((start, length), &bucket) in starts.iter_mut().zip(&mut lengths).zip(buckets) {
            let both = u64::from_le_bytes(*directory.get(4 * bucket..4 * bucket + 8)?.as_array()?);
            (*start, *length) = (both as u32, ((both >> 32) as u32).wrapping_sub(both as u32));
            cpu::prefetch(entries, 2 * *start as usize);
            cpu::prefetch(entries, 2 * *start as usize + SLACK - 1);
        }
        if lengths.into_iter().fold(0, u32::max) as usize >= VECTOR_ENTRIES {
            return None;
        }
        let key_bits = u16::MAX << self.shape.code_bits;
        for at in 0..wanted.len().min(N) {
            let (start, wanted) = (2 * starts[at] as usize, wanted[at].wide() as u16);
            let bytes = entries.get(start..start + SLACK)?.as_array()?;
            let lanes = u8x64::load_array_ref(simd, bytes).bitcast::<u16x32<S>>();
            let first = ((lanes & key_bits).simd_eq(wanted).to_bitmask() as u32).trailing_zeros();
            let entry = u16::from_le_bytes(bytes.as_chunks().0[first as usize % VECTOR_ENTRIES]);
            codes[at] = select_unpredictable(first < lengths[at], u32::from(entry ^ wanted) + 1, 0);
        }
        Some(())
    }

    /// Visits the key and code of each entry in some buckets, and checks that they are in order.
    pub fn scan<K: Key>(self, buckets: Range<usize>, mut visit: impl FnMut(K, u32)) -> Result<(), Fault> {
        let shape = self.shape;
        for index in buckets {
            let (bucket, mut least) = (self.bucket(index)?, 0);
            self.entries.check(bucket.clone())?;
            if (index == 0 && bucket.start > 0) || (index + 1 == shape.buckets() && (bucket.end as u64) < shape.entries)
            {
                return Err(Fault::content("some entries lie in no bucket"));
            }
            for entry in bucket.map(|position| self.entries.checked_wide(position)) {
                let remainder = entry >> shape.code_bits;
                if remainder < least || remainder >> shape.remainder_bits() != 0 {
                    return Err(Fault::content("its keys are out of order"));
                }
                least = remainder + 1;
                let scrambled = K::narrow(index as u128).unsigned_shl(shape.remainder_bits()) | K::narrow(remainder);
                let key = shape.scrambler.unscramble(scrambled.unsigned_shl(word_bits::<K>() - shape.scrambler.bits));
                visit(key, entry as u32 & ((1 << shape.code_bits) - 1));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, index: usize) -> Result<Range<usize>, Fault> {
        self.directory.check(index..index + 2)?;
        let (start, end) = (self.directory.checked(index), self.directory.checked(index + 1));
        if start > end || end > self.shape.entries {
            return Err(Fault::content("its directory is out of order"));
        }
        Ok(start as usize..end as usize)
    }

    /// The position of the wanted entry, if it is there.
    #[inline(always)]
    fn bisect<K: Key>(&self, bucket: &Range<usize>, wanted: K) -> usize {
        let highest = wanted | K::narrow((1 << self.shape.code_bits) - 1);
        let (mut start, mut length) = (bucket.start, bucket.len());
        // Spare steps change nothing, and a fixed number of them is predicted.
        for _ in 0..(length | 31).ilog2() + 1 {
            let half = length / 2;
            start = select_unpredictable(
                K::narrow(self.entries.checked_wide(start + half)) <= highest,
                start + half,
                start,
            );
            length -= half;
        }
        start
    }
}

/// Writes a sorted table.
pub struct SortedWriter<'a> {
    sink: &'a mut dyn Sink,
    shape: SortedShape,
    directory: ArrayWriter,
    entries: ArrayWriter,
    written: u64,
}

impl<'a> SortedWriter<'a> {
    pub fn new(header: &Header, shape: SortedShape, sink: &'a mut dyn Sink) -> io::Result<Self> {
        let extents = shape.extents(header.write(sink)?).ok_or(io::ErrorKind::FileTooLarge)?;
        let [mut directory, entries] = extents.map(ArrayWriter::new);
        directory.packer.extend([(0, shape.offset_bits())].into_iter());
        Ok(Self { sink, shape, directory, entries, written: 0 })
    }

    /// Adds the next buckets: how many entries each has, and those entries.
    pub fn write<K: Key>(&mut self, buckets: &[u32], entries: &[K]) -> io::Result<()> {
        let bits = self.shape.entry_bits;
        self.directory.packer.extend(buckets.iter().map(|&length| {
            self.written += u64::from(length);
            (self.written, self.shape.offset_bits())
        }));
        if bits <= Packer::MAX_BITS {
            self.entries.packer.extend(entries.iter().map(|entry| (entry.wide() as u64, bits)));
        } else {
            let bytes = &mut self.entries.packer.bytes;
            entries.iter().for_each(|entry| bytes.extend_from_slice(&entry.wide().to_le_bytes()[..bits as usize / 8]));
        }
        self.directory.flush(self.sink)?;
        self.entries.flush(self.sink)
    }

    pub fn finish(self) -> io::Result<()> {
        self.directory.finish(self.sink)?;
        self.entries.finish(self.sink)
    }
}
