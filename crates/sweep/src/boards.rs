//! Finds the next layer board by board, for moves that have no block graph.
//!
//! Threads first *mark* the layer's keys in a bitset that they share. The marks are then settled block by block, like
//! the keys that a block pulls.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fearless_simd::Simd;
use retrotable_keys::blocks::BlockGraph;
use retrotable_keys::encoding::Encoding;
use retrotable_model::{Boards, Mover, with_mover};
use retrotable_platform::{cpu, threads};

use crate::error::{GoOn, SweepError};
use crate::layer::{Keys, Layer, View};
use crate::task::Task;

/// Blocks are whole words, so a key is also the number of its bit.
const BLOCK_WORDS: usize = 64;
const BLOCK_KEYS: usize = 64 * BLOCK_WORDS;
/// Blocks that a thread takes on at a time.
const TASK_BLOCKS: usize = 16;
/// Boards that are expanded together, so that their neighbours stay in the cache.
const BATCH: usize = 256;
/// Fewer boards are done before other threads have woken.
const WORTH_THREADS: u64 = 1 << 8;

/// The blocks of a search that goes board by board.
pub fn blocks(encoding: &Encoding) -> BlockGraph {
    BlockGraph::unlinked(encoding.count() as u64, BLOCK_KEYS)
}

pub struct BoardStep<'a> {
    encoding: &'a Encoding,
    marks: Vec<AtomicU64>,
    /// Whether each block has any.
    is_marked: Vec<AtomicBool>,
    /// The keys of all layers so far. Most moves lead to one, and then need no mark.
    seen: Vec<AtomicU64>,
    seen_keys: u64,
}

/// A thread's room for working on some boards.
struct Scratch {
    keys: Vec<u64>,
    boards: Boards,
    neighbours: Vec<u64>,
}

impl<'a> BoardStep<'a> {
    pub fn new(encoding: &'a Encoding) -> io::Result<Self> {
        let keys = encoding.count() as usize;
        let words = keys.div_ceil(64);
        let is_marked = defaults(keys.div_ceil(BLOCK_KEYS))?;
        Ok(Self { encoding, marks: defaults(words)?, is_marked, seen: defaults(words)?, seen_keys: 0 })
    }

    /// Takes note of a key of the first layer.
    pub fn see(&self, key: u64) {
        self.seen[key as usize / 64].fetch_or(1 << (key % 64), Relaxed);
    }

    /// Marks the next layer, and returns the blocks that it lies in. `go_on` is asked now and then.
    pub fn mark(&mut self, last: &Layer, go_on: GoOn) -> Result<Vec<usize>, SweepError> {
        self.seen_keys += last.keys;
        // Late in the search, it is less work to ask each unseen board whether it has a neighbour that is seen.
        let from_unseen = self.encoding.count() as u64 - self.seen_keys < last.keys;
        let all = 0..self.is_marked.len();
        let blocks: Vec<usize> = if from_unseen { all.clone().collect() } else { last.occupied.clone() };
        let is_worth_sharing = last.keys >= WORTH_THREADS;
        let scratch =
            || Scratch { keys: Vec::new(), boards: Boards::new(self.encoding.model()), neighbours: Vec::new() };
        let shares = blocks.chunks(TASK_BLOCKS).collect();
        let outcomes = threads::map_if(is_worth_sharing, shares, scratch, |scratch, share: &[usize]| {
            if from_unseen {
                go_on()?;
                self.mark_children(share, scratch);
                return Ok(());
            }
            list_layer(last.view(), share, &mut scratch.keys);
            if scratch.keys.len() >= BATCH {
                go_on()?;
            }
            self.mark_neighbours(scratch);
            Ok(())
        });
        outcomes.into_iter().collect::<Result<(), SweepError>>()?;
        Ok(all.filter(|&block| self.is_marked[block].load(Relaxed)).collect())
    }

    /// Moves the marks of a task's blocks into the next layer.
    #[inline(always)]
    pub fn settle<S: Simd>(&self, simd: S, mut task: Task, positions: &mut Vec<u16>) {
        for &block in task.candidates {
            let marks = block_words(&self.marks, block);
            let reached = &mut [0; BLOCK_WORDS][..marks.len()];
            for ((word, marks), seen) in reached.iter_mut().zip(marks).zip(block_words(&self.seen, block)) {
                *word = marks.load(Relaxed);
                marks.store(0, Relaxed);
                seen.store(seen.load(Relaxed) | *word, Relaxed);
            }
            self.is_marked[block].store(false, Relaxed);
            task.settle_bits(simd, block, reached, positions);
        }
    }

    /// Marks the unseen neighbours of the scratch's keys.
    fn mark_neighbours(&self, scratch: &mut Scratch) {
        let Scratch { keys, boards, neighbours } = scratch;
        for batch in keys.chunks(BATCH) {
            self.expand(batch, boards, neighbours);
            // With no branch on what is read, many reads are under way at once.
            let mut unseen = 0;
            for at in 0..neighbours.len() {
                let key = neighbours[at];
                neighbours[unseen] = key;
                unseen += usize::from(!(holds(&self.seen, key) | holds(&self.marks, key)));
            }
            for &key in &neighbours[..unseen] {
                self.mark_key(key);
            }
        }
    }

    /// Marks the unseen keys of some blocks that have a neighbour that is seen.
    fn mark_children(&self, blocks: &[usize], scratch: &mut Scratch) {
        let Scratch { keys, boards, neighbours } = scratch;
        keys.clear();
        for &block in blocks {
            list_keys(block, block_words(&self.seen, block).iter().map(|word| !word.load(Relaxed)), keys);
        }
        // The last word has bits that are no keys.
        keys.truncate(keys.partition_point(|&key| u128::from(key) < self.encoding.count()));
        let is_seen = |&key: &u64| holds(&self.seen, key);
        let model = self.encoding.model();
        for batch in keys.chunks(BATCH) {
            self.expand(batch, boards, neighbours);
            let all_have_most = neighbours.len() == batch.len() * model.most_moves();
            let mut rest = &neighbours[..];
            for (&key, pieces) in batch.iter().zip(boards.iter()) {
                let moves = if all_have_most {
                    model.most_moves()
                } else {
                    with_mover!(model, mover => mover.legal(pieces).count())
                };
                if rest.split_off(..moves).expect("a key for each move").iter().any(is_seen) {
                    self.mark_key(key);
                }
            }
        }
    }

    /// Replaces `boards` with those of `keys`, and `neighbours` with the keys after their moves.
    fn expand(&self, keys: &[u64], boards: &mut Boards, neighbours: &mut Vec<u64>) {
        boards.clear();
        neighbours.clear();
        self.encoding.boards(keys, boards);
        self.encoding.neighbour_keys(boards, 0..keys.len(), neighbours);
    }

    #[inline]
    fn mark_key(&self, key: u64) {
        self.marks[key as usize / 64].fetch_or(1 << (key % 64), Relaxed);
        let is_marked = &self.is_marked[key as usize / BLOCK_KEYS];
        // A store would take the line from the other threads.
        if !is_marked.load(Relaxed) {
            is_marked.store(true, Relaxed);
        }
    }
}

/// Replaces `keys` with those that a layer has in some blocks.
fn list_layer(layer: View, blocks: &[usize], keys: &mut Vec<u64>) {
    keys.clear();
    for &block in blocks {
        let first = (block * BLOCK_KEYS) as u64;
        match layer.keys(block) {
            Keys::Listed(positions) => keys.extend(positions.iter().map(|&position| first + u64::from(position))),
            Keys::Bits(words) => list_keys(block, words.iter().copied(), keys),
        }
    }
}

#[inline]
fn holds(bitset: &[AtomicU64], key: u64) -> bool {
    bitset[key as usize / 64].load(Relaxed) >> (key % 64) & 1 == 1
}

/// Appends the keys whose bits are set in a block's words.
fn list_keys(block: usize, words: impl Iterator<Item = u64>, keys: &mut Vec<u64>) {
    for (word, index) in words.zip(block * BLOCK_WORDS..) {
        keys.extend(cpu::ones(word).map(|bit| (64 * index + bit) as u64));
    }
}

fn block_words(bitset: &[AtomicU64], block: usize) -> &[AtomicU64] {
    &bitset[block * BLOCK_WORDS..bitset.len().min((block + 1) * BLOCK_WORDS)]
}

/// A vector whose refusal is an error and not an abort.
fn defaults<T: Default>(len: usize) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| io::ErrorKind::OutOfMemory)?;
    items.resize_with(len, T::default);
    Ok(items)
}
