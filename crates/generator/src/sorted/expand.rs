//! Makes every move from the boards of a layer.

use std::io;
use std::ops::Range;
use std::sync::Mutex;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_model::Boards;
use retrotable_platform::{Buffer, cpu, threads};
use retrotable_table::Scrambler;

use super::run::Run;
use super::shard::{Shard, distribute, shard_bits};

/// The most children in a batch, so that it fits the cache.
const BATCH_KEYS: usize = 1 << 16;
/// Parents decoded at a time.
const TILE: usize = 256;

/// The keys one move away from some parents, in batches that are each grouped by shard.
pub struct Children<K> {
    capacity: usize,
    keys: Buffer<K>,
    shard_bits: u32,
    batches: Vec<Batch>,
}

/// The children of some consecutive parents.
struct Batch {
    /// Where they start among all the children.
    start: usize,
    /// Where each shard ends, counted from there.
    ends: Vec<u32>,
}

impl Batch {
    fn len(&self) -> u32 {
        self.ends[self.ends.len() - 1]
    }

    #[inline]
    fn shard(&self, index: usize) -> Range<usize> {
        let first = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.start + first as usize..self.start + self.ends[index] as usize
    }
}

impl<K: Key> Children<K> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, keys: Buffer::from(Vec::new()), shard_bits: 0, batches: Vec::new() }
    }

    /// How many parents' children are sure to fit.
    pub fn parents_at_once(&self, encoding: &Encoding) -> usize {
        self.capacity / encoding.model().most_moves()
    }

    pub fn len(&self) -> u64 {
        self.batches.iter().map(|batch| u64::from(batch.len())).sum()
    }

    pub fn shard_bits(&self) -> u32 {
        self.shard_bits
    }

    pub fn clear(&mut self) {
        self.batches.clear();
    }

    /// Appends the keys of a shard of [`shard_bits`](Self::shard_bits) bits.
    pub fn gather(&self, shard: Shard, out: &mut Vec<K>) {
        const AHEAD: usize = 4;
        let keys = &self.keys[..];
        let pieces: Vec<&[K]> = self.batches.iter().map(|batch| &keys[batch.shard(shard.index)]).collect();
        for (index, piece) in pieces.iter().enumerate() {
            let later: &[u8] = pieces.get(index + AHEAD).map_or(&[], |later| bytemuck::cast_slice(later));
            for at in (0..later.len().min(512)).step_by(64) {
                cpu::prefetch(later, at);
            }
            out.extend_from_slice(piece);
        }
    }

    /// Replaces the keys with the children of some of a layer's.
    pub fn expand(
        &mut self,
        encoding: &Encoding,
        scrambler: Scrambler,
        layer: &Run<K>,
        parents: Range<u64>,
    ) -> io::Result<()> {
        let model = encoding.model();
        let count = (parents.end - parents.start) as usize;
        self.reserve(count * model.most_moves())?;
        let bits = shard_bits((count as f64 * model.mean_moves()) as u64);
        let most_parents = (BATCH_KEYS / model.most_moves()).max(1);
        let batch_parents = (count / (4 * threads::pool_size())).max(4 * TILE).min(most_parents);

        let room = Mutex::new(Room { used: 0, free: &mut self.keys[..] });
        let new_worker =
            || Worker { encoding, scrambler, boards: Boards::new(model), children: Vec::new(), spare: Vec::new() };
        let expand_batch = |worker: &mut Worker<K>, index: usize| {
            let start = parents.start + (index * batch_parents) as u64;
            let end = parents.end.min(start + batch_parents as u64);
            worker.make_children(layer, start..end)?;
            Ok(worker.store(bits, &room))
        };
        let batches = threads::map((0..count.div_ceil(batch_parents)).collect(), new_worker, expand_batch);
        self.batches = batches.into_iter().collect::<io::Result<_>>()?;
        self.shard_bits = bits;
        Ok(())
    }

    /// Replaces the keys with the next of `scrambled`, as many as fit. There are at most `most` of those.
    pub fn fill(&mut self, scrambled: &mut impl Iterator<Item = K>, most: usize) -> io::Result<()> {
        let count = most.min(self.capacity);
        self.reserve(count)?;
        self.shard_bits = shard_bits(count as u64);
        self.batches.clear();
        let mut keys = Vec::new();
        for start in (0..count).step_by(BATCH_KEYS) {
            keys.clear();
            keys.extend(scrambled.take(BATCH_KEYS.min(count - start)));
            let mut ends = Vec::new();
            distribute(&keys, 0, self.shard_bits, &mut ends, &mut self.keys[start..][..keys.len()]);
            self.batches.push(Batch { start, ends });
        }
        Ok(())
    }

    fn reserve(&mut self, keys: usize) -> io::Result<()> {
        if self.keys.len() < keys {
            // Only the pages that are touched cost anything, but those cost enough to be worth keeping.
            self.keys = Buffer::zeroed(if keys > 1 << 14 { self.capacity } else { keys })?;
        }
        Ok(())
    }
}

/// The part of the children's buffer that no batch has taken.
struct Room<'a, K> {
    used: usize,
    free: &'a mut [K],
}

impl<'a, K> Room<'a, K> {
    /// Places for `len` keys, and where they start.
    fn take(&mut self, len: usize) -> (usize, &'a mut [K]) {
        let start = self.used;
        self.used += len;
        (start, self.free.split_off_mut(..len).expect("there is room for every move"))
    }
}

/// What a thread needs to expand a batch.
struct Worker<'a, K> {
    encoding: &'a Encoding,
    scrambler: Scrambler,
    boards: Boards,
    children: Vec<K>,
    spare: Vec<K>,
}

impl<K: Key> Worker<'_, K> {
    /// Replaces the children with those of some of a layer's keys.
    fn make_children(&mut self, layer: &Run<K>, parents: Range<u64>) -> io::Result<()> {
        let scrambler = self.scrambler;
        self.children.clear();
        for tile in layer.read(parents, &mut self.spare)?.chunks(TILE) {
            let mut keys = [K::zero(); TILE];
            for (key, &scrambled) in keys.iter_mut().zip(tile) {
                *key = scrambler.unscramble(scrambled);
            }
            self.boards.clear();
            self.encoding.boards(&keys[..tile.len()], &mut self.boards);
            let first = self.children.len();
            self.encoding.neighbour_keys(&self.boards, 0..self.boards.len(), &mut self.children);
            for key in &mut self.children[first..] {
                *key = scrambler.scramble(*key);
            }
        }
        Ok(())
    }

    /// Copies the children into the room, grouped by shard.
    fn store(&mut self, shard_bits: u32, room: &Mutex<Room<K>>) -> Batch {
        let (start, out) = room.lock().expect("no panic").take(self.children.len());
        let mut ends = Vec::new();
        // Scattering within the cache and copying is faster than scattering into memory.
        self.spare.resize(self.children.len(), K::zero());
        distribute(&self.children, 0, shard_bits, &mut ends, &mut self.spare);
        out.copy_from_slice(&self.spare);
        Batch { start, ends }
    }
}
