//! The boards that a search holds, each with what its bounds remember of it.

use std::ops::Range;

use retrotable_model::{Move, Piece};

/// Nodes are whole vectors, so that they are copied quickly.
const VECTOR_WORDS: usize = 4;

/// How a board was reached, and how it stands.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The node that it came from.
    pub parent: u32,
    /// The default move for the start.
    pub step: Move,
    /// What is known of the moves before it, for the [`Branching`](crate::branching::Branching).
    pub state: u32,
    /// The greatest of its bounds.
    pub bound: u32,
    /// The sum of its bounds, which ranks boards more finely.
    pub score: u32,
}

/// A stack of nodes. A node is some words: the board's pieces, and then each bound's *memo*.
#[derive(Clone)]
pub struct Nodes {
    pub links: Vec<Link>,
    /// May run on past the last node.
    words: Vec<u64>,
    width: usize,
    cells: usize,
}

impl Nodes {
    /// The words that a board takes, at the start of its node.
    pub fn board_words(cells: usize) -> usize {
        cells.div_ceil(size_of::<u64>())
    }

    /// Just the start. `node` is its words.
    pub fn new(link: Link, mut node: Vec<u64>, cells: usize) -> Self {
        node.resize(node.len().next_multiple_of(VECTOR_WORDS), 0);
        Self { links: vec![link], width: node.len(), words: node, cells }
    }

    pub fn bytes_each(&self) -> usize {
        self.width * size_of::<u64>() + size_of::<Link>()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub fn words(&self, node: u32) -> &[u64] {
        &self.words[node as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn pieces(&self, node: u32) -> &[Piece] {
        &bytemuck::cast_slice(self.words(node))[..self.cells]
    }

    pub fn truncate(&mut self, len: usize) {
        self.links.truncate(len);
    }

    /// Adds a copy of each link's parent, and returns the words of those copies.
    #[inline(always)]
    pub fn push_copies(&mut self, links: impl Iterator<Item = Link>) -> std::slice::ChunksExactMut<'_, u64> {
        let first = self.len();
        self.links.extend(links);
        let end = self.len() * self.width;
        if self.words.len() < end {
            self.words.resize(end, 0);
        }
        let (parents, copies) = self.words[..end].split_at_mut(first * self.width);
        for (link, copy) in self.links[first..].iter().zip(copies.chunks_exact_mut(self.width)) {
            copy.copy_from_slice(&parents[link.parent as usize * self.width..][..self.width]);
        }
        copies.chunks_exact_mut(self.width)
    }

    /// Keeps only these nodes, which come in order. Their parents then mean nothing.
    pub fn keep(&mut self, kept: &[u32]) {
        for (place, &node) in kept.iter().enumerate() {
            let start = node as usize * self.width;
            self.words.copy_within(start..start + self.width, place * self.width);
            self.links[place] = self.links[node as usize];
        }
        self.truncate(kept.len());
    }

    /// The moves that led to a node, the last first.
    #[inline(always)]
    pub fn moves_back(&self, node: u32) -> impl Iterator<Item = Move> {
        self.ancestry(node).map(|node| self.links[node as usize].step)
    }

    /// The moves that led to a node.
    pub fn moves(&self, node: u32) -> Vec<Move> {
        let mut moves: Vec<Move> = self.moves_back(node).collect();
        moves.reverse();
        moves
    }

    /// Makes these the nodes on the way from the start of `other` to one of its nodes, and returns the last as a range.
    pub fn follow(&mut self, other: &Self, node: u32) -> Range<usize> {
        self.links.clear();
        self.words.clear();
        let way: Vec<u32> = other.ancestry(node).chain([0]).collect();
        for (&node, place) in way.iter().rev().zip(0u32..) {
            self.links.push(Link { parent: place.saturating_sub(1), ..other.links[node as usize] });
            self.words.extend_from_slice(other.words(node));
        }
        self.len() - 1..self.len()
    }

    /// A node and those before it, without the start.
    #[inline(always)]
    fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.links[node as usize].parent)).take_while(|&node| node != 0)
    }
}
