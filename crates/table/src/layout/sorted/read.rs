use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64, u16x32};
use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_model::symmetry;
use retrotable_platform::cpu;

use super::directory::Directory;
use super::scrambler::{Scrambler, word_bits};
use super::shape::{SortedShape, VECTOR_BITS};
use crate::array::{Array, Checks, SLACK};
use crate::fault::Fault;
use crate::layout::opening::Opening;

/// Buckets in a part of a scan.
const PART: usize = 1 << 8;
/// The entries in one vector load.
const VECTOR_ENTRIES: usize = SLACK / 2;

pub(crate) struct Sorted {
    pub encoding: Encoding,
    shape: SortedShape,
    directory: Checks,
    entries: Checks,
}

impl Sorted {
    pub fn open(opening: Opening, symmetries: &[Vec<u8>], bucket_bits: u8, entry_bits: u8) -> Result<Self, Fault> {
        let group = symmetry::group_of(opening.puzzle, symmetries.to_vec()).ok_or_else(Fault::inconsistent_header)?;
        let space = KeySpace::new(opening.puzzle, group).ok_or_else(Fault::inconsistent_header)?;
        let shape = SortedShape {
            scrambler: Scrambler::new(&space),
            entries: opening.header.entries,
            bucket_bits: bucket_bits.into(),
            code_bits: opening.header.code_bits.into(),
            entry_bits: entry_bits.into(),
        };
        if !shape.is_valid(&space) {
            return Err(Fault::inconsistent_header());
        }
        let [directory, entries] = shape.extents(opening.seal).ok_or_else(Fault::inconsistent_header)?;
        entries.check_ends_file(opening.length)?;
        Ok(Self {
            encoding: Encoding::new(space),
            shape,
            directory: Checks::new(directory)?,
            entries: Checks::new(entries)?,
        })
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> SortedReader<'a> {
        let directory = Directory { offsets: Array::new(&self.directory, file), entries: self.shape.entries };
        SortedReader { shape: self.shape, directory, entries: Array::new(&self.entries, file) }
    }
}

/// Reads a sorted table.
#[derive(Clone, Copy)]
pub struct SortedReader<'a> {
    shape: SortedShape,
    directory: Directory<'a>,
    entries: Array<'a>,
}

impl SortedReader<'_> {
    pub(crate) fn check(self) -> Result<(), Fault> {
        self.directory.offsets.check_all()?;
        self.entries.check_all()
    }

    /// Each key's code plus one, or 0 if it is not there. There are at most `N` keys.
    ///
    /// Three passes, so that the memory for many keys is on its way at once.
    #[inline(always)]
    pub(crate) fn find<S: Simd, K: Key, const N: usize>(
        self,
        simd: S,
        keys: &[K],
        codes: &mut [u32; N],
    ) -> Result<(), Fault> {
        let count = keys.len().min(N);
        let mut buckets = [0; N];
        let mut wanted = [K::zero(); N];
        for at in 0..count {
            (buckets[at], wanted[at]) = self.shape.split(self.shape.scrambler.scramble(keys[at]));
        }
        let buckets = &buckets[..count];
        let wanted = &wanted[..count];
        if self.compare::<S, K, N>(simd, buckets, wanted, codes).is_some() {
            return Ok(());
        }

        for &bucket in buckets {
            self.directory.offsets.prefetch(bucket);
        }
        let mut ranges = [const { 0..0 }; N];
        for (range, &bucket) in ranges.iter_mut().zip(buckets) {
            *range = self.directory.bucket(bucket)?;
            self.entries.prefetch(range.start);
            self.entries.prefetch(range.end);
        }
        for ((bucket, &wanted), code) in ranges.iter().zip(wanted).zip(codes) {
            self.entries.check(bucket.clone())?;
            let position = self.bisect(bucket, wanted);
            // Of the right entry, only the code is left.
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
        if self.shape.entry_bits != VECTOR_BITS || self.shape.offset_bits() != 32 {
            return None;
        }
        let directory = self.directory.offsets.whole()?;
        let entries = self.entries.whole()?;
        for &bucket in buckets {
            cpu::prefetch(directory, 4 * bucket);
        }

        let mut starts = [0; N];
        let mut lengths = [0; N];
        for ((start, length), &bucket) in starts.iter_mut().zip(&mut lengths).zip(buckets) {
            let start_and_end = u64::from_le_bytes(*directory.get(4 * bucket..4 * bucket + 8)?.as_array()?);
            *start = start_and_end as u32;
            *length = ((start_and_end >> 32) as u32).wrapping_sub(*start);
            cpu::prefetch(entries, 2 * *start as usize);
            cpu::prefetch(entries, 2 * *start as usize + SLACK - 1);
        }
        if lengths.into_iter().fold(0, u32::max) as usize >= VECTOR_ENTRIES {
            return None;
        }

        let key_bits = u16::MAX << self.shape.code_bits;
        for at in 0..wanted.len().min(N) {
            let start = 2 * starts[at] as usize;
            let wanted = wanted[at].wide() as u16;
            let bytes = entries.get(start..start + SLACK)?.as_array()?;
            let lanes = u8x64::load_array_ref(simd, bytes).bitcast::<u16x32<S>>();
            let matches = (lanes & key_bits).simd_eq(wanted).to_bitmask() as u32;
            let first = matches.trailing_zeros();
            let entry = u16::from_le_bytes(bytes.as_chunks().0[first as usize % VECTOR_ENTRIES]);
            // The load runs on into later buckets, where a match means nothing.
            codes[at] = select_unpredictable(first < lengths[at], u32::from(entry ^ wanted) + 1, 0);
        }
        Some(())
    }

    /// The position of the wanted entry, if it is there.
    #[inline(always)]
    fn bisect<K: Key>(&self, bucket: &Range<usize>, wanted: K) -> usize {
        let highest = wanted | K::narrow((1 << self.shape.code_bits) - 1);
        let mut start = bucket.start;
        let mut length = bucket.len();
        // Spare steps change nothing, and a fixed number of them is predicted.
        for _ in 0..(length | 31).ilog2() + 1 {
            let half = length / 2;
            let middle = K::narrow(self.entries.checked_wide(start + half));
            start = select_unpredictable(middle <= highest, start + half, start);
            length -= half;
        }
        start
    }

    pub(crate) fn parts(self) -> usize {
        self.shape.buckets().div_ceil(PART)
    }

    /// Visits the key and code of each entry in one part, and checks that they are in order.
    pub(crate) fn scan<K: Key>(self, part: usize, mut visit: impl FnMut(K, u32)) -> Result<(), Fault> {
        let shape = self.shape;
        for index in part * PART..shape.buckets().min((part + 1) * PART) {
            let bucket = self.directory.bucket(index)?;
            self.entries.check(bucket.clone())?;
            let starts_late = index == 0 && bucket.start > 0;
            let ends_early = index + 1 == shape.buckets() && (bucket.end as u64) < shape.entries;
            if starts_late || ends_early {
                return Err(Fault::content("some entries lie in no bucket"));
            }
            let mut least = 0;
            for position in bucket {
                let entry = self.entries.checked_wide(position);
                let remainder = entry >> shape.code_bits;
                if remainder < least || remainder >> shape.remainder_bits() != 0 {
                    return Err(Fault::content("its keys are out of order"));
                }
                least = remainder + 1;
                let joined = K::narrow(index as u128).unsigned_shl(shape.remainder_bits()) | K::narrow(remainder);
                let scrambled = joined.unsigned_shl(word_bits::<K>() - shape.scrambler.bits());
                let code = entry as u32 & ((1 << shape.code_bits) - 1);
                visit(shape.scrambler.unscramble(scrambled), code);
            }
        }
        Ok(())
    }
}
