//! The sum of the pattern tables' bounds, kept up to date as pieces move.

use retrotable_keys::blocks::{MAX_PATTERN_CELLS, PatternSpace, Placement};
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{Board, Cell, Move, OneBlank, Piece};
use retrotable_query::internal::{PatternReader, blame, pattern_reader};
use retrotable_query::{Table, TableError};

use crate::estimate::Estimate;
use crate::patterns::{Pattern, Patterns};

/// The board and one image.
const VIEWS: usize = 2;

#[derive(Clone)]
pub(crate) struct PatternEstimate<'a> {
    /// Whether the second view is in use.
    mirrored: bool,
    tables: Vec<Bounds<'a>>,
    views: [View; VIEWS],
}

/// One pattern table, ready to be read.
#[derive(Clone, Copy)]
struct Bounds<'a> {
    reader: PatternReader<'a>,
    space: &'a PatternSpace,
    table: &'a Table,
}

/// The board as one symmetry shows it.
#[derive(Clone, Copy, Default)]
struct View {
    /// Each cell's image.
    cells: [u8; MAX_PATTERN_CELLS],
    /// By piece: the table that follows its image.
    group_of: [u8; MAX_PATTERN_CELLS],
    groups: [Group; MAX_PATTERN_CELLS],
    sum: u32,
}

/// A pattern's placement and its bound, in one word so that it is copied as one.
#[derive(Clone, Copy, Default)]
struct Group(u64);

impl Group {
    #[inline(always)]
    fn new(placement: Placement, moves: u16) -> Self {
        Self(u64::from(placement.mask) | u64::from(placement.order) << 32 | u64::from(moves) << 48)
    }

    #[inline(always)]
    fn placement(self) -> Placement {
        Placement { mask: self.0 as u32, order: (self.0 >> 32) as u16 }
    }

    #[inline(always)]
    fn moves(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

/// A move changes one group in each view.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    group: Group,
    key: u32,
    index: u32,
}

impl View {
    fn new(rules: &OneBlank, tables: &[Bounds], symmetry: &Symmetry, board: &Board) -> Result<Self, TableError> {
        let mut image = board.pieces().to_vec();
        symmetry.apply(board.pieces(), &mut image);
        let blank = Cell(symmetry.cells[board.blank().index()]);
        let mut view = Self::default();
        view.cells[..image.len()].copy_from_slice(&symmetry.cells);
        for (index, Bounds { reader, space, table }) in tables.iter().enumerate() {
            let placement = PatternSpace::placement(reader.pieces(), &image);
            let home = PatternSpace::placement(reader.pieces(), rules.goal());
            let key = space.key(placement, blank) as usize;
            let moves = reader.bound(key, space.is_odd(placement, home)).map_err(|fault| blame(table, fault))?;
            view.groups[index] = Group::new(placement, moves);
            view.sum += u32::from(moves);
            for (piece, renamed) in symmetry.pieces.iter().enumerate() {
                if reader.pieces().contains(renamed) {
                    view.group_of[piece] = index as u8;
                }
            }
        }
        Ok(view)
    }
}

impl<'a> PatternEstimate<'a> {
    pub fn new(patterns: &'a Patterns, board: &Board) -> Result<Self, TableError> {
        let mut tables = Vec::new();
        for Pattern { table, space } in &patterns.patterns {
            let reader = pattern_reader(table).expect("a pattern table");
            tables.push(Bounds { reader, space, table });
        }
        let mut views = [View::default(); VIEWS];
        for (view, symmetry) in views.iter_mut().zip(&patterns.views) {
            *view = View::new(patterns.one_blank(), &tables, symmetry, board)?;
        }
        Ok(Self { mirrored: patterns.views.len() == VIEWS, tables, views })
    }

    #[inline(always)]
    fn prepare_view(&self, view: usize, piece: Piece, step: Move) -> Change {
        let view = &self.views[view];
        // The remainders change nothing, but spare the checks of these indices.
        let from = Cell(view.cells[step.from.index() % MAX_PATTERN_CELLS]);
        let to = Cell(view.cells[step.to.index() % MAX_PATTERN_CELLS]);
        let index = usize::from(view.group_of[usize::from(piece) % MAX_PATTERN_CELLS]);
        let before = view.groups[index % MAX_PATTERN_CELLS];

        let Bounds { reader, space, .. } = &self.tables[index];
        let placement = space.moved(before.placement(), from, to);
        let key = space.key(placement, from);
        reader.prefetch(key as usize);
        Change { group: Group::new(placement, before.moves()), key: key as u32, index: index as u32 }
    }

    #[inline(always)]
    fn bound_view(&self, view: usize, change: &mut Change) -> Result<u32, TableError> {
        let Bounds { reader, table, .. } = &self.tables[change.index as usize];
        let before = change.group.moves();
        let after = reader.bound_after(change.key as usize, before).map_err(|fault| blame(table, fault))?;
        change.group = Group::new(change.group.placement(), after);
        Ok(self.views[view].sum - u32::from(before) + u32::from(after))
    }
}

impl Estimate<OneBlank> for PatternEstimate<'_> {
    type Change = [Change; VIEWS];

    fn value(&self) -> u32 {
        self.views[0].sum.max(self.views[1].sum)
    }

    #[inline(always)]
    fn prepare(&self, _: &OneBlank, pieces: &[Piece], step: Move) -> Self::Change {
        let piece = pieces[step.from.index()];
        let own = self.prepare_view(0, piece, step);
        let image = if self.mirrored { self.prepare_view(1, piece, step) } else { Change::default() };
        [own, image]
    }

    #[inline(always)]
    fn bound(&self, [own, image]: &mut Self::Change) -> Result<u32, TableError> {
        let own = self.bound_view(0, own)?;
        let image = if self.mirrored { self.bound_view(1, image)? } else { 0 };
        Ok(own.max(image))
    }

    #[inline(always)]
    fn toggle(&mut self, changes: &mut Self::Change) {
        for (view, change) in self.views.iter_mut().zip(changes) {
            let group = &mut view.groups[change.index as usize % MAX_PATTERN_CELLS];
            view.sum = view.sum - u32::from(group.moves()) + u32::from(change.group.moves());
            std::mem::swap(group, &mut change.group);
        }
    }
}
