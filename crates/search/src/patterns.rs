//! Additive pattern tables. Each counts only its own pieces' moves, so their bounds add up. A symmetric image of the
//! board is as far from the goal, so it gives a second sum, and the larger counts.

use std::sync::Arc;

use retrotable_keys::blocks::PatternSpace;
use retrotable_model::symmetry::{self, Symmetry};
use retrotable_model::{Model, OneBlank, Piece};
use retrotable_query::internal::blame;
use retrotable_query::{Fault, Table, TableError};

/// Checking a table this small takes milliseconds, and spares every lookup its own check.
const CHECKED_AT_ONCE: u64 = 32 << 20;

/// Pattern tables that between them follow every piece once, for a puzzle with one blank.
pub struct Patterns {
    model: Model,
    pub(crate) patterns: Vec<Pattern>,
    /// The identity, and at most one other.
    pub(crate) views: Vec<Symmetry>,
}

pub(crate) struct Pattern {
    pub table: Arc<Table>,
    /// Patterns of one size share it.
    pub space: Arc<PatternSpace>,
}

impl Patterns {
    /// Joins the tables, and checks the small ones.
    ///
    /// # Panics
    /// If they are not this puzzle's pattern tables for the groups of a [`partition`](crate::partition()).
    pub fn new(model: &Model, tables: &[Arc<Table>]) -> Result<Self, TableError> {
        let mut patterns: Vec<Pattern> = Vec::new();
        for table in tables {
            assert_eq!(table.puzzle().id(), model.id(), "the table belongs to another puzzle");
            let size = pieces(table).len();
            let space = match patterns.iter().find(|other| pieces(&other.table).len() == size) {
                Some(other) => other.space.clone(),
                None => Arc::new(PatternSpace::new(model, size)),
            };
            if space.key_count() != table.entries() || table.entries() > u32::MAX.into() {
                return Err(blame(table, Fault::content("it has the wrong number of entries")));
            }
            if table.bytes() < CHECKED_AT_ONCE {
                table.check()?;
            }
            patterns.push(Pattern { table: table.clone(), space });
        }
        let mut symmetries = symmetry::find(model).into_iter();
        let identity = symmetries.next();
        // An image only adds something if it groups the pieces in another way.
        let other = symmetries.find(|symmetry| !keeps_groups(symmetry, tables));
        let views = identity.into_iter().chain(other).collect();
        Ok(Self { model: model.clone(), patterns, views })
    }

    /// The tables.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.patterns.iter().map(|pattern| &pattern.table)
    }

    /// The moves that the tables count.
    pub(crate) fn one_blank(&self) -> &OneBlank {
        self.model.one_blank().expect("only such a puzzle has patterns")
    }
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
