//! Keeps one of the two layers inside the planes, so that a search with odd cycles holds three bits a key.
//!
//! Distances modulo 3 leave the code 3 free. It marks the layer before the last, until the next takes its place. Only
//! the last layer has words of its own, which all threads read. Once the next is whole, the two change places.
//!
//! | | In its own words | Has the code 3 | Has its true code |
//! |---|---|---|---|
//! | Before layer 5 | Layer 4 | Layer 3 | Layers 0 to 2 |
//! | Once every block is settled | Layer 4 | Layer 5 | Layers 0 to 3 |
//! | After the exchange | Layer 5 | Layer 4 | Layers 0 to 3 |

use fearless_simd::{Simd, dispatch};
use retrotable_platform::{Buffer, cpu, threads};

use crate::layer::{Keys, Layer, store_bits};
use crate::share::{Dealer, Runs, Share, WORTH_THREADS, union};

/// One run's words of the two planes.
pub struct Folded<'a> {
    pub low: Share<'a>,
    pub high: Share<'a>,
    /// The true code of the layer that has the code 3.
    pub code: u32,
}

impl Folded<'_> {
    /// Gives a block's keys that have the code 3 their true code, and takes them out of `reached`. The rest of those
    /// get the code 3.
    #[inline(always)]
    pub fn replace(&mut self, block: usize, reached: &mut [u64]) {
        let [clears_low, clears_high] = [0, 1].map(|bit| if self.code >> bit & 1 == 0 { u64::MAX } else { 0 });
        for ((low, high), new) in self.low.block(block).iter_mut().zip(self.high.block(block)).zip(reached) {
            let old = *low & *high;
            *new &= !old;
            *low = *low & !(old & clears_low) | *new;
            *high = *high & !(old & clears_high) | *new;
        }
    }
}

/// Gives `last` the code 3, and `next`, which has had it, the words.
pub fn exchange(last: &mut Layer, next: &mut Layer, planes: &mut [Buffer<u64>], runs: &Runs) {
    std::mem::swap(&mut last.words, &mut next.words);
    let [low, high] = planes else { unreachable!("distances modulo 3 take two planes") };
    let mut dealers = [&mut next.words, low, high].map(|words| Dealer::new(words, &next.starts));
    let blocks = union(last.occupied.clone(), &next.occupied);
    let deal = |(run, blocks)| (blocks, dealers.each_mut().map(|dealer| dealer.deal(&run)));
    let shares = runs.split(&blocks).map(deal).collect();
    threads::map_if(last.keys >= WORTH_THREADS, shares, Scratch::default, |scratch, (blocks, mut shares)| {
        dispatch!(cpu::level(), simd => {
            for &block in blocks {
                let sizes = [last.sizes[block], next.sizes[block]];
                exchange_block(simd, shares.each_mut().map(|share| share.block(block)), sizes, scratch);
            }
        })
    });
}

#[derive(Default)]
struct Scratch {
    bits: Vec<u64>,
    positions: Vec<u16>,
}

#[inline(always)]
fn exchange_block<S: Simd>(simd: S, bitsets: [&mut [u64]; 3], sizes: [u32; 2], scratch: &mut Scratch) {
    let [words, low, high] = bitsets;
    let [last_size, next_size] = sizes;
    scratch.bits.resize(words.len(), 0);
    for ((low, high), next) in low.iter_mut().zip(&mut *high).zip(&mut scratch.bits) {
        *next = *low & *high;
        *low ^= *next;
        *high ^= *next;
    }
    let last = Keys::new(words, last_size as usize);
    last.add_to(low);
    last.add_to(high);
    store_bits(simd, &scratch.bits, next_size as usize, words, &mut scratch.positions);
}
