//! Finds each layer from the one before.

use std::io;
use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};
use rayon::prelude::*;
use retrotable_puzzle::blocks::{BlockGraph, MAX_BLOCK, Shuffle};
use retrotable_puzzle::cpu;
use retrotable_table::Coding;

use crate::buffer::Buffer;

/// Words of a bitset that a thread takes on at a time.
const TASK_WORDS: usize = 1 << 13;
/// Listing a word's bits this many at a time, wanted or not, avoids most mispredictions.
const LISTED_AT_ONCE: usize = 4;

/// One layer. A block's words count only if its size is not zero.
struct Layer {
    bits: Buffer<u64>,
    sizes: Vec<u32>,
}

pub struct Search<'a> {
    graph: &'a BlockGraph,
    /// Each block's first word. Blocks are padded to whole words.
    starts: Vec<usize>,
    tasks: Vec<Range<usize>>,
    /// Each task's blocks, with those that use the same shuffles together so that these stay in the cache.
    order: Vec<usize>,
    seen: Buffer<u64>,
    /// The last layer and the one before. On a bipartite graph, half of each may never be touched.
    layers: [Layer; 2],
    /// The last layer again, as each block's positions. Several moves shuffle a block, and share this list.
    listed: Buffer<u16>,
    list_starts: Vec<usize>,
    planes: Vec<Buffer<u64>>,
}

/// The parts of the bitsets that belong to some blocks.
struct Task<'a> {
    first: usize,
    order: &'a [usize],
    seen: &'a mut [u64],
    next: &'a mut [u64],
    sizes: &'a mut [u32],
    /// The planes in which this layer's code has a one.
    planes: Vec<&'a mut [u64]>,
}

/// What every task of a layer reads.
struct Step<'a> {
    graph: &'a BlockGraph,
    starts: &'a [usize],
    bits: &'a [u64],
    sizes: &'a [u32],
    listed: &'a [u16],
    list_starts: &'a [usize],
    distance: u16,
}

/// A byte for each key of a block: storing one, unlike setting a bit, does not wait for the store before it.
type Hits = [u8; MAX_BLOCK];

impl<'a> Search<'a> {
    pub fn new(graph: &'a BlockGraph) -> io::Result<Self> {
        let (mut starts, mut tasks, mut words) = (vec![0], Vec::<Range<usize>>::new(), 0);
        for block in 0..graph.blocks() {
            match tasks.last_mut() {
                Some(task) if words - starts[task.start] < TASK_WORDS => task.end += 1,
                _ => tasks.push(block..block + 1),
            }
            words += graph.size(block).div_ceil(64);
            starts.push(words);
        }
        let mut order: Vec<usize> = (0..graph.blocks()).collect();
        tasks.iter().for_each(|blocks| order[blocks.clone()].sort_by_key(|&block| graph.first_shuffle(block)));
        let layer = || Buffer::zeroed(words).map(|bits| Layer { bits, sizes: vec![0; graph.blocks()] });
        let (seen, layers, listed) = (Buffer::zeroed(words)?, [layer()?, layer()?], Buffer::zeroed(0)?);
        Ok(Self {
            graph,
            starts,
            tasks,
            order,
            seen,
            layers,
            listed,
            list_starts: vec![0; graph.blocks()],
            planes: Vec::new(),
        })
    }

    /// Each block's first word, and a bitset for each bit of the codes.
    pub fn into_planes(self) -> (Vec<usize>, Vec<Buffer<u64>>) {
        (self.starts, self.planes)
    }

    /// Finds the next layer, gives its keys `code`, and returns its size.
    pub fn layer(&mut self, distance: u16, code: u32) -> io::Result<u64> {
        while self.planes.len() < Coding::bits(code) as usize {
            self.planes.push(Buffer::zeroed(self.seen.len())?);
        }
        self.layers.swap(0, 1);
        self.list_last_layer()?;
        let [last, next] = &mut self.layers;
        let planes = self.planes.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
        let mut planes: Vec<&mut [u64]> = planes.map(|(_, plane)| &mut plane[..]).collect();
        let (mut seen, mut bits, mut sizes) = (&mut self.seen[..], &mut next.bits[..], &mut next.sizes[..]);
        let task = |blocks: &Range<usize>| {
            let words = self.starts[blocks.end] - self.starts[blocks.start];
            Task {
                first: blocks.start,
                order: &self.order[blocks.clone()],
                seen: take(&mut seen, words),
                next: take(&mut bits, words),
                sizes: take(&mut sizes, blocks.len()),
                planes: planes.iter_mut().map(|plane| take(plane, words)).collect(),
            }
        };
        let tasks: Vec<Task> = self.tasks.iter().map(task).collect();
        let (graph, starts, listed, list_starts) = (self.graph, &self.starts, &self.listed, &self.list_starts);
        let step = Step { graph, starts, bits: &last.bits, sizes: &last.sizes, listed, list_starts, distance };
        let run = |hits: &mut Box<Hits>, task| dispatch!(cpu::level(), simd => step.run(simd, task, hits));
        Ok(tasks.into_par_iter().map_init(|| Box::new([0; MAX_BLOCK]), run).sum())
    }

    fn list_last_layer(&mut self) -> io::Result<()> {
        let (last, mut total) = (&self.layers[0], 0);
        let mut room_for = |blocks: &Range<usize>| {
            let start = total;
            for block in blocks.clone() {
                self.list_starts[block] = total;
                total += last.sizes[block] as usize;
            }
            total += LISTED_AT_ONCE;
            total - start
        };
        let rooms: Vec<usize> = self.tasks.iter().map(&mut room_for).collect();
        if self.listed.len() < total {
            // Room for any likely layer, since only the pages that are touched cost anything.
            self.listed = Buffer::zeroed((2 * total).max(8 * self.seen.len()))?;
        }
        let (mut rest, bits, starts) = (&mut self.listed[..], &last.bits[..], &self.starts);
        let lists: Vec<_> = rooms.into_iter().map(|room| take(&mut rest, room)).collect();
        self.tasks.par_iter().zip(lists).for_each(|(blocks, list)| {
            dispatch!(cpu::level(), _ => {
                let mut end = 0;
                for block in blocks.clone().filter(|&block| last.sizes[block] > 0) {
                    end = list_bits(&bits[starts[block]..starts[block + 1]], list, end);
                }
            })
        });
        Ok(())
    }
}

fn take<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len).expect("the tasks cover the whole")
}

/// Writes the positions of the set bits to `list` from `end` on, and returns its new end.
#[inline(always)]
fn list_bits(words: &[u64], list: &mut [u16], mut end: usize) -> usize {
    for (index, &word) in words.iter().enumerate() {
        let (mut bits, mut at) = (word, end);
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

impl Step<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, mut task: Task, hits: &mut Hits) -> u64 {
        let (graph, origin, mut total) = (self.graph, self.starts[task.first], 0);
        let goal = (self.distance == 0).then(|| graph.block_of(graph.goal()));
        task.sizes.fill(0);
        let is_due = |&&block: &&usize| {
            let on_this_side = !graph.is_bipartite() || graph.is_odd(block) == (self.distance % 2 == 1);
            goal == Some(block) || (on_this_side && self.sources(block).next().is_some())
        };
        let mut due = task.order.iter().filter(is_due).peekable();
        while let Some(&block) = due.next() {
            due.peek().into_iter().for_each(|&&following| self.prefetch(following));
            let (size, sources) = (&mut task.sizes[block - task.first], || self.sources(block));
            let words = self.starts[block] - origin..self.starts[block + 1] - origin;
            let next = &mut task.next[words.clone()];
            hits[..64 * next.len()].fill(0);
            if goal == Some(block) {
                hits[(graph.goal() - graph.keys(block).start) as usize] = u8::MAX;
            }
            for (source, shuffle) in sources() {
                shuffle.into_iter().for_each(|shuffle| self.scatter(source, shuffle, hits));
            }
            for (next, hits) in next.iter_mut().zip(hits.as_chunks().0) {
                *next = u8x64::load_array_ref(simd, hits).simd_eq(u8::MAX).to_bitmask();
            }
            // Keys bound for other blocks may have landed in the padding.
            next[next.len() - 1] &= u64::MAX >> (64 * next.len() - graph.size(block));
            for (source, _) in sources().filter(|(_, shuffle)| shuffle.is_none()) {
                next.iter_mut().zip(&self.bits[self.starts[source]..]).for_each(|(next, bits)| *next |= bits);
            }
            for (next, seen) in next.iter_mut().zip(&mut task.seen[words.clone()]) {
                (*next, *seen) = (*next & !*seen, *next | *seen);
            }
            *size = next.iter().map(|bits| bits.count_ones()).sum();
            if *size > 0 {
                for plane in &mut task.planes {
                    plane[words.clone()].iter_mut().zip(&*next).for_each(|(plane, bits)| *plane |= bits);
                }
                total += u64::from(*size);
            }
        }
        total
    }

    /// The blocks with keys in the last layer from which a move leads into `block`.
    #[inline(always)]
    fn sources(&self, block: usize) -> impl Iterator<Item = (usize, Option<&Shuffle>)> {
        self.graph.sources(block).filter(|(source, _)| self.sizes[*source] > 0)
    }

    #[inline(always)]
    fn list(&self, block: usize) -> &[u16] {
        &self.listed[self.list_starts[block]..][..self.sizes[block] as usize]
    }

    /// A block's sources are short and scattered, so the processor would not see them coming.
    #[inline(always)]
    fn prefetch(&self, block: usize) {
        for (source, shuffle) in self.sources(block) {
            let bytes: &[u8] = match shuffle {
                Some(_) => bytemuck::cast_slice(self.list(source)),
                None => bytemuck::cast_slice(&self.bits[self.starts[source]..self.starts[source + 1]]),
            };
            (0..bytes.len().min(1024) + 63).step_by(64).for_each(|at| cpu::prefetch(bytes, at));
        }
    }

    /// Marks where a move takes the keys of the last layer that lie in `source`.
    #[inline(always)]
    fn scatter(&self, source: usize, shuffle: &Shuffle, hits: &mut Hits) {
        let mut positions = self.list(source);
        if 4 * shuffle.from.len() < 3 * self.graph.size(source) {
            let before = |bound: usize| positions.partition_point(|&position| usize::from(position) < bound);
            positions = &positions[before(shuffle.from.start)..before(shuffle.from.end)];
        }
        let target = shuffle.mapping();
        // Loads that come before the stores need not wait to learn whether they overlap them.
        let (eights, rest) = positions.as_chunks::<8>();
        for eight in eights {
            eight.map(|position| target(position.into())).into_iter().for_each(|at| hits[at] = u8::MAX);
        }
        rest.iter().for_each(|&position| hits[target(position.into())] = u8::MAX);
    }
}
