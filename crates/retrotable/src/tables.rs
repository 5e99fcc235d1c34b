//! The tables behind a solver, each opened or built when first needed.

use std::sync::{Arc, Mutex, OnceLock};

use retrotable_generator::Plan;
use retrotable_search::{Patterns, partition};

use crate::build::{Job, LARGE_PATTERN_BYTES, SMALL_PATTERN_BYTES};
use crate::{BuildError, Error, Options, Puzzle, Result, Table, TableError};

/// Entries in the table that a search meets, where it has no better help.
const PERIMETER_ENTRIES: u64 = 1_000_000;

/// A value that is made once. Making it may fail, and is then tried again.
struct Lazy<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    #[inline]
    fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        if let Some(value) = self.value.get() {
            return Ok(value);
        }
        let _only_one = self.making.lock();
        match self.value.get() {
            Some(value) => Ok(value),
            None => make().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

/// What helps a long search.
pub(crate) struct Guidance {
    pub patterns: Option<Patterns>,
    pub perimeter: Option<Arc<Table>>,
    pub large_patterns_help: bool,
}

/// Where a table is `None`, it would be too large.
pub(crate) struct Tables {
    pub puzzle: Puzzle,
    pub options: Options,
    /// A table that was named by its path, or is shipped.
    pub given: Option<Arc<Table>>,
    /// The depth of the solver's answers.
    pub depth: Option<u16>,
    near: Lazy<Option<Arc<Table>>>,
    complete: Lazy<Option<Arc<Table>>>,
    guidance: Lazy<Guidance>,
    /// Cache files that proved damaged while in use.
    distrusted: Vec<String>,
    /// Takes over once a cache file proves damaged. Other threads may still be reading these tables.
    successor: OnceLock<Box<Tables>>,
}

impl Tables {
    pub fn new(puzzle: Puzzle, options: Options, given: Option<Arc<Table>>, depth: Option<u16>) -> Self {
        let (near, complete, guidance, distrusted, successor) = Default::default();
        Self { puzzle, options, given, depth, near, complete, guidance, distrusted, successor }
    }

    /// Runs `work`, and again with a rebuilt table if one from the cache turns out to be damaged.
    #[inline]
    pub fn repairing<T>(&self, mut work: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        let mut tables = self;
        loop {
            while let Some(successor) = tables.successor.get() {
                tables = successor;
            }
            match work(tables) {
                Err(Error::Table(TableError::Bad { table, .. })) if tables.can_rebuild(&table) => {
                    tables.distrust(table)
                }
                done => return done,
            }
        }
    }

    /// The table that stops at a depth, if the puzzle has one.
    #[inline]
    pub fn near(&self) -> Result<Option<&Arc<Table>>> {
        let open = || match (&self.given, self.puzzle.depth()) {
            (Some(given), depth) if given.depth().is_none_or(|reach| Some(reach) >= depth) => Ok(Some(given.clone())),
            (_, Some(depth)) => self.obtain(&Plan::Depth(depth)),
            (_, None) => Ok(self.depth.and_then(|depth| self.cached(&Plan::Depth(depth)))),
        };
        Ok(self.near.get(open)?.as_ref())
    }

    /// The table that the puzzle came with, or that its own depth calls for.
    fn own(&self) -> Result<Option<&Arc<Table>>> {
        if self.given.is_some() || self.puzzle.depth().is_some() { self.near() } else { Ok(None) }
    }

    pub fn complete(&self) -> Result<Option<&Arc<Table>>> {
        Ok(self.complete.get(|| self.obtain(&Plan::Complete))?.as_ref())
    }

    /// The table that is asked first.
    #[inline]
    pub fn first(&self) -> Result<Option<&Arc<Table>>> {
        match (self.complete.value.get(), self.near()?) {
            (Some(Some(complete)), _) if reaches(self.near()?, self.depth).is_none() => Ok(Some(complete)),
            (_, Some(near)) => Ok(Some(near)),
            (_, None) => self.complete(),
        }
    }

    /// A table that holds every board within `depth`.
    pub fn reaching(&self, depth: Option<u16>) -> Result<Option<Arc<Table>>> {
        if let Some(near) = reaches(self.near()?, depth) {
            return Ok(Some(near.clone()));
        }
        match (self.complete()?, depth) {
            (None, Some(depth)) => self.obtain(&Plan::Depth(depth)),
            (complete, _) => Ok(complete.cloned()),
        }
    }

    /// Like [`reaching`](Self::reaching), but the same table whatever the machine's memory and the solver's depth.
    pub fn always_reaching(&self, depth: Option<u16>) -> Result<Option<Arc<Table>>> {
        if let Some(own) = reaches(self.own()?, depth) {
            return Ok(Some(own.clone()));
        }
        match self.job(&Plan::Complete).check() {
            Err(error @ Error::Build(BuildError::TooLittleMemory { .. })) => {
                self.complete()?.cloned().map(Some).ok_or(error)
            }
            Err(_) if let Some(depth) = depth => self.obtain(&Plan::Depth(depth)),
            _ => Ok(self.complete()?.cloned()),
        }
    }

    /// Whether answers within `depth` may need a search. Does not build the complete table to find out.
    pub fn may_search(&self, depth: Option<u16>) -> Result<bool> {
        let has_complete = || self.cached(&Plan::Complete).is_some() || self.job(&Plan::Complete).check().is_ok();
        Ok(reaches(self.near()?, depth).is_none() && !has_complete())
    }

    pub fn has_guidance(&self) -> bool {
        self.guidance.value.get().is_some()
    }

    pub fn guidance(&self) -> Result<&Guidance> {
        self.guidance.get(|| {
            let plans = |bytes| {
                partition(&self.puzzle, bytes).map(|groups| groups.into_iter().map(Plan::Pattern).collect::<Vec<_>>())
            };
            let large_plans = plans(LARGE_PATTERN_BYTES);
            let exists = |plan| self.options.cache.path(&self.puzzle, plan).is_some_and(|path| path.exists());
            let large = large_plans.as_ref().is_some_and(|plans| plans.iter().all(exists));
            let chosen = if large { large_plans.clone() } else { plans(SMALL_PATTERN_BYTES) };
            let tables = chosen.iter().flatten().map(|plan| self.obtain(plan)).collect::<Result<Option<Vec<_>>>>()?;
            let tables = tables.filter(|tables| !tables.is_empty());
            let patterns = tables.map(|tables| Patterns::new(&self.puzzle, &tables)).transpose()?;
            let perimeter = match self.near()? {
                None if patterns.is_none() => self.obtain(&Plan::Entries(PERIMETER_ENTRIES))?,
                near => near.cloned(),
            };
            Ok(Guidance { patterns, perimeter, large_patterns_help: chosen != large_plans })
        })
    }

    fn cached(&self, plan: &Plan) -> Option<Arc<Table>> {
        self.options.cache.open(&self.puzzle, plan).filter(|_| !self.is_distrusted(plan)).map(Arc::new)
    }

    fn obtain(&self, plan: &Plan) -> Result<Option<Arc<Table>>> {
        if let Some(table) = self.cached(plan) {
            return Ok(Some(table));
        }
        Ok(self.job(plan).on_first_use(self.is_distrusted(plan))?.map(Arc::new))
    }

    fn job<'a>(&'a self, plan: &'a Plan) -> Job<'a> {
        Job { puzzle: &self.puzzle, plan, options: &self.options, first_use: true }
    }

    fn is_distrusted(&self, plan: &Plan) -> bool {
        self.options
            .cache
            .path(&self.puzzle, plan)
            .is_some_and(|path| self.distrusted.contains(&path.display().to_string()))
    }

    fn can_rebuild(&self, table: &String) -> bool {
        !self.distrusted.contains(table) && self.given.as_ref().is_none_or(|given| given.name() != table)
    }

    #[cold]
    fn distrust(&self, table: String) {
        let fresh = Self::new(self.puzzle.clone(), self.options.clone(), self.given.clone(), self.depth);
        self.successor
            .get_or_init(|| Box::new(Self { distrusted: [&self.distrusted[..], &[table]].concat(), ..fresh }));
    }
}

/// The table, if it holds every board within `depth`.
#[inline]
pub(crate) fn reaches(table: Option<&Arc<Table>>, depth: Option<u16>) -> Option<&Arc<Table>> {
    table.filter(|table| table.depth().is_none_or(|reach| depth.is_some_and(|depth| depth <= reach)))
}
