//! Finds a block's keys in the next layer, from those of its sources in the last.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};
use retrotable_keys::blocks::{BlockGraph, MAX_BLOCK, Shuffle};
use retrotable_platform::cpu;

use crate::layer::{Keys, LIST_SLACK, View, is_thin, list_bits};
use crate::listing::Lists;
use crate::task::Task;

/// What every task of a layer reads, besides the last layer.
pub struct Step<'a> {
    pub graph: &'a BlockGraph,
    pub lists: Lists<'a>,
    /// Whether the next layer's distance is odd.
    pub is_odd: bool,
}

/// A thread's room for working on one block.
#[derive(Default)]
pub struct Scratch {
    hits: Option<Box<Hits>>,
    bits: Vec<u64>,
    pub positions: Vec<u16>,
}

/// A byte for each key of a block: storing one, unlike setting a bit, does not wait for the store before it.
type Hits = [u8; MAX_BLOCK];

/// The keys that the last layer has in a block from which a move leads into another.
#[derive(Clone, Copy)]
struct Source<'a> {
    keys: Keys<'a>,
    /// `None` if the move keeps their order.
    shuffle: Option<&'a Shuffle>,
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, mut task: Task<'a>, scratch: &mut Scratch) {
        let is_on_this_side = |&block: &usize| !self.graph.is_bipartite() || self.graph.is_odd(block) == self.is_odd;
        let mut blocks = task.candidates.iter().copied().filter(is_on_this_side);
        let mut sources = Vec::new();
        let mut following_sources = Vec::new();
        let mut following = blocks.next();
        self.fetch(task.last, following, &mut following_sources);
        while let Some(block) = following {
            std::mem::swap(&mut sources, &mut following_sources);
            following = blocks.next();
            self.fetch(task.last, following, &mut following_sources);
            if sources.is_empty() && task.is_empty(block) {
                continue;
            }
            let size = self.graph.size(block);
            if task.takes_positions() && stays_thin(&sources, size) {
                list_arrivals(&sources, size, &mut scratch.positions);
                task.settle_positions(block, &mut scratch.positions);
            } else {
                gather(simd, &sources, size, scratch);
                task.settle_bits(simd, block, &mut scratch.bits, &mut scratch.positions);
            }
        }
    }

    /// Replaces `sources` with those of a block, and starts to load them. They are short and scattered, so the
    /// processor would not see them coming.
    #[inline(always)]
    fn fetch(&self, last: View<'a>, block: Option<usize>, sources: &mut Vec<Source<'a>>) {
        sources.clear();
        let Some(block) = block else { return };
        for (source, shuffle) in self.graph.sources(block) {
            let size = last.size(source);
            if size == 0 {
                continue;
            }
            let keys = match (last.keys(source), shuffle) {
                (bits @ Keys::Bits(_), Some(_)) => self.lists.get(source, size).map_or(bits, Keys::Listed),
                (keys, _) => keys,
            };
            let bytes: &[u8] = match (keys, shuffle) {
                (Keys::Listed(positions), _) => bytemuck::cast_slice(positions),
                (Keys::Bits(words), Some(shuffle)) => bytemuck::cast_slice(&words[words_of(shuffle)]),
                (Keys::Bits(words), None) => bytemuck::cast_slice(words),
            };
            for at in (0..bytes.len().min(1024) + 63).step_by(64) {
                cpu::prefetch(bytes, at);
            }
            sources.push(Source { keys, shuffle });
        }
    }
}

/// The words of a source that hold the keys which a shuffle may bring.
#[inline(always)]
fn words_of(shuffle: &Shuffle) -> std::ops::Range<usize> {
    shuffle.from.start / 64..shuffle.from.end.div_ceil(64)
}

/// Whether a block of `size` keys would be thin even if every key of its sources arrived in it.
#[inline(always)]
fn stays_thin(sources: &[Source], size: usize) -> bool {
    let mut arriving = 0;
    for source in sources {
        let Keys::Listed(positions) = source.keys else { return false };
        arriving += positions.len();
    }
    is_thin(arriving, size.div_ceil(64))
}

/// Replaces `arrivals` with where the keys of listed sources arrive in a block of `size` keys.
#[inline(always)]
fn list_arrivals(sources: &[Source], size: usize, arrivals: &mut Vec<u16>) {
    arrivals.clear();
    for source in sources {
        let Keys::Listed(positions) = source.keys else { unreachable!("the block stays thin") };
        let Some(shuffle) = source.shuffle else {
            arrivals.extend_from_slice(positions);
            continue;
        };
        let targets = positions.iter().map(|&position| usize::from(position)).map(shuffle.mapping());
        arrivals.extend(targets.filter(|&target| target < size).map(|target| target as u16));
    }
}

/// Makes the scratch's bits the keys of a block of `size` that its sources lead to.
#[inline(always)]
fn gather<S: Simd>(simd: S, sources: &[Source], size: usize, scratch: &mut Scratch) {
    let Scratch { hits, bits, positions: list } = scratch;
    let hits = hits.get_or_insert_with(|| Box::new([0; MAX_BLOCK]));
    let words = size.div_ceil(64);
    hits[..64 * words].fill(0);
    for source in sources {
        let Some(shuffle) = source.shuffle else { continue };
        let positions = match source.keys {
            Keys::Listed(positions) => shuffle.narrow(positions),
            Keys::Bits(bitset) => {
                let wanted = words_of(shuffle);
                list.resize(list.len().max(64 * wanted.len() + LIST_SLACK), 0);
                let end = list_bits(simd, &bitset[wanted.clone()], wanted.start, list);
                &list[..end]
            }
        };
        scatter(positions, shuffle, hits);
    }
    bits.resize(words, 0);
    for (word, bytes) in bits.iter_mut().zip(hits.as_chunks().0) {
        *word = u8x64::load_array_ref(simd, bytes).simd_eq(u8::MAX).to_bitmask();
    }
    // Keys bound for other blocks may have landed in the padding.
    bits[words - 1] &= u64::MAX >> (64 * words - size);
    for source in sources.iter().filter(|source| source.shuffle.is_none()) {
        source.keys.add_to(bits);
    }
}

/// Marks where a move takes some positions of a source.
#[inline(always)]
fn scatter(positions: &[u16], shuffle: &Shuffle, hits: &mut Hits) {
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
