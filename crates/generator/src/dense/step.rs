//! Finds a block's keys in the next layer, from those of its sources in the last.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};
use retrotable_keys::blocks::{BlockGraph, MAX_BLOCK, Shuffle};
use retrotable_platform::cpu;

use super::layer::{LISTED_AT_ONCE, insert, is_thin, list_bits, store, unite};
use super::task::Task;

/// In place of the start of a block's list, if there was no room for it.
pub const UNLISTED: usize = usize::MAX;

/// What every task of a layer reads.
pub struct Step<'a> {
    pub graph: &'a BlockGraph,
    /// Each block's first word.
    pub starts: &'a [usize],
    /// The last layer's words and sizes.
    pub words: &'a [u64],
    pub sizes: &'a [u32],
    /// The positions in its blocks that are not thin.
    pub listed: &'a [u16],
    pub list_starts: &'a [usize],
    pub distance: u16,
}

/// A thread's room for working on one block.
#[derive(Default)]
pub struct Scratch {
    hits: Option<Box<Hits>>,
    positions: Vec<u16>,
}

/// A byte for each key of a block: storing one, unlike setting a bit, does not wait for the store before it.
type Hits = [u8; MAX_BLOCK];

impl Step<'_> {
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, mut task: Task, scratch: &mut Scratch) {
        let mut due = task.candidates.iter().copied().filter(|&block| self.is_due(block)).peekable();
        while let Some(block) = due.next() {
            if let Some(&following) = due.peek() {
                self.prefetch(following);
            }
            let words = task.words(self.starts, block);
            let size = if self.stays_thin(block, words.len()) {
                self.pull_keys(block, words, &mut task, &mut scratch.positions)
            } else {
                self.pull_words(simd, block, words, &mut task, scratch)
            };
            task.sizes[block - task.first_block] = size as u32;
        }
    }

    /// Fills a block one key at a time, and returns its size.
    #[inline(always)]
    fn pull_keys(&self, block: usize, words: Range<usize>, task: &mut Task, found: &mut Vec<u16>) -> usize {
        let seen = &mut task.seen[words.clone()];
        let block_size = self.graph.size(block);
        found.clear();
        for (source, shuffle) in self.sources(block) {
            for &position in self.positions(source) {
                let position = usize::from(position);
                let target = shuffle.map_or(position, |shuffle| shuffle.mapping()(position));
                if target < block_size && insert(seen, target) {
                    found.push(target as u16);
                }
            }
        }
        found.sort_unstable();
        for plane in &mut task.planes {
            for &position in found.iter() {
                insert(&mut plane[words.start..], position.into());
            }
        }
        store(found, &mut task.next[words]);
        found.len()
    }

    /// Fills a block 64 keys at a time, and returns its size.
    #[inline(always)]
    fn pull_words<S: Simd>(
        &self,
        simd: S,
        block: usize,
        words: Range<usize>,
        task: &mut Task,
        scratch: &mut Scratch,
    ) -> usize {
        let hits = scratch.hits.get_or_insert_with(|| Box::new([0; MAX_BLOCK]));
        self.gather(simd, block, hits, &mut scratch.positions, &mut task.next[words.clone()]);
        task.settle(words, &mut scratch.positions)
    }

    /// Makes `bits` the keys of a block that are one move from the last layer.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, block: usize, hits: &mut Hits, list: &mut Vec<u16>, bits: &mut [u64]) {
        hits[..64 * bits.len()].fill(0);
        for (source, shuffle) in self.sources(block) {
            if let Some(shuffle) = shuffle {
                self.scatter(source, shuffle, hits, list);
            }
        }
        for (word, bytes) in bits.iter_mut().zip(hits.as_chunks().0) {
            *word = u8x64::load_array_ref(simd, bytes).simd_eq(u8::MAX).to_bitmask();
        }
        // Keys bound for other blocks may have landed in the padding.
        bits[bits.len() - 1] &= u64::MAX >> (64 * bits.len() - self.graph.size(block));
        for (source, _) in self.sources(block).filter(|(_, shuffle)| shuffle.is_none()) {
            if self.is_thin(source) {
                for &position in self.positions(source) {
                    insert(bits, position.into());
                }
            } else {
                unite(bits, self.words(source));
            }
        }
    }

    /// Marks where a move takes the keys of the last layer that lie in `source`.
    #[inline(always)]
    fn scatter(&self, source: usize, shuffle: &Shuffle, hits: &mut Hits, list: &mut Vec<u16>) {
        let mut positions = if self.is_listed(source) { self.positions(source) } else { self.list(source, list) };
        if 4 * shuffle.from.len() < 3 * self.graph.size(source) {
            let before = |bound: usize| positions.partition_point(|&position| usize::from(position) < bound);
            positions = &positions[before(shuffle.from.start)..before(shuffle.from.end)];
        }
        let target = shuffle.mapping();
        // Loads that come before the stores need not wait to learn whether they overlap them.
        let (eights, rest) = positions.as_chunks::<8>();
        for eight in eights {
            let mut targets = [0; 8];
            for at in 0..8 {
                targets[at] = target(eight[at].into());
            }
            for at in targets {
                hits[at] = u8::MAX;
            }
        }
        for &position in rest {
            hits[target(position.into())] = u8::MAX;
        }
    }

    /// A block's sources are short and scattered, so the processor would not see them coming.
    #[inline(always)]
    fn prefetch(&self, block: usize) {
        for (source, shuffle) in self.sources(block) {
            let bytes: &[u8] = if (shuffle.is_some() && self.is_listed(source)) || self.is_thin(source) {
                bytemuck::cast_slice(self.positions(source))
            } else {
                bytemuck::cast_slice(self.words(source))
            };
            for at in (0..bytes.len().min(1024) + 63).step_by(64) {
                cpu::prefetch(bytes, at);
            }
        }
    }

    #[inline(always)]
    fn is_due(&self, block: usize) -> bool {
        let on_this_side = !self.graph.is_bipartite() || self.graph.is_odd(block) == (self.distance % 2 == 1);
        on_this_side && self.sources(block).next().is_some()
    }

    /// Whether a block would be thin even if every key of its sources arrived in it.
    #[inline(always)]
    fn stays_thin(&self, block: usize, words: usize) -> bool {
        let mut arriving = 0;
        for (source, _) in self.sources(block) {
            arriving += self.sizes[source] as usize;
            if !is_thin(arriving, words) || !self.is_listed(source) {
                return false;
            }
        }
        true
    }

    /// The blocks with keys in the last layer from which a move leads into `block`.
    #[inline(always)]
    fn sources(&self, block: usize) -> impl Iterator<Item = (usize, Option<&Shuffle>)> {
        self.graph.sources(block).filter(|(source, _)| self.sizes[*source] > 0)
    }

    #[inline(always)]
    fn is_thin(&self, source: usize) -> bool {
        is_thin(self.sizes[source] as usize, self.starts[source + 1] - self.starts[source])
    }

    #[inline(always)]
    fn words(&self, source: usize) -> &[u64] {
        &self.words[self.starts[source]..self.starts[source + 1]]
    }

    #[inline(always)]
    fn is_listed(&self, source: usize) -> bool {
        self.is_thin(source) || self.list_starts[source] != UNLISTED
    }

    /// Lists a block that is not listed yet.
    #[inline(always)]
    fn list<'list>(&self, source: usize, list: &'list mut Vec<u16>) -> &'list [u16] {
        list.resize(list.len().max(self.sizes[source] as usize + LISTED_AT_ONCE), 0);
        let end = list_bits(self.words(source), list, 0);
        &list[..end]
    }

    /// Where the last layer's keys lie in a listed block, in order.
    #[inline(always)]
    fn positions(&self, source: usize) -> &[u16] {
        let onwards = if self.is_thin(source) {
            bytemuck::cast_slice(self.words(source))
        } else {
            &self.listed[self.list_starts[source]..]
        };
        &onwards[..self.sizes[source] as usize]
    }
}
