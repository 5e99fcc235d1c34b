//! Runs the manual's examples. `docs/rust.md` is a doctest, and pytest runs `docs/python.md`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Desk;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files(folder: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(move |path| path.extension().is_some_and(|found| found == extension))
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A line with only `...` stands for any lines.
fn fits(shown: &str, printed: &str) -> bool {
    match shown.split_once("...\n") {
        Some((start, end)) => printed.starts_with(start) && printed.ends_with(end),
        None => shown.trim_end() == printed.trim_end(),
    }
}

#[test]
fn transcripts_are_what_the_command_prints() {
    let mut commands = 0;
    let mut pictures = 0;
    for path in files("docs", "md").chain([root().join("README.md")]) {
        let (page, desk) = (fs::read_to_string(&path).unwrap(), Desk::new());
        std::os::unix::fs::symlink(root().join("examples"), desk.path("examples")).unwrap();
        blocks(&page, "toml").filter(|block| block.contains("goal")).for_each(|block| desk.write("my.toml", block));
        for step in blocks(&page, "console").flat_map(|block| block[2..].split_inclusive("\n$ ")) {
            let (command, shown) = step.trim_end_matches("$ ").split_once('\n').unwrap();
            let ran = desk.shell(&format!("exec 2>&1; {command}"));
            assert!(fits(shown, &ran.out), "{}: `{command}` printed\n{}", path.display(), ran.out);
            assert_eq!(ran.status != 0, shown.contains("error: "), "{}: `{command}`", path.display());
            commands += 1;
        }
        if page.contains("](docs/solution.svg)") {
            let drawn = fs::read(desk.path("solution.svg")).unwrap();
            assert!(drawn == fs::read(root().join("docs/solution.svg")).unwrap(), "docs/solution.svg is stale");
            pictures += 1;
        }
    }
    assert_eq!(pictures, 1);
    assert!(commands > 20);
}

#[test]
fn the_example_definitions_build_and_verify() {
    for path in files("examples", "toml") {
        let desk = Desk::new();
        fs::copy(path, desk.path("p.toml")).unwrap();
        assert!(desk.out("verify p.toml", "").ends_with("correct\n"));
    }
}
