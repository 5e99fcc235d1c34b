//! What is known of a puzzle's tables, by plan.

use std::sync::Arc;
use std::time::Duration;

use retrotable_generator::{Growth, Plan};
use retrotable_query::{Layout, Table, TableError};
use retrotable_search::{Groundwork, Guide, Patterns};

use crate::simpler::Simpler;

/// How things stand with one table.
#[derive(Clone)]
pub(crate) enum Standing {
    Open(Arc<Table>),
    /// It has not been built, and would take about this much processor time.
    Costs(Duration),
    /// It is too large to build unasked.
    Refused,
}

/// The pattern tables that guide a search.
#[derive(Clone, Default)]
pub(crate) enum Guides {
    #[default]
    Untried,
    Missing,
    Open {
        patterns: Arc<Patterns>,
        /// Whether larger ones could be built.
        are_small: bool,
    },
}

/// A shelf never changes. A solver swaps in a changed copy, so lookups take no lock.
#[derive(Clone, Default)]
pub(crate) struct Shelf {
    /// A table that was named by its path, or is shipped.
    pub given: Option<Arc<Table>>,
    plans: Vec<(Plan, Standing)>,
    pub guides: Guides,
    /// Quick solutions use these, even where `guides` are the large ones.
    pub small_patterns: Option<Arc<Patterns>>,
    /// The tables of simpler puzzles that guide a search.
    pub simpler: Simpler,
    /// Those of quick solutions, which are always of one size.
    pub quick_simpler: Option<Simpler>,
    /// The larger sets of such tables that could be built: the most boards in each table, and the cost of all.
    pub simpler_rungs: Vec<(u128, Duration)>,
    /// What the cache holds, once it has been listed.
    pub cached: Option<Vec<Plan>>,
    pub growth: Option<Growth>,
    /// The names of cached tables that proved damaged. Each is rebuilt once.
    pub damaged: Vec<String>,
}

/// A depth as a number, so that "none" compares as the deepest.
#[inline]
pub(crate) fn reach(depth: Option<u16>) -> u32 {
    depth.map_or(u32::MAX, u32::from)
}

/// Whether a table holds every board within `depth`.
#[inline]
pub(crate) fn reaches(table: &Table, depth: Option<u16>) -> bool {
    reach(table.depth()) >= reach(depth)
}

impl Shelf {
    pub fn with(given: Option<Arc<Table>>) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn standing(&self, plan: &Plan) -> Option<&Standing> {
        self.plans.iter().find(|(known, _)| known == plan).map(|(_, standing)| standing)
    }

    pub fn set(&mut self, plan: &Plan, standing: Standing) {
        self.forget(plan);
        self.plans.push((plan.clone(), standing));
    }

    pub fn forget(&mut self, plan: &Plan) {
        self.plans.retain(|(known, _)| known != plan);
    }

    /// Notes that the cache does not have a table after all.
    pub fn unlist(&mut self, plan: &Plan) {
        if let Some(plans) = &mut self.cached {
            plans.retain(|cached| cached != plan);
        }
    }

    /// Has the cache looked at again, and what was refused tried again.
    pub fn refresh(&mut self) {
        self.plans.retain(|(_, standing)| matches!(standing, Standing::Open(_)));
        self.guides = Guides::Untried;
        self.small_patterns = None;
        self.simpler = Simpler::default();
        self.quick_simpler = None;
        self.simpler_rungs.clear();
        self.cached = None;
        self.growth = None;
    }

    /// Takes a damaged table off the shelf.
    pub fn discard(&mut self, name: &str) {
        if self.is_damaged(name) {
            return;
        }
        self.damaged.push(name.into());
        self.plans.retain(|(_, standing)| !matches!(standing, Standing::Open(table) if table.name() == name));
        self.refresh();
    }

    pub fn is_damaged(&self, name: &str) -> bool {
        self.damaged.iter().any(|damaged| damaged == name)
    }

    /// Every open table of the puzzle itself.
    #[inline]
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        let planned = self.plans.iter().filter_map(|(_, standing)| match standing {
            Standing::Open(table) => Some(table),
            _ => None,
        });
        self.given.iter().chain(planned)
    }

    #[inline]
    fn tables_in_use(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables().chain(self.simpler.tables())
    }

    pub fn check_unchanged(&self) -> Result<(), TableError> {
        self.tables_in_use().try_for_each(|table| table.check_unchanged())
    }

    pub fn check_unchanged_lately(&self) -> Result<(), TableError> {
        self.tables_in_use().try_for_each(|table| table.check_unchanged_lately())
    }

    /// The table to ask: the smallest that holds every board within `depth`, or else the deepest. Of two
    /// complete ones, a compact one is the slower.
    #[inline]
    pub fn best(&self, depth: Option<u16>) -> Option<&Arc<Table>> {
        if let Some(given) = self.given.as_ref().filter(|given| reaches(given, depth)) {
            return Some(given);
        }
        let tables = self.tables().filter(|table| table.layout() != Layout::Pattern);
        tables.min_by_key(|table| (fit(reach(table.depth()), depth), table.layout() == Layout::Compact))
    }

    /// What guides a search, except for a perimeter.
    pub fn guide<'a>(&'a self, groundwork: &'a Groundwork) -> Guide<'a> {
        let patterns = match &self.guides {
            Guides::Open { patterns, .. } => Some(&**patterns),
            Guides::Untried | Guides::Missing => None,
        };
        Guide { groundwork, perimeter: None, patterns, regions: &self.simpler.regions, merged: &self.simpler.merged }
    }

    /// The [`best`](Self::best) table, if it holds every board within `depth`.
    pub fn reaching(&self, depth: Option<u16>) -> Option<&Arc<Table>> {
        self.best(depth).filter(|table| reaches(table, depth))
    }
}

/// How well a table suits a question, the best lowest: deep enough first, and then the nearer the better.
#[inline]
pub(crate) fn fit(table_reach: u32, asked: Option<u16>) -> (bool, u32) {
    let falls_short = table_reach < reach(asked);
    (falls_short, table_reach.abs_diff(reach(asked)))
}
