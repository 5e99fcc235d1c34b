//! A table's distances by key, for what goes through many entries.
//!
//! A compact table is seen as the dense one would be, so that both list and draw the same boards.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_model::{Boards, Distance};

use crate::error::{QueryError, TableError};
use crate::table::{Holding, Table};
use crate::walk::TILE;

/// Keys in a part of a compact table.
const PART: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) struct Keyed<'a> {
    pub table: &'a Table,
    pub encoding: &'a Encoding,
    holding: Holding<'a>,
}

impl Table {
    pub(crate) fn keyed(&self) -> Result<Keyed<'_>, QueryError> {
        let holding = self.holding()?;
        let encoding = match holding {
            Holding::Distances(index) => index.encoding,
            Holding::Residues(compact) => compact.plain_encoding(),
        };
        Ok(Keyed { table: self, encoding, holding })
    }
}

impl Keyed<'_> {
    /// How many parts a scan has.
    pub fn parts(self) -> usize {
        match self.holding {
            Holding::Distances(index) => index.parts(),
            Holding::Residues(_) => self.encoding.count().div_ceil(PART as u128) as usize,
        }
    }

    /// Replaces `keys` and `distances` with the entries of one part whose distances are `wanted`.
    pub fn scan<K: Key>(
        self,
        part: usize,
        wanted: &RangeInclusive<u16>,
        keys: &mut Vec<K>,
        distances: &mut Vec<u16>,
    ) -> Result<(), TableError> {
        if let Holding::Distances(index) = self.holding {
            return index.scan(part, wanted, keys, distances).map_err(|fault| self.table.blame(fault));
        }
        let first = part as u128 * PART as u128;
        let all: Vec<K> = (first..self.encoding.count()).take(PART).map(K::narrow).collect();
        keys.clear();
        distances.clear();
        for (&key, distance) in all.iter().zip(self.distances(&all)?) {
            if let Some(moves) = distance.moves().filter(|moves| wanted.contains(moves)) {
                keys.push(key);
                distances.push(moves);
            }
        }
        Ok(())
    }

    pub fn distances<K: Key>(self, keys: &[K]) -> Result<Vec<Distance>, TableError> {
        let mut distances = vec![Distance::Beyond; keys.len()];
        match self.holding {
            Holding::Distances(index) => {
                index.find::<K, TILE>(keys, &mut distances).map_err(|fault| self.table.blame(fault))?;
            }
            Holding::Residues(compact) => {
                let mut boards = Boards::new(self.table.puzzle());
                self.encoding.boards(keys, &mut boards);
                self.table.descend_for_distances(compact, &boards, 0, &mut distances)?;
            }
        }
        Ok(distances)
    }
}
