//! The dense layout: the key is the position, and only a code is stored.

use retrotable_keys::encoding::{Encoding, Key, KeySpace};

use super::levels::Levels;
use super::opening::Opening;
use crate::array::{Array, Checks};
use crate::coding::Coding;
use crate::fault::Fault;

/// Keys in a part of a scan.
const PART: usize = 1 << 14;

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
        self.codes.gather(keys, codes)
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
