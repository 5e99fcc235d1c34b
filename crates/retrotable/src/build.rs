//! Runs the generator: into a file, into the cache, or into memory.

use std::io::{self, Cursor, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use atomic_write_file::AtomicWriteFile;
use retrotable_generator::{Limits, Plan, Resources};

use crate::{BuildError, Cache, Error, Event, Options, Puzzle, Result, Solver, Table, printable};

/// The largest table that is built unasked.
const FIRST_USE_BYTES: u64 = 1_000_000_000;
/// What all of a puzzle's pattern tables may take.
pub(crate) const SMALL_PATTERN_BYTES: u64 = 32_000_000;
pub(crate) const LARGE_PATTERN_BYTES: u64 = 990_000_000;

/// Which boards a build covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// Those within the puzzle's depth, or all if it has none.
    #[default]
    Defined,
    /// Those within this many moves, in a sorted table.
    Depth(u16),
    /// All of them.
    Complete,
    /// None: the pattern tables that a search builds on first need. For the cache only.
    SmallPatterns,
    /// None: pattern tables of up to 1 GB, which searches then use. For the cache only.
    LargePatterns,
}

/// What [`Solver::build`] builds, and where.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// Which boards.
    pub extent: Extent,
    /// The file to write; without one, the cache is filled.
    pub output: Option<PathBuf>,
    /// Whether to replace a table that exists.
    pub force: bool,
}

impl Solver {
    /// Builds tables, and returns them opened. A file appears whole or not at all.
    pub fn build(&self, build: &Build) -> Result<Vec<Table>> {
        let puzzle = self.puzzle();
        let patterns = |bytes| {
            let groups = retrotable_search::partition(puzzle, bytes).ok_or(Error::Build(BuildError::NoPatterns))?;
            Ok::<_, Error>(groups.into_iter().map(Plan::Pattern).collect())
        };
        let plans = match build.extent {
            Extent::Defined => vec![puzzle.depth().map_or(Plan::Complete, Plan::Depth)],
            Extent::Depth(depth) => vec![Plan::Depth(depth)],
            Extent::Complete => vec![Plan::Complete],
            Extent::SmallPatterns => patterns(SMALL_PATTERN_BYTES)?,
            Extent::LargePatterns => patterns(LARGE_PATTERN_BYTES)?,
        };
        let run = |plan| {
            let job = Job { puzzle, plan, options: self.options(), first_use: false };
            job.check()?;
            match &build.output {
                Some(_) if matches!(plan, Plan::Pattern(_)) => Err(Error::PatternsToFile),
                Some(path) => job.to_file(path, build.force),
                None => job.to_cache(build.force),
            }
        };
        plans.iter().map(run).collect()
    }
}

/// One table to build.
pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub first_use: bool,
}

impl Job<'_> {
    /// The table from the cache, built there if need be, or in memory if the cache cannot take it.
    /// `None` if it is too large to build unasked.
    pub fn on_first_use(&self, rebuild: bool) -> Result<Option<Table>> {
        let cached = self.check().and_then(|()| self.to_cache(rebuild));
        match cached.or_else(|error| if matches!(error, Error::File { .. }) { self.to_memory() } else { Err(error) }) {
            Err(Error::Build(
                BuildError::KeysTooWide | BuildError::TooLarge { .. } | BuildError::TooLittleMemory { .. },
            )) => Ok(None),
            built => built.map(Some),
        }
    }

    /// Refuses what is plainly too large, before any file is touched.
    pub fn check(&self) -> Result<()> {
        retrotable_generator::check(self.puzzle, self.plan, self.limits()).map_err(Error::Build)
    }

    fn limits(&self) -> Limits {
        Limits { memory: self.options.memory_limit(), bytes: self.first_use.then_some(FIRST_USE_BYTES) }
    }

    fn to_cache(&self, rebuild: bool) -> Result<Table> {
        let cache = &self.options.cache;
        let homeless = || Error::file("write to", Path::new("the cache"))(io::Error::other("set RETROTABLE_CACHE_DIR"));
        let path = cache.path(self.puzzle, self.plan).ok_or_else(homeless)?;
        let _lock = Cache::lock(&path).map_err(Error::file("write", &path))?;
        // Another process may have built it while this one waited.
        cache.open(self.puzzle, self.plan).filter(|_| !rebuild).map_or_else(|| self.to_file(&path, true), Ok)
    }

    fn to_file(&self, path: &Path, replace: bool) -> Result<Table> {
        let failed = Error::file("write", path);
        let check_free = || match path.metadata() {
            Ok(found) if !found.is_file() => Err(failed(io::Error::other("it is not a regular file"))),
            Ok(_) if !replace => Err(Error::Exists(path.into())),
            _ => Ok(()),
        };
        check_free()?;
        // Through a link, replace the file and not the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let mut file = AtomicWriteFile::open(&target).map_err(&failed)?;
        self.run(&mut file, &target.with_added_extension("work"), path)?;
        check_free()?;
        file.commit().map_err(&failed)?;
        Ok(Table::open(path)?)
    }

    fn to_memory(&self) -> Result<Table> {
        // Only a build that outgrows memory uses the folder, so one that cannot be made is no error yet.
        let folder = tempfile::tempdir();
        let work = folder
            .as_ref()
            .map_or_else(|_| std::env::temp_dir(), |folder| folder.path().into())
            .join("retrotable.work");
        let mut bytes = Cursor::new(Vec::new());
        self.run(&mut bytes, &work, &work)?;
        Ok(Table::from_bytes("in memory", bytes.into_inner())?)
    }

    fn run(&self, sink: &mut (impl Write + Seek + Send), work: &Path, blamed: &Path) -> Result<()> {
        self.options.watched(|report| {
            let started = Once::new();
            let progress = |progress| {
                started.call_once(|| {
                    report(Event::Building { table: &self.describe(), first_use: self.first_use });
                });
                report(Event::Progress(progress))
            };
            let (threads, limits) = (self.options.thread_count(), self.limits());
            let resources = Resources { threads, limits, work, progress: &progress };
            retrotable_generator::build(self.puzzle, self.plan, &resources, sink).map_err(|error| match error {
                BuildError::Io(cause) if cause.kind() == io::ErrorKind::OutOfMemory => Error::OutOfMemory,
                BuildError::Io(cause) => Error::file("write", blamed)(cause),
                refusal => Error::Build(refusal),
            })
        })
    }

    fn describe(&self) -> String {
        let name = printable(self.puzzle.name());
        match self.plan {
            Plan::Depth(depth) => format!("the table of {name} to depth {depth}"),
            Plan::Entries(_) => format!("the table of {name} near its goal"),
            Plan::Complete => format!("the complete table of {name}"),
            Plan::Pattern(_) => format!("the pattern tables of {name}"),
        }
    }
}
