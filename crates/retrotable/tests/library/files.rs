//! Files that other programs, builds and users get at.

use std::fs::{self, File};
use std::sync::{Arc, Barrier};

use retrotable::{Build, Cache, Error, Event, Extent, QueryError, Solver, Table, TableError};

use crate::{built, open, uncached};

fn names(folder: &tempfile::TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn cached_in(folder: &tempfile::TempDir, name: &str, observer: fn(Event) -> bool) -> Solver {
    let mut options = uncached();
    options.cache = Cache::at(folder.path());
    options.threads = std::num::NonZero::new(1);
    options.observer = Some(Arc::new(observer));
    Solver::open(name, options).unwrap()
}

#[test]
fn a_table_that_is_written_into_gives_an_error_and_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.rtab");
    fs::write(&path, built(&open("3x3"), Extent::Complete)).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    let table = Table::open(&path).unwrap();
    let solver = Solver::open(&path, uncached()).unwrap();
    let boards = solver.sample(100_000, 1).unwrap();
    assert_eq!(table.distances(&boards).unwrap(), solver.distances(&boards).unwrap());

    let length = table.bytes() as usize;
    std::io::Write::write_all(&mut File::options().write(true).open(&path).unwrap(), &vec![0x55; length]).unwrap();
    let is_changed = |error| matches!(error, QueryError::Table(TableError::Changed { .. }));
    assert!(is_changed(table.distances(&boards).unwrap_err()));
    assert!(is_changed(table.distance(&boards.board(0)).unwrap_err()));
    assert!(is_changed(table.solutions(&boards).unwrap_err()));
    assert!(is_changed(table.sample(0..=5, 1, 1).unwrap_err()));
    assert!(solver.distances(&boards).unwrap_err().to_string().contains("t.rtab: it was changed while in use"));
    assert!(solver.for_each_board(|_, _| Ok(())).is_err() && solver.verify().is_err());
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed_and_gives_an_ordinary_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::os::unix::fs::symlink("new.rtab", path("link.rtab")).unwrap();
    crate::build_to(&open("2x3"), Extent::Complete, &path("link.rtab")).unwrap();
    fs::write(path("plain"), "").unwrap();
    assert!(path("link.rtab").is_symlink());
    assert_eq!(path("new.rtab").metadata().unwrap().permissions(), path("plain").metadata().unwrap().permissions());
}

#[test]
fn of_two_builds_to_one_file_one_wins() {
    for _ in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let mut build = Build::default();
        build.output = Some(folder.path().join("t.rtab"));
        let start = Barrier::new(2);
        let run = |name| {
            start.wait();
            open(name).build(&build).map(|_| name)
        };
        let outcomes = std::thread::scope(|scope| {
            ["2x4", "4x2"].map(|name| scope.spawn(move || run(name))).map(|thread| thread.join().unwrap())
        });
        let ([Ok(winner), Err(Error::Exists(_))] | [Err(Error::Exists(_)), Ok(winner)]) = outcomes else {
            panic!("{outcomes:?}")
        };
        assert_eq!(Table::open(folder.path().join("t.rtab")).unwrap().puzzle().name(), winner);
        assert_eq!(names(&folder), ["t.rtab"]);
    }
}

#[test]
fn clearing_spares_a_running_build_and_finds_what_dead_ones_left() {
    let folder = tempfile::tempdir().unwrap();
    let entry = |depth| format!("{:032x}-depth-{depth}.rtab", 7);
    let live = File::create(folder.path().join(entry(1) + ".lock")).unwrap();
    live.lock().unwrap();
    for depth in [1, 2] {
        fs::write(folder.path().join(format!(".{}.aB3xYz", entry(depth))), "half").unwrap();
    }
    fs::write(folder.path().join(entry(2) + ".lock"), "").unwrap();
    fs::write(folder.path().join(entry(3)), "table").unwrap();
    assert_eq!(Cache::at(folder.path()).clear().unwrap(), 1);
    let mut left = names(&folder);
    left.sort();
    assert_eq!(left, [format!(".{}.aB3xYz", entry(1)), entry(1) + ".lock"]);
}

#[test]
fn waiting_for_another_build_is_reported_and_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let name = format!("{:032x}-complete-0.rtab.lock", open("2x3").puzzle().id());
    let other = File::create(folder.path().join(name)).unwrap();
    other.lock().unwrap();
    for observer in
        [|event: Event| !matches!(event, Event::Blocked { .. }), |event: Event| !matches!(event, Event::Waiting)]
    {
        assert!(matches!(cached_in(&folder, "2x3", observer).table(), Err(Error::Interrupted)));
    }
}

#[test]
fn long_work_on_a_table_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    cached_in(&folder, "knights", |_| true).with_depth(None).table().unwrap();
    let solver = cached_in(&folder, "knights", |event| !matches!(event, Event::Waiting)).with_depth(None);
    assert!(matches!(solver.verify(), Err(Error::Interrupted)));
    assert!(matches!(solver.for_each_board(|_, _| Ok(())), Err(Error::Interrupted)));
    assert!(matches!(solver.sample(60_000_000, 1), Err(Error::Interrupted)));
    assert!(matches!(solver.sample_at(0..=30, 30_000_000, 1), Err(Error::Interrupted)));
}
