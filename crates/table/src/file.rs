//! A table file, opened.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use fearless_simd::{Simd, dispatch};
use retrotable_keys::blocks::PatternSpace;
use retrotable_keys::encoding::{Encoding, Key, KeySpace};
use retrotable_model::{Distance, MAX_DISTANCE, Piece, symmetry};
use retrotable_platform::cpu;
use retrotable_text::{Parts, Puzzle};

use crate::array::{Array, Checks, Extent};
use crate::sorted::{Scrambler, Sorted, SortedShape};
use crate::{Coding, Fault, Header, Layout};

/// Keys of a dense table, or buckets of a sorted one, in a part of a scan.
const DENSE_PART: usize = 1 << 14;
const SORTED_PART: usize = 1 << 8;

/// Bytes that were mapped, embedded or built in memory.
pub type Contents = Box<dyn AsRef<[u8]> + Send + Sync>;

pub struct TableFile {
    contents: Contents,
    header: Header,
    checksum: u64,
    puzzle: Puzzle,
    /// A pattern table has none.
    encoding: Option<Encoding>,
    directory: Option<(SortedShape, Checks)>,
    entries: Checks,
}

impl TableFile {
    /// Checks the header and the length.
    pub fn open(contents: Contents) -> Result<Self, Fault> {
        Self::open_as(contents, None)
    }

    /// The same table under the name, labels, codes and rows of a puzzle that has the same id.
    pub fn seen_as(self, puzzle: &Puzzle) -> Self {
        assert_eq!(puzzle.id(), self.puzzle.id());
        let parts = Parts { depth: self.puzzle.depth(), ..puzzle.parts().clone() };
        if parts == self.header.puzzle && puzzle.codes() == self.puzzle.codes() {
            return self;
        }
        let puzzle = puzzle.with_depth(self.puzzle.depth());
        Self::open_as(self.contents, Some(puzzle)).expect("it opened before")
    }

    fn open_as(contents: Contents, puzzle: Option<Puzzle>) -> Result<Self, Fault> {
        let bytes = (*contents).as_ref();
        let (mut header, seal) = Header::read(bytes)?;
        if let Some(puzzle) = &puzzle {
            header.puzzle = puzzle.parts().clone();
        }
        let invalid = || Fault::content("its header is inconsistent");
        let puzzle = puzzle.or_else(|| Puzzle::from_parts(header.puzzle.clone())).ok_or_else(invalid)?;
        let (entries, code_bits) = (header.entries, u32::from(header.code_bits));
        let layers = 1..=usize::from(puzzle.depth().unwrap_or(MAX_DISTANCE).min(MAX_DISTANCE)) + 1;
        let boards = header.histogram.iter().try_fold(0u64, |sum, &layer| sum.checked_add(layer));
        if !(1..=16).contains(&code_bits) || !layers.contains(&header.histogram.len()) || boards.is_none() {
            return Err(invalid());
        }

        let dense = Extent::new(seal.seed, seal.end, entries, code_bits).filter(|_| puzzle.depth().is_none());
        let (space, directory, extent) = match &header.layout {
            Layout::Sorted { symmetries, bucket_bits, entry_bits } => {
                let group = symmetry::group_of(&puzzle, symmetries.clone());
                let space = group.and_then(|group| KeySpace::new(&puzzle, group)).ok_or_else(invalid)?;
                let (bucket_bits, entry_bits) = (u32::from(*bucket_bits), u32::from(*entry_bits));
                let shape =
                    SortedShape { scrambler: Scrambler::new(&space), entries, bucket_bits, code_bits, entry_bits };
                let [directory, extent] =
                    shape.is_valid(&space).then(|| shape.extents(seal)).flatten().ok_or_else(invalid)?;
                (Some(space), Some((shape, directory)), Some(extent))
            }
            Layout::Dense => {
                let space = KeySpace::plain(&puzzle).filter(|space| space.count() == entries.into());
                (Some(space.ok_or_else(invalid)?), None, dense)
            }
            Layout::Pattern { pieces } => {
                let is_piece = |&piece: &Piece| (1..puzzle.cells()).contains(&piece.into());
                let valid = PatternSpace::exists(&puzzle, pieces.len())
                    && pieces.is_sorted_by(|a, b| a < b)
                    && pieces.iter().all(is_piece);
                (None, None, dense.filter(|_| valid))
            }
        };
        let extent = extent.ok_or_else(invalid)?;
        if extent.end() != bytes.len() as u64 {
            return Err(Fault::Length { expected: extent.end(), found: bytes.len() as u64 });
        }
        let directory = match directory {
            Some((shape, extent)) => Some((shape, Checks::new(extent)?)),
            None => None,
        };
        Ok(Self {
            contents,
            header,
            checksum: seal.seed,
            puzzle,
            encoding: space.map(Encoding::new),
            directory,
            entries: Checks::new(extent)?,
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The checksum of the header as it is stored.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// The puzzle, with the table's own depth.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        (*self.contents).as_ref()
    }

    /// The codes of a dense or pattern table.
    #[inline]
    pub fn codes(&self) -> Array<'_> {
        self.entries.array(self.bytes())
    }

    /// The distances of a sorted or dense table.
    #[inline]
    pub fn index(&self) -> Option<Index<'_>> {
        Some(Index { file: self, encoding: self.encoding.as_ref()? })
    }

    /// Checks every byte against its checksum.
    pub fn check(&self) -> Result<(), Fault> {
        self.sorted().map_or(Ok(()), |sorted| sorted.directory.check_all())?;
        self.codes().check_all()
    }

    #[inline(always)]
    fn sorted(&self) -> Option<Sorted<'_>> {
        let ((shape, directory), bytes) = (self.directory.as_ref()?, self.bytes());
        Some(Sorted { shape: *shape, directory: directory.array(bytes), entries: self.entries.array(bytes) })
    }
}

/// Looks up and lists the keys of a sorted or dense table.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    file: &'a TableFile,
    pub encoding: &'a Encoding,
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
        let (coding, first_odd) = (Coding::of(&self.file.puzzle), K::narrow(self.encoding.first_odd()));
        let mut codes = [0; N];
        for (keys, distances) in keys.chunks(N).zip(out.chunks_mut(N)) {
            let missing = if let Some(sorted) = self.file.sorted() {
                sorted.find(simd, keys, &mut codes)?;
                Distance::Beyond
            } else {
                let (array, last) = (self.file.codes(), K::narrow(self.encoding.count() - 1));
                if self.file.header.entries > 1 << 20 {
                    keys.iter().for_each(|key| array.prefetch(key.wide() as usize));
                }
                let places = keys.iter().map(|&key| last.min(key).wide() as usize);
                if array.whole().is_none() {
                    places.clone().try_for_each(|place| array.check(place..place + 1))?;
                }
                for (place, code) in places.zip(&mut codes) {
                    *code = array.checked(place) as u32;
                }
                Distance::Unsolvable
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
        match &self.file.directory {
            Some((shape, _)) => shape.buckets().div_ceil(SORTED_PART),
            None => (self.file.header.entries as usize).div_ceil(DENSE_PART),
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
        let (coding, first_odd) = (Coding::of(&self.file.puzzle), K::narrow(self.encoding.first_odd()));
        keys.clear();
        distances.clear();
        let mut visit = |key: K, code: u32| {
            let distance = coding.distance(code, key >= first_odd);
            if wanted.contains(&distance) {
                keys.push(key);
                distances.push(distance);
            }
        };
        if let Some(sorted) = self.file.sorted() {
            sorted.scan(part * SORTED_PART..sorted.shape.buckets().min((part + 1) * SORTED_PART), visit)?;
        } else {
            let range = part * DENSE_PART..(self.file.header.entries as usize).min((part + 1) * DENSE_PART);
            let array = self.file.codes();
            array.check(range.clone())?;
            for key in range {
                if let Some(code) = (array.checked(key) as u32).checked_sub(1) {
                    visit(K::narrow(key as u128), code);
                }
            }
        }
        if keys.iter().any(|key| key.wide() >= self.encoding.count()) {
            return Err(Fault::content("a key stands for no board"));
        }
        Ok(())
    }
}
