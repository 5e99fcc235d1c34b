use std::fmt;
use std::path::Path;

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Board, Boards, Distance, Piece};
use retrotable_platform::files::{self, Watch};
use retrotable_table::{Array, Fault, Index, TableFile};
use retrotable_text::Puzzle;

use crate::{QueryError, TableError};

/// Boards whose lookups are under way at once.
pub(crate) const TILE: usize = 128;

/// How a table is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The keys within a depth, in order, with their distances.
    Sorted,
    /// A distance for every key.
    Dense,
    /// Lower bounds that guide a search.
    Pattern,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Sorted => "sorted",
            Self::Dense => "dense",
            Self::Pattern => "pattern",
        })
    }
}

/// A table of distances. It can be shared between threads.
pub struct Table {
    name: String,
    pub(crate) file: TableFile,
    /// Only a mapped file can change.
    watch: Option<Watch>,
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Table {
    /// Maps a table file. While it is open, the file may be removed or renamed over.
    ///
    /// If it is written into, a batch gives [`TableError::Changed`] in place of its answers. A single lookup notices
    /// within some milliseconds. A lookup in a part that has been cut off raises `SIGBUS`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let name = path.as_ref().display().to_string();
        match files::map(path.as_ref()) {
            Ok((bytes, watch)) => Ok(Self { watch: Some(watch), ..Self::from_bytes(name, bytes)? }),
            Err(cause) => Err(TableError::Io { table: name, cause }),
        }
    }

    /// Uses a table that is embedded or in memory. Errors call it `name`.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, TableError> {
        match TableFile::open(Box::new(bytes)) {
            Ok(file) => Ok(Self { name: name.into(), file, watch: None }),
            Err(fault) => Err(TableError::Bad { table: name.into(), fault }),
        }
    }

    /// The table's path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The puzzle, with the table's depth.
    pub fn puzzle(&self) -> &Puzzle {
        self.file.puzzle()
    }

    /// Where the table stops. `None` if it is complete.
    pub fn depth(&self) -> Option<u16> {
        self.puzzle().depth()
    }

    /// How the table is laid out.
    pub fn layout(&self) -> Layout {
        match self.file.header().layout {
            retrotable_table::Layout::Sorted { .. } => Layout::Sorted,
            retrotable_table::Layout::Dense => Layout::Dense,
            retrotable_table::Layout::Pattern { .. } => Layout::Pattern,
        }
    }

    /// How many boards lie at each distance; in a pattern table, how many entries.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header().histogram
    }

    /// How many entries are stored. In a sorted table, one stands for all of a board's symmetric images.
    pub fn entries(&self) -> u64 {
        self.file.header().entries
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.file.bytes().len() as u64
    }

    /// A hash of the header, which tells one table from another: a rebuilt table has the same.
    pub fn checksum(&self) -> u64 {
        self.file.checksum()
    }

    /// The pieces that a pattern table follows.
    pub fn pattern(&self) -> Option<&[Piece]> {
        match &self.file.header().layout {
            retrotable_table::Layout::Pattern { pieces } => Some(pieces),
            _ => None,
        }
    }

    /// An error if another program has written into the file since it was opened.
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        if self.watch.as_ref().is_some_and(Watch::has_changed) { Err(self.changed()) } else { Ok(()) }
    }

    /// Like [`check_unchanged`](Self::check_unchanged), but quick, and up to some milliseconds late.
    #[inline]
    pub fn check_unchanged_lately(&self) -> Result<(), TableError> {
        if self.watch.as_ref().is_some_and(Watch::has_changed_lately) { Err(self.changed()) } else { Ok(()) }
    }

    /// One board's distance.
    pub fn distance(&self, board: &Board) -> Result<Distance, QueryError> {
        let index = self.index_for(board.as_batch())?;
        self.check_unchanged_lately()?;
        let mut distance = [Distance::Beyond];
        with_key!(index.encoding, K => self.look_up::<K, 1>(index, board.as_batch(), 0, &mut distance))?;
        Ok(distance[0])
    }

    /// Each board's distance, on this thread.
    pub fn distances(&self, boards: &Boards) -> Result<Vec<Distance>, QueryError> {
        let mut distances = vec![Distance::Beyond; boards.len()];
        self.fill_distances(boards, 0, &mut distances)?;
        Ok(distances)
    }

    /// Fills `distances` with those of the boards from `first` on, on this thread.
    ///
    /// # Panics
    /// If there are not that many boards.
    pub fn fill_distances(&self, boards: &Boards, first: usize, distances: &mut [Distance]) -> Result<(), QueryError> {
        let index = self.index_for(boards)?;
        // A file that has been cut short must not be read.
        self.check_unchanged_lately()?;
        for (tile, first) in distances.chunks_mut(TILE).zip((first..).step_by(TILE)) {
            with_key!(index.encoding, K => self.look_up::<K, TILE>(index, boards, first, tile))?;
        }
        Ok(self.check_unchanged()?)
    }

    /// The same table with the name and labels of a puzzle of the same id.
    #[doc(hidden)]
    pub fn seen_as(self, puzzle: &Puzzle) -> Self {
        Self { file: self.file.seen_as(puzzle), ..self }
    }

    #[doc(hidden)]
    pub fn codes(&self) -> Array<'_> {
        self.file.codes()
    }

    #[doc(hidden)]
    #[cold]
    pub fn blame(&self, fault: Fault) -> TableError {
        self.check_unchanged().err().unwrap_or_else(|| TableError::Bad { table: self.name.clone(), fault })
    }

    #[cold]
    fn changed(&self) -> TableError {
        TableError::Changed { table: self.name.clone() }
    }

    #[inline]
    pub(crate) fn index(&self) -> Result<Index<'_>, QueryError> {
        self.file.index().ok_or(QueryError::PatternTable)
    }

    #[inline]
    pub(crate) fn index_for(&self, boards: &Boards) -> Result<Index<'_>, QueryError> {
        if boards.belong_to(self.puzzle()) { self.index() } else { Err(QueryError::OtherPuzzle) }
    }

    #[inline]
    fn look_up<K: Key, const N: usize>(
        &self,
        index: Index,
        boards: &Boards,
        first: usize,
        distances: &mut [Distance],
    ) -> Result<(), TableError> {
        let keys = &mut [K::zero(); N][..distances.len()];
        index.encoding.keys(boards, first, keys);
        index.find::<K, N>(keys, distances).map_err(|fault| self.blame(fault))?;
        if !index.encoding.decides_solvability() {
            for (distance, at) in
                distances.iter_mut().zip(first..).filter(|(distance, _)| **distance == Distance::Beyond)
            {
                if self.depth().is_none() || self.puzzle().is_proven_unsolvable(boards.pieces(at)) {
                    *distance = Distance::Unsolvable;
                }
            }
        }
        Ok(())
    }
}
