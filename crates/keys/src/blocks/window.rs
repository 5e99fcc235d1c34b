//! Moves within a *window*: the last piece of a sequence's head, and all that follow.

use std::ops::Range;
use std::sync::Arc;

use retrotable_model::counting::is_odd;

use super::graph::{Builder, SAME_ORDER, Shuffle};
use super::sequences::{Sequences, Shift};

/// How many of each kind a window holds, absent kinds left out. Windows of one shape move alike.
pub(super) type Shape = Vec<usize>;

/// By the window's first piece: each first piece that it can have after the move, with the shuffle.
pub(super) type WindowLinks = Vec<Vec<(usize, u32)>>;

pub(super) fn shape_of(counts: &[usize]) -> Shape {
    counts.iter().copied().filter(|&count| count > 0).collect()
}

/// Every window of one shape. Those that start with the same kind make a block.
pub(super) struct Window {
    sequences: Sequences,
    /// Where the sequences that start with each kind begin, then their end.
    starts: Vec<usize>,
    halved: bool,
    /// Where ranks are halved, each sequence's parity.
    odd: Vec<bool>,
}

impl Window {
    pub fn new(shape: &[usize], halved: bool) -> Self {
        let length = shape.iter().sum();
        let sequences = Sequences::new(shape, length);
        let start_of = |kind: usize| sequences.len() * shape[..kind].iter().sum::<usize>() / length;
        let starts = (0..=shape.len()).map(start_of).collect();
        let mut odd = Vec::new();
        if halved {
            odd.extend(sequences.iter().map(|sequence| is_odd(sequence.iter().copied())));
        }
        Self { sequences, starts, halved, odd }
    }

    /// The positions of the stored windows that start with `kind`.
    pub fn block(&self, kind: usize) -> Range<usize> {
        self.position(self.starts[kind])..self.position(self.starts[kind + 1])
    }

    /// Where ranks are halved, only windows whose parity is `odd` are stored.
    pub fn links(&self, shift: Shift, odd: bool, builder: &mut Builder) -> WindowLinks {
        let kinds = self.starts.len() - 1;
        if shift.from == shift.to {
            return (0..kinds).map(|kind| vec![(kind, SAME_ORDER)]).collect();
        }
        let moved = self.sequences.moved(shift.from, shift.to);
        let keeps_first_piece = shift.from > 0 && shift.to > 0;
        let mut links = Vec::new();
        for kind in 0..kinds {
            let stored = (self.starts[kind]..self.starts[kind + 1]).filter(|&at| !self.halved || self.odd[at] == odd);
            let targets: Vec<usize> = stored.map(|at| self.position(moved[at] as usize)).collect();
            let arrivals = if keeps_first_piece { kind..kind + 1 } else { 0..kinds };
            links.push(self.shuffles(&targets, arrivals, builder));
        }
        links
    }

    /// Each of the blocks `arrivals` that some of `targets` lie in, with the shuffle that leads there.
    fn shuffles(&self, targets: &[usize], arrivals: Range<usize>, builder: &mut Builder) -> Vec<(usize, u32)> {
        // Counting from the first block that is reached makes more shuffles equal.
        let base = self.block(arrivals.start).start;
        let to: Arc<[u16]> = targets.iter().map(|target| (target - base) as u16).collect();
        let mut shuffles = Vec::new();
        for arrival in arrivals {
            let block = self.block(arrival);
            let arrives = |target: &usize| block.contains(target);
            if let Some(first) = targets.iter().position(arrives)
                && let Some(last) = targets.iter().rposition(arrives)
            {
                let shuffle = Shuffle { from: first..last + 1, to: to.clone(), origin: (block.start - base) as u16 };
                shuffles.push((arrival, builder.shuffle(shuffle)));
            }
        }
        shuffles
    }

    fn position(&self, sequence: usize) -> usize {
        sequence >> u8::from(self.halved)
    }
}
