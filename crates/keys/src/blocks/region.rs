//! The keys of a *region*: some cells of a puzzle with one blank, of which it is known what stands there.
//!
//! Only the moves that touch the region count. A piece that leaves is forgotten, and one that comes in may be of any
//! kind. A key is `slot * fillings + filling`. The *filling* has a digit for each cell: its piece less one, or 0 for the
//! blank. The slot is the blank's cell, or outside the region its connected part of the other cells.

use retrotable_model::{BLANK, Cell, Graph, Model, Move, Piece};
use rustc_hash::FxHashMap;

use super::graph::{BlockGraph, Builder, DROPPED, SAME_ORDER, Shuffle};

/// A block has the fillings that differ only in their low digits, and at most this many.
const MOST_IN_A_BLOCK: u32 = 1 << 12;

/// The keys of one region.
#[derive(Clone, Debug)]
pub struct RegionSpace {
    model: Model,
    /// The base of a filling.
    kinds: u32,
    fillings: u32,
    /// By cell: what its digit is worth, or 0 outside.
    weights: Vec<u32>,
    /// By cell.
    slots: Vec<u32>,
    key_count: u32,
}

impl RegionSpace {
    /// The most cells of a region that has at most `most_keys`. It is 0 if the puzzle has no regions.
    pub fn most_cells(model: &Model, most_keys: u128) -> usize {
        let kinds = model.counts().len() as u128 - 1;
        let fillings = most_keys.min(u32::MAX.into()) / model.cells() as u128;
        if model.one_blank().is_some() { fillings.checked_ilog(kinds).unwrap_or(0) as usize } else { 0 }
    }

    /// `None` unless the cells are in rising order, and a region of this puzzle with fewer than 2^32 keys.
    pub fn new(model: &Model, cells: &[Cell]) -> Option<Self> {
        let graph = model.one_blank()?.graph();
        let kinds = Some(model.counts().len() as u32 - 1).filter(|&kinds| kinds > 1)?;
        if !cells.is_sorted_by(|a, b| a < b) || cells.last()?.index() >= model.cells() {
            return None;
        }
        let fillings = kinds.checked_pow(cells.len() as u32)?;
        let mut weights = vec![0; model.cells()];
        for (cell, digit) in cells.iter().zip(0..) {
            weights[cell.index()] = kinds.pow(digit);
        }
        // With only the free moves left, each connected part is a slot.
        let is_free = |&(a, b): &(Cell, Cell)| weights[a.index()] == 0 && weights[b.index()] == 0;
        let parts = Graph::new(model.cells(), graph.edges().iter().copied().filter(is_free).collect()).parts();
        let lowest: Vec<Cell> = graph.cells().filter(|&cell| parts[cell.index()] == cell).collect();
        let slots = parts.iter().map(|part| lowest.partition_point(|other| other < part) as u32).collect();
        let key_count = fillings.checked_mul(lowest.len() as u32)?;
        Some(Self { model: model.clone(), kinds, fillings, weights, slots, key_count })
    }

    /// How many keys there are.
    pub fn key_count(&self) -> u64 {
        self.key_count.into()
    }

    /// What stands in the region on a board.
    pub fn filling(&self, pieces: &[Piece]) -> u32 {
        pieces.iter().zip(&self.weights).map(|(&piece, weight)| u32::from(piece.saturating_sub(1)) * weight).sum()
    }

    /// The filling after a piece moves.
    #[inline(always)]
    pub fn moved(&self, filling: u32, piece: Piece, step: Move) -> u32 {
        let digit = u32::from(piece - 1);
        filling - digit * self.weights[step.from.index()] + digit * self.weights[step.to.index()]
    }

    /// The key of a filling with the blank on `blank`.
    #[inline(always)]
    pub fn key(&self, filling: u32, blank: Cell) -> u32 {
        self.slots[blank.index()] * self.fillings + filling
    }

    /// The key of a board.
    pub fn key_of(&self, pieces: &[Piece]) -> u32 {
        let blank = pieces.iter().position(|&piece| piece == BLANK).expect("there is one blank");
        self.key(self.filling(pieces), Cell(blank as u8))
    }

    /// The goal's key.
    pub fn goal_key(&self) -> u64 {
        self.key_of(self.model.goal().pieces()).into()
    }

    /// The moves that touch the region.
    pub fn graph(&self) -> BlockGraph {
        let size = self.kinds.pow(MOST_IN_A_BLOCK.min(self.fillings).ilog(self.kinds));
        let blocks = self.fillings / size;
        let mut builder = Builder::default();
        for _ in 0..self.key_count / size {
            builder.block(size.into(), false);
        }
        let mut shuffles = FxHashMap::default();
        let edges = self.model.graph_of(BLANK).edges().iter();
        for (from, to) in edges.flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let weights = [from, to].map(|cell| self.weights[cell.index()]);
            if weights == [0, 0] {
                continue;
            }
            let low = weights.map(|weight| weight % size);
            let high = weights.map(|weight| weight / size);
            let [first_target, first_source] = [from, to].map(|blank| self.slots[blank.index()] * blocks);
            for digit in 0..self.kinds {
                let shuffle =
                    *shuffles.entry((low, digit)).or_insert_with(|| self.shuffle(size, low, digit, &mut builder));
                for block in 0..blocks {
                    if let Some(arrival) = self.carried(block, high, digit) {
                        builder.link((first_source + block) as usize, (first_target + arrival) as usize, shuffle);
                    }
                }
            }
        }
        builder.finish(false)
    }

    fn shuffle(&self, size: u32, weights: [u32; 2], digit: u32, builder: &mut Builder) -> u32 {
        if weights == [0, 0] {
            return SAME_ORDER;
        }
        let to = (0..size).map(|low| self.carried(low, weights, digit).map_or(DROPPED, |low| low as u16)).collect();
        builder.shuffle(Shuffle { from: 0..size as usize, to, origin: 0 })
    }

    /// Some digits of a filling, after `digit` goes from the first of two places to the second, if it can. A place that
    /// is not among those digits has the weight 0.
    fn carried(&self, digits: u32, [from, to]: [u32; 2], digit: u32) -> Option<u32> {
        let holds =
            |weight: u32, wanted: u32| digits.checked_div(weight).is_none_or(|above| above % self.kinds == wanted);
        (holds(from, digit) && holds(to, 0)).then(|| digits - digit * from + digit * to)
    }
}
