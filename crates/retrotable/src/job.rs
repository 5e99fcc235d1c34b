//! Runs the generator for one table: into a file, into the cache, or into memory.

use std::io::{self, Cursor, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};
use std::time::Duration;

use retrotable_generator::{BuildError, Growth, Limits, Plan, Resources};
use retrotable_platform::clock::Stopwatch;
use retrotable_platform::files::{self, Lock, OutputFile};
use retrotable_query::Table;
use retrotable_text::{Puzzle, printable};

use crate::error::{Error, Result};
use crate::options::{Event, Options};

/// How long a question waits for another process's build, which may be suspended, before it builds in memory.
const PATIENCE: Duration = Duration::from_secs(60);

/// One table to build.
pub(crate) struct Job<'a> {
    puzzle: &'a Puzzle,
    plan: &'a Plan,
    options: &'a Options,
    /// Only a build that nobody asked for has a limit on its size.
    limits: Limits,
    /// The entries in each layer that it has found.
    layers: Mutex<Vec<u64>>,
}

impl<'a> Job<'a> {
    pub fn new(puzzle: &'a Puzzle, plan: &'a Plan, options: &'a Options, limits: Limits) -> Self {
        Self { puzzle, plan, options, limits, layers: Mutex::default() }
    }

    /// The table from the cache, built there if need be, or in memory if the cache cannot take it.
    pub fn on_first_use(&self, replace: bool) -> Result<Table> {
        self.check()?;
        match self.to_cache(replace) {
            Err(Error::File { .. }) => Ok(Table::from_bytes("in memory", self.to_bytes()?)?),
            built => built,
        }
    }

    /// What the build has shown of the puzzle's layers, if anything.
    pub fn growth(&self) -> Option<Growth> {
        let layers = self.layers.lock().expect("no panic");
        layers.first().and_then(|_| Growth::new(self.puzzle, layers.iter().copied()))
    }

    /// Refuses what is plainly too large, before any file is touched.
    pub fn check(&self) -> Result<()> {
        retrotable_generator::check(self.puzzle, self.plan, self.limits).map_err(Error::Build)
    }

    fn is_unasked(&self) -> bool {
        self.limits.bytes.is_some()
    }

    pub fn to_cache(&self, replace: bool) -> Result<Table> {
        let cache = &self.options.cache;
        let homeless = || Error::file("write to", Path::new("the cache"))(io::Error::other("set RETROTABLE_CACHE_DIR"));
        let path = cache.path(self.puzzle, self.plan).ok_or_else(homeless)?;
        let _lock = self.wait_for_lock(&path)?;
        // Another process may have built it while this one waited.
        if !replace && let Some(table) = cache.open(self.puzzle, self.plan) {
            return Ok(table);
        }
        let built = self.to_file(&path, true);
        if let Some(growth) = self.growth() {
            cache.note_growth(self.puzzle, &growth);
        }
        match (&built, self.plan) {
            (Ok(_), Plan::Depth(depth)) if self.is_unasked() => cache.remove_shallower(self.puzzle, *depth),
            (Ok(_) | Err(Error::Interrupted), _) => {}
            // Nobody would think of looking for these layers, and they may be what filled the disk.
            (Err(_), _) => _ = retrotable_generator::remove_work(&path.with_added_extension("work")),
        }
        Ok(built?.seen_as(self.puzzle))
    }

    fn wait_for_lock(&self, entry: &Path) -> Result<Lock> {
        let failed = Error::file("write", entry);
        entry.parent().map(files::create_dir_all).transpose().map_err(&failed)?;
        let started = Stopwatch::start();
        let mut has_told = false;
        loop {
            if let Some(lock) = Lock::try_take(entry).map_err(&failed)? {
                return Ok(lock);
            }
            if self.is_unasked() && started.elapsed() > PATIENCE {
                return Err(failed(io::ErrorKind::TimedOut.into()));
            }
            if !has_told && !self.options.report(Event::Blocked { table: &self.describe() }) {
                return Err(Error::Interrupted);
            }
            has_told = true;
            self.options.pause()?;
        }
    }

    pub fn to_file(&self, path: &Path, replace: bool) -> Result<Table> {
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::Exists(path.into()),
            _ => Error::file("write", path)(cause),
        };
        let mut output = OutputFile::create(path, replace).map_err(failed)?;
        let bytes = retrotable_generator::least_bytes(self.puzzle, self.plan);
        if bytes > 0 && output.room().is_some_and(|room| room < bytes) {
            let lack = format!("the table takes {} MB, and its disk has less room", bytes.div_ceil(1_000_000));
            return Err(failed(io::Error::new(io::ErrorKind::StorageFull, lack)));
        }
        let work = output.target().with_added_extension("work");
        self.run(output.file(), &work, path)?;
        output.commit().map_err(failed)?;
        Ok(Table::open(path)?)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        // Only a build that outgrows memory uses the folder, so one that cannot be made is no error yet.
        let folder = files::TemporaryFolder::new();
        let work = folder.as_ref().map_or(PathBuf::new(), |folder| folder.path().join("work"));
        let mut bytes = Cursor::new(Vec::new());
        self.run(&mut bytes, &work, &work)?;
        Ok(bytes.into_inner())
    }

    fn run(&self, sink: &mut (impl Write + Seek + Send), work: &Path, blamed: &Path) -> Result<()> {
        self.options.watched(|report| {
            let started = Once::new();
            let progress = |progress| {
                started.call_once(|| {
                    report.tell(Event::Building { table: &self.describe(), first_use: self.is_unasked() });
                });
                report.tell(Event::Progress(progress))
            };
            let layer_found = |distance: u16, entries| {
                let mut layers = self.layers.lock().expect("no panic");
                layers.truncate(distance.into());
                layers.push(entries);
            };
            let threads = self.options.thread_count();
            let resources =
                Resources { threads, limits: self.limits, work, progress: &progress, layer_found: &layer_found };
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
            Plan::Compact => format!("the compact table of {name}"),
            Plan::Pattern(_) | Plan::Region(_) => format!("the pattern tables of {name}"),
        }
    }
}
