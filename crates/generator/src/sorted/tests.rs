use std::io::Cursor;
use std::path::Path;

use retrotable_platform::threads::in_pool;
use retrotable_text::Puzzle;

use super::build;
use crate::error::BuildError;
use crate::limits::Limits;
use crate::resources::{Progress, Resources};

/// 181,440 boards, of which 20,160 are solved.
const PUZZLE: &str = "pieces = '''abc\ndef\n.g.'''\ngoal = '''???\n?a?\n???'''\nblank = '.'\nmoves = 'queen'";
/// Room for 1,000 children, so that the goals need several runs and a layer needs hundreds.
const LITTLE_MEMORY: u64 = 16_000;

fn table(memory: u64, threads: usize, work: &Path, go_on: fn(Progress) -> bool) -> Result<Vec<u8>, BuildError> {
    let puzzle = Puzzle::from_toml(PUZZLE).unwrap().with_depth(None);
    let limits = Limits { memory, bytes: None };
    let resources = Resources { threads, limits, work, progress: &go_on, layer_found: &|_, _| {} };
    let mut sink = Cursor::new(Vec::new());
    in_pool(threads, || build(&puzzle, u64::MAX, &resources, &mut sink))??;
    Ok(sink.into_inner())
}

#[test]
fn many_goals_and_moves_give_the_same_table_from_disk_and_when_resumed() {
    let work = std::env::temp_dir().join(format!("retrotable-sorted-{}", std::process::id()));
    let in_memory = table(1 << 28, 1, &work, |_| true).unwrap();

    let stopped = table(LITTLE_MEMORY, 1, &work, |progress| progress.distance < 1);
    assert!(matches!(stopped, Err(BuildError::Interrupted)));
    let resumed = table(LITTLE_MEMORY, 2, &work, |progress| progress.resumed == 2).unwrap();
    assert!(resumed == in_memory);
    assert!(!work.exists());
}
