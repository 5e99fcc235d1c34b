use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// Where the user's programs keep their caches.
pub fn user_cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir())
}

/// A new folder, which is removed with its contents when this is dropped.
pub struct TemporaryFolder(tempfile::TempDir);

impl TemporaryFolder {
    /// `None` if none can be made.
    pub fn new() -> Option<Self> {
        tempfile::tempdir().ok().map(Self)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
