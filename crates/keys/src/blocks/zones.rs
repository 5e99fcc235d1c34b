//! The *zones* of a pattern: the connected parts of the cells that its pieces leave free.

use retrotable_model::{Cell, OneBlank};
use retrotable_platform::cpu::{self, ones};
use rustc_hash::FxHashMap;

use crate::encoding::Combinations;

/// A pattern's cells are a 32-bit mask.
pub const MAX_PATTERN_CELLS: usize = 32;

/// By cell: which of a mask's zones it lies in.
type Shape = [u8; MAX_PATTERN_CELLS];

/// Numbers the zones of all masks: by the mask, then by their own lowest cell.
#[derive(Debug)]
pub(super) struct Zones {
    masks: Combinations,
    /// By the mask's rank: its first zone, and its shape.
    by_mask: Vec<[u32; 2]>,
    /// Few enough to stay in the cache, since a mask's own cells count as its largest zone.
    shapes: Vec<Shape>,
    count: usize,
}

impl Zones {
    pub fn new(one_blank: &OneBlank, size: usize) -> Self {
        let masks = Combinations::new(one_blank.goal().len(), size);
        let spread = Spread::new(one_blank);
        let mut by_mask = Vec::with_capacity(masks.count() as usize);
        let mut shapes = vec![Shape::default()];
        let mut numbers = FxHashMap::default();
        let mut zones = Vec::new();
        let mut count = 0;
        for rank in 0..masks.count() {
            zones.clear();
            zones.extend(spread.zones(masks.unrank(rank)));
            let mut shape = 0;
            if zones.len() > 1 {
                shape = *numbers.entry(shape_of(&zones)).or_insert_with_key(|&shape| {
                    shapes.push(shape);
                    shapes.len() as u32 - 1
                });
            }
            by_mask.push([count as u32, shape]);
            count += zones.len();
        }
        Self { masks, by_mask, shapes, count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// A mask and one of its free cells, as one number. It starts to load the mask's zones.
    #[inline(always)]
    pub fn lead(&self, mask: u32, cell: Cell) -> u32 {
        let rank = self.masks.rank(mask);
        cpu::prefetch(bytemuck::cast_slice(&self.by_mask), rank as usize * size_of::<[u32; 2]>());
        rank * MAX_PATTERN_CELLS as u32 + u32::from(cell.0)
    }

    /// The zone of that cell.
    #[inline(always)]
    pub fn zone(&self, lead: u32) -> usize {
        let [first, shape] = self.by_mask[lead as usize / MAX_PATTERN_CELLS];
        first as usize + usize::from(self.shapes[shape as usize][lead as usize % MAX_PATTERN_CELLS])
    }
}

fn shape_of(zones: &[u32]) -> Shape {
    let largest = (0..zones.len()).max_by_key(|&zone| zones[zone].count_ones()).unwrap_or(0);
    let mut shape = [largest as u8; MAX_PATTERN_CELLS];
    for zone in (0..zones.len()).filter(|&zone| zone != largest) {
        for cell in ones(zones[zone].into()) {
            shape[cell] = zone as u8;
        }
    }
    shape
}

/// Finds the neighbours of a set of cells, a byte of them at a time.
#[derive(Debug)]
pub(super) struct Spread {
    all: u32,
    by_byte: Box<[[u32; 256]; 4]>,
}

impl Spread {
    pub fn new(one_blank: &OneBlank) -> Self {
        let graph = one_blank.graph();
        let mut by_byte = Box::new([[0; 256]; 4]);
        for cell in graph.cells() {
            let around: u32 = graph.neighbours(cell).iter().map(|neighbour| 1 << neighbour.0).sum();
            for (byte, neighbours) in by_byte[cell.index() / 8].iter_mut().enumerate() {
                *neighbours |= around * (byte as u32 >> (cell.0 % 8) & 1);
            }
        }
        Self { all: graph.cells().map(|cell| 1 << cell.0).sum(), by_byte }
    }

    #[inline(always)]
    pub fn around(&self, cells: u32) -> u32 {
        let by_byte = self.by_byte.iter().zip(cells.to_le_bytes());
        by_byte.fold(0, |around, (neighbours, byte)| around | neighbours[usize::from(byte)])
    }

    /// The free cells that are connected to some others.
    #[inline(always)]
    pub fn zone(&self, mask: u32, mut cells: u32) -> u32 {
        loop {
            let wider = (cells | self.around(cells)) & !mask;
            if wider == cells {
                return cells;
            }
            cells = wider;
        }
    }

    /// A mask's zones, in the order of their numbers.
    pub fn zones(&self, mask: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !mask;
        std::iter::from_fn(move || {
            let zone = (free != 0).then(|| self.zone(mask, free & free.wrapping_neg()))?;
            free &= !zone;
            Some(zone)
        })
    }
}
