//! Moves within a *window*: the last piece of a sequence's head, and all that follow.

use std::ops::Range;
use std::sync::Arc;

use retrotable_model::counting::is_odd;

use super::change::{ALL_KINDS, Change, Kinds};
use super::graph::{Builder, DROPPED, SAME_ORDER, Shuffle};
use super::sequences::Sequences;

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

    /// Only pieces of the kinds `movers` make the change. Where ranks are halved, only windows whose parity is `odd`
    /// are stored.
    pub fn links(&self, change: Change, movers: Kinds, odd: bool, builder: &mut Builder) -> WindowLinks {
        let kinds = self.starts.len() - 1;
        let may_move = |kind: usize| movers >> kind & 1 == 1;
        if change.from == change.to && (change.from == 0 || movers == ALL_KINDS) {
            return (0..kinds).map(|kind| Vec::from_iter(may_move(kind).then_some((kind, SAME_ORDER)))).collect();
        }
        let changed = self.sequences.changed(change);
        let keeps_first_piece = change.from > 0 && change.to > 0;
        let mut links = Vec::new();
        for kind in 0..kinds {
            let arrivals = if keeps_first_piece { kind..kind + 1 } else { 0..kinds };
            // Counting from the first block that is reached makes more shuffles equal.
            let base = self.block(arrivals.start).start;
            let target = |at: usize| {
                let is_legal = may_move(self.sequences.get(at)[change.from].into());
                if is_legal { (self.position(changed[at] as usize) - base) as u16 } else { DROPPED }
            };
            let stored = (self.starts[kind]..self.starts[kind + 1]).filter(|&at| !self.halved || self.odd[at] == odd);
            links.push(self.shuffles(stored.map(target).collect(), arrivals, builder));
        }
        links
    }

    /// Each of the blocks `arrivals` that some of `to` lie in, with the shuffle that leads there. `to` counts from the
    /// first of those blocks.
    fn shuffles(&self, to: Arc<[u16]>, arrivals: Range<usize>, builder: &mut Builder) -> Vec<(usize, u32)> {
        let base = self.block(arrivals.start).start;
        let mut shuffles = Vec::new();
        for arrival in arrivals {
            let block = self.block(arrival);
            let arrives = |&target: &u16| block.contains(&(base + usize::from(target)));
            if let Some(first) = to.iter().position(arrives)
                && let Some(last) = to.iter().rposition(arrives)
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
