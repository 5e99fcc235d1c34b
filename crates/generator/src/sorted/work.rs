//! The folder that holds a build's layers and runs once they outgrow memory.

use std::io;
use std::path::Path;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_platform::files::{self, File, TryLockError};
use twox_hash::XxHash3_64;

use super::run::{Run, RunWriter};

const LOCK: &str = "lock";
const LAYER: &str = "layer-";
const RUN: &str = "run-";

/// A build's folder, which is made and locked when first needed.
pub struct WorkFolder<'a> {
    path: &'a Path,
    /// Tells this search's layers from another's. The depth plays no part, so a build can resume with another one.
    seed: u64,
    lock: Option<File>,
}

/// Removes what an unfinished build left in its folder. Fails if that build is still running.
pub fn remove_work(path: &Path) -> io::Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let mut folder = WorkFolder { path, seed: 0, lock: None };
    folder.claim()?;
    folder.remove()
}

impl<'a> WorkFolder<'a> {
    pub fn new(path: &'a Path, encoding: &Encoding) -> Self {
        let search = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), encoding.model().id(), encoding.symmetries());
        Self { path, seed: XxHash3_64::oneshot(search.as_bytes()), lock: None }
    }

    pub fn is_in_use(&self) -> bool {
        self.lock.is_some()
    }

    /// The finished layers that an earlier build left, up to `depth`.
    pub fn resume<K: Key>(&mut self, depth: u16) -> io::Result<Vec<Run<K>>> {
        let mut layers = Vec::new();
        if self.path.join(LOCK).exists() {
            self.claim()?;
            for distance in 0..=depth {
                let path = self.path.join(format!("{LAYER}{distance}"));
                if !path.exists() {
                    break;
                }
                let Some(layer) = Run::open(&path, self.seed)? else { break };
                layers.push(layer);
            }
        }
        Ok(layers)
    }

    pub fn layer<K: Key>(&mut self, distance: usize) -> io::Result<RunWriter<K>> {
        self.create(LAYER, distance)
    }

    pub fn run<K: Key>(&mut self, number: usize) -> io::Result<RunWriter<K>> {
        self.create(RUN, number)
    }

    pub fn remove_run(&self, number: usize) -> io::Result<()> {
        files::remove_file(self.path.join(format!("{RUN}{number}")))
    }

    pub fn remove_runs(&self) -> io::Result<()> {
        self.remove_numbered(RUN)
    }

    /// Removes what builds put in the folder, and the folder if nothing else is in it.
    pub fn remove(mut self) -> io::Result<()> {
        self.remove_numbered(LAYER)?;
        self.remove_runs()?;
        if let Some(lock) = self.lock.take() {
            // Removed while it is held, so that no other build can have taken it.
            files::remove_file(self.path.join(LOCK))?;
            drop(lock);
            let _ = files::remove_dir(self.path);
        }
        Ok(())
    }

    fn create<K: Key>(&mut self, kind: &str, number: usize) -> io::Result<RunWriter<K>> {
        self.claim()?;
        RunWriter::to_file(self.path.join(format!("{kind}{number}")), self.seed)
    }

    fn claim(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            files::create_dir_all(self.path)?;
            let lock = File::create(self.path.join(LOCK))?;
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                return Err(io::Error::other("another build of this file is running"));
            }
            self.lock = Some(lock);
        }
        Ok(())
    }

    fn remove_numbered(&self, kind: &str) -> io::Result<()> {
        if !self.is_in_use() {
            return Ok(());
        }
        for entry in files::read_dir(self.path)? {
            let entry = entry?;
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| name.strip_prefix(kind));
            if number.is_some_and(|number| number.parse::<u64>().is_ok()) {
                files::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}
