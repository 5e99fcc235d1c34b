//! The links between blocks, and how they are collected.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The most keys in a block, or in the blocks that share a shuffle, so that a position in one fits a `u16`.
pub const MAX_BLOCK: usize = 1 << 16;
const _: () = assert!(MAX_BLOCK - 1 <= u16::MAX as usize);

/// Where a move takes the keys of one block within another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shuffle {
    /// No source position outside this range arrives in the target block.
    pub from: Range<usize>,
    pub(super) to: Arc<[u16]>,
    /// Where the target block starts among the values of `to`, which several targets share.
    pub(super) origin: u16,
}

impl Shuffle {
    /// Of some source positions in order, at least those that may arrive.
    #[inline(always)]
    pub fn narrow<'a>(&self, positions: &'a [u16]) -> &'a [u16] {
        let is_worth_searching = 4 * self.from.len() < 3 * self.to.len();
        if !is_worth_searching {
            return positions;
        }
        let before = |bound: usize| positions.partition_point(|&position| usize::from(position) < bound);
        &positions[before(self.from.start)..before(self.from.end)]
    }

    /// Maps source positions to target positions. One that goes to another block, or to none, lands past this one's end.
    #[inline(always)]
    pub fn mapping(&self) -> impl Fn(usize) -> usize {
        let to = &self.to[..];
        let origin = self.origin;
        move |position| to[position].wrapping_sub(origin).into()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    source: u32,
    /// An index past the last shuffle if the order is kept.
    shuffle: u32,
}

/// In place of a shuffle, for a link that keeps the order.
pub(super) const SAME_ORDER: u32 = u32::MAX;

/// Where a shuffle sends a key whose move is not legal. No block that has such keys is 2^16 long, so it lies in none.
pub(super) const DROPPED: u16 = u16::MAX;

/// Every move of a key space, as links between blocks of consecutive keys.
#[derive(Debug)]
pub struct BlockGraph {
    starts: Vec<u64>,
    odd: Vec<bool>,
    bipartite: bool,
    first_link: Vec<usize>,
    links: Vec<Link>,
    shuffles: Vec<Shuffle>,
}

impl BlockGraph {
    /// Blocks of `size` keys with no links, for a search that finds its moves another way.
    pub fn unlinked(keys: u64, size: usize) -> Self {
        let mut builder = Builder::default();
        for start in (0..keys).step_by(size) {
            builder.block((keys - start).min(size as u64), false);
        }
        builder.finish(false)
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.odd.len()
    }

    /// How many keys there are.
    pub fn key_count(&self) -> u64 {
        self.starts[self.blocks()]
    }

    /// A block's keys.
    #[inline]
    pub fn keys(&self, block: usize) -> Range<u64> {
        self.starts[block]..self.starts[block + 1]
    }

    /// How many keys a block has.
    #[inline]
    pub fn size(&self, block: usize) -> usize {
        (self.starts[block + 1] - self.starts[block]) as usize
    }

    /// The block that holds a key.
    pub fn block_of(&self, key: u64) -> usize {
        self.starts.partition_point(|&start| start <= key) - 1
    }

    /// Whether every move changes the parity of the distance.
    pub fn is_bipartite(&self) -> bool {
        self.bipartite
    }

    /// Whether the graph is bipartite and the block lies at odd distances.
    #[inline]
    pub fn is_odd(&self, block: usize) -> bool {
        self.odd[block]
    }

    /// Blocks for which this is equal tend to use the same shuffles.
    pub fn first_shuffle(&self, block: usize) -> Option<u32> {
        self.links[self.first_link[block]..self.first_link[block + 1]].iter().map(|link| link.shuffle).min()
    }

    /// The blocks from which a move leads into `block`, each with its shuffle unless it keeps the order.
    #[inline]
    pub fn sources(&self, block: usize) -> impl Iterator<Item = (usize, Option<&Shuffle>)> {
        let links = &self.links[self.first_link[block]..self.first_link[block + 1]];
        links.iter().map(|link| (link.source as usize, self.shuffles.get(link.shuffle as usize)))
    }
}

/// Collects blocks in the order of their keys, and links in any order.
#[derive(Default)]
pub(super) struct Builder {
    blocks: Vec<(u64, bool)>,
    links: Vec<(u32, Link)>,
    shuffles: FxHashMap<Shuffle, u32>,
}

impl Builder {
    pub(super) fn block(&mut self, keys: u64, odd: bool) {
        self.blocks.push((keys, odd));
    }

    /// Equal shuffles are kept once, so that they stay in the cache.
    pub(super) fn shuffle(&mut self, shuffle: Shuffle) -> u32 {
        let next = self.shuffles.len() as u32;
        *self.shuffles.entry(shuffle).or_insert(next)
    }

    pub(super) fn link(&mut self, source: usize, target: usize, shuffle: u32) {
        self.links.push((target as u32, Link { source: source as u32, shuffle }));
    }

    pub(super) fn finish(self, bipartite: bool) -> BlockGraph {
        let mut starts = vec![0];
        for (keys, _) in &self.blocks {
            starts.push(starts[starts.len() - 1] + keys);
        }

        // A counting sort by target: find where each block's links end, then fill backwards to where they start.
        let mut first_link = vec![0; self.blocks.len() + 1];
        for &(target, _) in &self.links {
            first_link[target as usize] += 1;
        }
        for block in 1..first_link.len() {
            first_link[block] += first_link[block - 1];
        }
        let mut links = vec![Link::default(); self.links.len()];
        for (target, link) in self.links {
            first_link[target as usize] -= 1;
            links[first_link[target as usize]] = link;
        }

        let mut numbered: Vec<_> = self.shuffles.into_iter().collect();
        numbered.sort_unstable_by_key(|(_, index)| *index);
        let shuffles = numbered.into_iter().map(|(shuffle, _)| shuffle).collect();
        let odd = self.blocks.into_iter().map(|(_, odd)| odd).collect();
        BlockGraph { starts, odd, bipartite, first_link, links, shuffles }
    }
}
