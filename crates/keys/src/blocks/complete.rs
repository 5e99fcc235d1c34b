//! The block graph of all of a puzzle's boards.
//!
//! A block holds the sequences of one slot that share a *head*, their first few pieces. The *window* is the head's
//! last piece and all that follow. Any move is a move within the head, then one within the window, then one within
//! the head again, and only the second changes the order inside a block.

use std::collections::BTreeSet;
use std::sync::Arc;

use retrotable_model::counting::{arrangements, is_odd};
use retrotable_model::{Cell, Piece};
use rustc_hash::FxHashMap;

use super::sequences::Sequences;
use super::{BlockGraph, Builder, MAX_BLOCK, SAME_ORDER, Shuffle};
use crate::encoding::{Encoding, KeySpace};

/// How many of each kind a window holds, absent kinds left out. Windows of one shape move alike.
type Shape = Vec<usize>;

/// By the window's first piece: each first piece that it can have after the move, with the shuffle.
type WindowLinks = Vec<Vec<(usize, u32)>>;

struct Head {
    shape: usize,
    /// Its last piece, numbered among the window's kinds. Heads that differ only in this are consecutive.
    last: usize,
    /// The parity that the pieces before the window add to the sequence.
    odd: bool,
}

struct Window {
    sequences: Sequences,
    /// Where the sequences that start with each kind begin, then their end.
    starts: Vec<usize>,
    odd: Vec<bool>,
}

impl BlockGraph {
    /// Roughly the memory that [`complete`](Self::complete) takes. With too many keys to store, that no longer counts.
    pub fn complete_bytes(space: &KeySpace) -> f64 {
        /// With the copy that is made while the links are sorted.
        const LINK_BYTES: f64 = 40.0;
        if space.count() > 1 << 40 {
            return 0.0;
        }
        let (model, cut) = (space.model(), Cut::cheapest(&space.model().counts()[1..], space.halved));
        let (edges, last) = (model.one_blank().graph().edges(), cut.head_length as u8 - 1);
        let within = |&(Cell(a), Cell(b)): &(Cell, Cell)| (a.saturating_sub(last), (b - 1).saturating_sub(last));
        let shuffles = 2 * edges.iter().map(within).filter(|(from, to)| from != to).collect::<BTreeSet<_>>().len();
        let (heads, windows) = (cut.heads as f64, cut.windows as f64);
        heads * (2.0 * edges.len() as f64 * LINK_BYTES + 9.0 * cut.head_length as f64)
            + windows * (2 * shuffles + model.cells() - usize::from(last)) as f64
    }

    /// For an encoding that uses no symmetry, and has few enough keys to store.
    pub fn complete(encoding: &Encoding) -> Self {
        let (model, halved) = (encoding.model(), encoding.halved);
        let counts = &model.counts()[1..];
        let last = Cut::cheapest(counts, halved).head_length - 1;
        let sequences = Sequences::new(counts, last + 1);
        let mut shapes = FxHashMap::default();
        let heads: Vec<Head> = sequences.iter().map(|head| Head::new(counts, head, &mut shapes)).collect();
        let mut shapes: Vec<_> = shapes.into_iter().collect();
        shapes.sort_unstable_by_key(|(_, index)| *index);
        let windows: Vec<Window> = shapes.iter().map(|(shape, _)| Window::new(shape, halved)).collect();
        let to_end: Vec<_> = (0..=last).map(|from| sequences.moved(from, last)).collect();
        let from_end: Vec<_> = (0..=last).map(|to| sequences.moved(last, to)).collect();

        let mut builder = Builder::default();
        let mut window_moves: FxHashMap<_, Vec<Option<WindowLinks>>> = FxHashMap::default();
        for (source, slot) in encoding.slots.iter().enumerate() {
            for head in &heads {
                let starts = &windows[head.shape].starts;
                let keys = (starts[head.last + 1] - starts[head.last]) >> u8::from(halved);
                builder.block(keys as u64, model.one_blank().is_odd(slot.blank));
            }
            for &cell in model.neighbours(slot.blank) {
                let target = encoding.slots.iter().position(|slot| slot.blank == cell).expect("a slot for each cell");
                let from = cell.index() - usize::from(cell > slot.blank);
                let to = slot.blank.index() - usize::from(slot.blank > cell);
                let within = (from.saturating_sub(last), to.saturating_sub(last));
                let by_shape = window_moves.entry(within).or_insert_with(|| vec![None; 2 * windows.len()]);
                for (index, &moved) in to_end[from.min(last)].iter().enumerate() {
                    let head = &heads[moved as usize];
                    let odd = slot.parity.is_some_and(|odd| odd ^ head.odd ^ (last.saturating_sub(from) % 2 == 1));
                    let links = by_shape[2 * head.shape + usize::from(odd)]
                        .get_or_insert_with(|| windows[head.shape].links(within, halved.then_some(odd), &mut builder));
                    for &(piece, shuffle) in &links[head.last] {
                        let arrival = from_end[to.min(last)][moved as usize - head.last + piece] as usize;
                        builder.link(source * heads.len() + index, target * heads.len() + arrival, shuffle);
                    }
                }
            }
        }
        builder.finish(encoding.goal_key(), model.is_bipartite())
    }
}

/// Where sequences are cut, and how many heads and windows that makes.
struct Cut {
    head_length: usize,
    heads: u128,
    windows: u128,
}

impl Cut {
    /// Longer heads mean more links to follow in every layer; shorter ones mean larger shuffles.
    fn cheapest(counts: &[usize], halved: bool) -> Self {
        /// What a link costs, in entries of a shuffle.
        const LINK_COST: u128 = 30;
        let size = |counts: &[usize]| arrangements(counts).expect("no more than the keys");
        // By the pieces still to come: how many heads leave them.
        let mut heads = FxHashMap::from_iter([(counts.to_vec(), 1u128)]);
        let mut best = None;
        for length in 1..=counts.iter().sum::<usize>() - 2 * usize::from(halved) {
            let windows: u128 =
                heads.keys().map(|rest| shape_of(rest)).collect::<BTreeSet<_>>().iter().map(|s| size(s)).sum();
            let fits = heads.keys().all(|rest| size(rest) <= MAX_BLOCK as u128);
            for (rest, count) in std::mem::take(&mut heads) {
                for kind in (0..rest.len()).filter(|&kind| rest[kind] > 0) {
                    let mut rest = rest.clone();
                    rest[kind] -= 1;
                    *heads.entry(rest).or_default() += count;
                }
            }
            if fits {
                let cut = Self { head_length: length, heads: heads.values().sum(), windows };
                let cost = |cut: &Self| LINK_COST * cut.heads + cut.windows;
                if best.as_ref().is_some_and(|best| cost(best) <= cost(&cut)) {
                    break;
                }
                best = Some(cut);
            }
        }
        best.expect("the longest head leaves tiny blocks")
    }
}

fn shape_of(counts: &[usize]) -> Shape {
    counts.iter().copied().filter(|&count| count > 0).collect()
}

impl Head {
    fn new(counts: &[usize], pieces: &[Piece], shapes: &mut FxHashMap<Shape, usize>) -> Self {
        let smaller = |rest: &[usize], piece: Piece| rest[..piece.into()].iter().filter(|&&count| count > 0).count();
        let (&last, before) = pieces.split_last().expect("a head has a piece");
        let (mut rest, mut odd) = (counts.to_vec(), false);
        for &piece in before {
            odd ^= smaller(&rest, piece) % 2 == 1;
            rest[usize::from(piece)] -= 1;
        }
        let next = shapes.len();
        Self { shape: *shapes.entry(shape_of(&rest)).or_insert(next), last: smaller(&rest, last), odd }
    }
}

impl Window {
    fn new(shape: &[usize], halved: bool) -> Self {
        let length = shape.iter().sum();
        let sequences = Sequences::new(shape, length);
        let starts =
            (0..=shape.len()).map(|kind| sequences.len() * shape[..kind].iter().sum::<usize>() / length).collect();
        let odd = if halved {
            sequences.iter().map(|sequence| is_odd(sequence.iter().copied())).collect()
        } else {
            Vec::new()
        };
        Self { sequences, starts, odd }
    }

    /// Where ranks are halved, only windows of the given parity are stored.
    fn links(&self, (from, to): (usize, usize), parity: Option<bool>, builder: &mut Builder) -> WindowLinks {
        let kinds = 0..self.starts.len() - 1;
        if from == to {
            return kinds.map(|kind| vec![(kind, SAME_ORDER)]).collect();
        }
        let moved = self.sequences.moved(from, to);
        let position = |sequence: usize| sequence >> u8::from(parity.is_some());
        let mut links_from = |kind: usize| {
            let is_stored = |&at: &usize| parity.is_none_or(|odd| self.odd[at] == odd);
            let stored = (self.starts[kind]..self.starts[kind + 1]).filter(is_stored);
            let targets: Vec<usize> = stored.map(|at| position(moved[at] as usize)).collect();
            // Counting from the first block that is reached makes more shuffles equal.
            let arrivals = if from > 0 && to > 0 { kind..kind + 1 } else { kinds.clone() };
            let first = position(self.starts[arrivals.start]);
            let to: Arc<[u16]> = targets.iter().map(|target| (target - first) as u16).collect();
            let link = |arrival: usize| {
                let block = position(self.starts[arrival])..position(self.starts[arrival + 1]);
                let arrives = |target: &usize| block.contains(target);
                let from = targets.iter().position(arrives)?..targets.iter().rposition(arrives)? + 1;
                Some((arrival, builder.shuffle(Shuffle { from, to: to.clone(), origin: (block.start - first) as u16 })))
            };
            arrivals.filter_map(link).collect()
        };
        kinds.clone().map(&mut links_from).collect()
    }
}
