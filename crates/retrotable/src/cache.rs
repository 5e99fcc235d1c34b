//! Tables that were built on first use, kept by what the puzzle is.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use retrotable_generator::Plan;

use crate::{Error, Puzzle, Result, Table, TableError};

const KINDS: [&str; 4] = ["depth", "entries", "complete", "pattern"];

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
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("retrotable"));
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
        let tables = self.own_files()?.into_iter().filter(|path| is_table(path));
        Ok(tables.map(|path| CacheEntry { table: Table::open(&path), path }).collect())
    }

    /// Removes what retrotable put in the folder, and nothing else. Returns the number of tables.
    pub fn clear(&self) -> Result<usize> {
        let files = self.own_files()?;
        for path in &files {
            let removed = if path.is_dir() { retrotable_generator::remove_work(path) } else { fs::remove_file(path) };
            removed.map_err(Error::file("remove", path))?;
        }
        Ok(files.iter().filter(|path| is_table(path)).count())
    }

    pub(crate) fn path(&self, puzzle: &Puzzle, plan: &Plan) -> Option<PathBuf> {
        let (kind, number) = match plan {
            Plan::Depth(depth) => (KINDS[0], u64::from(*depth)),
            Plan::Entries(entries) => (KINDS[1], *entries),
            Plan::Complete => (KINDS[2], 0),
            Plan::Pattern(pieces) => (KINDS[3], pieces.iter().map(|piece| 1 << piece).sum()),
        };
        Some(self.folder()?.join(format!("{:032x}-{kind}-{number}.rtab", puzzle.id())))
    }

    /// The cached table, unless it is missing, damaged or not what its name says.
    pub(crate) fn open(&self, puzzle: &Puzzle, plan: &Plan) -> Option<Table> {
        let table = Table::open(self.path(puzzle, plan)?).ok()?;
        let follows_plan = match plan {
            Plan::Depth(depth) => table.depth() == Some(*depth),
            Plan::Entries(_) => table.pattern().is_none(),
            Plan::Complete => table.pattern().is_none() && table.depth().is_none(),
            Plan::Pattern(pieces) => table.pattern() == Some(pieces),
        };
        (follows_plan && table.puzzle().id() == puzzle.id()).then(|| table.seen_as(puzzle))
    }

    /// Waits until no other process builds this entry, and keeps them out until the file is dropped.
    pub(crate) fn lock(entry: &Path) -> io::Result<File> {
        entry.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::create(entry.with_added_extension("lock"))?;
        // Where files cannot be locked, two processes may both build, which only costs time.
        let _ = lock.lock();
        Ok(lock)
    }

    fn own_files(&self) -> Result<Vec<PathBuf>> {
        let Some(folder) = self.folder().filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
        let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(Error::file("list", folder))?;
        paths.retain(|path| path.file_name().and_then(|name| name.to_str()).is_some_and(is_own_name));
        paths.sort();
        Ok(paths)
    }
}

fn is_table(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rtab")
}

fn is_own_name(name: &str) -> bool {
    let stem = [".rtab", ".rtab.lock", ".rtab.work"].iter().find_map(|ending| name.strip_suffix(ending));
    let Some(&[id, kind, number]) = stem.map(|stem| stem.split('-').collect::<Vec<_>>()).as_deref() else {
        return false;
    };
    id.len() == 32 && u128::from_str_radix(id, 16).is_ok() && KINDS.contains(&kind) && number.parse::<u64>().is_ok()
}
