//! Writes the finished layers as one table, shard by shard.

use std::io;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_platform::threads::in_order;
use retrotable_table::{Coding, Header, KeyScheme, Layout, Sink, SortedShape, SortedWriter};
use retrotable_text::Puzzle;

use super::run::Run;
use super::shard::{SHARDS_PER_REPORT, Shard, Sorter, shard_bits};
use crate::error::BuildError;

/// `report` is told now and then how much is written, from 0 to 1.
pub fn write_table<K: Key + Default>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    layers: &[Run<K>],
    report: &(dyn Fn(f64) -> Result<(), BuildError> + Sync),
    sink: &mut dyn Sink,
) -> Result<(), BuildError> {
    let coding = Coding::of(encoding.model());
    let entries = layers.iter().map(Run::len).sum();
    let last_distance = (layers.len() - 1) as u16;
    let shape = SortedShape::choose(encoding, entries, Coding::bits(coding.code(last_distance)));
    let header = Header {
        puzzle: puzzle.parts().clone(),
        key_scheme: KeyScheme::DictionaryRank,
        histogram: layers.iter().map(Run::boards).collect(),
        entries,
        code_bits: shape.code_bits as u8,
        layout: Layout::Sorted {
            symmetries: encoding.symmetries().iter().map(|symmetry| symmetry.cells.clone()).collect(),
            bucket_bits: shape.bucket_bits as u8,
            entry_bits: shape.entry_bits as u8,
        },
    };
    let mut writer = SortedWriter::new(&header, shape, sink)?;

    // A shard is a whole number of buckets.
    let bits = shard_bits(entries).clamp(shape.least_bucket_bits(encoding), shape.bucket_bits);
    let shards = 1 << bits;
    let produce = |index, part: &mut Part<K>| {
        part.collect(layers, coding, Shard { bits, index })?;
        part.split_into_buckets(shape, bits);
        if index % SHARDS_PER_REPORT == 0 { report(index as f64 / shards as f64) } else { Ok(()) }
    };
    in_order(shards, produce, |part| Ok(writer.write(&part.buckets, &part.sorter.keys)?))?;
    Ok(writer.finish()?)
}

/// One shard's part of the table.
#[derive(Default)]
struct Part<K> {
    sorter: Sorter<K>,
    read: Vec<K>,
    /// How many entries each of the shard's buckets has.
    buckets: Vec<u32>,
}

impl<K: Key> Part<K> {
    /// Sorts the shard's keys from all layers, each with the code of its distance.
    fn collect(&mut self, layers: &[Run<K>], coding: Coding, shard: Shard) -> io::Result<()> {
        self.sorter.keys.clear();
        for (layer, distance) in layers.iter().zip(0..) {
            let code = K::narrow(coding.code(distance).into());
            let keys = layer.shard(shard, &mut self.read)?;
            // Dropping the shard's own bits makes room for the code.
            self.sorter.keys.extend(keys.iter().map(|key| key.unsigned_shl(shard.bits) | code));
        }
        self.sorter.sort(0);
        Ok(())
    }

    /// Turns the keys into the table's entries, and counts those of each bucket.
    fn split_into_buckets(&mut self, shape: SortedShape, shard_bits: u32) {
        let code_mask = K::narrow((1 << shape.code_bits) - 1);
        self.buckets.clear();
        self.buckets.resize(1 << (shape.bucket_bits - shard_bits), 0);
        for key in &mut self.sorter.keys {
            let (bucket, entry) = shape.split(key.unsigned_shr(shard_bits));
            self.buckets[bucket] += 1;
            *key = entry | (*key & code_mask);
        }
    }
}
