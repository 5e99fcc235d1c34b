use std::ops::Range;

use crate::array::Array;
use crate::coding::Coding;
use crate::fault::Fault;

/// Reads a dense or pattern table in bulk, as *levels*.
///
/// Among keys whose distances have one parity, levels are in the order of the distances. The goal's level is 0.
#[derive(Clone, Copy)]
pub struct Levels<'a> {
    pub(super) codes: Array<'a>,
    pub(super) coding: Coding,
}

impl Levels<'_> {
    /// The level of a key that cannot be reached. It is larger than any other.
    pub const UNREACHED: u16 = u16::MAX;

    /// Replaces `levels` with those of some keys. The caller must have checked the whole table.
    #[inline]
    pub fn unpack(&self, keys: Range<usize>, levels: &mut Vec<u16>) {
        self.codes.unpack(keys, levels);
        for level in levels {
            *level = level.wrapping_sub(1);
        }
    }

    /// Whether levels leave out the lowest bit of a distance.
    pub fn omit_parity(&self) -> bool {
        self.coding.omits_parity()
    }

    /// The level of a key that lies one move past `level`. `odd` is the bit that its level leaves out.
    #[inline(always)]
    pub fn one_move_past(level: u16, odd: bool) -> u16 {
        // On a bipartite graph, a step from an even distance to an odd one keeps the level.
        level.saturating_add(u16::from(!odd))
    }

    /// The distance of a key that can be reached.
    #[inline(always)]
    pub fn distance(&self, level: u16, odd: bool) -> u16 {
        self.coding.distance(level.into(), odd)
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        self.codes.check_all()
    }
}
