//! One layer of the search, block by block.
//!
//! Each block has a word for every 64 of its keys. These hold a bitset, unless the block is *thin*, with so few keys
//! in the layer that going through its words would cost more than going through the keys. Then they start with the
//! keys' positions, in order. The words of a block that has no keys in the layer mean nothing.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x64};
use retrotable_keys::blocks::BlockGraph;
use retrotable_platform::Buffer;

/// Working on one key takes about as long as on this many words.
const WORDS_PER_KEY: usize = 4;
/// The places past its end that [`list_bits`] may write to.
pub const LIST_SLACK: usize = 64;

/// Each block's first word in some bitset, and then the end of the last.
pub type Starts = Arc<[usize]>;

/// The starts in a bitset that has room for some of the blocks, each padded to whole words.
pub fn starts_of(graph: &BlockGraph, has_room: impl Fn(usize) -> bool) -> Starts {
    let mut words = 0;
    let start = |block: usize| {
        let start = words;
        if block < graph.blocks() && has_room(block) {
            words += graph.size(block).div_ceil(64);
        }
        start
    };
    (0..graph.blocks() + 1).map(start).collect()
}

pub struct Layer {
    pub starts: Starts,
    pub words: Buffer<u64>,
    /// How many keys each block has.
    pub sizes: Vec<u32>,
    /// The blocks that have any, in order.
    pub occupied: Vec<usize>,
    /// The sum of the sizes.
    pub keys: u64,
}

impl Layer {
    pub fn new(starts: Starts, words: Buffer<u64>) -> Self {
        Self { sizes: vec![0; starts.len() - 1], starts, words, occupied: Vec::new(), keys: 0 }
    }

    pub fn view(&self) -> View<'_> {
        View { starts: &self.starts, words: &self.words, sizes: &self.sizes }
    }

    /// Takes note of new sizes. Only these blocks, which come in order, may have any keys.
    pub fn tally(&mut self, blocks: impl IntoIterator<Item = usize>) {
        self.occupied.clear();
        self.keys = 0;
        for block in blocks {
            if self.sizes[block] > 0 {
                self.occupied.push(block);
                self.keys += u64::from(self.sizes[block]);
            }
        }
    }
}

/// A layer, for threads to read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    starts: &'a [usize],
    words: &'a [u64],
    sizes: &'a [u32],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn size(self, block: usize) -> usize {
        self.sizes[block] as usize
    }

    #[inline(always)]
    pub fn keys(self, block: usize) -> Keys<'a> {
        match self.size(block) {
            0 => Keys::Listed(&[]),
            size => Keys::new(&self.words[self.starts[block]..self.starts[block + 1]], size),
        }
    }
}

/// The keys that a layer has in one block, by their positions in it.
#[derive(Clone, Copy)]
pub enum Keys<'a> {
    Listed(&'a [u16]),
    Bits(&'a [u64]),
}

impl<'a> Keys<'a> {
    /// What a block's words hold, if it has `size` keys.
    #[inline(always)]
    pub fn new(words: &'a [u64], size: usize) -> Self {
        if is_thin(size, words.len()) { Self::Listed(&bytemuck::cast_slice(words)[..size]) } else { Self::Bits(words) }
    }

    #[inline(always)]
    pub fn contains(self, position: u16) -> bool {
        match self {
            Self::Listed(positions) => positions.binary_search(&position).is_ok(),
            Self::Bits(words) => words[usize::from(position / 64)] >> (position % 64) & 1 == 1,
        }
    }

    #[inline(always)]
    pub fn add_to(self, bits: &mut [u64]) {
        match self {
            Self::Listed(positions) => {
                for &position in positions {
                    bits[usize::from(position / 64)] |= 1 << (position % 64);
                }
            }
            Self::Bits(words) => {
                for (word, added) in bits.iter_mut().zip(words) {
                    *word |= added;
                }
            }
        }
    }

    #[inline(always)]
    pub fn remove_from(self, bits: &mut [u64]) {
        match self {
            Self::Listed(positions) => {
                for &position in positions {
                    bits[usize::from(position / 64)] &= !(1 << (position % 64));
                }
            }
            Self::Bits(words) => {
                for (word, removed) in bits.iter_mut().zip(words) {
                    *word &= !removed;
                }
            }
        }
    }
}

#[inline(always)]
pub fn is_thin(keys: usize, words: usize) -> bool {
    keys <= words / WORDS_PER_KEY
}

#[inline(always)]
pub fn count(bits: &[u64]) -> usize {
    bits.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as usize
}

/// Makes a block's words hold a thin layer's positions, which are in order.
#[inline(always)]
pub fn store_positions(positions: &[u16], words: &mut [u64]) {
    bytemuck::cast_slice_mut(words)[..positions.len()].copy_from_slice(positions);
}

/// Makes a block's words hold the `size` keys of a bitset.
#[inline(always)]
pub fn store_bits<S: Simd>(simd: S, bits: &[u64], size: usize, words: &mut [u64], scratch: &mut Vec<u16>) {
    if !is_thin(size, words.len()) {
        words.copy_from_slice(bits);
    } else if size > 0 {
        scratch.resize(scratch.len().max(size + LIST_SLACK), 0);
        list_bits(simd, bits, 0, scratch);
        store_positions(&scratch[..size], words);
    }
}

/// Lists the set bits of some of a block's words, from its word `first` on, and returns how many they are.
#[inline(always)]
pub fn list_bits<S: Simd>(simd: S, words: &[u64], first: usize, list: &mut [u16]) -> usize {
    let mut end = 0;
    for (&word, index) in words.iter().zip(first..) {
        let base = (64 * index) as u16;
        let room = list[end..].first_chunk_mut().expect("the list has slack");
        // Only the widest vectors have an instruction for it.
        if S::u8s::LEN == 64 {
            list_by_vector(simd, word, base, room);
        } else {
            list_by_fours(word, base, room);
        }
        end += word.count_ones() as usize;
    }
    end
}

#[inline(always)]
fn list_by_vector<S: Simd>(simd: S, word: u64, base: u16, room: &mut [u16; LIST_SLACK]) {
    let lanes = u8x64::load_array(simd, std::array::from_fn(|lane| lane as u8));
    let (low, high) = lanes.compress(mask8x64::from_bitmask(simd, word)).widen();
    (low + base).store_slice(&mut room[..32]);
    if word.count_ones() > 32 {
        (high + base).store_slice(&mut room[32..]);
    }
}

/// Listing four at a time, wanted or not, avoids most mispredictions.
#[inline(always)]
fn list_by_fours(mut word: u64, base: u16, room: &mut [u16; LIST_SLACK]) {
    for four in room.as_chunks_mut::<4>().0 {
        for position in four {
            *position = base.wrapping_add(word.trailing_zeros() as u16);
            word &= word.wrapping_sub(1);
        }
        if word == 0 {
            return;
        }
    }
}
