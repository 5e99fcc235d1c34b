//! From keys to distances, in any layout that stores them.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use fearless_simd::{Simd, dispatch};
use retrotable_keys::encoding::{Encoding, Key};
use retrotable_model::Distance;
use retrotable_platform::cpu;

use crate::coding::Coding;
use crate::fault::Fault;
use crate::file::TableFile;
use crate::layout::Reader;

/// Looks up and lists the keys of a sorted or dense table.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    file: &'a TableFile,
    /// Turns boards into this table's keys, and back.
    pub encoding: &'a Encoding,
}

impl TableFile {
    /// The distances of a sorted or dense table.
    #[inline]
    pub fn index(&self) -> Option<Index<'_>> {
        Some(Index { file: self, encoding: self.encoding()? })
    }
}

impl Index<'_> {
    /// The distance of each key, `N` at a time. A key that a sorted table lacks is beyond it.
    pub fn find<K: Key, const N: usize>(self, keys: &[K], distances: &mut [Distance]) -> Result<(), Fault> {
        dispatch!(cpu::level(), simd => self.find_with::<_, K, N>(simd, keys, distances))
    }

    #[inline(always)]
    fn find_with<S: Simd, K: Key, const N: usize>(
        self,
        simd: S,
        keys: &[K],
        out: &mut [Distance],
    ) -> Result<(), Fault> {
        let coding = Coding::of(self.file.puzzle());
        let first_odd = K::narrow(self.encoding.first_odd());
        let mut codes = [0; N];
        for (keys, distances) in keys.chunks(N).zip(out.chunks_mut(N)) {
            // A new reader for each chunk notices when the last checksum has passed.
            let missing = match self.file.reader() {
                Reader::Sorted(sorted) => {
                    sorted.find(simd, keys, &mut codes)?;
                    Distance::Beyond
                }
                Reader::Dense(dense) => {
                    dense.find(keys, &mut codes)?;
                    Distance::Unsolvable
                }
                Reader::Compact(_) | Reader::Pattern(_) => unreachable!("only distances have an index"),
            };
            for ((&key, &code), distance) in keys.iter().zip(&codes).zip(distances) {
                let found = Distance::Moves(coding.dense_distance(code, key >= first_odd));
                let looked_up = select_unpredictable(code == 0, missing, found);
                *distance = select_unpredictable(key == K::NONE, Distance::Unsolvable, looked_up);
            }
        }
        Ok(())
    }

    /// How many parts a scan has.
    pub fn parts(self) -> usize {
        match self.file.reader() {
            Reader::Sorted(sorted) => sorted.parts(),
            Reader::Dense(dense) => dense.parts(),
            Reader::Compact(_) | Reader::Pattern(_) => unreachable!("only distances have an index"),
        }
    }

    /// Replaces `keys` and `distances` with the entries of one part whose distances are `wanted`.
    pub fn scan<K: Key>(
        self,
        part: usize,
        wanted: &RangeInclusive<u16>,
        keys: &mut Vec<K>,
        distances: &mut Vec<u16>,
    ) -> Result<(), Fault> {
        let coding = Coding::of(self.file.puzzle());
        let first_odd = K::narrow(self.encoding.first_odd());
        keys.clear();
        distances.clear();
        let keep_if_wanted = |key: K, code: u32| {
            let distance = coding.distance(code, key >= first_odd);
            if wanted.contains(&distance) {
                keys.push(key);
                distances.push(distance);
            }
        };
        match self.file.reader() {
            Reader::Sorted(sorted) => sorted.scan(part, keep_if_wanted)?,
            Reader::Dense(dense) => dense.scan(part, keep_if_wanted)?,
            Reader::Compact(_) | Reader::Pattern(_) => unreachable!("only distances have an index"),
        }
        if keys.iter().any(|key| key.wide() >= self.encoding.count()) {
            return Err(Fault::content("a key stands for no board"));
        }
        Ok(())
    }
}
