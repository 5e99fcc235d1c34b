//! Finds each layer from the one before: which blocks to work on, and on which threads.

use std::io;
use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_keys::blocks::BlockGraph;
use retrotable_platform::{Buffer, cpu, threads};
use retrotable_table::Coding;

use super::layer::{LISTED_AT_ONCE, Layer, insert, is_thin, list_bits, store};
use super::step::{Scratch, Step, Task};

/// Words of a bitset that a thread takes on at a time.
const TASK_WORDS: usize = 1 << 13;
/// A layer of fewer keys is done before other threads have woken.
const WORTH_THREADS: u64 = 1 << 11;
/// Listing and sorting the blocks that one leads to takes about as long as passing over this many.
const LISTING_COST: usize = 32;

/// The code of every key.
pub struct Planes {
    /// Each block's first word.
    pub starts: Vec<usize>,
    /// One for each bit of the codes.
    pub bitsets: Vec<Buffer<u64>>,
}

pub struct Search<'a> {
    graph: &'a BlockGraph,
    /// Each block's first word. Blocks are padded to whole words.
    starts: Vec<usize>,
    /// The blocks of each task.
    runs: Vec<Range<usize>>,
    /// Each run's blocks, with those that use the same shuffles together so that these stay in the cache.
    order: Vec<usize>,
    seen: Buffer<u64>,
    /// On a bipartite graph, half of each layer's words may never be touched.
    last: Layer,
    next: Layer,
    /// The last layer's bitsets again, as positions. Several moves shuffle a block, and share this list.
    listed: Buffer<u16>,
    list_starts: Vec<usize>,
    planes: Vec<Buffer<u64>>,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a BlockGraph) -> io::Result<Self> {
        let mut starts = vec![0];
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut words = 0;
        for block in 0..graph.blocks() {
            match runs.last_mut() {
                Some(run) if words - starts[run.start] < TASK_WORDS => run.end += 1,
                _ => runs.push(block..block + 1),
            }
            words += graph.size(block).div_ceil(64);
            starts.push(words);
        }
        let mut order: Vec<usize> = (0..graph.blocks()).collect();
        for run in &runs {
            order[run.clone()].sort_by_key(|&block| graph.first_shuffle(block));
        }
        Ok(Self {
            graph,
            starts,
            runs,
            order,
            seen: Buffer::zeroed(words)?,
            last: Layer::new(graph.blocks(), words)?,
            next: Layer::new(graph.blocks(), words)?,
            listed: Buffer::zeroed(0)?,
            list_starts: vec![0; graph.blocks()],
            planes: Vec::new(),
        })
    }

    /// The planes of codes that are `code_bits` wide.
    pub fn into_planes(mut self, code_bits: usize) -> Planes {
        self.planes.truncate(code_bits);
        Planes { starts: self.starts, bitsets: self.planes }
    }

    /// Finds the next layer, gives its keys `code`, and returns its size.
    pub fn layer(&mut self, distance: u16, code: u32) -> io::Result<u64> {
        while self.planes.len() < Coding::bits(code) as usize {
            self.planes.push(Buffer::zeroed(self.seen.len())?);
        }
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
        if distance == 0 {
            self.add_goal(code);
        } else {
            self.list_last_layer()?;
            let targets = self.few_targets();
            self.pull(targets.as_deref(), distance, code);
            match targets {
                Some(targets) => self.next.tally(targets),
                None => self.next.tally(0..self.graph.blocks()),
            }
        }
        Ok(self.next.keys)
    }

    fn add_goal(&mut self, code: u32) {
        let block = self.graph.block_of(self.graph.goal());
        let position = (self.graph.goal() - self.graph.keys(block).start) as u16;
        let words = self.starts[block]..self.starts[block + 1];
        insert(&mut self.seen[words.clone()], position.into());
        for plane in planes_of(&mut self.planes, code) {
            insert(&mut plane[words.clone()], position.into());
        }
        store(&[position], &mut self.next.words[words]);
        self.next.sizes[block] = 1;
        self.next.tally([block]);
    }

    /// The blocks that the last layer leads to, in order. `None` if it is quicker to try every block.
    fn few_targets(&self) -> Option<Vec<usize>> {
        if self.last.occupied.len() > self.graph.blocks() / LISTING_COST {
            return None;
        }
        // Every move can be taken back, so a block's sources are also its targets.
        let links = self.last.occupied.iter().flat_map(|&block| self.graph.sources(block));
        let mut targets: Vec<usize> = links.map(|(target, _)| target).collect();
        targets.sort_unstable();
        targets.dedup();
        Some(targets)
    }

    /// Fills these blocks of the next layer, or all.
    fn pull(&mut self, targets: Option<&[usize]>, distance: u16, code: u32) {
        let is_worth_sharing = self.last.keys >= WORTH_THREADS;
        let mut seen = Cutter::new(&mut self.seen);
        let mut next = Cutter::new(&mut self.next.words);
        let mut sizes = Cutter::new(&mut self.next.sizes);
        let mut planes: Vec<_> = planes_of(&mut self.planes, code).map(Cutter::new).collect();
        let mut tasks = Vec::new();
        for (run, candidates) in by_run(&self.runs, targets.unwrap_or(&self.order)) {
            let words = self.starts[run.start]..self.starts[run.end];
            tasks.push(Task {
                first_block: run.start,
                candidates,
                seen: seen.cut(&words),
                next: next.cut(&words),
                sizes: sizes.cut(run),
                planes: planes.iter_mut().map(|plane| plane.cut(&words)).collect(),
            });
        }
        let step = Step {
            graph: self.graph,
            starts: &self.starts,
            words: &self.last.words,
            sizes: &self.last.sizes,
            listed: &self.listed,
            list_starts: &self.list_starts,
            distance,
        };
        threads::map_if(is_worth_sharing, tasks, Scratch::default, |scratch, task| {
            dispatch!(cpu::level(), simd => step.run(simd, task, scratch));
        });
    }

    /// Lists the positions in the last layer's bitsets. Thin blocks are lists already.
    fn list_last_layer(&mut self) -> io::Result<()> {
        let is_worth_sharing = self.last.keys >= WORTH_THREADS;
        let words_of = |block: usize| self.starts[block]..self.starts[block + 1];
        let is_bitset = |&block: &usize| !is_thin(self.last.sizes[block] as usize, words_of(block).len());
        let bitsets: Vec<usize> = self.last.occupied.iter().copied().filter(is_bitset).collect();

        let mut rooms = Vec::new();
        let mut total = 0;
        for (_, blocks) in by_run(&self.runs, &bitsets) {
            let start = total;
            for &block in blocks {
                self.list_starts[block] = total;
                total += self.last.sizes[block] as usize;
            }
            total += LISTED_AT_ONCE;
            rooms.push((blocks, start..total));
        }
        if self.listed.len() < total {
            // Room for any likely layer, since only the pages that are touched cost anything.
            self.listed = Buffer::zeroed((2 * total).max(8 * self.seen.len()))?;
        }

        let mut listed = Cutter::new(&mut self.listed);
        let lists: Vec<_> = rooms.into_iter().map(|(blocks, room)| (blocks, listed.cut(&room))).collect();
        let words = &self.last.words[..];
        threads::map_if(
            is_worth_sharing,
            lists,
            || (),
            |(), (blocks, list)| {
                dispatch!(cpu::level(), _ => {
                    let mut end = 0;
                    for &block in blocks {
                        end = list_bits(&words[words_of(block)], list, end);
                    }
                })
            },
        );
        Ok(())
    }
}

/// The planes in which `code` has a one.
fn planes_of(planes: &mut [Buffer<u64>], code: u32) -> impl Iterator<Item = &mut [u64]> {
    let wanted = planes.iter_mut().enumerate().filter(move |(bit, _)| code >> bit & 1 == 1);
    wanted.map(|(_, plane)| &mut plane[..])
}

/// Each run that has some of `blocks`, with those. No block may come before one of an earlier run.
fn by_run<'a>(
    runs: &'a [Range<usize>],
    mut blocks: &'a [usize],
) -> impl Iterator<Item = (&'a Range<usize>, &'a [usize])> {
    std::iter::from_fn(move || {
        let first = *blocks.first()?;
        let run = &runs[runs.partition_point(|run| run.end <= first)];
        let count = blocks.partition_point(|&block| block < run.end);
        Some((run, blocks.split_off(..count)?))
    })
}

/// Hands out parts of a slice, from its start towards its end.
struct Cutter<'a, T> {
    rest: &'a mut [T],
    /// Where `rest` starts in the whole.
    offset: usize,
}

impl<'a, T> Cutter<'a, T> {
    fn new(whole: &'a mut [T]) -> Self {
        Self { rest: whole, offset: 0 }
    }

    fn cut(&mut self, range: &Range<usize>) -> &'a mut [T] {
        let front = self.rest.split_off_mut(..range.end - self.offset).expect("the range lies in the slice");
        let part = &mut front[range.start - self.offset..];
        self.offset = range.end;
        part
    }
}
