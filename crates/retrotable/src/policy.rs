//! What answers a question.
//!
//! Use a table that is at hand: shipped, named, or in the cache. Otherwise search, until the searching so far has
//! cost about what the next table would, and then build that table. No run then costs much more than twice the best
//! choice. Tables that take a moment are simply built, except that those which only guide a search wait until one has
//! run for an instant. The tables of simpler puzzles come in ladders of sizes, and each rung is paid for in full.
//!
//! Seeded draws at a distance and quick solutions stand outside this rule: see `sample/table.rs` and `quick.rs`.

use std::sync::Arc;
use std::time::Duration;

use retrotable_generator::Plan;
use retrotable_platform::clock::Stopwatch;
use retrotable_query::{Layout, Table};

use crate::error::Result;
use crate::shelf::{Guides, Shelf, fit, reach};
use crate::solver::Solver;

/// All times here are processor time.
pub(crate) const MOMENT: Duration = Duration::from_secs(1);
const INSTANT: Duration = Duration::from_millis(5);
/// The table that a search meets, where it has no pattern tables and this takes a moment.
const PERIMETER: Plan = Plan::Entries(1_000_000);
/// A table at hand with this many entries does as well.
const AMPLE_PERIMETER: u64 = 100_000;
/// The entries of the tables that any other search meets, as it goes on.
const PERIMETER_LADDER: [u64; 5] = [1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// What to do about boards that a table has not answered.
pub(crate) enum Next {
    /// There is now a better table.
    LookAgain,
    /// Search with what is on the shelf, until the allowance runs out.
    Search { shelf: Arc<Shelf>, allowance: Allowance },
}

/// The processor time that searches may still take before a table is due.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// Until any table, if one is left to build.
    pub next: Option<Duration>,
    /// Until one that is built at the time limit, even though it has not been paid for.
    pub rescue: Option<Duration>,
}

/// Something that could be built, and after how much searching.
struct Step {
    due: Duration,
    work: Work,
}

enum Work {
    /// A table that holds answers.
    Answers(Plan),
    Patterns,
    Perimeter(Plan),
    /// Tables of simpler puzzles, with up to this many boards each.
    Simpler(u128),
}

impl Step {
    fn holds_answers(&self) -> bool {
        matches!(self.work, Work::Answers(_))
    }

    /// A dear table that only guides is no reason to run past the time limit.
    fn rescues(&self) -> bool {
        self.holds_answers() || self.due <= INSTANT
    }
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
            let (due, later): (Vec<Step>, Vec<Step>) = self.steps(&shelf).partition(|step| step.due <= searched);
            // Answers may make guides needless.
            let Some(step) = due.into_iter().min_by_key(|step| (!step.holds_answers(), step.due)) else {
                let wait = |step: &Step| step.due - searched;
                let next = later.iter().map(wait).min();
                let rescue = later.iter().filter(|step| step.rescues()).map(wait).min();
                return Ok(Next::Search { shelf, allowance: Allowance { next, rescue } });
            };
            let started = Stopwatch::start();
            self.take(step)?;
            self.tables.charge_build(started.elapsed());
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

    /// The same, for going through all its boards. A compact table would take a walk to the goal for each, so another is
    /// built if that is allowed.
    pub(crate) fn listable(&self) -> Result<Option<Arc<Table>>> {
        let covering = self.covering()?;
        if covering.as_ref().is_some_and(|table| table.layout() == Layout::Compact) {
            for plan in self.answering_plans().filter(|plan| plan_reaches(plan, self.depth())) {
                if let Some(table) = self.tables.obtain(&plan, None)? {
                    return Ok(Some(table));
                }
            }
        }
        Ok(covering)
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
        plans.sort_by_key(|plan| (reach_of(plan).map(|own| fit(own, depth)), *plan == Plan::Compact));
        for plan in plans {
            if self.tables.open(&plan).is_some() {
                break;
            }
        }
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
        let answering = answering.filter_map(|plan| Some(Step { due: self.due(&plan)?, work: Work::Answers(plan) }));
        let guiding = match shelf.guides {
            Guides::Untried => vec![Step { due: INSTANT, work: Work::Patterns }],
            Guides::Missing => self.perimeter_steps(deepest.map_or(0, |table| table.entries())),
            Guides::Open { .. } => Vec::new(),
        };
        let rungs = shelf.simpler_rungs.iter().rev();
        let simpler = rungs.map(|&(boards, cost)| Step { due: cost.max(INSTANT), work: Work::Simpler(boards) });
        answering.chain(guiding).chain(simpler)
    }

    /// The perimeters that are better than a table of `held` entries. The largest come first, to win a tie.
    fn perimeter_steps(&self, held: u64) -> Vec<Step> {
        let step = |cost: Duration, plan| Step { due: cost.max(INSTANT), work: Work::Perimeter(plan) };
        if self.puzzle().one_blank().is_some() {
            if held >= AMPLE_PERIMETER {
                return Vec::new();
            }
            if self.due(&PERIMETER) == Some(Duration::ZERO) {
                return vec![step(Duration::ZERO, PERIMETER)];
            }
        }
        // A table of the goals alone would add nothing.
        let least = self.puzzle().goal_count().max(held.into());
        let rungs = PERIMETER_LADDER.into_iter().rev().filter(|&entries| u128::from(entries) > least);
        rungs.map(Plan::Entries).filter_map(|plan| Some(step(self.tables.cost(&plan)?, plan))).collect()
    }

    fn due(&self, plan: &Plan) -> Option<Duration> {
        self.tables.cost(plan).map(|cost| if cost <= MOMENT { Duration::ZERO } else { cost })
    }

    fn take(&self, step: Step) -> Result<()> {
        let plan = match step.work {
            Work::Answers(plan) | Work::Perimeter(plan) => plan,
            Work::Patterns => return self.open_patterns(),
            Work::Simpler(boards) => return self.open_simpler(boards),
        };
        // A table to a depth may turn out far dearer than it seemed. It is then given up, and its cost is known better.
        let budget = matches!(plan, Plan::Depth(_)).then(|| 2 * self.tables.searched().max(MOMENT));
        self.tables.obtain(&plan, budget).map(drop)
    }
}

/// How far a plan's table reaches, if that is known beforehand.
fn reach_of(plan: &Plan) -> Option<u32> {
    match plan {
        Plan::Depth(depth) => Some(reach(Some(*depth))),
        Plan::Complete | Plan::Compact => Some(reach(None)),
        Plan::Entries(_) | Plan::Pattern(_) | Plan::Region(_) => None,
    }
}

fn plan_reaches(plan: &Plan, depth: Option<u16>) -> bool {
    reach_of(plan) >= Some(reach(depth))
}
