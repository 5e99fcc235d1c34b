use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::files::{self, Pages};

/// Zeroed memory that costs nothing until it is touched, and whose refusal is an error and not an abort.
pub struct Buffer<T>(Store<T>);

enum Store<T> {
    Heap(Vec<T>),
    Pages { pages: Pages, len: usize },
}

impl<T: Pod> Buffer<T> {
    /// A buffer of `len` zeros.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const WORTH_PAGES: usize = 1 << 18;
        let bytes = len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        if bytes >= WORTH_PAGES
            && let Some(pages) = files::fresh_pages(bytes)?
        {
            return Ok(Self(Store::Pages { pages, len }));
        }
        let items = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| io::ErrorKind::OutOfMemory)?;
        Ok(Self(Store::Heap(items)))
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self(Store::Heap(items))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match &self.0 {
            Store::Heap(items) => items,
            Store::Pages { pages, len } => &bytemuck::cast_slice(pages)[..*len],
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Store::Heap(items) => items,
            Store::Pages { pages, len } => &mut bytemuck::cast_slice_mut(pages)[..*len],
        }
    }
}
