use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use retrotable::{Cache, Distance, Error, Event, Solver, Table};

use crate::{open, uncached};

/// Answers every board of a puzzle with a new solver, and returns how many tables that built.
fn builds_on_use(folder: &Path) -> usize {
    let (builds, mut options) = (Arc::new(AtomicUsize::new(0)), uncached());
    let counter = builds.clone();
    options.cache = Cache::at(folder);
    options.observer = Some(Arc::new(move |event| {
        counter.fetch_add(matches!(event, Event::Building { .. }).into(), Relaxed);
        true
    }));
    let solver = Solver::open("3x3", options).unwrap();
    let distances = solver.distances(&solver.sample(181_440, 1).unwrap()).unwrap();
    assert_eq!(distances.iter().filter(|&&distance| distance == Distance::Moves(24)).count(), 24_047);
    builds.load(Relaxed)
}

#[test]
fn several_first_uses_at_once_build_once() {
    let folder = tempfile::tempdir().unwrap();
    let builds = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| builds_on_use(folder.path()))).map(|user| user.join().unwrap())
    });
    assert_eq!(builds.iter().sum::<usize>(), 1);
}

#[test]
fn a_damaged_entry_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    builds_on_use(folder.path());
    let path = Cache::at(folder.path()).entries().unwrap().remove(0).path;
    let good = fs::read(&path).unwrap();
    let flipped = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
    let others = [Vec::new(), good[..good.len() / 2].into(), retrotable_data::EIGHT.table.into()];
    for damaged in [8, 40, good.len() / 2].map(flipped).into_iter().chain(others) {
        fs::write(&path, damaged).unwrap();
        assert_eq!(builds_on_use(folder.path()), 1);
        assert!(fs::read(&path).unwrap() == good);
    }
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!([(); 2].map(|()| builds_on_use(&file.path().join("cache"))), [1, 1]);
}

#[test]
fn clearing_leaves_other_files() {
    let folder = tempfile::tempdir().unwrap();
    builds_on_use(folder.path());
    fs::write(folder.path().join("mine.rtab"), retrotable_data::EIGHT.table).unwrap();
    assert_eq!(Cache::at(folder.path()).clear().unwrap(), 1);
    let left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["mine.rtab"]);
}

#[test]
fn goals_that_share_a_table_keep_their_own_labels_and_boards() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), uncached());
    options.cache = Cache::at(folder.path());
    let first = Solver::open("2x3", options).unwrap();
    let swapped = first.puzzle().parse("213450").unwrap();
    assert_eq!(first.distance(&swapped).unwrap(), Distance::Unsolvable);
    let second = first.with_goal(&swapped).unwrap();
    let table = second.table().unwrap().unwrap();
    assert_eq!(table.distance(&table.puzzle().parse("213450").unwrap()).unwrap(), Distance::Moves(0));
    assert!(second.distance(&swapped).is_err());
    assert_eq!(Cache::at(folder.path()).entries().unwrap().len(), 1);
}

#[test]
fn a_callers_own_table_error_is_not_taken_for_damage() {
    let refuse = || Err(Error::from(Table::from_bytes("the caller's", Vec::new()).unwrap_err()));
    let solver = open("4x4");
    let boards = solver.sample(2, 1).unwrap();
    assert!(matches!(solver.distances_as_found(&boards, |_, _| refuse()), Err(Error::Table(_))));
    assert!(matches!(solver.quick_as_found(&boards, NonZero::<u16>::MIN, |_, _| refuse()), Err(Error::Table(_))));
}
