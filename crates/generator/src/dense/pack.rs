//! From bit planes to packed codes.

use std::ops::Range;

use retrotable_keys::blocks::BlockGraph;
use retrotable_table::Packer;

/// Replaces the packer's bytes with the codes of `keys`.
#[inline(always)]
pub fn pack(graph: &BlockGraph, starts: &[usize], planes: &[&[u64]], keys: Range<u64>, packer: &mut Packer) {
    let width = planes.len();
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
            for (word, codes) in plane[words.clone()].iter().zip(codes.chunks_exact_mut(64 / step)) {
                match codes.as_mut_array::<8>() {
                    Some(codes) => {
                        (0..8).for_each(|at| codes[at] |= spread[usize::from(word.to_le_bytes()[at])] << bit)
                    }
                    None => (0..64 / step)
                        .for_each(|at| codes[at] |= spread[usize::from((word >> (at * step)) as u8)] << bit),
                }
            }
        }
        packer.extend((start / step..end.div_ceil(step)).map(|group| {
            let (first, last) = (start.max(group * step), end.min((group + 1) * step));
            let bits = (last - first) * width;
            (codes[group - start / 64 * 64 / step] >> ((first - group * step) * width) & ((1 << bits) - 1), bits as u32)
        }));
    }
    packer.align();
}
