//! Sorting and comparing the keys of one shard, within the cache.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_keys::encoding::Key;
use retrotable_platform::cpu;

/// The most keys in the average shard.
const SHARD_KEYS: u64 = 1 << 13;
/// Progress is reported once for this many shards.
pub const SHARDS_PER_REPORT: usize = 128;

/// How many top bits cut this many keys into shards.
pub fn shard_bits(keys: u64) -> u32 {
    keys.div_ceil(SHARD_KEYS).next_power_of_two().ilog2()
}

/// The keys whose top `bits` bits are `index`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub bits: u32,
    pub index: usize,
}

impl Shard {
    /// Where the shard lies among sorted keys.
    pub fn within<K: Key>(self, keys: &[K]) -> Range<usize> {
        // In two steps, because `bits` may be 0.
        let index_of =
            |key: K| key.unsigned_shr(1).unsigned_shr(8 * size_of::<K>() as u32 - 1 - self.bits).wide() as usize;
        let before = |index| keys.partition_point(|&key| index_of(key) < index);
        before(self.index)..before(self.index + 1)
    }
}

/// Copies `keys` to `out`, grouped by the `bits` bits after the top `skip`. Replaces `ends` with where each group ends.
pub fn distribute<K: Key>(keys: &[K], skip: u32, bits: u32, ends: &mut Vec<u32>, out: &mut [K]) {
    ends.clear();
    ends.resize(1 << bits, 0);
    dispatch!(cpu::level(), _ => {
        let ends = &mut ends[..1 << bits];
        let shift = (8 * size_of::<K>() as u32).saturating_sub(skip + bits.max(1));
        let mask = ends.len() - 1;
        let group = |key: K| key.unsigned_shr(shift).wide() as usize & mask;
        for &key in keys {
            ends[group(key)] += 1;
        }
        // Each group's size becomes its start, which moves to its end as the group fills.
        let mut start = 0;
        for end in ends.iter_mut() {
            let size = *end;
            *end = start;
            start += size;
        }
        for &key in keys {
            let end = &mut ends[group(key)];
            out[*end as usize] = key;
            *end += 1;
        }
    })
}

/// One shard's keys, with room to sort them.
#[derive(Default)]
pub struct Sorter<K> {
    pub keys: Vec<K>,
    spare: Vec<K>,
    ends: Vec<u32>,
}

impl<K: Key> Sorter<K> {
    /// Sorts keys that agree in their first `skip` bits. They are spread evenly, so one pass leaves little to do.
    pub fn sort(&mut self, skip: u32) {
        let bits = (self.keys.len() | 1).ilog2() + 1;
        self.spare.resize(self.keys.len(), K::zero());
        distribute(&self.keys, skip, bits, &mut self.ends, &mut self.spare);
        std::mem::swap(&mut self.keys, &mut self.spare);
        let keys = self.keys.as_mut_slice();
        let [first, second, ..] = *keys else { return };
        // An insertion sort. A key seldom goes back more than one place, and that much needs no branch.
        let mut lower = first.min(second);
        let mut upper = first.max(second);
        let mut effort = 8 * keys.len();
        keys[0] = lower;
        for at in 2..keys.len() {
            let key = keys[at];
            if key < lower {
                let mut place = at - 1;
                while place > 0 && keys[place - 1] > key {
                    keys[place] = keys[place - 1];
                    place -= 1;
                }
                keys[place] = key;
                effort = effort.saturating_sub(at - place);
                if effort == 0 {
                    // The keys are not spread evenly after all.
                    keys[at] = upper;
                    return keys.sort_unstable();
                }
            } else {
                lower = key.min(upper);
                upper = key.max(upper);
                keys[at - 1] = lower;
            }
        }
        keys[keys.len() - 1] = upper;
    }

    /// Like [`Vec::dedup`], but with no branch to mispredict.
    pub fn dedup(&mut self) {
        let keys = self.keys.as_mut_slice();
        let Some(&(mut last)) = keys.first() else { return };
        let mut kept = 1;
        for at in 1..keys.len() {
            let key = keys[at];
            keys[kept] = key;
            kept += usize::from(key != last);
            last = key;
        }
        self.keys.truncate(kept);
    }

    /// Removes the keys that are in `others`. Both are sorted and distinct.
    pub fn subtract(&mut self, others: &[K]) {
        let keys = self.keys.as_mut_slice();
        let mut at = 0;
        let mut other = 0;
        let mut kept = 0;
        while at < keys.len() && other < others.len() {
            let key = keys[at];
            let rival = others[other];
            keys[kept] = key;
            kept += usize::from(key < rival);
            at = select_unpredictable(key <= rival, at + 1, at);
            other += usize::from(key >= rival);
        }
        self.keys.drain(kept..at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_sorted_however_they_are_spread() {
        for multiplier in [0x9e37_79b9_7f4a_7c15, 12345, 0] {
            let keys: Vec<u64> = (0..5000u64).map(|n| (n * n % 3001).wrapping_mul(multiplier)).collect();
            let mut sorter = Sorter { keys: keys.clone(), ..Sorter::default() };
            let mut expected = keys;
            sorter.sort(0);
            expected.sort_unstable();
            assert_eq!(sorter.keys, expected);
        }
    }
}
