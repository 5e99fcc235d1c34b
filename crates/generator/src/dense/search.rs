//! Finds each layer from the one before: which blocks to work on, and on which threads.

use std::io;
use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_keys::blocks::BlockGraph;
use retrotable_platform::{Buffer, cpu, threads};
use retrotable_table::Coding;

use super::boards::{BoardStep, Known};
use super::layer::{LISTED_AT_ONCE, Layer, insert, is_thin, list_bits};
use super::step::{Scratch, Step, UNLISTED};
use super::task::Task;
use crate::error::BuildError;

/// Words of a bitset that a thread takes on at a time.
const TASK_WORDS: usize = if cfg!(test) { 1 << 3 } else { 1 << 13 };
/// A layer of fewer keys is done before other threads have woken.
const WORTH_THREADS: u64 = 1 << 11;
/// Listing and sorting the blocks that one leads to takes about as long as passing over this many.
const LISTING_COST: usize = 32;

/// A layer of fewer keys is done too soon to be interrupted.
const WORTH_ASKING: u64 = 1 << 25;
/// Goals that are added between questions whether to go on.
const GOALS_AT_ONCE: usize = 1 << 16;
/// The most positions that a layer lists for each word of a bitset, unless they are few anyway. A bipartite graph has
/// larger layers, and memory to spare.
const LISTED_PER_WORD: usize = 3;
const BIPARTITE_LISTED_PER_WORD: usize = 20;
const SHORT_LIST: usize = if cfg!(test) { 1 << 3 } else { 1 << 20 };

/// Says whether the search is to go on.
pub type GoOn<'a> = &'a (dyn Fn() -> Result<(), BuildError> + Sync);

/// The code of every key.
pub struct Planes {
    /// Each block's first word.
    pub starts: Vec<usize>,
    /// One for each bit of the codes.
    pub bitsets: Vec<Buffer<u64>>,
}

pub struct Search<'a> {
    graph: &'a BlockGraph,
    /// What finds the moves, if the graph has no links.
    board_step: Option<BoardStep<'a>>,
    unseen_keys: u64,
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
    /// How much of it has been used.
    most_used: usize,
    list_starts: Vec<usize>,
    planes: Vec<Buffer<u64>>,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a BlockGraph, board_step: Option<BoardStep<'a>>) -> io::Result<Self> {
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
            board_step,
            unseen_keys: graph.key_count(),
            starts,
            runs,
            order,
            seen: Buffer::zeroed(words)?,
            last: Layer::new(graph.blocks(), words)?,
            next: Layer::new(graph.blocks(), words)?,
            listed: Buffer::zeroed(0)?,
            most_used: 0,
            list_starts: vec![0; graph.blocks()],
            planes: Vec::new(),
        })
    }

    /// The planes of codes that are `code_bits` wide.
    pub fn into_planes(mut self, code_bits: usize) -> Planes {
        self.planes.truncate(code_bits);
        Planes { starts: self.starts, bitsets: self.planes }
    }

    /// Makes `goals` the first layer, gives them `code`, and returns how many they are. They may repeat.
    pub fn start(&mut self, goals: impl Iterator<Item = u64>, code: u32, go_on: GoOn) -> Result<u64, BuildError> {
        self.add_planes(code)?;
        let mut blocks = Vec::new();
        let mut has_goal = vec![false; self.graph.blocks()];
        for (key, count) in goals.zip(1..) {
            let block = self.graph.block_of(key);
            insert(&mut self.next.words[self.starts[block]..], (key - self.graph.keys(block).start) as usize);
            if !std::mem::replace(&mut has_goal[block], true) {
                blocks.push(block);
            }
            if count % GOALS_AT_ONCE == 0 {
                go_on()?;
            }
        }
        blocks.sort_unstable();
        let mut positions = Vec::new();
        let bitsets = Bitsets { seen: &mut self.seen, next: &mut self.next, planes: &mut self.planes };
        for mut task in bitsets.tasks(&self.runs, &self.starts, &blocks, code) {
            for &block in task.candidates {
                let words = task.words(&self.starts, block);
                task.sizes[block - task.first_block] = task.settle(words, &mut positions) as u32;
            }
        }
        Ok(self.tally(Some(blocks)))
    }

    /// Finds the next layer, gives its keys `code`, and returns its size.
    pub fn layer(&mut self, distance: u16, code: u32, go_on: GoOn) -> Result<u64, BuildError> {
        self.add_planes(code)?;
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
        let Some(board_step) = &self.board_step else {
            self.list_last_layer()?;
            let targets = self.few_targets();
            self.pull(targets.as_deref(), distance, code, go_on)?;
            return Ok(self.tally(targets));
        };
        let known = Known { last: &self.last, seen: &self.seen, unseen_keys: self.unseen_keys };
        let targets = board_step.mark(known, go_on)?;
        let bitsets = Bitsets { seen: &mut self.seen, next: &mut self.next, planes: &mut self.planes };
        let tasks = bitsets.tasks(&self.runs, &self.starts, &targets, code);
        threads::map_if(self.last.keys >= WORTH_THREADS, tasks, Vec::new, |positions, task| {
            board_step.settle(&self.starts, task, positions);
        });
        Ok(self.tally(Some(targets)))
    }

    fn add_planes(&mut self, code: u32) -> io::Result<()> {
        while self.planes.len() < Coding::bits(code) as usize {
            self.planes.push(Buffer::zeroed(self.seen.len())?);
        }
        Ok(())
    }

    /// The size of the new layer, which lies in these blocks, or in any.
    fn tally(&mut self, blocks: Option<Vec<usize>>) -> u64 {
        match blocks {
            Some(blocks) => self.next.tally(blocks),
            None => self.next.tally(0..self.graph.blocks()),
        }
        self.unseen_keys -= self.next.keys;
        self.next.keys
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
    fn pull(&mut self, targets: Option<&[usize]>, distance: u16, code: u32, go_on: GoOn) -> Result<(), BuildError> {
        let is_worth_sharing = self.last.keys >= WORTH_THREADS;
        let is_worth_asking = self.last.keys >= WORTH_ASKING;
        let bitsets = Bitsets { seen: &mut self.seen, next: &mut self.next, planes: &mut self.planes };
        let tasks = bitsets.tasks(&self.runs, &self.starts, targets.unwrap_or(&self.order), code);
        let step = Step {
            graph: self.graph,
            starts: &self.starts,
            words: &self.last.words,
            sizes: &self.last.sizes,
            listed: &self.listed,
            list_starts: &self.list_starts,
            distance,
        };
        let outcomes = threads::map_if(is_worth_sharing, tasks, Scratch::default, |scratch, task| {
            if is_worth_asking {
                go_on()?;
            }
            dispatch!(cpu::level(), simd => step.run(simd, task, scratch));
            Ok(())
        });
        outcomes.into_iter().collect()
    }

    /// Lists the positions in the last layer's bitsets, as far as there is room. Thin blocks are lists already.
    fn list_last_layer(&mut self) -> io::Result<()> {
        let is_worth_sharing = self.last.keys >= WORTH_THREADS;
        let words_of = |block: usize| self.starts[block]..self.starts[block + 1];
        let is_bitset = |&block: &usize| !is_thin(self.last.sizes[block] as usize, words_of(block).len());
        let bitsets: Vec<usize> = self.last.occupied.iter().copied().filter(is_bitset).collect();

        let per_word = if self.graph.is_bipartite() { BIPARTITE_LISTED_PER_WORD } else { LISTED_PER_WORD };
        let most_listed = SHORT_LIST.max(per_word * self.seen.len());
        let mut rooms = Vec::new();
        let mut total = 0;
        for (_, blocks) in by_run(&self.runs, &bitsets) {
            if total >= most_listed {
                for &block in blocks {
                    self.list_starts[block] = UNLISTED;
                }
                continue;
            }
            let start = total;
            for &block in blocks {
                self.list_starts[block] = total;
                total += self.last.sizes[block] as usize;
            }
            total += LISTED_AT_ONCE;
            rooms.push((blocks, start..total));
        }
        // Pages that the large layers have touched are given back, since late layers may need another plane.
        let has_shrunk = self.most_used >= SHORT_LIST && total < self.most_used / 8;
        self.most_used = if has_shrunk { total } else { self.most_used.max(total) };
        if self.listed.len() < total || has_shrunk {
            // Room for any likely layer, since only the pages that are touched cost anything.
            self.listed = Buffer::zeroed(2 * total.max(most_listed))?;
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

/// All that a layer writes to.
struct Bitsets<'a> {
    seen: &'a mut [u64],
    next: &'a mut Layer,
    planes: &'a mut [Buffer<u64>],
}

impl<'a> Bitsets<'a> {
    /// A task for each run that has some of `blocks`, which are to get `code`.
    fn tasks(self, runs: &'a [Range<usize>], starts: &[usize], blocks: &'a [usize], code: u32) -> Vec<Task<'a>> {
        let mut seen = Cutter::new(self.seen);
        let mut next = Cutter::new(&mut self.next.words);
        let mut sizes = Cutter::new(&mut self.next.sizes);
        let mut planes: Vec<_> = planes_of(self.planes, code).map(Cutter::new).collect();
        let mut tasks = Vec::new();
        for (run, candidates) in by_run(runs, blocks) {
            let words = starts[run.start]..starts[run.end];
            tasks.push(Task {
                first_block: run.start,
                candidates,
                seen: seen.cut(&words),
                next: next.cut(&words),
                sizes: sizes.cut(run),
                planes: planes.iter_mut().map(|plane| plane.cut(&words)).collect(),
            });
        }
        tasks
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
