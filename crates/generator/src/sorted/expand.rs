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

/// The keys one move away from some parents, in batches that are each grouped by shard.
pub struct Children<K> {
    capacity: usize,
    keys: Buffer<K>,
    shard_bits: u32,
    /// Each batch's start, and where in it each shard ends.
    batches: Vec<(usize, Vec<u32>)>,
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
        self.batches.iter().map(|(_, ends)| u64::from(ends[ends.len() - 1])).sum()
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
        let piece = |(start, ends): &(usize, Vec<u32>)| {
            let first = shard.index.checked_sub(1).map_or(0, |before| ends[before]);
            &keys[start + first as usize..start + ends[shard.index] as usize]
        };
        let pieces: Vec<&[K]> = self.batches.iter().map(piece).collect();
        for (index, piece) in pieces.iter().enumerate() {
            let later: &[u8] = pieces.get(index + AHEAD).map_or(&[], |later| bytemuck::cast_slice(later));
            (0..later.len().min(512)).step_by(64).for_each(|at| cpu::prefetch(later, at));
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
        const BATCH_KEYS: usize = 1 << 16;
        const TILE: usize = 256;
        let (count, moves) = ((parents.end - parents.start) as usize, encoding.model().most_moves());
        if self.keys.len() < count * moves {
            // Only the pages that are touched cost anything, but those cost enough to be worth keeping.
            self.keys = Buffer::zeroed(if count * moves > 1 << 14 { self.capacity } else { count * moves })?;
        }
        let model = encoding.model();
        let bits = shard_bits((count as f64 * model.mean_moves()) as u64);
        let batch = (count / (4 * threads::pool_size())).max(4 * TILE).min(BATCH_KEYS / moves);
        let free = Mutex::new((0, &mut self.keys[..]));
        let scratch = || (Vec::new(), Vec::new(), Boards::new(model));
        let expand = |(read, children, boards): &mut (Vec<K>, Vec<K>, Boards), index: usize| {
            let start = parents.start + (index * batch) as u64;
            children.clear();
            for scrambled in layer.read(start..parents.end.min(start + batch as u64), read)?.chunks(TILE) {
                let mut keys = [K::zero(); TILE];
                keys.iter_mut().zip(scrambled).for_each(|(key, &scrambled)| *key = scrambler.unscramble(scrambled));
                boards.clear();
                encoding.boards(&keys[..scrambled.len()], boards);
                let first = children.len();
                encoding.neighbour_keys(boards, 0..boards.len(), children);
                children[first..].iter_mut().for_each(|key| *key = scrambler.scramble(*key));
            }
            let (start, out) = {
                let (used, rest) = &mut *free.lock().expect("no panic");
                *used += children.len();
                (*used - children.len(), rest.split_off_mut(..children.len()).expect("there is room for every move"))
            };
            let mut ends = Vec::new();
            // Scattering within the cache and copying is faster than scattering into memory.
            read.resize(children.len(), K::zero());
            distribute(children, 0, bits, &mut ends, read);
            out.copy_from_slice(read);
            Ok((start, ends))
        };
        self.batches = threads::map((0..count.div_ceil(batch)).collect(), scratch, expand)
            .into_iter()
            .collect::<io::Result<_>>()?;
        self.shard_bits = bits;
        Ok(())
    }
}
