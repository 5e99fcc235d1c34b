//! A thread's share of the next layer.

use std::ops::Range;

use super::layer::{LISTED_AT_ONCE, is_thin, list_bits, store, unite};

/// The parts of the bitsets that belong to a run of blocks.
pub struct Task<'a> {
    pub first_block: usize,
    /// Those of the blocks that the last layer may lead to.
    pub candidates: &'a [usize],
    pub seen: &'a mut [u64],
    pub next: &'a mut [u64],
    pub sizes: &'a mut [u32],
    /// The planes in which this layer's code has a one.
    pub planes: Vec<&'a mut [u64]>,
}

impl Task<'_> {
    /// Where a block lies in this task's bitsets. `starts` has each block's first word in the whole.
    #[inline(always)]
    pub fn words(&self, starts: &[usize], block: usize) -> Range<usize> {
        let first_word = starts[self.first_block];
        starts[block] - first_word..starts[block + 1] - first_word
    }

    /// Takes a block whose words in `next` are a bitset of keys that were reached, and keeps and records the new ones.
    /// Returns how many they are.
    #[inline(always)]
    pub fn settle(&mut self, words: Range<usize>, positions: &mut Vec<u16>) -> usize {
        let next = &mut self.next[words.clone()];
        for (found, seen) in next.iter_mut().zip(&mut self.seen[words.clone()]) {
            *found &= !*seen;
            *seen |= *found;
        }
        let size = next.iter().map(|bits| bits.count_ones()).sum::<u32>() as usize;
        if size == 0 {
            return 0;
        }
        for plane in &mut self.planes {
            unite(&mut plane[words.clone()], next);
        }
        if is_thin(size, next.len()) {
            positions.resize(size + LISTED_AT_ONCE, 0);
            list_bits(next, positions, 0);
            store(&positions[..size], next);
        }
        size
    }
}
