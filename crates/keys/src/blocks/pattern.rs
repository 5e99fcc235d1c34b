//! The keys of a pattern: a few distinct pieces, whose moves alone are counted.
//!
//! The other pieces move for free, so all that matters of the blank is its *zone*: which connected part of the
//! remaining cells it is in. A key is `zone * orders + order`. Zones are numbered by the mask of the pattern's
//! cells, then by their own lowest cell; the order is the rank of the pattern's pieces, read in cell order.

use retrotable_model::{Cell, Model, OneBlank, Piece};
use retrotable_platform::cpu::ones;

use super::graph::{BlockGraph, Builder, SAME_ORDER, Shuffle};
use super::reorder::{MAX_PATTERN_PIECES, MOVES, Reorders};
use super::zones::{MAX_PATTERN_CELLS, Spread, Zones};
use crate::encoding::Combinations;
use crate::one_blank::SharedOneBlank;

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
    size: usize,
    orders: usize,
    zones: Zones,
    spread: Spread,
    reorders: Reorders,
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
        let keys = zones(model.one_blank()?, size).count() as u64 * orders;
        (keys <= limit).then_some(keys)
    }

    /// For a size that [`exists`](Self::exists).
    pub fn new(model: &Model, size: usize) -> Self {
        let one_blank = SharedOneBlank::of(model).expect("patterns exist");
        // A piece only passes those on the cells between its two.
        let reach = one_blank.graph().edges().iter().map(|&(a, b)| usize::from(b.0 - a.0)).max().unwrap_or(1);
        let reorders = Reorders::new(size, reach);
        Self {
            size,
            orders: (1..=size).product(),
            zones: Zones::new(&one_blank, size),
            spread: Spread::new(&one_blank),
            reorders,
            one_blank,
        }
    }

    /// How many pieces a pattern has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many keys a pattern has.
    pub fn key_count(&self) -> u64 {
        self.zones.count() as u64 * self.orders as u64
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
        Placement { mask, order: self.reorders.after(placement.order, reorder) }
    }

    /// The key of a placement with the blank on `blank`.
    #[inline(always)]
    pub fn key(&self, placement: Placement, blank: Cell) -> u64 {
        self.key_by(self.lead(placement, blank), placement)
    }

    /// The first half of the way to a key. It starts to load what the second needs.
    #[inline(always)]
    pub fn lead(&self, placement: Placement, blank: Cell) -> u32 {
        self.zones.lead(placement.mask, blank)
    }

    /// The second half.
    #[inline(always)]
    pub fn key_by(&self, lead: u32, placement: Placement) -> u64 {
        self.zones.zone(lead) as u64 * self.orders as u64 + u64::from(placement.order)
    }

    /// Visits the placement and the blank's cell after each move that a piece can make into the blank's zone.
    #[inline(always)]
    pub fn for_each_move(&self, placement: Placement, blank: Cell, mut visit: impl FnMut(Placement, Cell)) {
        let zone = self.spread.zone(placement.mask, 1 << blank.0);
        self.for_each_step(
            placement.mask,
            zone,
            #[inline(always)]
            |from, to| visit(self.moved(placement, from, to), from),
        );
    }

    #[inline(always)]
    fn for_each_step(&self, mask: u32, zone: u32, mut visit: impl FnMut(Cell, Cell)) {
        for from in ones(mask.into()) {
            for to in ones((self.spread.around(1 << from) & zone).into()) {
                visit(Cell(from as u8), Cell(to as u8));
            }
        }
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
        let mut shuffles = [None; MOVES];
        for at in 0..MAX_PATTERN_PIECES {
            shuffles[at * MAX_PATTERN_PIECES + at] = Some(SAME_ORDER);
        }
        for (source, (mask, zone)) in zones(&self.one_blank, self.size).enumerate() {
            builder.block(self.orders as u64, self.is_odd(Placement { mask, order: 0 }, home));
            self.for_each_step(mask, zone, |from, to| {
                let (moved, reorder) = step(mask, from, to);
                let shuffle = *shuffles[reorder].get_or_insert_with(|| {
                    let to = (0..self.orders as u16).map(|order| self.reorders.after(order, reorder)).collect();
                    builder.shuffle(Shuffle { from: 0..self.orders, to, origin: 0 })
                });
                builder.link(source, self.zones.zone(self.zones.lead(moved, from)), shuffle);
            });
        }
        builder.finish(self.one_blank.is_bipartite())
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
fn zones(one_blank: &OneBlank, size: usize) -> impl Iterator<Item = (u32, u32)> {
    let masks = Combinations::new(one_blank.goal().len(), size);
    let spread = Spread::new(one_blank);
    let mut zones = Vec::new();
    for mask in (0..masks.count()).map(|rank| masks.unrank(rank)) {
        zones.extend(spread.zones(mask).map(|zone| (mask, zone)));
    }
    zones.into_iter()
}
