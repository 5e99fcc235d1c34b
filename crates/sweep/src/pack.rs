//! From bit planes to packed codes.

use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_keys::blocks::BlockGraph;
use retrotable_platform::threads::in_order;
use retrotable_platform::{Buffer, cpu};
use retrotable_table::Packer;

use crate::layer::Starts;

/// Keys that a thread packs at a time: a whole number of bytes at any width.
const PART_KEYS: u64 = 1 << 19;

/// The code of every key.
pub struct Planes {
    pub(crate) graph: BlockGraph,
    pub(crate) starts: Starts,
    /// One for each bit of the codes.
    pub(crate) bitsets: Vec<Buffer<u64>>,
}

impl Planes {
    /// The width of a code.
    pub fn code_bits(&self) -> u8 {
        self.bitsets.len() as u8
    }

    /// How many keys there are.
    pub fn key_count(&self) -> u64 {
        self.graph.key_count()
    }

    /// Packs the codes of some ranges of keys one after another, on the pool's threads. `take` gets the bytes in order.
    pub fn pack<E: Send>(
        &self,
        ranges: &[Range<u64>],
        mut take: impl FnMut(&[u8]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let keys: u64 = ranges.iter().map(|range| range.end - range.start).sum();
        let produce = |part: usize, packer: &mut Packer| {
            let start = part as u64 * PART_KEYS;
            packer.bytes.clear();
            for keys in excerpt(ranges, start..start + PART_KEYS) {
                dispatch!(cpu::level(), _ => self.append(keys, packer));
            }
            packer.align();
            Ok(())
        };
        in_order(keys.div_ceil(PART_KEYS) as usize, produce, |packer| take(&packer.bytes))
    }

    #[inline(always)]
    fn append(&self, keys: Range<u64>, packer: &mut Packer) {
        let width = self.bitsets.len();
        // A group is as many codes as are handled in one word.
        let step = match width {
            1 => 32,
            2..8 => 8,
            _ => 2,
        };
        // Spreads a few bits of a plane out to one in each code.
        let spread: [u64; 256] =
            std::array::from_fn(|bits| (0..step).map(|at| (bits as u64 >> at & 1) << (at * width)).sum());
        let mut codes = Vec::new();
        for block in self.graph.block_of(keys.start)..=self.graph.block_of(keys.end - 1) {
            let origin = self.graph.keys(block).start;
            let start = (keys.start.max(origin) - origin) as usize;
            let end = (keys.end.min(self.graph.keys(block).end) - origin) as usize;
            let words = self.starts[block] + start / 64..self.starts[block] + end.div_ceil(64);
            codes.clear();
            codes.resize(words.len() * 64 / step, 0);
            for (bit, plane) in self.bitsets.iter().enumerate() {
                for (&word, groups) in plane[words.clone()].iter().zip(codes.chunks_exact_mut(64 / step)) {
                    add_bit(groups, word, bit, step, &spread);
                }
            }
            let first_group = start / 64 * 64 / step;
            packer.extend((start / step..end.div_ceil(step)).map(|group| {
                // The groups at either end may hold codes that are not wanted.
                let first = start.max(group * step);
                let last = end.min((group + 1) * step);
                let skipped = (first - group * step) * width;
                let bits = (last - first) * width;
                let wanted = codes[group - first_group] >> skipped & ((1 << bits) - 1);
                (wanted, bits as u32)
            }));
        }
    }
}

/// The keys at some places of the ranges, were these laid end to end.
fn excerpt(ranges: &[Range<u64>], places: Range<u64>) -> Vec<Range<u64>> {
    let mut excerpt = Vec::new();
    let mut passed = 0;
    for range in ranges {
        let key_at = |place: u64| range.end.min(range.start + place.saturating_sub(passed));
        excerpt.push(key_at(places.start)..key_at(places.end));
        passed += range.end - range.start;
    }
    excerpt.retain(|keys| !keys.is_empty());
    excerpt
}

/// Gives 64 codes, in groups of `step`, their bit number `bit` from a word of its plane.
#[inline(always)]
fn add_bit(groups: &mut [u64], word: u64, bit: usize, step: usize, spread: &[u64; 256]) {
    // With a length that is known, the usual cases unroll.
    if let Some(eight) = groups.as_mut_array::<8>() {
        for (group, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
            *group |= spread[usize::from(byte)] << bit;
        }
    } else if let Some(halves) = groups.as_mut_array() {
        *halves = [word & u64::from(u32::MAX), word >> 32];
    } else {
        for (at, group) in groups.iter_mut().enumerate() {
            *group |= spread[usize::from((word >> (at * step)) as u8)] << bit;
        }
    }
}
