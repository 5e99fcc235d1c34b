//! The tables behind a solver: opens, prices, builds and repairs them by plan. `policy.rs` says which, and when.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use arc_swap::ArcSwap;
use retrotable_generator::{BuildError, Growth, Limits, Plan, complete_cost, region_cost, sorted_cost};
use retrotable_platform::clock::Stopwatch;
use retrotable_platform::threads;
use retrotable_query::{Table, TableError};
use retrotable_search::Groundwork;
use retrotable_text::Puzzle;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::job::Job;
use crate::options::Options;
use crate::shelf::{Shelf, Standing};

/// The most disk, and the most memory, that a build takes unasked.
pub(crate) const UNASKED_BYTES: u64 = 1_000_000_000;

pub(crate) struct Tables {
    pub puzzle: Puzzle,
    pub options: Options,
    /// The tables of other goals: see `goals.rs`.
    pub by_shape: ArcSwap<FxHashMap<Vec<u8>, Arc<Tables>>>,
    shelf: ArcSwap<Shelf>,
    groundwork: OnceLock<Groundwork>,
    /// The processor time of all searches so far.
    searched_nanos: AtomicU64,
    /// The time of all builds that questions have led to.
    built_nanos: AtomicU64,
    /// The process in which a thread is building, or 0. A mutex would stay locked for good in a forked child.
    builder: AtomicU32,
}

/// The right to build, until it is dropped.
struct Turn<'a>(&'a AtomicU32);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.store(0, Ordering::Release);
    }
}

impl Tables {
    pub fn new(puzzle: Puzzle, options: Options, given: Option<Table>) -> Self {
        let shelf = ArcSwap::from_pointee(Shelf::with(given.map(Arc::new)));
        Self {
            puzzle,
            options,
            by_shape: ArcSwap::default(),
            shelf,
            groundwork: OnceLock::new(),
            searched_nanos: AtomicU64::new(0),
            built_nanos: AtomicU64::new(0),
            builder: AtomicU32::new(0),
        }
    }

    pub fn shelf(&self) -> Arc<Shelf> {
        self.shelf.load_full()
    }

    pub fn groundwork(&self) -> &Groundwork {
        self.groundwork.get_or_init(|| Groundwork::new(&self.puzzle))
    }

    pub fn change(&self, change: impl Fn(&mut Shelf)) {
        self.shelf.rcu(|shelf| {
            let mut changed = Shelf::clone(shelf);
            change(&mut changed);
            changed
        });
    }

    pub fn searched(&self) -> Duration {
        Duration::from_nanos(self.searched_nanos.load(Ordering::Relaxed))
    }

    pub fn charge_search(&self, time: Duration) {
        self.searched_nanos.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    pub fn charge_build(&self, time: Duration) {
        self.built_nanos.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// Tells the time from now on, less that of builds, which no time limit counts.
    pub fn start_timing(&self) -> impl Copy + Fn() -> Duration {
        let built = || Duration::from_nanos(self.built_nanos.load(Ordering::Relaxed));
        let built_before = built();
        let started = Stopwatch::start();
        move || started.elapsed().saturating_sub(built() - built_before)
    }

    /// Runs `work`, and again without a table from the cache if that turns out to be damaged.
    #[inline]
    pub fn repairing<T>(&self, mut work: impl FnMut(&Shelf) -> Result<T>) -> Result<T> {
        loop {
            let shelf = self.shelf.load();
            match work(&shelf) {
                Err(Error::Table(error)) if can_repair(&shelf, &error) => {
                    self.change(|shelf| shelf.discard(error.table()));
                }
                done => return done,
            }
        }
    }

    /// What the cache holds for this puzzle.
    pub fn cached_plans(&self) -> Vec<Plan> {
        if let Some(plans) = &self.shelf.load().cached {
            return plans.clone();
        }
        let plans = self.options.cache.plans(&self.puzzle);
        self.change(|shelf| shelf.cached = Some(plans.clone()));
        plans
    }

    /// The table, if it is open or the cache has it.
    pub fn open(&self, plan: &Plan) -> Option<Arc<Table>> {
        if let Some(Standing::Open(table)) = self.shelf.load().standing(plan) {
            return Some(table.clone());
        }
        let Some(table) = self.options.cache.open(&self.puzzle, plan).filter(|_| !self.is_damaged(plan)) else {
            self.change(|shelf| shelf.unlist(plan));
            return None;
        };
        Some(self.shelve(plan, table))
    }

    /// The processor time that it takes to get a table. `None` if it is open already, or too large to build unasked.
    pub fn cost(&self, plan: &Plan) -> Option<Duration> {
        match self.shelf.load().standing(plan) {
            Some(Standing::Costs(cost)) => return Some(*cost),
            Some(_) => return None,
            None => {}
        }
        let cost = self.estimate(plan);
        self.change(|shelf| {
            if shelf.standing(plan).is_none() {
                shelf.set(plan, cost.map_or(Standing::Refused, Standing::Costs));
            }
        });
        cost
    }

    /// The table, built unasked if need be. `None` if it is too large, or would take more than `budget`.
    pub fn obtain(&self, plan: &Plan, budget: Option<Duration>) -> Result<Option<Arc<Table>>> {
        let _turn = self.wait_for_turn()?;
        if let Some(table) = self.open(plan) {
            return Ok(Some(table));
        }
        if self.cost(plan).is_none() {
            return Ok(None);
        }
        let bytes = budget.map_or(UNASKED_BYTES, |budget| self.bytes_for(budget).min(UNASKED_BYTES));
        let limits = Limits { bytes: Some(bytes), ..self.unasked_limits() };
        match self.build(plan, limits, self.is_damaged(plan)) {
            Ok(table) => return Ok(Some(table)),
            // The layers that were found give it a new price.
            Err(Error::Build(BuildError::TooLarge { .. })) if bytes < UNASKED_BYTES => {
                self.change(|shelf| shelf.forget(plan));
            }
            Err(Error::Build(_) | Error::OutOfMemory | Error::File { .. } | Error::Table(TableError::Io { .. })) => {
                self.change(|shelf| shelf.set(plan, Standing::Refused));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// Builds a table that a question needs: into the cache, or into memory if the cache cannot take it.
    pub fn build(&self, plan: &Plan, limits: Limits, replace: bool) -> Result<Arc<Table>> {
        let job = Job::new(&self.puzzle, plan, &self.options, limits);
        let built = job.on_first_use(replace);
        if let Some(found) = job.growth() {
            let is_longer = |known: &Growth| known.layers().len() > found.layers().len();
            let growth = self.growth().filter(is_longer).unwrap_or(found);
            self.change(|shelf| shelf.growth = Some(growth.clone()));
        }
        self.change(|shelf| shelf.cached = None);
        Ok(self.shelve(plan, built?))
    }

    /// Waits until no other thread builds for this solver.
    pub fn wait_for_turn(&self) -> Result<impl Drop> {
        let process = threads::process_id();
        while self.builder.swap(process, Ordering::Acquire) == process {
            self.options.pause()?;
        }
        Ok(Turn(&self.builder))
    }

    /// The layers that builds have found so far. `None` if the puzzle has no sorted tables.
    pub fn growth(&self) -> Option<Growth> {
        if let Some(growth) = &self.shelf.load().growth {
            return Some(growth.clone());
        }
        let growth = self.options.cache.growth(&self.puzzle)?;
        self.change(|shelf| _ = shelf.growth.get_or_insert_with(|| growth.clone()));
        Some(growth)
    }

    pub fn is_damaged(&self, plan: &Plan) -> bool {
        let shelf = self.shelf.load();
        let path = self.options.cache.path(&self.puzzle, plan);
        path.is_some_and(|path| shelf.is_damaged(&path.display().to_string()))
    }

    fn shelve(&self, plan: &Plan, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        self.change(|shelf| shelf.set(plan, Standing::Open(table.clone())));
        table
    }

    pub fn fits_unasked(&self, plan: &Plan) -> bool {
        retrotable_generator::check(&self.puzzle, plan, self.unasked_limits()).is_ok()
    }

    fn unasked_limits(&self) -> Limits {
        Limits { memory: self.options.memory_limit().min(UNASKED_BYTES), bytes: Some(UNASKED_BYTES) }
    }

    fn estimate(&self, plan: &Plan) -> Option<Duration> {
        if self.cached_plans().contains(plan) && !self.is_damaged(plan) {
            return Some(Duration::ZERO);
        }
        if !self.fits_unasked(plan) {
            return None;
        }
        match plan {
            Plan::Complete | Plan::Compact => Some(complete_cost(&self.puzzle)),
            Plan::Entries(entries) => Some(sorted_cost(&self.puzzle, *entries as f64)),
            Plan::Pattern(_) => Some(Duration::ZERO),
            Plan::Region(cells) => Some(region_cost(&self.puzzle, cells)),
            Plan::Depth(depth) => {
                let growth = self.growth()?;
                let bytes = growth.bytes(*depth);
                (bytes <= UNASKED_BYTES as f64).then(|| sorted_cost(&self.puzzle, bytes / growth.entry_bytes()))
            }
        }
    }

    /// The size of the sorted table that this much processor time builds.
    fn bytes_for(&self, time: Duration) -> u64 {
        const ENTRIES: f64 = 1e6;
        let entries = ENTRIES * time.div_duration_f64(sorted_cost(&self.puzzle, ENTRIES));
        self.growth().map_or(0, |growth| (entries * growth.entry_bytes()) as u64)
    }
}

fn can_repair(shelf: &Shelf, error: &TableError) -> bool {
    let is_given = shelf.given.as_ref().is_some_and(|given| given.name() == error.table());
    !matches!(error, TableError::Io { .. }) && !is_given && !shelf.is_damaged(error.table())
}
