//! The file that `--svg` writes.

use std::path::Path;

use anyhow::{Result, bail};
use retrotable::{Error, Puzzle, printable};
use retrotable_render::{MAX_FRAMES, Replay, solutions_svg};

use crate::failure::Usage;

/// A slip of the hand must not turn a file of boards into a picture.
pub fn check_svg_path(path: &Path) -> Result<()> {
    if path.as_os_str() == "-" {
        bail!(Usage("--svg needs a file's name, because the solutions go to standard output".into()));
    } else if path.is_file() && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        bail!(Usage(format!("{} exists and is no .svg file", printable(&path.to_string_lossy()))));
    }
    Ok(())
}

fn frames(replays: &[Replay]) -> usize {
    replays.iter().map(|replay| replay.frames.len()).sum()
}

/// Whether there are too many steps to draw.
pub fn is_overfull(replays: &[Replay]) -> bool {
    frames(replays) > MAX_FRAMES
}

pub fn write_svg(path: &Path, puzzle: &Puzzle, replays: &[Replay]) -> Result<()> {
    if !(1..=MAX_FRAMES).contains(&frames(replays)) {
        bail!(Usage(format!("--svg needs a board, and draws at most {MAX_FRAMES} steps in all")));
    }
    let written = std::fs::write(path, solutions_svg(puzzle, replays));
    Ok(written.map_err(|cause| Error::File { action: "write", path: path.into(), cause })?)
}
