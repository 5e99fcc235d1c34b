//! Merges children into one sorted list, shard by shard.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_platform::threads::in_order;
use retrotable_table::Scrambler;

use super::expand::Children;
use super::run::{Run, RunWriter};
use super::shard::{SHARDS_PER_REPORT, Shard, Sorter, shard_bits};
use crate::error::BuildError;

/// Called now and then. An error ends the merge.
pub type Report<'a> = &'a (dyn Fn() -> Result<(), BuildError> + Sync);

/// The keys to merge: those in memory, and those on disk.
pub struct Merger<'a, K> {
    pub children: &'a Children<K>,
    pub runs: &'a [Run<K>],
    pub report: Report<'a>,
}

/// A thread's room for working on one shard.
#[derive(Default)]
struct Scratch<K> {
    sorter: Sorter<K>,
    read: Vec<K>,
}

impl<K: Key + Default> Merger<'_, K> {
    /// Writes the distinct keys in order.
    pub fn write_run(&self, mut writer: RunWriter<K>) -> Result<Run<K>, BuildError> {
        self.merge(&mut writer, |_, _| Ok(()))?;
        Ok(writer.finish(0)?)
    }

    /// Writes in order the distinct keys that none of `earlier` has, and counts their boards.
    pub fn write_layer(
        &self,
        earlier: &[Run<K>],
        encoding: &Encoding,
        scrambler: Scrambler,
        mut writer: RunWriter<K>,
    ) -> Result<Run<K>, BuildError> {
        let boards = AtomicU64::new(0);
        self.merge(&mut writer, |shard, Scratch { sorter, read }| {
            for layer in earlier.iter().rev() {
                sorter.subtract(layer.shard(shard, read)?);
            }
            read.clear();
            read.extend(sorter.keys.iter().map(|&key| scrambler.unscramble(key)));
            boards.fetch_add(encoding.count_boards(read), Relaxed);
            Ok(())
        })?;
        Ok(writer.finish(boards.into_inner())?)
    }

    /// `sift` sees each shard's distinct keys before they are written, and may remove some.
    fn merge(
        &self,
        writer: &mut RunWriter<K>,
        sift: impl Fn(Shard, &mut Scratch<K>) -> Result<(), BuildError> + Sync,
    ) -> Result<(), BuildError> {
        let bits = self.shard_bits();
        let produce = |index, scratch: &mut Scratch<K>| {
            let shard = Shard { bits, index };
            self.collect(shard, scratch)?;
            sift(shard, scratch)?;
            if (index + 1) % SHARDS_PER_REPORT == 0 { (self.report)() } else { Ok(()) }
        };
        in_order(1 << bits, produce, |scratch| Ok(writer.write(&scratch.sorter.keys)?))
    }

    fn shard_bits(&self) -> u32 {
        if self.runs.is_empty() { self.children.shard_bits() } else { shard_bits(self.runs.iter().map(Run::len).sum()) }
    }

    /// Fills the sorter with a shard's distinct keys, in order.
    fn collect(&self, shard: Shard, Scratch { sorter, read }: &mut Scratch<K>) -> Result<(), BuildError> {
        sorter.keys.clear();
        self.children.gather(shard, &mut sorter.keys);
        for run in self.runs {
            sorter.keys.extend_from_slice(run.shard(shard, read)?);
        }
        sorter.sort(shard.bits);
        sorter.dedup();
        Ok(())
    }
}
