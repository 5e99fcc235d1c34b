//! Tables that were built on first use, kept by what the puzzle is.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use retrotable_generator::{Growth, Plan};
use retrotable_platform::files::{self, Lock, OutputFile};
use retrotable_query::internal::has_residues;
use retrotable_query::{Layout, Table, TableError};
use retrotable_text::Puzzle;
use twox_hash::XxHash3_64;

use crate::error::{Error, Result};

mod names;

use self::names::{LAYERS, OwnFile, name_of};

/// A folder of tables.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
}

/// A table file in the cache.
#[derive(Debug)]
#[non_exhaustive]
pub struct CacheEntry {
    /// Where it is.
    pub path: PathBuf,
    /// The table, unless it is damaged.
    pub table: Result<Table, TableError>,
}

/// `RETROTABLE_CACHE_DIR`, or else `retrotable` in the user's cache folder.
impl Default for Cache {
    fn default() -> Self {
        let chosen = std::env::var_os("RETROTABLE_CACHE_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(files::user_cache_folder()?.join("retrotable"));
        Self { folder: chosen.map(PathBuf::from).or_else(usual) }
    }
}

impl Cache {
    /// A cache in this folder, which is made when first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// No cache: tables are built in memory, and last as long as their solver.
    pub fn none() -> Self {
        Self { folder: None }
    }

    /// The folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The tables in the cache.
    pub fn entries(&self) -> Result<Vec<CacheEntry>> {
        let tables = self.own_files()?.into_iter().filter(|file| file.is_table());
        Ok(tables.map(|file| CacheEntry { table: Table::open(&file.path), path: file.path }).collect())
    }

    /// Removes what retrotable put in the folder, and nothing else. Builds that are under way are left alone.
    /// Returns the number of tables, or else the first failure once the rest has been removed.
    pub fn clear(&self) -> Result<usize> {
        let mut by_entry: BTreeMap<PathBuf, Vec<OwnFile>> = BTreeMap::new();
        for file in self.own_files()? {
            by_entry.entry(file.entry.clone()).or_default().push(file);
        }
        let outcomes: Vec<Result<usize>> = by_entry.iter().map(|(entry, files)| clear_entry(entry, files)).collect();
        outcomes.into_iter().sum()
    }

    pub(crate) fn path(&self, puzzle: &Puzzle, plan: &Plan) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{:032x}-{}", puzzle.id(), name_of(plan))))
    }

    /// The plans of a puzzle's cached tables.
    pub(crate) fn plans(&self, puzzle: &Puzzle) -> Vec<Plan> {
        let files = self.own_files().unwrap_or_default().into_iter();
        files.filter(|file| file.id == puzzle.id() && file.is_table()).filter_map(|file| file.plan).collect()
    }

    /// The cached table, unless it is missing, damaged or not what its name says.
    pub(crate) fn open(&self, puzzle: &Puzzle, plan: &Plan) -> Option<Table> {
        let table = Table::open(self.path(puzzle, plan)?).ok()?;
        let follows_plan = match plan {
            Plan::Depth(depth) => table.depth() == Some(*depth),
            Plan::Entries(_) => table.layout() == Layout::Sorted,
            Plan::Complete => matches!(table.layout(), Layout::Dense | Layout::Sorted) && table.depth().is_none(),
            Plan::Compact => table.layout() == Layout::Compact,
            Plan::Pattern(pieces) => table.pattern() == Some(pieces) && has_residues(&table),
            Plan::Region(cells) => table.region() == Some(cells),
        };
        (follows_plan && table.puzzle().id() == puzzle.id()).then(|| table.seen_as(puzzle))
    }

    /// The sizes of the layers that builds have found. They spare later runs a build that proves too large.
    pub(crate) fn growth(&self, puzzle: &Puzzle) -> Option<Growth> {
        Growth::new(puzzle, self.noted_layers(puzzle).unwrap_or_default())
    }

    /// Keeps the sizes, if they go further than those that are kept and the cache can take them.
    pub(crate) fn note_growth(&self, puzzle: &Puzzle, growth: &Growth) {
        let noted = self.noted_layers(puzzle).map_or(0, |layers| layers.len());
        if let Some(path) = self.layers_path(puzzle).filter(|_| growth.layers().len() > noted) {
            let sizes: String = growth.layers().map(|entries| format!("{entries}\n")).collect();
            let text = format!("{}\n{sizes}", seal(puzzle, &sizes));
            let _ = OutputFile::create(&path, true).and_then(|mut output| {
                output.file().write_all(text.as_bytes())?;
                output.commit()
            });
        }
    }

    /// Removes the sorted tables that one to `depth` has made needless.
    pub(crate) fn remove_shallower(&self, puzzle: &Puzzle, depth: u16) {
        let shallower = self.plans(puzzle).into_iter().filter(|plan| matches!(plan, Plan::Depth(own) if *own < depth));
        for path in shallower.filter_map(|plan| self.path(puzzle, &plan)) {
            if let Ok(Some(_lock)) = Lock::try_take(&path) {
                let _ = files::remove_file(path);
            }
        }
    }

    fn layers_path(&self, puzzle: &Puzzle) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{:032x}-{LAYERS}", puzzle.id())))
    }

    fn noted_layers(&self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        let text = files::read_to_string(self.layers_path(puzzle)?).ok()?;
        let (_, sizes) = text.split_once('\n').filter(|&(first, sizes)| first == seal(puzzle, sizes))?;
        sizes.lines().map(|line| line.parse().ok()).collect()
    }

    fn own_files(&self) -> Result<Vec<OwnFile>> {
        let Some(folder) = self.folder().filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
        let list = || files::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(Error::file("list", folder))?;
        paths.sort();
        Ok(paths.into_iter().filter_map(OwnFile::recognise).collect())
    }
}

/// The first line of a note of layers. Sizes that are damaged, or of another release, could mislead every later run.
fn seal(puzzle: &Puzzle, sizes: &str) -> String {
    let checksum = XxHash3_64::oneshot_with_seed(puzzle.id() as u64, sizes.as_bytes());
    format!("{} {checksum:016x}", env!("CARGO_PKG_VERSION"))
}

/// Removes an entry with all that belongs to it, and returns how many tables that was.
fn clear_entry(entry: &Path, files: &[OwnFile]) -> Result<usize> {
    let Some(_lock) = Lock::try_take(entry).map_err(Error::file("remove", entry))? else { return Ok(0) };
    for path in files.iter().map(|file| &file.path).filter(|path| **path != entry.with_added_extension("lock")) {
        let removed = if path.is_dir() { retrotable_generator::remove_work(path) } else { files::remove_file(path) };
        if let Err(error) = removed
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(Error::file("remove", path)(error));
        }
    }
    Ok(files.iter().filter(|file| file.is_table()).count())
}
