//! Shares blocks among threads, in *runs* of consecutive ones.

use std::ops::Range;

/// Words of a bitset that a thread takes on at a time.
const RUN_WORDS: usize = if cfg!(test) { 1 << 3 } else { 1 << 13 };
/// A layer of fewer keys is done before other threads have woken.
pub const WORTH_THREADS: u64 = 1 << 11;

pub struct Runs(Vec<Range<usize>>);

impl Runs {
    /// `starts` has each block's first word.
    pub fn new(starts: &[usize]) -> Self {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for block in 0..starts.len() - 1 {
            match runs.last_mut() {
                Some(run) if starts[block] - starts[run.start] < RUN_WORDS => run.end += 1,
                _ => runs.push(block..block + 1),
            }
        }
        Self(runs)
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    /// Each run that has some of `blocks`, with those. No block may come before one of an earlier run.
    pub fn split<'a>(&self, mut blocks: &'a [usize]) -> impl Iterator<Item = (Range<usize>, &'a [usize])> {
        std::iter::from_fn(move || {
            let first = *blocks.first()?;
            let run = self.0[self.0.partition_point(|run| run.end <= first)].clone();
            let count = blocks.partition_point(|&block| block < run.end);
            Some((run, blocks.split_off(..count)?))
        })
    }
}

/// The blocks that are in either list, in order.
pub fn union(mut blocks: Vec<usize>, others: &[usize]) -> Vec<usize> {
    blocks.extend_from_slice(others);
    // This sort merges what is in order already.
    blocks.sort();
    blocks.dedup();
    blocks
}

/// Hands out parts of a slice, from its start towards its end.
pub struct Cutter<'a, T> {
    rest: &'a mut [T],
    /// Where `rest` starts in the whole.
    offset: usize,
}

impl<'a, T> Cutter<'a, T> {
    pub fn new(whole: &'a mut [T]) -> Self {
        Self { rest: whole, offset: 0 }
    }

    pub fn cut(&mut self, range: Range<usize>) -> &'a mut [T] {
        let front = self.rest.split_off_mut(..range.end - self.offset).expect("the range lies in the slice");
        let part = &mut front[range.start - self.offset..];
        self.offset = range.end;
        part
    }
}

/// Hands out the words of a bitset, run by run.
pub struct Dealer<'a> {
    words: Cutter<'a, u64>,
    starts: &'a [usize],
}

impl<'a> Dealer<'a> {
    pub fn new(words: &'a mut [u64], starts: &'a [usize]) -> Self {
        Self { words: Cutter::new(words), starts }
    }

    pub fn deal(&mut self, run: &Range<usize>) -> Share<'a> {
        let first_word = self.starts[run.start];
        Share { words: self.words.cut(first_word..self.starts[run.end]), starts: self.starts, first_word }
    }
}

/// One run's words of a bitset.
pub struct Share<'a> {
    words: &'a mut [u64],
    starts: &'a [usize],
    first_word: usize,
}

impl Share<'_> {
    #[inline(always)]
    pub fn block(&mut self, block: usize) -> &mut [u64] {
        &mut self.words[self.starts[block] - self.first_word..self.starts[block + 1] - self.first_word]
    }
}
