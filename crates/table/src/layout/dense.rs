//! The dense layout: the key is the position, and only a code is stored.

use retrotable_keys::encoding::{Encoding, Key, KeySpace};

use super::levels::Levels;
use super::opening::Opening;
use crate::array::{Array, Checks};
use crate::coding::Coding;
use crate::fault::Fault;

/// Keys in a part of a scan.
const PART: usize = 1 << 14;
/// A table with no more keys than this stays in the processor's cache.
const CACHED_KEYS: usize = 1 << 20;

pub(crate) struct Dense {
    pub encoding: Encoding,
    coding: Coding,
    codes: Checks,
    keys: usize,
}

impl Dense {
    pub fn open(opening: Opening) -> Result<Self, Fault> {
        let entries = opening.header.entries;
        let space = KeySpace::plain(opening.puzzle).filter(|space| space.count() == entries.into());
        let space = space.ok_or_else(Fault::inconsistent_header)?;
        let codes = opening.code_for_each_key()?;
        Ok(Self { encoding: Encoding::new(space), coding: Coding::of(opening.puzzle), codes, keys: entries as usize })
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> DenseReader<'a> {
        DenseReader { codes: Array::new(&self.codes, file), coding: self.coding, keys: self.keys }
    }
}

/// Reads a dense table.
#[derive(Clone, Copy)]
pub struct DenseReader<'a> {
    codes: Array<'a>,
    coding: Coding,
    keys: usize,
}

impl<'a> DenseReader<'a> {
    /// The entries in bulk.
    pub fn levels(self) -> Levels<'a> {
        Levels { codes: self.codes, coding: self.coding }
    }

    /// Each key's code plus one, or 0 if it cannot be reached. What is no key gets the last key's.
    #[inline(always)]
    pub(crate) fn find<K: Key, const N: usize>(self, keys: &[K], codes: &mut [u32; N]) -> Result<(), Fault> {
        if self.keys > CACHED_KEYS {
            for key in keys {
                self.codes.prefetch(key.wide() as usize);
            }
        }
        let last = K::narrow(self.keys as u128 - 1);
        let places = keys.iter().map(|&key| last.min(key).wide() as usize);
        if self.codes.whole().is_none() {
            for place in places.clone() {
                self.codes.check(place..place + 1)?;
            }
        }
        for (place, code) in places.zip(codes) {
            *code = self.codes.checked(place) as u32;
        }
        Ok(())
    }

    pub(crate) fn parts(self) -> usize {
        self.keys.div_ceil(PART)
    }

    /// Visits each key of one part that can be reached, with its code.
    pub(crate) fn scan<K: Key>(self, part: usize, mut visit: impl FnMut(K, u32)) -> Result<(), Fault> {
        let keys = part * PART..self.keys.min((part + 1) * PART);
        self.codes.check(keys.clone())?;
        for key in keys {
            if let Some(code) = (self.codes.checked(key) as u32).checked_sub(1) {
                visit(K::narrow(key as u128), code);
            }
        }
        Ok(())
    }
}
