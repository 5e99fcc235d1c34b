//! Pattern tables for one blank and pieces that repeat. Each knows what stands in a *region* of cells, and counts the
//! moves that touch it. So the bounds of regions that no move joins add up.

use std::sync::Arc;

use retrotable_keys::blocks::RegionSpace;
use retrotable_model::{BLANK, Cell, Graph, Model, Move, Piece};
use retrotable_query::internal::{Codes, checked_codes};
use retrotable_query::{Table, TableError};

use crate::additive::{Additive, Terms};
use crate::bound::Bound;

/// A smaller region tells next to nothing.
const LEAST_CELLS: usize = 4;
const MOST_REGIONS: usize = 4;
/// A layout whose mean bound is less than this part of the best one's is not worth its lookups.
const WORTH_LOOKUPS: f64 = 0.85;

/// Ways to lay out regions that no move joins, with tables of up to `most_keys` each. Only a puzzle of one blank whose
/// pieces repeat has any.
pub fn layouts(model: &Model, most_keys: u128) -> Vec<Vec<Vec<Cell>>> {
    let size = RegionSpace::most_cells(model, most_keys);
    if model.is_distinct() || !(LEAST_CELLS..model.cells()).contains(&size) {
        return Vec::new();
    }
    let graph = model.graph_of(BLANK);
    let one_end = farthest_from(graph, model.goal().blank());
    let other_end = farthest_from(graph, one_end);
    let mut layouts = vec![side_by_side(graph, one_end, size), side_by_side(graph, other_end, size)];
    let mut busiest: Vec<Cell> = graph.cells().collect();
    busiest.sort_by_key(|&cell| std::cmp::Reverse(graph.neighbours(cell).len()));
    let starts = busiest[..1].iter().chain(graph.neighbours(busiest[0]).iter().take(1));
    layouts.extend(starts.filter_map(|&start| Some(vec![all_but_scattered(graph, &busiest, start, size)?])));
    layouts.sort();
    layouts.dedup();
    layouts
}

fn farthest_from(graph: &Graph, start: Cell) -> Cell {
    let steps = graph.steps_from([start]);
    graph.cells().max_by_key(|cell| steps[cell.index()]).expect("there is a cell")
}

/// Regions from one end of the graph to the other. They suit a board on which pieces have far to go.
fn side_by_side(graph: &Graph, start: Cell, size: usize) -> Vec<Vec<Cell>> {
    let steps = graph.steps_from([start]);
    let mut free: Vec<Cell> = graph.cells().filter(|cell| steps[cell.index()].is_some()).collect();
    free.sort_by_key(|cell| steps[cell.index()]);
    let mut regions = Vec::new();
    while !free.is_empty() && regions.len() < MOST_REGIONS {
        let mut region: Vec<Cell> = free.drain(..size.min(free.len())).collect();
        free.retain(|&cell| !region.iter().any(|&inside| graph.joins(cell, inside)));
        region.sort_unstable();
        regions.push(region);
    }
    regions
}

/// One region that every move touches, if the cells that it leaves out can be an even number of steps from `start`,
/// with no move between them. It suits a board on which every cell is near every other.
fn all_but_scattered(graph: &Graph, busiest: &[Cell], start: Cell, size: usize) -> Option<Vec<Cell>> {
    let steps = graph.steps_from([start]);
    let mut left_out: Vec<Cell> = Vec::new();
    for &cell in busiest.iter().filter(|cell| steps[cell.index()].is_none_or(|steps| steps % 2 == 0)) {
        if !left_out.iter().any(|&other| graph.joins(cell, other)) {
            left_out.push(cell);
        }
    }
    let left_out = left_out.get(..busiest.len() - size)?;
    Some(graph.cells().filter(|cell| !left_out.contains(cell)).collect())
}

/// The tables of one layout.
#[derive(Clone)]
pub struct Regions {
    tables: Vec<(Arc<Table>, RegionSpace)>,
    /// By cell: its table, or else the first, which a move that touches no region leaves as it is.
    table_of: Vec<u8>,
}

impl Regions {
    /// The sharpest of some layouts, the best first.
    ///
    /// # Panics
    /// If the tables are not this puzzle's, for its [`layouts`].
    pub fn sharpest(model: &Model, layouts: Vec<Vec<Arc<Table>>>) -> Vec<Self> {
        let mut all: Vec<Self> = layouts.into_iter().map(|tables| Self::new(model, tables)).collect();
        all.sort_by(|a, b| b.mean_bound().total_cmp(&a.mean_bound()));
        let best = all.first().map_or(0.0, Self::mean_bound);
        all.retain(|regions| regions.mean_bound() >= WORTH_LOOKUPS * best);
        all
    }

    fn new(model: &Model, tables: Vec<Arc<Table>>) -> Self {
        let mut table_of = vec![0; model.cells()];
        let mut with_spaces = Vec::new();
        for (table, index) in tables.into_iter().zip(0..) {
            assert_eq!(table.puzzle().id(), model.id(), "the table belongs to another puzzle");
            let cells = table.region().expect("the table of a region");
            for cell in cells {
                table_of[cell.index()] = index;
            }
            let space = RegionSpace::new(model, cells).expect("the table has opened");
            with_spaces.push((table, space));
        }
        Self { tables: with_spaces, table_of }
    }

    /// The tables.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables.iter().map(|(table, _)| table)
    }

    fn mean_bound(&self) -> f64 {
        self.tables().map(|table| crate::merged::mean_distance(table)).sum()
    }

    pub(crate) fn bound(&self) -> Result<Box<dyn Bound + '_>, TableError> {
        let mut tables = Vec::new();
        for (table, space) in &self.tables {
            tables.push((checked_codes(table)?, space));
        }
        Ok(Box::new(Additive(View { tables, table_of: &self.table_of })))
    }
}

struct View<'a> {
    tables: Vec<(Codes<'a>, &'a RegionSpace)>,
    table_of: &'a [u8],
}

impl Terms for View<'_> {
    fn count(&self) -> usize {
        self.tables.len()
    }

    fn start(&self, table: usize, pieces: &[Piece]) -> Result<(u64, u16), TableError> {
        let (_, space) = self.tables[table];
        Ok((space.filling(pieces).into(), self.bound(table, space.key_of(pieces), 0)))
    }

    #[inline(always)]
    fn table_of(&self, _: Piece, step: Move) -> usize {
        self.table_of[step.from.index()].max(self.table_of[step.to.index()]).into()
    }

    #[inline(always)]
    fn moved(&self, table: usize, seen: u64, piece: Piece, step: Move) -> (u64, u32) {
        let (codes, space) = &self.tables[table];
        let filling = space.moved(seen as u32, piece, step);
        let key = space.key(filling, step.from);
        codes.prefetch(key as usize);
        (filling.into(), key)
    }

    #[inline(always)]
    fn key(&self, _: usize, _: u64, key: u32) -> u32 {
        key
    }

    #[inline(always)]
    fn bound(&self, table: usize, key: u32, _: u16) -> u16 {
        let (codes, _) = &self.tables[table];
        (codes.get(key as usize) as u16).wrapping_sub(1)
    }
}
