use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::Mmap;

pub(crate) fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: the bytes must not change while they are mapped. retrotable replaces a table by renaming another
    // over it, which leaves the mapping as it was, and `Table::open` tells other programs to do the same.
    unsafe { Mmap::map(&file) }
}
