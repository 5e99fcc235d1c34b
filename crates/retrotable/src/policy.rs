//! What answers a question.
//!
//! Use a table that is at hand: shipped, named, or in the cache. Otherwise search, until the searching so far has
//! cost about what the next table would, and then build that table. No run then costs much more than twice the best
//! choice. Tables that take a moment are simply built, except that those which only guide a search wait until one has
//! run for an instant.
//!
//! Seeded draws at a distance stand outside this rule: see `sample.rs`.

use std::sync::Arc;
use std::time::Duration;

use retrotable_generator::Plan;
use retrotable_query::Table;
use retrotable_search::{Patterns, partition};

use crate::build::{LARGE_PATTERN_BYTES, SMALL_PATTERN_BYTES};
use crate::error::Result;
use crate::shelf::{Guides, Shelf, fit, reach};
use crate::solver::Solver;

/// All times here are processor time.
const MOMENT: Duration = Duration::from_secs(1);
const INSTANT: Duration = Duration::from_millis(5);
/// The table that a search meets, where it has no pattern tables.
const PERIMETER: Plan = Plan::Entries(1_000_000);
/// A table at hand with this many entries does as well.
const AMPLE_PERIMETER: u64 = 100_000;

/// What to do about boards that a table has not answered.
pub(crate) enum Next {
    /// There is now a better table.
    LookAgain,
    /// Search with what is on the shelf, until the allowance runs out, if there is a table left to build.
    Search { shelf: Arc<Shelf>, allowance: Option<Duration> },
}

/// Something that could be built, and after how much searching.
struct Step {
    due: Duration,
    /// `None` for the pattern tables.
    plan: Option<Plan>,
}

impl Solver {
    /// Opens or builds whatever is due, for a question within `depth` that the table `asked` has left open.
    pub(crate) fn next(&self, asked: Option<&Arc<Table>>, depth: Option<u16>) -> Result<Next> {
        loop {
            self.open_cached(depth);
            let shelf = self.tables.shelf();
            if shelf.best(depth).map(Arc::as_ptr) != asked.map(Arc::as_ptr) {
                return Ok(Next::LookAgain);
            }
            let searched = self.tables.searched();
            let step = self.steps(&shelf).min_by_key(|step| step.due);
            match step {
                Some(step) if step.due <= searched => self.take(step)?,
                _ => return Ok(Next::Search { shelf, allowance: step.map(|step| step.due - searched) }),
            }
        }
    }

    /// A table of every board within the solver's depth, for what no search can do. `None` if it is too large.
    pub(crate) fn covering(&self) -> Result<Option<Arc<Table>>> {
        let depth = self.depth();
        let own = self.puzzle().depth().map(Plan::Depth);
        for plan in self.answering_plans().filter(|plan| plan_reaches(plan, depth)) {
            // A puzzle's own table is the one to describe and list, whatever else the cache holds.
            if Some(&plan) != own.as_ref() {
                self.open_cached(depth);
            }
            if let Some(table) = self.tables.shelf().reaching(depth) {
                return Ok(Some(table.clone()));
            }
            if let Some(table) = self.tables.obtain(&plan, None)? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// Whether answers within `depth` may take a search that no table will cut short.
    pub(crate) fn may_search_long(&self, depth: Option<u16>) -> Result<bool> {
        self.open_cached(depth);
        if self.tables.shelf().reaching(depth).is_some() {
            return Ok(false);
        }
        for plan in self.answering_plans().filter(|plan| plan_reaches(plan, depth)) {
            // Only trying shows what a table to a depth costs.
            if matches!(plan, Plan::Depth(_)) && self.due(&plan) == Some(Duration::ZERO) {
                self.tables.obtain(&plan, Some(2 * MOMENT))?;
            }
            if self.tables.cost(&plan).is_some() || self.tables.shelf().reaching(depth).is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The tables that guide a long search, built if need be.
    pub(crate) fn guiding_tables(&self) -> Result<Vec<Arc<Table>>> {
        self.open_patterns()?;
        match &self.tables.shelf().guides {
            Guides::Open { patterns, .. } => Ok(patterns.tables().cloned().collect()),
            _ => Ok(self.tables.obtain(&PERIMETER, None)?.into_iter().collect()),
        }
    }

    /// Opens the cached table that suits `depth` best, if that is better than those that are open.
    fn open_cached(&self, depth: Option<u16>) {
        let shelf = self.tables.shelf();
        if shelf.reaching(depth).is_some() {
            return;
        }
        let deepest = shelf.best(depth).map(|table| reach(table.depth()));
        let mut plans = self.tables.cached_plans();
        plans.retain(|plan| reach_of(plan) > deepest);
        plans.sort_by_key(|plan| reach_of(plan).map(|own| fit(own, depth)));
        plans.iter().find_map(|plan| self.tables.open(plan));
    }

    /// The tables that may be built to hold answers, the preferred first.
    fn answering_plans(&self) -> impl Iterator<Item = Plan> {
        let own = self.puzzle().depth().map(Plan::Depth);
        let last_resort = || self.depth().filter(|_| self.tables.cost(&Plan::Complete).is_none()).map(Plan::Depth);
        own.into_iter().chain([Plan::Complete]).chain(std::iter::once_with(last_resort).flatten())
    }

    fn steps(&self, shelf: &Shelf) -> impl Iterator<Item = Step> {
        let deepest = shelf.best(None);
        let adds_boards = move |plan: &Plan| reach_of(plan) > deepest.map(|table| reach(table.depth()));
        let answering = self.answering_plans().filter(adds_boards);
        let answering = answering.filter_map(|plan| Some(Step { due: self.due(&plan)?, plan: Some(plan) }));
        let guiding = match shelf.guides {
            Guides::Untried => Some(Step { due: INSTANT, plan: None }),
            Guides::Missing if deepest.is_none_or(|table| table.entries() < AMPLE_PERIMETER) => {
                self.due(&PERIMETER).map(|due| Step { due: due.max(INSTANT), plan: Some(PERIMETER) })
            }
            _ => None,
        };
        answering.chain(guiding)
    }

    fn due(&self, plan: &Plan) -> Option<Duration> {
        self.tables.cost(plan).map(|cost| if cost <= MOMENT { Duration::ZERO } else { cost })
    }

    fn take(&self, step: Step) -> Result<()> {
        let Some(plan) = step.plan else { return self.open_patterns() };
        // A table to a depth may turn out far dearer than it seemed. It is then given up, and its cost is known better.
        let budget = matches!(plan, Plan::Depth(_)).then(|| 2 * self.tables.searched().max(MOMENT));
        self.tables.obtain(&plan, budget).map(drop)
    }

    /// The large pattern tables if the cache has them, or else the small ones.
    fn open_patterns(&self) -> Result<()> {
        let plans =
            |bytes| -> Vec<Plan> { partition(self.puzzle(), bytes).into_iter().flatten().map(Plan::Pattern).collect() };
        let large = plans(LARGE_PATTERN_BYTES);
        let mut tables: Option<Vec<Arc<Table>>> = large.iter().map(|plan| self.tables.open(plan)).collect();
        let mut are_small = false;
        if tables.is_none() {
            let small = plans(SMALL_PATTERN_BYTES);
            tables = small.iter().map(|plan| self.tables.obtain(plan, None)).collect::<Result<_>>()?;
            are_small = small != large;
        }
        let guides = match tables.filter(|tables| !tables.is_empty()) {
            Some(tables) => Guides::Open { patterns: Arc::new(Patterns::new(self.puzzle(), &tables)?), are_small },
            None => Guides::Missing,
        };
        self.tables.change(|shelf| shelf.guides = guides.clone());
        Ok(())
    }
}

/// How far a plan's table reaches, if that is known beforehand.
fn reach_of(plan: &Plan) -> Option<u32> {
    match plan {
        Plan::Depth(depth) => Some(reach(Some(*depth))),
        Plan::Complete => Some(reach(None)),
        Plan::Entries(_) | Plan::Pattern(_) => None,
    }
}

fn plan_reaches(plan: &Plan, depth: Option<u16>) -> bool {
    reach_of(plan) >= Some(reach(depth))
}
