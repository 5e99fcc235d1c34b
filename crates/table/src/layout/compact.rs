//! The compact layout: as the dense one, but with a distance's [`Residues`] for its code, and keys that may use a symmetry.

use std::sync::OnceLock;

use fearless_simd::dispatch;
use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_model::symmetry;
use retrotable_platform::cpu;

use super::opening::Opening;
use crate::array::{Array, Checks, Codes};
use crate::coding::Residues;
use crate::fault::Fault;

pub(crate) struct Compact {
    encoding: Encoding,
    plain: OnceLock<Encoding>,
    only_goal_key: Option<u64>,
    residues: Residues,
    codes: Checks,
}

impl Compact {
    pub fn open(opening: Opening, symmetries: &[Vec<u8>]) -> Result<Self, Fault> {
        let codes = opening.code_for_each_key()?;
        let group = symmetry::group_of(opening.puzzle, symmetries.to_vec()).ok_or_else(Fault::inconsistent_header)?;
        let space = KeySpace::new(opening.puzzle, group).filter(|space| space.count() == opening.header.entries.into());
        let space = space.ok_or_else(Fault::inconsistent_header)?;
        let residues = match opening.header.code_bits {
            1 if Residues::of(opening.puzzle) == Residues::Halves => Residues::Halves,
            2 => Residues::Thirds,
            _ => return Err(Fault::inconsistent_header()),
        };
        let encoding = Encoding::new(space);
        let only_goal_key = (opening.puzzle.goal_count() == 1).then(|| encoding.goal_key());
        Ok(Self { encoding, plain: OnceLock::new(), only_goal_key, residues, codes })
    }

    #[inline(always)]
    pub fn reader<'a>(&'a self, file: &'a [u8]) -> CompactReader<'a> {
        CompactReader { table: self, file }
    }
}

/// Reads a compact table.
#[derive(Clone, Copy)]
pub struct CompactReader<'a> {
    table: &'a Compact,
    file: &'a [u8],
}

impl<'a> CompactReader<'a> {
    /// Turns boards into this table's keys, and back.
    #[inline]
    pub fn encoding(self) -> &'a Encoding {
        &self.table.encoding
    }

    /// The same for the keys that use no symmetry, as a dense table has them.
    pub fn plain_encoding(self) -> &'a Encoding {
        let plain = || KeySpace::plain(self.encoding().model()).expect("a group is small, and the keys fit a file");
        self.table.plain.get_or_init(|| Encoding::new(plain()))
    }

    /// The goal's key, unless there are several goals.
    #[inline]
    pub fn only_goal_key(self) -> Option<u64> {
        self.table.only_goal_key
    }

    /// What the codes stand for.
    #[inline]
    pub fn residues(self) -> Residues {
        self.table.residues
    }

    /// Each key's code. What is no key gets the last key's.
    #[inline]
    pub fn find<K: Key>(self, keys: &[K], codes: &mut [u32]) -> Result<(), Fault> {
        dispatch!(cpu::level(), _ => self.codes().gather(keys, codes))
    }

    /// The entries, once all have passed their checks.
    pub fn checked_codes(self) -> Result<Codes<'a>, Fault> {
        self.codes().checked_codes()
    }

    #[inline(always)]
    fn codes(self) -> Array<'a> {
        Array::new(&self.table.codes, self.file)
    }
}
