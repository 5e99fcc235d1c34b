//! A thread's share of the next layer.

use fearless_simd::Simd;

use crate::folded::Folded;
use crate::layer::{Keys, View, count, store_bits, store_positions};
use crate::share::Share;

/// What belongs to one run of blocks.
pub struct Task<'a> {
    pub first_block: usize,
    /// The blocks that the last layer may lead to, and those of the layer before it. Each must be settled, unless it
    /// [is empty](Self::is_empty) and stays so.
    pub candidates: &'a [usize],
    pub last: View<'a>,
    /// Those of the layer before the last, until a block is settled.
    pub sizes: &'a mut [u32],
    pub store: Store<'a>,
}

/// Where the next layer takes the place of the one before the last.
pub enum Store<'a> {
    /// In words of its own. `planes` are those in which its code has a one.
    Apart {
        layer: Share<'a>,
        planes: Vec<Share<'a>>,
    },
    Folded(Folded<'a>),
}

impl Task<'_> {
    #[inline(always)]
    pub fn is_empty(&self, block: usize) -> bool {
        self.sizes[block - self.first_block] == 0
    }

    #[inline(always)]
    pub fn takes_positions(&self) -> bool {
        matches!(self.store, Store::Apart { .. })
    }

    /// Keeps and records the new keys in a bitset of those that were reached in a block.
    #[inline(always)]
    pub fn settle_bits<S: Simd>(&mut self, simd: S, block: usize, reached: &mut [u64], scratch: &mut Vec<u16>) {
        let size = &mut self.sizes[block - self.first_block];
        self.last.keys(block).remove_from(reached);
        match &mut self.store {
            Store::Apart { layer, planes } => {
                let words = layer.block(block);
                Keys::new(words, *size as usize).remove_from(reached);
                *size = count(reached) as u32;
                if *size == 0 {
                    return;
                }
                store_bits(simd, reached, *size as usize, words, scratch);
                for plane in planes {
                    Keys::Bits(reached).add_to(plane.block(block));
                }
            }
            Store::Folded(folded) => {
                folded.replace(block, reached);
                *size = count(reached) as u32;
            }
        }
    }

    /// The same for so few positions that the block stays thin. They may repeat.
    #[inline(always)]
    pub fn settle_positions(&mut self, block: usize, reached: &mut Vec<u16>) {
        let Store::Apart { layer, planes } = &mut self.store else { unreachable!("the task takes positions") };
        let size = &mut self.sizes[block - self.first_block];
        let words = layer.block(block);
        let last = self.last.keys(block);
        let before = Keys::new(words, *size as usize);
        reached.retain(|&position| !before.contains(position) && !last.contains(position));
        reached.sort_unstable();
        reached.dedup();
        *size = reached.len() as u32;
        store_positions(reached, words);
        for plane in planes {
            Keys::Listed(reached).add_to(plane.block(block));
        }
    }
}
