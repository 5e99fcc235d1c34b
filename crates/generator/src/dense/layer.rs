//! One layer of the search, block by block.
//!
//! Each block has a word for every 64 of its keys. These hold a bitset, unless the block is *thin*, with so few keys
//! in the layer that going through its words would cost more than going through the keys. Then they start with the
//! keys' positions, in order. The words of a block that has no keys in the layer mean nothing.

use std::io;

use retrotable_platform::Buffer;

/// Working on one key takes about as long as on this many words.
const WORDS_PER_KEY: usize = 4;
/// Listing a word's bits this many at a time, wanted or not, avoids most mispredictions.
pub const LISTED_AT_ONCE: usize = 4;

pub struct Layer {
    pub words: Buffer<u64>,
    /// How many keys each block has.
    pub sizes: Vec<u32>,
    /// The blocks that have any, in order.
    pub occupied: Vec<usize>,
    /// The sum of the sizes.
    pub keys: u64,
}

impl Layer {
    pub fn new(blocks: usize, words: usize) -> io::Result<Self> {
        Ok(Self { words: Buffer::zeroed(words)?, sizes: vec![0; blocks], occupied: Vec::new(), keys: 0 })
    }

    pub fn clear(&mut self) {
        for block in self.occupied.drain(..) {
            self.sizes[block] = 0;
        }
        self.keys = 0;
    }

    /// Takes note of the sizes that were written for some of these blocks, which come in order.
    pub fn tally(&mut self, blocks: impl IntoIterator<Item = usize>) {
        for block in blocks {
            if self.sizes[block] > 0 {
                self.occupied.push(block);
                self.keys += u64::from(self.sizes[block]);
            }
        }
    }
}

#[inline(always)]
pub fn is_thin(keys: usize, words: usize) -> bool {
    keys <= words / WORDS_PER_KEY
}

/// Sets the bit at a position, and returns whether it was clear.
#[inline(always)]
pub fn insert(bits: &mut [u64], position: usize) -> bool {
    let word = &mut bits[position / 64];
    let bit = 1 << (position % 64);
    let was_clear = *word & bit == 0;
    *word |= bit;
    was_clear
}

/// Makes a block's words hold the keys at these positions, which are in order.
#[inline(always)]
pub fn store(positions: &[u16], words: &mut [u64]) {
    if is_thin(positions.len(), words.len()) {
        bytemuck::cast_slice_mut(words)[..positions.len()].copy_from_slice(positions);
        return;
    }
    words.fill(0);
    for &position in positions {
        insert(words, position.into());
    }
}

/// Writes the positions of the set bits to `list` from `end` on, and returns its new end.
/// The list needs [`LISTED_AT_ONCE`] places to spare.
#[inline(always)]
pub fn list_bits(words: &[u64], list: &mut [u16], mut end: usize) -> usize {
    for (index, &word) in words.iter().enumerate() {
        let mut bits = word;
        let mut at = end;
        end += word.count_ones() as usize;
        loop {
            for position in &mut list[at..at + LISTED_AT_ONCE] {
                *position = (64 * index as u32 + bits.trailing_zeros()) as u16;
                bits &= bits.wrapping_sub(1);
            }
            at += LISTED_AT_ONCE;
            if bits == 0 {
                break;
            }
        }
    }
    end
}

#[inline(always)]
pub fn unite(bits: &mut [u64], others: &[u64]) {
    for (word, other) in bits.iter_mut().zip(others) {
        *word |= other;
    }
}
