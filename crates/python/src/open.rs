//! Opens a puzzle, and notes what another process would need to open the same one.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use retrotable::{Cache, Options};

use crate::error::exception;
use crate::signals::{detached, observer};
use crate::solver::Solver;
use crate::source::Source;
use crate::style::Style;
use crate::{Value, boards, numbers};

/// The keywords of `open` that change no answer.
#[derive(Clone, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    threads: Option<NonZero<usize>>,
    memory: Option<u64>,
    /// Absolute. `None` leaves each process its usual cache.
    cache: Option<OsString>,
    time_limit: Option<f64>,
}

/// The file that a solver was opened from.
#[derive(Clone, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct TableFile {
    /// Absolute.
    pub path: OsString,
    pub checksum: u64,
}

impl Settings {
    pub fn options(&self) -> PyResult<Options> {
        let mut options = Options::default();
        options.threads = self.threads;
        options.memory = self.memory;
        if let Some(folder) = &self.cache {
            options.cache = Cache::at(folder);
        }
        options.time_limit = numbers::time_limit(self.time_limit)?;
        options.observer = Some(Arc::new(observer));
        Ok(options)
    }
}

/// Opens "knights", "eight", a sliding puzzle such as "4x4", a .toml definition or a .rtab table. A definition may
/// also be given itself, as TOML text or as a dict with the same keys.
///
/// `memory` is the bytes that a build stays within, `cache` a folder for tables, and `time_limit` the seconds to
/// search for one board. `prefer` is an order of the blank's directions that breaks ties, such as "dlru", and
/// `lowercase` writes those letters small.
#[pyfunction]
#[pyo3(signature = (puzzle, *, goal=None, threads=None, memory=None, cache=None, time_limit=300.0, prefer=None, lowercase=false))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn open(
    py: Python,
    puzzle: &Value,
    goal: Option<Value>,
    #[pyo3(from_py_with = numbers::threads)] threads: Option<NonZero<usize>>,
    #[pyo3(from_py_with = numbers::memory)] memory: Option<u64>,
    cache: Option<PathBuf>,
    #[pyo3(from_py_with = numbers::seconds)] time_limit: Option<f64>,
    prefer: Option<String>,
    lowercase: bool,
) -> PyResult<Solver> {
    let cache = cache.or_else(relative_usual_cache).as_deref().map(absolute);
    let settings = Settings { threads, memory, cache, time_limit };
    let options = settings.options()?;
    let style = Style { prefer, lowercase };

    let (solver, file) = match Source::of(puzzle)? {
        Source::Defined(puzzle) => (retrotable::Solver::new(puzzle, options), None),
        Source::Named(name) => open_named(py, &name, options)?,
    };

    let goal = goal.map(|goal| boards::board(solver.puzzle(), &goal)).transpose()?;
    match goal.filter(|goal| solver.puzzle().goal_count() > 1 || *goal != solver.puzzle().goal()) {
        // The file is of no use for another goal.
        Some(goal) => Solver::new(solver.with_goal(&goal).map_err(exception)?, settings, style, None),
        None => Solver::new(solver, settings, style, file),
    }
}

fn open_named(py: Python, name: &Path, options: Options) -> PyResult<(retrotable::Solver, Option<TableFile>)> {
    let (puzzle, table) = detached(py, || retrotable::resolve(name))?;
    let Some(table) = table else { return Ok((retrotable::Solver::new(puzzle, options), None)) };
    let file = TableFile { path: absolute(name), checksum: table.checksum() };
    Ok((retrotable::Solver::from_table(table, options), Some(file)))
}

/// The environment may name a folder that would move with the working directory.
fn relative_usual_cache() -> Option<PathBuf> {
    Cache::default().folder().filter(|folder| folder.is_relative()).map(Path::to_owned)
}

/// Where there is no working directory, the path stays as it is.
fn absolute(path: &Path) -> OsString {
    // The empty path is the working directory too.
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()).into()
}
