//! Maps a file, and notices when another program writes into it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use memmap2::{Mmap, MmapMut};

pub(crate) type Pages = MmapMut;

/// Tells whether a mapped file is still as it was opened. Renaming or removing it is no change.
pub struct Watch {
    file: File,
    opened_as: Stamp,
    /// The tick of the coarse clock in which the file was last found unchanged.
    unchanged_at: AtomicU64,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        Ok(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// A file's bytes, and the watch on them.
pub fn map(path: &Path) -> io::Result<(Mmap, Watch)> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    let opened_as = Stamp::of(&file)?;
    // SAFETY: the bytes must not change while they are mapped. retrotable replaces a table by renaming another over
    // it, which leaves the mapping as it was. If another program writes into it, every read still has its bounds
    // checked, and the watch withholds the answers.
    let bytes = unsafe { Mmap::map(&file)? };
    Ok((bytes, Watch { file, opened_as, unchanged_at: AtomicU64::new(0) }))
}

impl Watch {
    /// Asks the system, which costs more than a lookup.
    pub fn has_changed(&self) -> bool {
        let now = tick();
        let changed = Stamp::of(&self.file).is_ok_and(|stamp| stamp != self.opened_as);
        self.unchanged_at.store(if changed { 0 } else { now }, Relaxed);
        changed
    }

    /// Asks the system at most once in each tick, of some milliseconds.
    #[inline]
    pub fn has_changed_lately(&self) -> bool {
        self.unchanged_at.load(Relaxed) != tick() && self.has_changed()
    }
}

/// Never 0.
#[inline]
fn tick() -> u64 {
    /// The clock counts in 2^-32 seconds. Where it is finer than a millisecond, this makes it coarse.
    const FINE_BITS: u32 = 22;
    (coarsetime::Instant::now_without_cache_update().as_u64() >> FINE_BITS) + 1
}

/// Zeroed pages that no file backs. Huge ones save most of the cost of touching them.
pub(crate) fn fresh_pages(bytes: usize) -> io::Result<Option<Pages>> {
    const HUGE_PAGE: usize = 2 << 20;
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))?;
    // Only advice: without it the pages are small.
    #[cfg(target_os = "linux")]
    {
        // A large buffer ends in small pages, so that it takes no more memory than it needs.
        let huge = if bytes > 2 * HUGE_PAGE { bytes - bytes % HUGE_PAGE } else { pages.len() };
        let _ = pages.advise_range(memmap2::Advice::HugePage, 0, huge);
    }
    Ok(Some(pages))
}
