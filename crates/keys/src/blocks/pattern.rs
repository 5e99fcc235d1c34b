//! The keys of a pattern: a few distinct pieces, whose moves alone are counted.
//!
//! The other pieces move for free, so all that matters of the blank is its *zone*: which connected part of the
//! remaining cells it is in. A key is `zone * orders + order`. Zones are numbered by the mask of the pattern's
//! cells, then by their own lowest cell; the order is the rank of the pattern's pieces, read in cell order.

use std::sync::Arc;

use retrotable_model::{Cell, Model, OneBlank, Piece};
use retrotable_platform::cpu::ones;

use super::graph::{BlockGraph, Builder, SAME_ORDER, Shuffle};
use super::sequences::Sequences;
use crate::encoding::Combinations;
use crate::one_blank::SharedOneBlank;

/// A pattern's cells are a 32-bit mask.
pub const MAX_PATTERN_CELLS: usize = 32;
/// A pattern's orders fit one block.
pub const MAX_PATTERN_PIECES: usize = 8;

/// Where a pattern's pieces stand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    /// A bit for each of their cells.
    pub mask: u32,
    /// The rank of the pieces, read in cell order.
    pub order: u16,
}

/// The keys of every pattern of one size in one puzzle.
#[derive(Debug)]
pub struct PatternSpace {
    one_blank: SharedOneBlank,
    cells: usize,
    orders: usize,
    masks: Combinations,
    /// By the mask's rank and the blank's cell.
    zone_of: Vec<u32>,
    zones: usize,
    /// By `from * MAX_PATTERN_PIECES + to`: each order after the piece at one position moves to the other.
    reorders: [Arc<[u16]>; MAX_PATTERN_PIECES * MAX_PATTERN_PIECES],
}

impl PatternSpace {
    /// Whether the puzzle has patterns of `size` pieces.
    pub fn exists(model: &Model, size: usize) -> bool {
        model.one_blank().is_some()
            && model.is_distinct()
            && model.cells() <= MAX_PATTERN_CELLS
            && (1..=MAX_PATTERN_PIECES.min(model.cells() - 1)).contains(&size)
    }

    /// How many keys a pattern has. `None`, quickly, if that is more than `limit`.
    pub fn count_keys(model: &Model, size: usize, limit: u64) -> Option<u64> {
        let placements: u64 = (0..size).map(|placed| (model.cells() - placed) as u64).product();
        if placements > limit {
            return None;
        }
        let orders: u64 = (1..=size as u64).product();
        let masks = Combinations::new(model.cells(), size);
        let keys = zones(model.one_blank()?, &masks).count() as u64 * orders;
        (keys <= limit).then_some(keys)
    }

    /// For a size that [`exists`](Self::exists).
    pub fn new(model: &Model, size: usize) -> Self {
        let one_blank = SharedOneBlank::of(model).expect("patterns exist");
        let cells = model.cells();
        let masks = Combinations::new(cells, size);
        let mut zone_of = vec![0; masks.count() as usize * cells];
        let mut count = 0;
        for (mask, zone) in zones(&one_blank, &masks) {
            let row = masks.rank(mask) as usize * cells;
            for cell in ones(zone.into()) {
                zone_of[row + cell] = count;
            }
            count += 1;
        }
        // A piece only passes those on the cells between its two.
        let reach = one_blank.graph().edges().iter().map(|&(a, b)| usize::from(b.0 - a.0)).max().unwrap_or(1);
        let orders = Sequences::new(&vec![1; size], size);
        let same: Arc<[u16]> = (0..orders.len() as u16).collect();
        let reorders = std::array::from_fn(|index| {
            let from = index / MAX_PATTERN_PIECES;
            let to = index % MAX_PATTERN_PIECES;
            if from == to || from.max(to) >= size || from.abs_diff(to) >= reach {
                return same.clone();
            }
            orders.moved(from, to).into_iter().map(|order| order as u16).collect()
        });
        Self { one_blank, cells, orders: orders.len(), masks, zone_of, zones: count as usize, reorders }
    }

    /// How many keys a pattern has.
    pub fn key_count(&self) -> u64 {
        (self.zones * self.orders) as u64
    }

    /// Where the pieces of `pattern` stand on a board.
    pub fn placement(pattern: &[Piece], board: &[Piece]) -> Placement {
        let cells = (0..board.len()).filter(|&cell| pattern.contains(&board[cell]));
        let sequence: Vec<Piece> = cells.clone().map(|cell| board[cell]).collect();
        let mut order = 0;
        for (at, &piece) in sequence.iter().enumerate() {
            let smaller_later = sequence[at..].iter().filter(|&&later| later < piece).count();
            order = order * (sequence.len() - at) + smaller_later;
        }
        Placement { mask: cells.map(|cell| 1 << cell).sum(), order: order as u16 }
    }

    /// The placement after one of the pattern's pieces moves.
    #[inline(always)]
    pub fn moved(&self, placement: Placement, from: Cell, to: Cell) -> Placement {
        let (mask, reorder) = step(placement.mask, from, to);
        Placement { mask, order: self.reorders[reorder % self.reorders.len()][usize::from(placement.order)] }
    }

    /// The key of a placement with the blank on `blank`.
    #[inline(always)]
    pub fn key(&self, placement: Placement, blank: Cell) -> u64 {
        (self.zone(placement.mask, blank) * self.orders) as u64 + u64::from(placement.order)
    }

    /// Whether the graph is bipartite and the two placements lie an odd number of moves apart.
    pub fn is_odd(&self, a: Placement, b: Placement) -> bool {
        let changed = ones((a.mask ^ b.mask).into());
        changed.filter(|&cell| self.one_blank.is_odd(Cell(cell as u8))).count() % 2 == 1
    }

    /// The key of `pattern` in the goal.
    pub fn goal_key(&self, pattern: &[Piece]) -> u64 {
        let goal = self.one_blank.model().goal();
        self.key(Self::placement(pattern, goal.pieces()), goal.blank())
    }

    /// The moves of `pattern`, with a block for each zone.
    pub fn graph(&self, pattern: &[Piece]) -> BlockGraph {
        let goal = self.one_blank.model().goal();
        let home = Self::placement(pattern, goal.pieces());
        let mut builder = Builder::default();
        let mut shuffles = vec![None; self.reorders.len()];
        for at in 0..MAX_PATTERN_PIECES {
            shuffles[at * MAX_PATTERN_PIECES + at] = Some(SAME_ORDER);
        }
        for (source, (mask, zone)) in zones(&self.one_blank, &self.masks).enumerate() {
            builder.block(self.orders as u64, self.is_odd(Placement { mask, order: 0 }, home));
            for from in ones(mask.into()).map(|cell| Cell(cell as u8)) {
                for &to in self.one_blank.graph().neighbours(from).iter().filter(|to| zone >> to.0 & 1 == 1) {
                    let (moved, reorder) = step(mask, from, to);
                    let shuffle = *shuffles[reorder].get_or_insert_with(|| {
                        builder.shuffle(Shuffle { from: 0..self.orders, to: self.reorders[reorder].clone(), origin: 0 })
                    });
                    builder.link(source, self.zone(moved, from), shuffle);
                }
            }
        }
        builder.finish(self.one_blank.is_bipartite())
    }

    #[inline(always)]
    fn zone(&self, mask: u32, blank: Cell) -> usize {
        self.zone_of[self.masks.rank(mask) as usize * self.cells + blank.index()] as usize
    }
}

/// The mask after a piece moves, and the index of the move's reordering.
#[inline(always)]
fn step(mask: u32, from: Cell, to: Cell) -> (u32, usize) {
    let rest = mask ^ 1 << from.0;
    let position = |cell: Cell| (rest & ((1 << cell.0) - 1)).count_ones() as usize;
    (rest | 1 << to.0, position(from) * MAX_PATTERN_PIECES + position(to))
}

/// Each mask with each of its zones, in the order of their numbers.
fn zones(one_blank: &OneBlank, masks: &Combinations) -> impl Iterator<Item = (u32, u32)> {
    let graph = one_blank.graph();
    let mut around = [0u32; MAX_PATTERN_CELLS];
    let mut all = 0u32;
    for cell in graph.cells() {
        around[cell.index()] = graph.neighbours(cell).iter().map(|neighbour| 1 << neighbour.0).sum();
        all |= 1 << cell.0;
    }
    (0..masks.count()).map(|rank| masks.unrank(rank)).flat_map(move |mask| {
        let mut free = all & !mask;
        std::iter::from_fn(move || take_zone(&mut free, &around).map(|zone| (mask, zone)))
    })
}

/// Takes the zone of the lowest cell out of `free`, by a flood fill. `around` has each cell's neighbours.
#[inline]
fn take_zone(free: &mut u32, around: &[u32; MAX_PATTERN_CELLS]) -> Option<u32> {
    let before = *free;
    let mut open = before & before.wrapping_neg();
    while open != 0 {
        *free &= !open;
        open = ones(open.into()).fold(0, |next, cell| next | around[cell]) & *free;
    }
    (before != 0).then_some(before ^ *free)
}
