//! The library against a naive search and against published numbers.

mod builds;
mod cache;
mod compact;
mod damage;
mod definitions;
mod examples;
mod files;
mod fixtures;
mod goals;
mod naive;
mod play;
mod policy;
mod published;
mod quick;
mod random_puzzles;
mod reseal;
mod rule_book;
mod samples;
mod search;
mod shipped;
mod stream;
mod wider;
mod wider_search;

use std::path::Path;

use retrotable::{Boards, Build, Cache, Distance, Extent, Options, Puzzle, Solver, Table};

/// Options that touch no file.
fn uncached() -> Options {
    let mut options = Options::default();
    options.cache = Cache::none();
    options
}

fn open(name: &str) -> Solver {
    Solver::open(name, uncached()).unwrap()
}

fn define(goal: &str, moves: &str) -> Puzzle {
    Puzzle::from_toml(&format!("goal = '''{}'''\nblank = '*'\nmoves = '{moves}'", goal.replace('/', "\n"))).unwrap()
}

fn build_to(solver: &Solver, extent: Extent, path: &Path) -> retrotable::Result<Table> {
    let mut build = Build::default();
    (build.extent, build.output, build.force) = (extent, Some(path.into()), true);
    Ok(solver.build(&build)?.remove(0))
}

/// The bytes of a newly built table.
fn built(solver: &Solver, extent: Extent) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    build_to(solver, extent, &folder.path().join("t.rtab")).unwrap();
    std::fs::read(folder.path().join("t.rtab")).unwrap()
}

fn table(puzzle: &Puzzle, extent: Extent) -> Table {
    Table::from_bytes("test", built(&Solver::new(puzzle.clone(), uncached()), extent)).unwrap()
}

/// Boards from text that has one on each line.
fn parse_all(puzzle: &Puzzle, lines: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Boards {
    let text: Vec<u8> = lines.into_iter().flat_map(|line| [line.as_ref(), b"\n"].concat()).collect();
    puzzle.parse_all(str::from_utf8(&text).unwrap(), &Default::default()).unwrap().boards
}

/// What a table that stops at `depth` says of a board that the naive search found this far away, or not at all.
fn expected(moves: Option<u16>, depth: Option<u16>) -> Distance {
    match moves {
        None => Distance::Unsolvable,
        Some(moves) if depth.is_some_and(|depth| moves > depth) => Distance::Beyond,
        Some(moves) => Distance::Moves(moves),
    }
}
