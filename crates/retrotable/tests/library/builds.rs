use std::fs;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use retrotable::{Advice, Build, BuildError, Error, Event, Extent, Options, Solver};

use crate::{build_to, built, open, uncached};

const LITTLE_MEMORY: u64 = 16_000_000;

fn limited(threads: usize, memory: u64) -> Options {
    let mut options = uncached();
    (options.threads, options.memory) = (NonZero::new(threads), Some(memory));
    options
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_memory() {
    for (name, extent) in [("4x4", Extent::Depth(21)), ("knights", Extent::Depth(16)), ("2x5", Extent::Complete)] {
        let build = |threads, memory| built(&Solver::open(name, limited(threads, memory)).unwrap(), extent);
        let reference = build(1, 1 << 30);
        assert!(build(5, 1 << 30) == reference && build(2, LITTLE_MEMORY) == reference, "{name}");
    }
}

#[test]
fn an_interrupted_build_keeps_the_old_table_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, resumed) = (folder.path().join("t.rtab"), Arc::new(AtomicU16::new(0)));
    let run = |last: u16| {
        let (mut options, resumed) = (limited(2, LITTLE_MEMORY), resumed.clone());
        options.observer = Some(Arc::new(move |event| {
            let Event::Progress(progress) = event else { return true };
            resumed.store(progress.resumed, Relaxed);
            progress.distance <= last
        }));
        build_to(&Solver::open("4x4", options).unwrap(), Extent::Depth(21), &path)
    };
    fs::write(&path, "old").unwrap();
    assert!(matches!(run(19), Err(Error::Interrupted)));
    assert_eq!(fs::read(&path).unwrap(), b"old");

    // A layer that was cut short is found again.
    let layer = fs::File::options().write(true).open(folder.path().join("t.rtab.work/layer-20")).unwrap();
    layer.set_len(80_000).unwrap();
    drop(layer);
    run(u16::MAX).unwrap();
    assert_eq!(resumed.load(Relaxed), 20);
    assert!(fs::read(&path).unwrap() == built(&open("4x4"), Extent::Depth(21)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_is_only_replaced_by_force_and_its_reader_goes_on() {
    let (folder, solver) = (tempfile::tempdir().unwrap(), open("3x3"));
    let path = folder.path().join("t.rtab");
    let reader = build_to(&solver, Extent::Complete, &path).unwrap();
    let mut build = Build::default();
    build.output = Some(path.clone());
    assert!(matches!(solver.build(&build), Err(Error::Exists(_))));
    assert_eq!(build_to(&solver, Extent::Depth(2), &path).unwrap().depth(), Some(2));
    reader.verify().unwrap();
    assert_eq!(reader.histogram().len(), 32);
    drop(reader);
    build_to(&solver, Extent::Depth(3), &path).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_cannot_fit_is_refused_before_any_file_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name, extent| build_to(&open(name), extent, &folder.path().join("t.rtab")).unwrap_err();
    let too_large = refusal("4x4", Extent::Complete);
    assert!(too_large.to_string().contains("TB"), "{too_large}");
    assert_eq!(too_large.advice(), [Advice::MoreMemoryOrDepth]);
    assert!(matches!(refusal("6x6", Extent::Depth(3)), Error::Build(BuildError::KeysTooWide)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_definition_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.TOML");
    fs::write(&path, "goal").unwrap();
    assert!(matches!(build_to(&open("2x2"), Extent::Complete, &path), Err(Error::DefinitionAsOutput)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "goal");
}
