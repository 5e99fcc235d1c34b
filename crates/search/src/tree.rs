//! The tree of a board's moves, grown many nodes at a time.
//!
//! Each stage is one short loop over a batch: list the moves, weigh them by each bound in turn, and make those that
//! are left. So the lookups of a whole batch are under way at once, and a later bound sees only what the others let by.

use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_model::{Model, Mover, Piece, with_mover};
use retrotable_platform::cpu;
use retrotable_query::TableError;

use crate::bound::{Bound, Change, Trial};
use crate::branching::Branching;
use crate::nodes::{Link, Nodes};

/// No more moves, so that what is fetched for them stays in the cache.
const WEIGHED_AT_ONCE: usize = 256;

pub struct Tree<'a> {
    pub model: &'a Model,
    pub branching: Branching<'a>,
    /// Each with where its memo lies in a node.
    bounds: Vec<(&'a dyn Bound, Range<usize>)>,
}

/// Moves that have been weighed, and are not made yet.
#[derive(Default)]
pub struct Buds {
    pub candidates: Vec<Link>,
    /// The places of those that are to be made.
    pub kept: Vec<u32>,
    /// By bound, and by candidate. It may run on.
    changes: Vec<Change>,
}

impl<'a> Tree<'a> {
    /// The sharpest bounds should come first.
    pub fn new(model: &'a Model, branching: Branching<'a>, bounds: impl IntoIterator<Item = &'a dyn Bound>) -> Self {
        let mut end = Nodes::board_words(model.cells());
        let place = |bound: &'a dyn Bound| {
            let start = end;
            end += bound.memo_words();
            (bound, start..end)
        };
        Self { model, branching, bounds: bounds.into_iter().map(place).collect() }
    }

    /// About what the buds of one board take.
    pub fn bud_bytes(&self) -> usize {
        let each = size_of::<Link>() + size_of::<u32>() + self.bounds.len() * size_of::<Change>();
        self.model.mean_moves().ceil() as usize * each
    }

    /// The same for nodes that do not know their parents.
    pub fn without_ancestry(&self) -> Self {
        let branching = if let Branching::Unique(_) = self.branching { Branching::Onward } else { self.branching };
        Self { branching, bounds: self.bounds.clone(), ..*self }
    }

    /// A board as the only node.
    pub fn root(&self, pieces: &[Piece]) -> Result<Nodes, TableError> {
        let words = self.bounds.last().map_or(Nodes::board_words(pieces.len()), |(_, memo)| memo.end);
        let mut node = vec![0; words];
        bytemuck::cast_slice_mut(&mut node)[..pieces.len()].copy_from_slice(pieces);
        let mut link = Link { state: self.branching.first_state(pieces), ..Link::default() };
        for (bound, memo) in &self.bounds {
            link.add_bound(bound.start(pieces, &mut node[memo.clone()])?);
        }
        Ok(Nodes::new(link, node, pieces.len()))
    }

    /// Lists the moves of some nodes in order, and keeps those after which no bound passes `limit`.
    pub fn bud(&self, nodes: &Nodes, parents: Range<usize>, limit: u32, buds: &mut Buds) -> Result<(), TableError> {
        let Buds { candidates, kept, changes } = buds;
        let parents = parents.start as u32..parents.end as u32;
        dispatch!(cpu::level(), _ => self.branching.list(self.model, nodes, parents, candidates));
        let count = candidates.len();
        kept.clear();
        kept.extend(0..count as u32);
        changes.resize(changes.len().max(self.bounds.len() * count), Change::default());
        for (index, (bound, memo)) in self.bounds.iter().enumerate() {
            let changes = &mut changes[index * count..][..count];
            for kept in kept.chunks(WEIGHED_AT_ONCE) {
                bound.weigh(Trial { nodes, candidates, kept, memo: memo.start, limit }, changes)?;
            }
            // Every place is written and only some are kept, so there is no branch to mispredict.
            let mut end = 0;
            for at in 0..kept.len() {
                let place = kept[at] as usize;
                candidates[place].add_bound(changes[place].bound);
                kept[end] = place as u32;
                end += usize::from(changes[place].bound <= limit);
            }
            kept.truncate(end);
        }
        Ok(())
    }

    /// Makes the moves that are kept, and returns the new nodes.
    pub fn grow(&self, nodes: &mut Nodes, buds: &Buds) -> Range<usize> {
        let first = nodes.len();
        with_mover!(self.model, mover => dispatch!(cpu::level(), _ => self.grow_with(mover, nodes, buds)));
        first..nodes.len()
    }

    #[inline(always)]
    fn grow_with(&self, mover: &impl Mover, nodes: &mut Nodes, buds: &Buds) {
        let count = buds.candidates.len();
        let links = buds.kept.iter().map(|&place| buds.candidates[place as usize]);
        for (node, &place) in nodes.push_copies(links).zip(&buds.kept) {
            let place = place as usize;
            mover.play(bytemuck::cast_slice_mut(node), buds.candidates[place].step);
            for (index, (_, memo)) in self.bounds.iter().enumerate() {
                let Change { places, words, .. } = buds.changes[index * count + place];
                if !memo.is_empty() {
                    node[memo.start + usize::from(places[0])] = words[0];
                    node[memo.start + usize::from(places[1])] = words[1];
                }
            }
        }
    }
}

impl Link {
    #[inline(always)]
    fn add_bound(&mut self, bound: u32) {
        self.bound = self.bound.max(bound);
        self.score = self.score.saturating_add(bound);
    }
}
