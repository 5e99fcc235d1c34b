//! The same names without the feature `files`. Nothing can be opened, so the types have no values.

#![allow(missing_docs, reason = "documented with the feature")]

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, ErrorKind::Unsupported};
use std::path::{Path, PathBuf};

pub(crate) type Pages = Vec<u8>;

pub(crate) fn fresh_pages(_: usize) -> io::Result<Option<Pages>> {
    Ok(None)
}

pub fn user_cache_folder() -> Option<PathBuf> {
    None
}

pub fn map(_: &Path) -> io::Result<(Vec<u8>, Watch)> {
    Err(Unsupported.into())
}

pub struct Watch(Infallible);

impl Watch {
    pub fn has_changed(&self) -> bool {
        match self.0 {}
    }

    pub fn has_changed_lately(&self) -> bool {
        match self.0 {}
    }
}

pub struct Lock(Infallible);

impl Lock {
    pub fn try_take(_: &Path) -> io::Result<Option<Self>> {
        Err(Unsupported.into())
    }
}

pub struct OutputFile(Infallible);

impl OutputFile {
    pub fn create(_: &Path, _: bool) -> io::Result<Self> {
        Err(Unsupported.into())
    }

    pub fn file(&mut self) -> &mut File {
        match self.0 {}
    }

    pub fn target(&self) -> &Path {
        match self.0 {}
    }

    pub fn room(&self) -> Option<u64> {
        match self.0 {}
    }

    pub fn commit(self) -> io::Result<()> {
        match self.0 {}
    }
}

pub struct TemporaryFolder(Infallible);

impl TemporaryFolder {
    pub fn new() -> Option<Self> {
        None
    }

    pub fn path(&self) -> &Path {
        match self.0 {}
    }
}
