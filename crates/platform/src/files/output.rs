//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use tempfile::TempPath;

/// A file that is being written. Unless it is committed, nothing comes of it.
pub struct OutputFile {
    file: AtomicWriteFile,
    target: PathBuf,
    replace: bool,
    /// Where a rename alone will not do, the file first gets this hidden name.
    hidden: Option<TempPath>,
}

impl OutputFile {
    /// Unless it is to `replace` one, a file that exists now or at the end is an error of the kind `AlreadyExists`.
    pub fn create(path: &Path, replace: bool) -> io::Result<Self> {
        let target = follow_links(path)?;
        match target.metadata() {
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(_) if !replace => return Err(io::ErrorKind::AlreadyExists.into()),
            _ => {}
        }
        if replace && !cfg!(windows) {
            return Ok(Self { file: AtomicWriteFile::open(&target)?, target, replace, hidden: None });
        }
        let folder = target.parent().unwrap_or(&target);
        let prefix = format!(".retrotable-{}-", std::process::id());
        let staged = tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| AtomicWriteFile::open(path))?;
        let (file, hidden) = staged.into_parts();
        Ok(Self { file, target, replace, hidden: Some(hidden) })
    }

    /// Where to write.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// The path that the file will have. Through a link, it is the one that the link leads to.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// The bytes that are free on its disk, if the system tells.
    pub fn room(&self) -> Option<u64> {
        fs4::available_space(self.target.parent()?).ok()
    }

    /// Makes the file appear.
    pub fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        match self.hidden {
            Some(hidden) if self.replace => replace_in_use(hidden, &self.target),
            Some(hidden) => Ok(hidden.persist_noclobber(self.target)?),
            None => Ok(()),
        }
    }
}

/// Windows lets a file that is mapped be renamed, but not replaced or removed. So it is moved aside to `.NAME.old000`, or
/// the next such name that is free, and the first replacement after its last reader has gone removes it.
fn replace_in_use(new: TempPath, target: &Path) -> io::Result<()> {
    const MOST_ASIDE: usize = 100;
    let name = target.file_name().unwrap_or_default().display();
    let asides = (0..MOST_ASIDE).map(|number| target.with_file_name(format!(".{name}.old{number:03}")));
    let free: Vec<PathBuf> = asides.filter(|aside| fs::remove_file(aside).is_ok() || !aside.exists()).collect();
    let Err(refusal) = new.persist(target) else { return Ok(()) };
    let aside = free.first().ok_or(refusal.error)?;
    fs::rename(target, aside)?;
    if let Err(refusal) = refusal.path.persist(target) {
        fs::rename(aside, target)?;
        return Err(refusal.error);
    }
    Ok(())
}

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}
