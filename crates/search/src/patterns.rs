//! Pattern tables of distinct pieces. Each counts only its own pieces' moves, so their bounds add up. A symmetric image
//! of the board is as far from the goal, so it gives a second sum, and the larger counts.
//!
//! An entry only tells whether a move raises or lowers the bound. The first bound is the length of a walk to the goal.

use std::sync::Arc;

use fearless_simd::dispatch;
use retrotable_keys::blocks::{MAX_PATTERN_CELLS, PatternSpace, Placement};
use retrotable_model::symmetry::{self, Symmetry};
use retrotable_model::{BLANK, Cell, Model, Move, Piece};
use retrotable_platform::cpu;
use retrotable_query::internal::{Codes, Residues, blame, checked_codes};
use retrotable_query::{Fault, Table, TableError};

use crate::additive::{Additive, Terms};
use crate::bound::Bound;

/// Pattern tables that between them follow every piece once, for a puzzle with one blank.
pub struct Patterns {
    patterns: Vec<Pattern>,
    /// The identity, and at most one other.
    views: Vec<Symmetry>,
    residues: Residues,
}

struct Pattern {
    table: Arc<Table>,
    /// Patterns of one size share it.
    space: Arc<PatternSpace>,
    home: Placement,
    goal_key: u64,
}

impl Patterns {
    /// Joins the tables, and checks them whole. That takes milliseconds, and spares every lookup its own check.
    ///
    /// # Panics
    /// If they are not this puzzle's pattern tables for the groups of a [`partition`](crate::partition()).
    pub fn new(model: &Model, tables: &[Arc<Table>]) -> Result<Self, TableError> {
        let mut patterns = Vec::new();
        for table in tables {
            patterns.push(Pattern::new(model, table, &patterns)?);
        }
        let mut symmetries = symmetry::find(model).into_iter();
        let identity = symmetries.next();
        // An image only adds something if it groups the pieces in another way.
        let other = symmetries.find(|symmetry| !keeps_groups(symmetry, tables));
        Ok(Self { patterns, views: identity.into_iter().chain(other).collect(), residues: Residues::of(model) })
    }

    /// The tables.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.patterns.iter().map(|pattern| &pattern.table)
    }

    pub(crate) fn bounds(&self) -> Result<Vec<Box<dyn Bound + '_>>, TableError> {
        let mut bounds: Vec<Box<dyn Bound>> = Vec::new();
        for symmetry in &self.views {
            bounds.push(Box::new(Additive(View::new(&self.patterns, symmetry, self.residues)?)));
        }
        Ok(bounds)
    }
}

impl Pattern {
    fn new(model: &Model, table: &Arc<Table>, others: &[Self]) -> Result<Self, TableError> {
        assert_eq!(table.puzzle().id(), model.id(), "the table belongs to another puzzle");
        let pieces = pieces(table);
        let known = others.iter().find(|other| other.space.size() == pieces.len());
        let space = known.map_or_else(|| Arc::new(PatternSpace::new(model, pieces.len())), |other| other.space.clone());
        if space.key_count() != table.entries() || table.entries() > u32::MAX.into() {
            return Err(blame(table, Fault::content("it has the wrong number of entries")));
        }
        table.check()?;
        let home = PatternSpace::placement(pieces, model.goal().pieces());
        Ok(Self { table: table.clone(), home, goal_key: space.goal_key(pieces), space })
    }
}

/// The tables, as they see the board through a symmetry.
struct View<'a> {
    symmetry: &'a Symmetry,
    /// Each cell's image.
    cells: [u8; MAX_PATTERN_CELLS],
    /// By piece: the table that follows its image.
    table_of: [u8; MAX_PATTERN_CELLS],
    tables: Vec<Term<'a>>,
    residues: Residues,
}

struct Term<'a> {
    codes: Codes<'a>,
    space: &'a PatternSpace,
    pattern: &'a Pattern,
}

impl<'a> View<'a> {
    fn new(patterns: &'a [Pattern], symmetry: &'a Symmetry, residues: Residues) -> Result<Self, TableError> {
        let mut cells = [0; MAX_PATTERN_CELLS];
        cells[..symmetry.cells.len()].copy_from_slice(&symmetry.cells);
        let mut table_of = [0; MAX_PATTERN_CELLS];
        for (table, image) in table_of.iter_mut().zip(&symmetry.pieces) {
            *table = patterns.iter().position(|pattern| pieces(&pattern.table).contains(image)).unwrap_or(0) as u8;
        }
        let term =
            |pattern: &'a Pattern| Ok(Term { codes: checked_codes(&pattern.table)?, space: &pattern.space, pattern });
        let tables = patterns.iter().map(term).collect::<Result<_, TableError>>()?;
        Ok(Self { symmetry, cells, table_of, tables, residues })
    }
}

impl Term<'_> {
    /// The moves from a placement to the goal's. `None` if the entries lead nowhere.
    #[inline(always)]
    fn descend(&self, residues: Residues, mut placement: Placement, mut blank: Cell) -> Option<u16> {
        let mut key = self.space.key(placement, blank);
        let farthest = (self.pattern.table.histogram().len() - 1) as u16;
        let is_odd = self.space.is_odd(placement, self.pattern.home);
        let room = residues.greatest_distance(self.codes.get(key as usize), is_odd, farthest)?;
        let mut onward = Vec::new();
        for made in 0..room {
            if key == self.pattern.goal_key {
                return Some(made);
            }
            onward.clear();
            self.space.for_each_move(
                placement,
                blank,
                #[inline(always)]
                |moved, blank| {
                    let key = self.space.key(moved, blank);
                    self.codes.prefetch(key as usize);
                    onward.push((moved, blank, key));
                },
            );
            let closer = residues.code(room - made - 1);
            (placement, blank, key) = *onward.iter().find(|(.., key)| self.codes.get(*key as usize) == closer)?;
        }
        (key == self.pattern.goal_key).then_some(room)
    }
}

impl Terms for View<'_> {
    fn count(&self) -> usize {
        self.tables.len()
    }

    fn start(&self, table: usize, board: &[Piece]) -> Result<(u64, u16), TableError> {
        let term = &self.tables[table];
        let image = &mut [BLANK; MAX_PATTERN_CELLS][..board.len()];
        self.symmetry.apply(board, image);
        let blank = Cell(image.iter().position(|&piece| piece == BLANK).expect("there is one blank") as u8);
        let placement = PatternSpace::placement(pieces(&term.pattern.table), image);
        let bound = dispatch!(cpu::level(), _ => term.descend(self.residues, placement, blank));
        let lost = || blame(&term.pattern.table, Fault::content("an entry has no neighbour closer to the goal"));
        Ok((pack(placement), bound.ok_or_else(lost)?))
    }

    #[inline(always)]
    fn table_of(&self, piece: Piece, _: Move) -> usize {
        // The remainders change nothing, but spare the checks of these indices.
        self.table_of[usize::from(piece) % MAX_PATTERN_CELLS].into()
    }

    #[inline(always)]
    fn moved(&self, table: usize, seen: u64, _: Piece, step: Move) -> (u64, u32) {
        let space = self.tables[table].space;
        let from = Cell(self.cells[step.from.index() % MAX_PATTERN_CELLS]);
        let to = Cell(self.cells[step.to.index() % MAX_PATTERN_CELLS]);
        let placement = space.moved(unpack(seen), from, to);
        (pack(placement), space.lead(placement, from))
    }

    #[inline(always)]
    fn key(&self, table: usize, seen: u64, lead: u32) -> u32 {
        let Term { codes, space, .. } = &self.tables[table];
        let key = space.key_by(lead, unpack(seen));
        codes.prefetch(key as usize);
        key as u32
    }

    #[inline(always)]
    fn bound(&self, table: usize, key: u32, before: u16) -> u16 {
        self.residues.distance_after(before, self.tables[table].codes.get(key as usize))
    }
}

#[inline(always)]
fn pack(placement: Placement) -> u64 {
    u64::from(placement.order) << 32 | u64::from(placement.mask)
}

#[inline(always)]
fn unpack(seen: u64) -> Placement {
    Placement { mask: seen as u32, order: (seen >> 32) as u16 }
}

/// Whether the images of each table's pieces all lie in one table.
fn keeps_groups(symmetry: &Symmetry, tables: &[Arc<Table>]) -> bool {
    let image = |piece: Piece| symmetry.pieces[usize::from(piece)];
    let maps_into = |from: &Table, to: &Table| pieces(from).iter().all(|&piece| pieces(to).contains(&image(piece)));
    tables.iter().all(|from| tables.iter().any(|to| maps_into(from, to)))
}

fn pieces(table: &Table) -> &[Piece] {
    table.pattern().expect("a pattern table")
}
