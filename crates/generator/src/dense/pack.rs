//! From bit planes to packed codes.

use std::ops::Range;

use retrotable_keys::blocks::BlockGraph;
use retrotable_table::Packer;

/// Replaces the packer's bytes with the codes of `keys`.
#[inline(always)]
pub fn pack(graph: &BlockGraph, starts: &[usize], planes: &[&[u64]], keys: Range<u64>, packer: &mut Packer) {
    let width = planes.len();
    // A group is as many codes as are handled in one word.
    let step = if width < 8 { 8 } else { 2 };
    // Spreads a few bits of a plane out to one in each code.
    let spread: [u64; 256] =
        std::array::from_fn(|bits| (0..step).map(|at| (bits as u64 >> at & 1) << (at * width)).sum());
    let mut codes = Vec::new();
    packer.bytes.clear();
    let blocks = graph.block_of(keys.start)..=graph.block_of(keys.end - 1);
    for (block, first_word) in blocks.clone().zip(&starts[blocks]) {
        let origin = graph.keys(block).start;
        let start = (keys.start.max(origin) - origin) as usize;
        let end = (keys.end.min(graph.keys(block).end) - origin) as usize;
        let words = first_word + start / 64..first_word + end.div_ceil(64);
        codes.clear();
        codes.resize(words.len() * 64 / step, 0);
        for (bit, plane) in planes.iter().enumerate() {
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
    packer.align();
}

/// Gives 64 codes, in groups of `step`, their bit number `bit` from a word of its plane.
#[inline(always)]
fn add_bit(groups: &mut [u64], word: u64, bit: usize, step: usize, spread: &[u64; 256]) {
    // With a length that is known, the usual case unrolls.
    if let Some(eight) = groups.as_mut_array::<8>() {
        for (group, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
            *group |= spread[usize::from(byte)] << bit;
        }
    } else {
        for (at, group) in groups.iter_mut().enumerate() {
            *group |= spread[usize::from((word >> (at * step)) as u8)] << bit;
        }
    }
}
