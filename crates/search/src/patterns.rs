//! Additive pattern tables. Each counts only its own pieces' moves, so their bounds add up. A symmetric image of the
//! board is as far from the goal, so it gives a second sum, and the larger counts.

use std::sync::Arc;

use retrotable_puzzle::blocks::{MAX_PATTERN_CELLS, PatternSpace, Placement};
use retrotable_puzzle::symmetry::{self, Symmetry};
use retrotable_puzzle::{Board, Cell, Piece, Puzzle};
use retrotable_query::{Array, Coding, Fault, Table, TableError};

use crate::estimate::Estimate;

/// The board and one image.
const VIEWS: usize = 2;

/// Pattern tables that between them follow every piece once.
pub struct Patterns {
    puzzle: Puzzle,
    tables: Vec<(Arc<Table>, Arc<PatternSpace>)>,
    views: Vec<Symmetry>,
}

impl Patterns {
    /// # Panics
    /// If the tables are not pattern tables for the groups of a [`partition`](crate::partition).
    pub fn new(puzzle: &Puzzle, tables: &[Arc<Table>]) -> Result<Self, TableError> {
        let mut spaced: Vec<(Arc<Table>, Arc<PatternSpace>)> = Vec::new();
        for table in tables {
            let size = pieces(table).len();
            let shared = spaced.iter().find(|(other, _)| pieces(other).len() == size).map(|(_, space)| space.clone());
            let space = shared.unwrap_or_else(|| Arc::new(PatternSpace::new(puzzle, size)));
            if space.key_count() != table.entries() {
                return Err(table.blame(Fault::content("it has the wrong number of entries")));
            }
            spaced.push((table.clone(), space));
        }
        // An image only adds something if it groups the pieces in another way.
        let mut symmetries = symmetry::find(puzzle).into_iter();
        let identity = symmetries.next();
        let regroups = |symmetry: &Symmetry| {
            let holds = |table: &Table, piece: &Piece| pieces(table).contains(&symmetry.pieces[usize::from(*piece)]);
            !tables.iter().all(|from| tables.iter().any(|to| pieces(from).iter().all(|piece| holds(to, piece))))
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            tables: spaced,
            views: identity.into_iter().chain(symmetries.find(regroups)).collect(),
        })
    }

    /// The tables.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables.iter().map(|(table, _)| table)
    }

    pub(crate) fn estimate(&self, board: &Board) -> Result<PatternEstimate<'_>, TableError> {
        let (coding, goal) = (Coding::of(&self.puzzle), self.puzzle.goal());
        let mut estimate = PatternEstimate {
            coding,
            bipartite: self.puzzle.is_bipartite(),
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
                view.groups[group] = Group { placement, moves };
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

#[derive(Clone, Copy, Default)]
struct Group {
    placement: Placement,
    moves: u16,
}

/// A move changes one group in each view.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    key: u64,
    group: Group,
    index: u8,
}

impl PatternEstimate<'_> {
    #[inline(always)]
    fn prepare_view(&self, view: usize, piece: Piece, from: Cell, to: Cell) -> Change {
        let view = &self.views[view];
        let image = |cell: Cell| Cell(view.cells[cell.index() % MAX_PATTERN_CELLS]);
        let index = view.group_of[usize::from(piece) % MAX_PATTERN_CELLS];
        let ((codes, space, _), before) =
            (&self.tables[usize::from(index)], view.groups[usize::from(index) % MAX_PATTERN_CELLS]);
        let placement = space.moved(before.placement, image(from), image(to));
        let key = space.key(placement, image(from));
        codes.prefetch(key as usize);
        Change { key, group: Group { placement, moves: before.moves }, index }
    }

    /// The view's sum after the change.
    #[inline(always)]
    fn complete(&self, view: usize, change: &mut Change) -> Result<u32, TableError> {
        let ((codes, _, table), before) = (&self.tables[usize::from(change.index)], change.group.moves);
        let code = codes.get(change.key as usize).map_err(|fault| table.blame(fault))?;
        change.group.moves = self.coding.dense_distance(code as u32, self.bipartite & before.is_multiple_of(2));
        Ok(self.views[view].sum - u32::from(before) + u32::from(change.group.moves))
    }
}

impl Estimate for PatternEstimate<'_> {
    type Change = [Change; VIEWS];

    fn value(&self) -> u32 {
        self.views[0].sum.max(self.views[1].sum)
    }

    #[inline(always)]
    fn prepare(&self, piece: Piece, from: Cell, to: Cell) -> Self::Change {
        let image = if self.mirrored { self.prepare_view(1, piece, from, to) } else { Change::default() };
        [self.prepare_view(0, piece, from, to), image]
    }

    #[inline(always)]
    fn allows(&self, [own, image]: &mut Self::Change, moves: u32) -> Result<bool, TableError> {
        Ok(self.complete(0, own)? <= moves && (!self.mirrored || self.complete(1, image)? <= moves))
    }

    #[inline(always)]
    fn toggle(&mut self, changes: &mut Self::Change) {
        for (view, change) in self.views.iter_mut().zip(changes) {
            let group = &mut view.groups[usize::from(change.index) % MAX_PATTERN_CELLS];
            view.sum = view.sum - u32::from(group.moves) + u32::from(change.group.moves);
            std::mem::swap(group, &mut change.group);
        }
    }
}
