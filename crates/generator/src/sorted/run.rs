//! A sorted list of keys, in memory or in a file.
//!
//! A file holds the keys as they are in memory, then the number of boards and a checksum. Only a finished file
//! passes the check, so nothing needs renaming or syncing.

use std::hash::Hasher;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use retrotable_keys::encoding::Key;
use retrotable_platform::Buffer;
use retrotable_platform::files::File;
use twox_hash::XxHash3_64;

use super::shard::Shard;

/// A file's every so many keys stay in memory, to find shards by.
const FENCE: u64 = 1024;
const TRAILER: u64 = 16;
/// Shorter runs stay in memory even when they are saved, since reading a file costs more than they do.
const MIN_FILE_KEYS: u64 = 2 * FENCE;
/// A buffer takes memory in huge pages, so each of thousands of thin layers would hold on to one.
const MIN_BUFFER_BYTES: usize = 1 << 20;

pub struct Run<K> {
    len: u64,
    boards: u64,
    saved: bool,
    store: Store<K>,
}

enum Store<K> {
    Memory(Buffer<K>),
    /// Opened for each read, since a build may have more layers than a process may have open files.
    File {
        path: PathBuf,
        fences: Vec<K>,
    },
}

impl<K: Key> Run<K> {
    /// The run in a file, if that was finished with this seed and is intact.
    pub fn open(path: &Path, seed: u64) -> io::Result<Option<Self>> {
        let mut file = File::open(path)?;
        let len = file.metadata()?.len().saturating_sub(TRAILER) / size_of::<K>() as u64;
        let mut summary = Summary::new(seed);
        let mut keys = Vec::new();
        while summary.len < len {
            keys.resize((len - summary.len).min(64 * FENCE) as usize, K::zero());
            file.read_exact(bytemuck::cast_slice_mut(&mut keys))?;
            summary.add(&keys);
        }
        let mut trailer = Vec::new();
        file.read_to_end(&mut trailer)?;
        let boards = trailer.first_chunk().map_or(0, |boards| u64::from_le_bytes(*boards));
        (summary.trailer(boards) == trailer).then(|| summary.into_run(path.into(), boards)).transpose()
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// How many boards the keys of a layer stand for.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// The keys, unless they have been saved to a file.
    pub fn in_memory(&self) -> Option<&[K]> {
        match &self.store {
            Store::Memory(keys) if !self.saved => Some(&keys[..self.len as usize]),
            _ => None,
        }
    }

    /// The keys at these places. Those in a file are read into `scratch`.
    pub fn read<'a>(&'a self, range: Range<u64>, scratch: &'a mut Vec<K>) -> io::Result<&'a [K]> {
        match &self.store {
            Store::Memory(keys) => Ok(&keys[range.start as usize..range.end as usize]),
            Store::File { path, .. } => {
                scratch.resize((range.end - range.start) as usize, K::zero());
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(range.start * size_of::<K>() as u64))?;
                file.read_exact(bytemuck::cast_slice_mut(scratch))?;
                Ok(scratch)
            }
        }
    }

    /// A shard's keys.
    pub fn shard<'a>(&'a self, shard: Shard, scratch: &'a mut Vec<K>) -> io::Result<&'a [K]> {
        let around = match &self.store {
            Store::Memory(_) => 0..self.len,
            Store::File { fences, .. } => {
                let inside = shard.within(fences);
                (inside.start as u64).saturating_sub(1) * FENCE..self.len.min(inside.end as u64 * FENCE)
            }
        };
        self.read(around, scratch).map(|keys| &keys[shard.within(keys)])
    }
}

/// What is remembered of the keys in a file.
pub struct Summary<K> {
    len: u64,
    fences: Vec<K>,
    hasher: XxHash3_64,
}

impl<K: Key> Summary<K> {
    fn new(seed: u64) -> Self {
        Self { len: 0, fences: Vec::new(), hasher: XxHash3_64::with_seed(seed) }
    }

    fn add(&mut self, keys: &[K]) {
        let first_fence = (self.len.next_multiple_of(FENCE) - self.len) as usize;
        self.fences.extend(keys.iter().skip(first_fence).step_by(FENCE as usize));
        Hasher::write(&mut self.hasher, bytemuck::cast_slice(keys));
        self.len += keys.len() as u64;
    }

    fn trailer(&self, boards: u64) -> Vec<u8> {
        let checksum = Hasher::finish(&self.hasher) ^ boards;
        [boards, checksum].map(u64::to_le_bytes).concat()
    }

    fn into_run(self, path: PathBuf, boards: u64) -> io::Result<Run<K>> {
        let store = Store::File { path, fences: self.fences };
        let mut run = Run { len: self.len, boards, saved: true, store };
        if run.len < MIN_FILE_KEYS {
            let keys = run.read(0..run.len, &mut Vec::new())?.to_vec();
            run.store = Store::Memory(Buffer::from(keys));
        }
        Ok(run)
    }
}

/// Takes keys in order, and becomes a [`Run`].
pub enum RunWriter<K> {
    Memory(Buffer<K>, usize),
    File { file: File, path: PathBuf, summary: Box<Summary<K>> },
}

impl<K: Key> RunWriter<K> {
    pub fn in_memory(capacity: u64) -> io::Result<Self> {
        Ok(Self::Memory(Buffer::zeroed(capacity as usize)?, 0))
    }

    pub fn to_file(path: PathBuf, seed: u64) -> io::Result<Self> {
        Ok(Self::File { file: File::create(&path)?, path, summary: Box::new(Summary::new(seed)) })
    }

    pub fn write(&mut self, keys: &[K]) -> io::Result<()> {
        match self {
            Self::Memory(buffer, len) => {
                buffer[*len..][..keys.len()].copy_from_slice(keys);
                *len += keys.len();
                Ok(())
            }
            Self::File { file, summary, .. } => {
                summary.add(keys);
                file.write_all(bytemuck::cast_slice(keys))
            }
        }
    }

    pub fn finish(self, boards: u64) -> io::Result<Run<K>> {
        match self {
            Self::Memory(buffer, len) => {
                let is_thin = size_of_val(&buffer[..len]) < MIN_BUFFER_BYTES;
                let keys = if is_thin { buffer[..len].to_vec().into() } else { buffer };
                Ok(Run { len: len as u64, boards, saved: false, store: Store::Memory(keys) })
            }
            Self::File { mut file, path, summary } => {
                file.write_all(&summary.trailer(boards))?;
                summary.into_run(path, boards)
            }
        }
    }
}
