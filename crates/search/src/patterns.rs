//! Additive pattern tables. Each counts only its own pieces' moves, so their bounds add up. A symmetric image of the
//! board is as far from the goal, so it gives a second sum, and the larger counts.

use std::sync::Arc;

use retrotable_keys::blocks::{MAX_PATTERN_CELLS, PatternSpace, Placement};
use retrotable_model::symmetry::{self, Symmetry};
use retrotable_model::{Board, Cell, Model, Piece};
use retrotable_query::{Array, Coding, Fault, Table, TableError};

use crate::estimate::Estimate;

/// The board and one image.
const VIEWS: usize = 2;
/// Checking a table this small takes milliseconds, and spares every lookup its own check.
const CHECKED_AT_ONCE: u64 = 32 << 20;

/// Pattern tables that between them follow every piece once.
pub struct Patterns {
    model: Model,
    tables: Vec<(Arc<Table>, Arc<PatternSpace>)>,
    views: Vec<Symmetry>,
}

impl Patterns {
    /// # Panics
    /// If the tables are not pattern tables for the groups of a [`partition`](crate::partition).
    pub fn new(model: &Model, tables: &[Arc<Table>]) -> Result<Self, TableError> {
        let mut spaced: Vec<(Arc<Table>, Arc<PatternSpace>)> = Vec::new();
        for table in tables {
            let size = pieces(table).len();
            let shared = spaced.iter().find(|(other, _)| pieces(other).len() == size).map(|(_, space)| space.clone());
            let space = shared.unwrap_or_else(|| Arc::new(PatternSpace::new(model, size)));
            if space.key_count() != table.entries() || table.entries() > u32::MAX.into() {
                return Err(table.blame(Fault::content("it has the wrong number of entries")));
            }
            if table.bytes() < CHECKED_AT_ONCE {
                table.check()?;
            }
            spaced.push((table.clone(), space));
        }
        // An image only adds something if it groups the pieces in another way.
        let mut symmetries = symmetry::find(model).into_iter();
        let identity = symmetries.next();
        let regroups = |symmetry: &Symmetry| {
            let holds = |table: &Table, piece: &Piece| pieces(table).contains(&symmetry.pieces[usize::from(*piece)]);
            !tables.iter().all(|from| tables.iter().any(|to| pieces(from).iter().all(|piece| holds(to, piece))))
        };
        Ok(Self {
            model: model.clone(),
            tables: spaced,
            views: identity.into_iter().chain(symmetries.find(regroups)).collect(),
        })
    }

    /// The tables.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables.iter().map(|(table, _)| table)
    }

    pub(crate) fn estimate(&self, board: &Board) -> Result<PatternEstimate<'_>, TableError> {
        let (coding, goal) = (Coding::of(&self.model), self.model.goal());
        let mut estimate = PatternEstimate {
            coding,
            bipartite: self.model.is_bipartite(),
            mirrored: self.views.len() == VIEWS,
            tables: self.tables.iter().map(|(table, space)| (table.codes(), &**space, &**table)).collect(),
            views: Default::default(),
        };
        for (view, symmetry) in estimate.views.iter_mut().zip(&self.views) {
            let mut image = board.pieces().to_vec();
            symmetry.apply(board.pieces(), &mut image);
            view.cells[..image.len()].copy_from_slice(&symmetry.cells);
            for (group, (table, space)) in self.tables.iter().enumerate() {
                let [placement, home] =
                    [&image, goal.pieces()].map(|board| PatternSpace::placement(pieces(table), board));
                let key = space.key(placement, Cell(symmetry.cells[board.blank().index()]));
                let code = table.codes().get(key as usize).map_err(|fault| table.blame(fault))?;
                let moves = coding.dense_distance(code as u32, space.is_odd(placement, home));
                view.groups[group] = Group::new(placement, moves);
                view.sum += u32::from(moves);
                for (piece, renamed) in symmetry.pieces.iter().enumerate() {
                    if pieces(table).contains(renamed) {
                        view.group_of[piece] = group as u8;
                    }
                }
            }
        }
        Ok(estimate)
    }
}

fn pieces(table: &Table) -> &[Piece] {
    table.pattern().expect("a pattern table")
}

#[derive(Clone)]
pub(crate) struct PatternEstimate<'a> {
    coding: Coding,
    bipartite: bool,
    mirrored: bool,
    tables: Vec<(Array<'a>, &'a PatternSpace, &'a Table)>,
    views: [View; VIEWS],
}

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

impl PatternEstimate<'_> {
    #[inline(always)]
    fn prepare_view(&self, view: usize, piece: Piece, from: Cell, to: Cell) -> Change {
        let view = &self.views[view];
        let image = |cell: Cell| Cell(view.cells[cell.index() % MAX_PATTERN_CELLS]);
        let index = usize::from(view.group_of[usize::from(piece) % MAX_PATTERN_CELLS]);
        let ((codes, space, _), before) = (&self.tables[index], view.groups[index % MAX_PATTERN_CELLS]);
        let placement = space.moved(before.placement(), image(from), image(to));
        let key = space.key(placement, image(from));
        codes.prefetch(key as usize);
        Change { group: Group::new(placement, before.moves()), key: key as u32, index: index as u32 }
    }

    #[inline(always)]
    fn bound_view(&self, view: usize, change: &mut Change) -> Result<u32, TableError> {
        let ((codes, _, table), before) = (&self.tables[change.index as usize], change.group.moves());
        let code = codes.get(change.key as usize).map_err(|fault| table.blame(fault))?;
        let after = self.coding.dense_distance(code as u32, self.bipartite & before.is_multiple_of(2));
        change.group = Group::new(change.group.placement(), after);
        Ok(self.views[view].sum - u32::from(before) + u32::from(after))
    }
}

impl Estimate for PatternEstimate<'_> {
    type Change = [Change; VIEWS];

    fn value(&self) -> u32 {
        self.views[0].sum.max(self.views[1].sum)
    }

    #[inline(always)]
    fn prepare(&self, piece: Piece, from: Cell, to: Cell) -> Self::Change {
        [
            self.prepare_view(0, piece, from, to),
            if self.mirrored { self.prepare_view(1, piece, from, to) } else { Change::default() },
        ]
    }

    #[inline(always)]
    fn bound(&self, [own, image]: &mut Self::Change) -> Result<u32, TableError> {
        Ok(self.bound_view(0, own)?.max(if self.mirrored { self.bound_view(1, image)? } else { 0 }))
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
