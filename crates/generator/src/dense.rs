//! Breadth-first search on bitsets, for dense and pattern tables.
//!
//! Each block pulls the last layer's bits from the blocks that lead into it. It writes only to itself, so threads
//! need no atomics, and it touches only a few cached blocks. A distance is kept as one bit in each of a few planes.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};
use rayon::prelude::*;
use retrotable_puzzle::blocks::{BlockGraph, MAX_BLOCK, Shuffle};
use retrotable_puzzle::{MAX_DISTANCE, Puzzle, cpu};
use retrotable_table::{Coding, DenseWriter, Header, KeyScheme, Layout, Packer, Sink};

use crate::buffer::Buffer;
use crate::in_order::in_order;
use crate::{BuildError, Limits, Progress, Resources};

/// Words of a bitset that a thread takes on at a time.
const TASK_WORDS: usize = 1 << 12;
/// Keys that a thread packs at a time: a whole number of bytes at any width.
const PACKED_KEYS: u64 = 1 << 19;

/// Refuses a table that is too large, before any work is done.
pub fn check_fits(puzzle: &Puzzle, keys: u128, limits: Limits) -> Result<(), BuildError> {
    // The codes' width is only known at the end. Five bits hold 30 moves, or 61 on a bipartite graph.
    let (keys, layer_bits) = (keys as f64, if puzzle.is_bipartite() { 2.0 } else { 3.0 });
    let (bytes, memory) = (keys * 5.0 / 8.0, keys * (5.0 + layer_bits) / 8.0 * 1.1);
    limits.check_size(bytes)?;
    if memory > limits.memory as f64 {
        return Err(BuildError::TooLittleMemory { bytes, memory, limit: limits.memory });
    }
    Ok(())
}

/// `reachable` is at least the number of keys that can be reached.
pub fn build(
    puzzle: &Puzzle,
    graph: &BlockGraph,
    reachable: u64,
    layout: Layout,
    resources: &Resources,
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let mut search = Search::new(graph, Coding::of(puzzle))?;
    let mut histogram = Vec::new();
    let mut progress = Progress { distance: 0, boards: 0, fraction: 0.0, resumed: 0 };
    while progress.boards < reachable {
        let distance =
            u16::try_from(histogram.len()).ok().filter(|&moves| moves <= MAX_DISTANCE).ok_or(BuildError::TooDeep)?;
        let found = search.layer(distance)?;
        if found == 0 {
            break;
        }
        histogram.push(found);
        let boards = progress.boards + found;
        progress = Progress { distance, boards, fraction: 0.85 * boards as f64 / reachable as f64, resumed: 0 };
        resources.report(progress)?;
    }

    let Search { starts, mut planes, coding, .. } = search;
    planes.truncate(Coding::bits(coding.dense_code(progress.distance)) as usize);
    let (entries, code_bits) = (graph.key_count(), planes.len() as u8);
    let puzzle = puzzle.parts().clone();
    let header = Header { puzzle, key_scheme: KeyScheme::DictionaryRank, histogram, entries, code_bits, layout };
    let mut writer = DenseWriter::new(&header, sink)?;
    let planes: Vec<&[u64]> = planes.iter().map(|plane| &plane[..]).collect();
    let produce = |part: usize, packer: &mut Packer| {
        let start = part as u64 * PACKED_KEYS;
        dispatch!(cpu::level(), _ => pack(graph, &starts, &planes, start..entries.min(start + PACKED_KEYS), packer));
        resources.report(Progress { fraction: 0.85 + 0.15 * start as f64 / entries as f64, ..progress })
    };
    in_order(entries.div_ceil(PACKED_KEYS) as usize, produce, |packer| Ok(writer.write(&packer.bytes)?))?;
    Ok(writer.finish()?)
}

/// One layer. A block's words count only if it is live.
struct Layer {
    bits: Buffer<u64>,
    live: Vec<bool>,
}

struct Search<'a> {
    graph: &'a BlockGraph,
    coding: Coding,
    /// Each block's first word. Blocks are padded to whole words.
    starts: Vec<usize>,
    tasks: Vec<Range<usize>>,
    seen: Buffer<u64>,
    /// By the distance's parity. On a bipartite graph, half of each is never touched.
    layers: [Layer; 2],
    planes: Vec<Buffer<u64>>,
}

/// The parts of the bitsets that belong to some blocks.
struct Task<'a> {
    blocks: Range<usize>,
    seen: &'a mut [u64],
    next: &'a mut [u64],
    live: &'a mut [bool],
    /// The planes in which this layer's code has a one.
    planes: Vec<&'a mut [u64]>,
}

/// What every task of a layer reads.
struct Step<'a> {
    graph: &'a BlockGraph,
    starts: &'a [usize],
    last: &'a [u64],
    live: &'a [bool],
    distance: u16,
}

struct Scratch {
    /// A byte for each key of a block: storing one, unlike setting a bit, does not wait for the store before it.
    hits: Box<[u8; MAX_BLOCK]>,
    positions: Box<[u16; MAX_BLOCK + 64]>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a BlockGraph, coding: Coding) -> std::io::Result<Self> {
        let (mut starts, mut tasks, mut words) = (vec![0], Vec::<Range<usize>>::new(), 0);
        for block in 0..graph.blocks() {
            match tasks.last_mut() {
                Some(task) if words - starts[task.start] < TASK_WORDS => task.end += 1,
                _ => tasks.push(block..block + 1),
            }
            words += (graph.keys(block).end - graph.keys(block).start).div_ceil(64) as usize;
            starts.push(words);
        }
        let layer = || Buffer::zeroed(words).map(|bits| Layer { bits, live: vec![false; graph.blocks()] });
        let (seen, layers) = (Buffer::zeroed(words)?, [layer()?, layer()?]);
        Ok(Self { graph, coding, starts, tasks, seen, layers, planes: Vec::new() })
    }

    /// Finds the next layer, and returns its size.
    fn layer(&mut self, distance: u16) -> std::io::Result<u64> {
        let code = self.coding.dense_code(distance);
        while self.planes.len() < Coding::bits(code) as usize {
            self.planes.push(Buffer::zeroed(self.seen.len())?);
        }
        self.layers.swap(0, 1);
        let [last, next] = &mut self.layers;
        let planes = self.planes.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
        let mut planes: Vec<&mut [u64]> = planes.map(|(_, plane)| &mut plane[..]).collect();
        let (mut seen, mut bits, mut live) = (&mut self.seen[..], &mut next.bits[..], &mut next.live[..]);
        let task = |blocks: &Range<usize>| {
            let words = self.starts[blocks.end] - self.starts[blocks.start];
            Task {
                blocks: blocks.clone(),
                seen: take(&mut seen, words),
                next: take(&mut bits, words),
                live: take(&mut live, blocks.len()),
                planes: planes.iter_mut().map(|plane| take(plane, words)).collect(),
            }
        };
        let tasks: Vec<Task> = self.tasks.iter().map(task).collect();
        let step = Step { graph: self.graph, starts: &self.starts, last: &last.bits, live: &last.live, distance };
        let run = |scratch: &mut Scratch, task| dispatch!(cpu::level(), simd => step.run(simd, task, scratch));
        Ok(tasks.into_par_iter().map_init(Scratch::new, run).sum())
    }
}

fn take<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len).expect("the tasks cover the bitset")
}

impl Step<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, mut task: Task, scratch: &mut Scratch) -> u64 {
        let (graph, origin, mut total) = (self.graph, self.starts[task.blocks.start], 0);
        let goal = (self.distance == 0).then(|| graph.block_of(graph.goal()));
        for (block, live) in task.blocks.zip(task.live) {
            *live = false;
            let on_other_side = graph.is_bipartite() && graph.is_odd(block) != (self.distance % 2 == 1);
            if on_other_side || (goal != Some(block) && !graph.sources(block).any(|(source, _)| self.live[source])) {
                continue;
            }
            let words = self.starts[block] - origin..self.starts[block + 1] - origin;
            let next = &mut task.next[words.clone()];
            next.fill(0);
            if goal == Some(block) {
                scratch.hits[(graph.goal() - graph.keys(block).start) as usize] = u8::MAX;
            }
            for (source, shuffle) in graph.sources(block).filter(|(source, _)| self.live[*source]) {
                let source = &self.last[self.starts[source]..self.starts[source + 1]];
                match shuffle {
                    Some(shuffle) => scratch.scatter(source, shuffle),
                    None => next.iter_mut().zip(source).for_each(|(next, bits)| *next |= bits),
                }
            }
            let mut found = 0;
            for ((next, seen), hits) in
                next.iter_mut().zip(&mut task.seen[words.clone()]).zip(scratch.hits.as_chunks_mut().0)
            {
                *next = (*next | u8x64::load_array_ref(simd, hits).simd_eq(u8::MAX).to_bitmask()) & !*seen;
                *hits = [0; 64];
                *seen |= *next;
                found += u64::from(next.count_ones());
            }
            if found > 0 {
                for plane in &mut task.planes {
                    plane[words.clone()].iter_mut().zip(&*next).for_each(|(plane, bits)| *plane |= bits);
                }
                (*live, total) = (true, total + found);
            }
        }
        total
    }
}

impl Scratch {
    fn new() -> Self {
        Self { hits: Box::new([0; _]), positions: Box::new([0; _]) }
    }

    /// Marks where a move takes the set bits of `source`.
    #[inline(always)]
    fn scatter(&mut self, source: &[u64], shuffle: &Shuffle) {
        // Listing the bits a few at a time, wanted or not, avoids a misprediction for each word.
        const AT_A_TIME: usize = 4;
        let mut count = 0;
        for &(word, mask) in &shuffle.words {
            let mut bits = source[word as usize] & mask;
            let end = count + bits.count_ones() as usize;
            loop {
                for position in &mut self.positions[count % MAX_BLOCK..][..AT_A_TIME] {
                    *position = (64 * word + bits.trailing_zeros()) as u16;
                    bits &= bits.wrapping_sub(1);
                }
                count += AT_A_TIME;
                if bits == 0 {
                    break;
                }
            }
            count = end;
        }
        let (to, hits) = (&shuffle.to[..], &mut *self.hits);
        self.positions[..count].iter().for_each(|&position| hits[usize::from(to[usize::from(position)])] = u8::MAX);
    }
}

/// Replaces the packer's bytes with the codes of `keys`.
#[inline(always)]
fn pack(graph: &BlockGraph, starts: &[usize], planes: &[&[u64]], keys: Range<u64>, packer: &mut Packer) {
    let width = planes.len();
    let step = if width < 8 { 8 } else { 2 };
    // Spreads a few bits of a plane out to one in each code.
    let spread: [u64; 256] =
        std::array::from_fn(|bits| (0..step).map(|at| (bits as u64 >> at & 1) << (at * width)).sum());
    let mut codes = Vec::new();
    packer.bytes.clear();
    for block in graph.block_of(keys.start)..=graph.block_of(keys.end - 1) {
        let origin = graph.keys(block).start;
        let start = (keys.start.max(origin) - origin) as usize;
        let end = (keys.end.min(graph.keys(block).end) - origin) as usize;
        let words = starts[block] + start / 64..starts[block] + end.div_ceil(64);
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
