use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory that costs nothing until it is touched. Huge pages save most of the cost of touching it.
pub enum Buffer<T> {
    Small(Vec<T>),
    Mapped(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(len: usize) -> io::Result<Self> {
        let bytes = len * size_of::<T>();
        if bytes < HUGE_PAGE / 8 {
            return Ok(Self::Small(vec![T::zeroed(); len]));
        }
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))?;
        // Only advice: without it the pages are small.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(map, len))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Mapped(map, len) => &bytemuck::cast_slice(map)[..*len],
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Mapped(map, len) => &mut bytemuck::cast_slice_mut(map)[..*len],
        }
    }
}
