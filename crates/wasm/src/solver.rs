//! What only a solver does, or does in its own way.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use retrotable::{Cache, Event, Extent, Options, Pool, Puzzle, Sampling, Solver, Table};
use retrotable_binding::Failure;
use wasm_bindgen::prelude::*;

use crate::Source;
use crate::error::Result;
use crate::rules::packed;

#[wasm_bindgen]
extern "C" {
    /// Is told of slow work. Each call returns whether to go on.
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn starts_building(this: &Watcher, table: &str) -> bool;
    #[wasm_bindgen(method)]
    fn builds(this: &Watcher, fraction: f64) -> bool;
    #[wasm_bindgen(method)]
    fn searches(this: &Watcher, bound: u16) -> bool;
}

/// How a solver works.
#[wasm_bindgen]
pub struct Settings {
    options: Options,
    is_exact: bool,
}

#[wasm_bindgen]
impl Settings {
    /// `memory` is in bytes, and `time_limit` in seconds.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64, time_limit: f64, is_exact: bool, watcher: Watcher) -> Self {
        let mut options = Options::default();
        options.cache = Cache::none();
        options.memory = Some(memory as u64);
        options.time_limit = Duration::try_from_secs_f64(time_limit).ok();
        options.observer = Some(Arc::new(move |event| match event {
            Event::Building { table, .. } => watcher.starts_building(table),
            Event::Progress(progress) => watcher.builds(progress.fraction),
            Event::Searching { bound, .. } => watcher.searches(bound),
            _ => true,
        }));
        Self { options, is_exact }
    }

    fn open(self, make: impl FnOnce(Options) -> Result<Solver>) -> Result<Source> {
        let solver = make(self.options)?;
        Ok(Source(if self.is_exact { solver.with_depth(None) } else { solver }))
    }
}

/// What a quick search has found out.
#[wasm_bindgen(getter_with_clone)]
pub struct Quick {
    /// As the command gives it.
    pub status: String,
    /// The solution, if there is one.
    pub moves: Option<Vec<i32>>,
    /// None is shorter.
    pub bound: Option<u16>,
}

#[wasm_bindgen]
impl Source {
    /// A built-in puzzle.
    pub fn named(name: &str, settings: Settings) -> Result<Self> {
        let puzzle = retrotable::built_in(name)?.ok_or_else(|| {
            Failure::input(format!(
                "`{}` is no puzzle; give knights, eight or a size such as 4x4",
                retrotable::printable(name)
            ))
        })?;
        settings.open(|options| Ok(Solver::new(puzzle, options)))
    }

    /// From the text of a definition.
    pub fn defined(toml: &str, settings: Settings) -> Result<Self> {
        settings.open(|options| Ok(Solver::new(Puzzle::from_toml(toml)?, options)))
    }

    /// From the bytes of a table.
    pub fn from_table(bytes: Vec<u8>, settings: Settings) -> Result<Self> {
        settings.open(|options| Ok(Solver::from_table(Table::from_bytes("the table", bytes)?, options)))
    }

    /// As JSON.
    pub fn geometry(&self) -> String {
        retrotable_render::geometry(self.0.puzzle()).to_string()
    }

    /// One board.
    pub fn parse(&self, text: &str, blank: Option<String>) -> Result<Vec<u8>> {
        Ok(self.plain().parse(text, blank.as_deref())?)
    }

    /// Any number of boards.
    pub fn parse_all(&self, text: &str, blank: Option<String>) -> Result<Vec<u8>> {
        Ok(self.plain().parse_all(text, blank.as_deref())?)
    }

    /// How many boards lie at each distance.
    pub fn histogram(&self) -> Result<Vec<u64>> {
        Ok(self.0.histogram()?)
    }

    /// The seconds of a native thread that the complete table takes, if it fits.
    pub fn complete_cost(&self) -> Option<f64> {
        self.0.complete_cost().as_ref().map(Duration::as_secs_f64)
    }

    /// Random boards. `pool` is `solvable`, `farthest`, `walk` of `most` moves, or else the distances.
    #[allow(clippy::too_many_arguments, reason = "an object would cost more code on both sides")]
    pub fn sample(
        &self,
        count: usize,
        seed: u64,
        pool: &str,
        least: u16,
        most: u16,
        spread: bool,
        unique: bool,
    ) -> Result<Vec<u8>> {
        let mut sampling = Sampling::new(count, seed);
        sampling.pool = match pool {
            "solvable" => Pool::Solvable,
            "farthest" => Pool::Farthest,
            "walk" => Pool::Walk(most.into()),
            _ => Pool::Distances(least..=most),
        };
        sampling.spread = spread;
        sampling.unique = unique;
        Ok(self.plain().codes(&self.0.draw(&sampling)?))
    }

    /// A short solution.
    pub fn solve_quickly(&self, board: &[u8], effort: u16) -> Result<Quick> {
        let effort = NonZero::new(effort).unwrap_or(NonZero::<u16>::MIN);
        let quick = self.0.solve_quickly(&self.plain().board(board)?, effort)?;
        let moves = quick.moves().map(|moves| moves.iter().map(|&step| packed(self.plain().move_of(step))).collect());
        Ok(Quick { status: quick.status().into(), moves, bound: quick.bound() })
    }

    /// The bytes of a table. `extent` is `complete`, `compact`, `depth`, or else what the definition says.
    pub fn build(&self, extent: &str, depth: u16) -> Result<Vec<u8>> {
        Ok(self.0.build_bytes(match extent {
            "complete" => Extent::Complete,
            "compact" => Extent::Compact,
            "depth" => Extent::Depth(depth),
            _ => Extent::Defined,
        })?)
    }
}
