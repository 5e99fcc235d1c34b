//! Keeps other processes from building the same cached table.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Held until it is dropped, which also removes its file.
pub struct Lock {
    path: PathBuf,
    /// `None` where there is no locking. Two processes may then both build, which only costs time.
    held: Option<Handle>,
}

impl Lock {
    /// `None` while someone else builds this entry of the cache.
    pub fn try_take(entry: &Path) -> io::Result<Option<Self>> {
        let path = entry.with_added_extension("lock");
        // Reading is enough to lock a file, and all that another user's allows.
        let file = match File::create_new(&path) {
            Ok(file) => file,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) => match File::open(&path) {
                Ok(file) => file,
                Err(_) if fs::symlink_metadata(&path).is_err() => return Self::try_take(entry),
                Err(_) => return Ok(Some(Self { path, held: None })),
            },
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // Its last holder may have removed it in the meantime.
        let held = Handle::from_file(file)?;
        if Handle::from_path(&path).is_ok_and(|current| current == held) {
            Ok(Some(Self { path, held: Some(held) }))
        } else {
            Self::try_take(entry)
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(held) = &self.held {
            let _ = fs::remove_file(&self.path);
            // Closing is not enough, since a forked child may have it open too.
            let _ = held.as_file().unlock();
        }
    }
}
