//! Breadth-first search on sorted lists of keys, in memory or on disk.
//!
//! Keys are scrambled, so their top bits cut any list into *shards* of even size, which fit the cache and which
//! threads take one by one. Moves are reversible, so a new layer need only be compared with the two before it.

mod expand;
mod run;
mod shard;
mod work;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_keys::with_key;
use retrotable_model::{MAX_DISTANCE, symmetry};
use retrotable_platform::threads::in_order;
use retrotable_table::{Coding, Header, KeyScheme, Layout, Scrambler, Sink, SortedShape, SortedWriter};
use retrotable_text::Puzzle;

use self::expand::Children;
use self::run::{Run, RunWriter};
use self::shard::{Shard, Sorter, shard_bits};
use self::work::WorkFolder;
pub use self::work::remove_work;
use crate::{BuildError, Growth, Progress, Resources};

/// More children at once would be cut into pieces too small to gather quickly.
const MAX_CHILDREN: u64 = 1 << 25;
/// Layers move to disk by this size whatever the memory, so that a long build can be resumed.
const MAX_LAYER_MEMORY: u64 = 512 << 20;

/// Searches to the puzzle's depth, or until the table has `enough` entries.
pub fn build(puzzle: &Puzzle, enough: u64, resources: &Resources, sink: &mut dyn Sink) -> Result<(), BuildError> {
    let encoding = Encoding::new(KeySpace::new(puzzle, symmetry::find(puzzle)).ok_or(BuildError::KeysTooWide)?);
    with_key!(encoding, K => Search::<K>::new(puzzle, &encoding, resources)?.run(enough, sink))
}

struct Search<'a, K> {
    puzzle: &'a Puzzle,
    encoding: &'a Encoding,
    scrambler: Scrambler,
    resources: &'a Resources<'a>,
    work: WorkFolder<'a>,
    layers: Vec<Run<K>>,
    growth: Growth,
    resumed: u16,
    entries: u64,
    boards: u64,
}

#[derive(Default)]
struct Scratch<K> {
    sorter: Sorter<K>,
    read: Vec<K>,
    buckets: Vec<u32>,
}

impl<'a, K: Key + Default> Search<'a, K> {
    fn new(puzzle: &'a Puzzle, encoding: &'a Encoding, resources: &'a Resources) -> Result<Self, BuildError> {
        let (scrambler, mut work) = (Scrambler::new(encoding), WorkFolder::new(resources.work, encoding));
        let mut layers = work.resume(puzzle.depth().unwrap_or(MAX_DISTANCE))?;
        let resumed = layers.len() as u16;
        if layers.is_empty() {
            let mut goal = RunWriter::in_memory(1)?;
            goal.write(&[scrambler.scramble(encoding.goal_key())])?;
            layers.push(goal.finish(1)?);
        }
        let growth = Growth::of(encoding);
        let mut search = Self {
            puzzle,
            encoding,
            scrambler,
            resources,
            work,
            layers: Vec::new(),
            growth,
            resumed,
            entries: 0,
            boards: 0,
        };
        for layer in layers {
            search.add(layer);
        }
        Ok(search)
    }

    fn add(&mut self, layer: Run<K>) {
        let distance = self.layers.len() as u16;
        self.growth.record(layer.len());
        (self.resources.layer_found)(distance, layer.len());
        self.entries += layer.len();
        self.boards += layer.boards();
        self.layers.push(layer);
    }

    fn run(mut self, enough: u64, sink: &mut dyn Sink) -> Result<(), BuildError> {
        let puzzle = self.puzzle;
        let mut depth = puzzle.depth();
        let mut children =
            Children::new(MAX_CHILDREN.min(self.resources.limits.memory / 2 / size_of::<K>() as u64) as usize);
        while Some(self.distance()) != depth && Some(self.boards.into()) != puzzle.solvable_boards() {
            if self.entries >= enough {
                depth = Some(self.distance());
            } else if self.distance() == MAX_DISTANCE {
                return Err(BuildError::TooDeep);
            } else {
                if let Err(refusal) = self.check_size() {
                    self.layers.clear();
                    return Err(self.work.remove().map_or_else(BuildError::Io, |()| refusal));
                }
                let layer = self.next_layer(&mut children)?;
                self.add(layer);
            }
        }
        drop(children);
        self.write(depth, sink)?;
        self.layers.clear();
        Ok(self.work.remove()?)
    }

    fn distance(&self) -> u16 {
        (self.layers.len() - 1) as u16
    }

    fn check_size(&self) -> Result<(), BuildError> {
        let depth = self.puzzle.depth().unwrap_or(self.distance() + 1);
        self.resources.limits.check_size(self.growth.bytes_seen_from(self.distance(), depth))
    }

    fn report(&self, fraction: f64) -> Result<(), BuildError> {
        self.resources.report(Progress {
            distance: self.distance(),
            boards: self.boards,
            fraction,
            resumed: self.resumed,
        })
    }

    fn report_search(&self) -> Result<(), BuildError> {
        // A build that may yet be refused has not begun, as far as anyone is told.
        if self.resources.limits.bytes.is_some() && !self.growth.is_telling(self.distance()) {
            return Ok(());
        }
        let depth = self.puzzle.depth().unwrap_or(MAX_DISTANCE);
        self.report(0.8 * self.entries as f64 / self.growth.projected_entries(self.distance(), depth))
    }

    fn next_layer(&mut self, children: &mut Children<K>) -> Result<Run<K>, BuildError> {
        self.report_search()?;
        let (last, round) = (self.layers.len() - 1, children.parents_at_once(self.encoding));
        let parents = self.layers[last].len();
        let mut runs = Vec::new();
        for start in (0..parents).step_by(round) {
            children.expand(
                self.encoding,
                self.scrambler,
                &self.layers[last],
                start..parents.min(start + round as u64),
            )?;
            if parents > round as u64 {
                self.spill()?;
                let writer = self.work.run(runs.len())?;
                runs.push(self.merge(children, &[], false, writer)?);
                children.clear();
            }
        }

        let budget = MAX_LAYER_MEMORY.min(self.resources.limits.memory / 4) / size_of::<K>() as u64;
        if self.entries + children.len() > budget {
            self.spill()?;
        }
        let writer =
            if self.work.is_in_use() { self.work.layer(last + 1)? } else { RunWriter::in_memory(children.len())? };
        let layer = self.merge(children, &runs, true, writer)?;
        drop(runs);
        self.work.remove_runs()?;
        Ok(layer)
    }

    /// Moves the layers to disk, where all later ones go too.
    fn spill(&mut self) -> Result<(), BuildError> {
        for (distance, layer) in self.layers.iter_mut().enumerate() {
            if let Some(keys) = layer.in_memory() {
                let mut writer = self.work.layer(distance)?;
                writer.write(keys)?;
                *layer = writer.finish(layer.boards())?;
            }
        }
        Ok(())
    }

    /// Writes the distinct keys of `children` and `runs` in order; for a layer, only the new ones.
    fn merge(
        &self,
        children: &Children<K>,
        runs: &[Run<K>],
        is_layer: bool,
        mut writer: RunWriter<K>,
    ) -> Result<Run<K>, BuildError> {
        let bits = if runs.is_empty() { children.shard_bits() } else { shard_bits(runs.iter().map(Run::len).sum()) };
        // On a bipartite graph, no move stays within a layer.
        let earlier = self.layers.iter().rev().take(2).skip(self.encoding.model().is_bipartite().into());
        let boards = AtomicU64::new(0);
        let produce = |index, Scratch { sorter, read, .. }: &mut Scratch<K>| {
            let shard = Shard { bits, index };
            sorter.keys.clear();
            children.gather(shard, &mut sorter.keys);
            for run in runs {
                sorter.keys.extend_from_slice(run.shard(shard, read)?);
            }
            sorter.sort(bits);
            sorter.dedup();
            if is_layer {
                for layer in earlier.clone() {
                    sorter.subtract(layer.shard(shard, read)?);
                }
                read.clear();
                read.extend(sorter.keys.iter().map(|&key| self.scrambler.unscramble(key)));
                boards.fetch_add(self.encoding.count_boards(read), Relaxed);
            }
            if index % 128 == 127 { self.report_search() } else { Ok(()) }
        };
        in_order(1 << bits, produce, |scratch| Ok(writer.write(&scratch.sorter.keys)?))?;
        Ok(writer.finish(boards.into_inner())?)
    }

    fn write(&self, depth: Option<u16>, sink: &mut dyn Sink) -> Result<(), BuildError> {
        let (puzzle, coding) = (self.puzzle, Coding::of(self.encoding.model()));
        let shape = SortedShape::choose(self.encoding, self.entries, Coding::bits(coding.code(self.distance())));
        let header = Header {
            puzzle: puzzle.with_depth(depth).parts().clone(),
            key_scheme: KeyScheme::DictionaryRank,
            histogram: self.layers.iter().map(Run::boards).collect(),
            entries: self.entries,
            code_bits: shape.code_bits as u8,
            layout: Layout::Sorted {
                symmetries: self.encoding.symmetries().iter().map(|symmetry| symmetry.cells.clone()).collect(),
                bucket_bits: shape.bucket_bits as u8,
                entry_bits: shape.entry_bits as u8,
            },
        };
        let mut writer = SortedWriter::new(&header, shape, sink)?;
        let bits = shard_bits(self.entries).clamp(shape.least_bucket_bits(self.encoding), shape.bucket_bits);
        let produce = |index, Scratch { sorter, read, buckets }: &mut Scratch<K>| {
            // Dropping the shard's own bits makes room for the code.
            let (shard, code_mask) = (Shard { bits, index }, K::narrow((1 << shape.code_bits) - 1));
            sorter.keys.clear();
            for (layer, distance) in self.layers.iter().zip(0..) {
                let code = K::narrow(coding.code(distance).into());
                sorter.keys.extend(layer.shard(shard, read)?.iter().map(|key| key.unsigned_shl(bits) | code));
            }
            sorter.sort(0);
            buckets.clear();
            buckets.resize(1 << (shape.bucket_bits - bits), 0);
            for key in &mut sorter.keys {
                let (bucket, entry) = shape.split(key.unsigned_shr(bits));
                buckets[bucket] += 1;
                *key = entry | *key & code_mask;
            }
            if index % 128 == 0 { self.report(0.8 + 0.2 * index as f64 / (1u64 << bits) as f64) } else { Ok(()) }
        };
        in_order(1 << bits, produce, |scratch| Ok(writer.write(&scratch.buckets, &scratch.sorter.keys)?))?;
        Ok(writer.finish()?)
    }
}
