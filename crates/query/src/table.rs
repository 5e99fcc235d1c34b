use std::fmt;
use std::path::Path;

use retrotable_model::{Boards, Cell, Piece};
use retrotable_platform::files::{self, Watch};
use retrotable_table::{CompactReader, Fault, Index, Layout as Stored, Reader, TableFile};
use retrotable_text::Puzzle;

use crate::error::{QueryError, TableError};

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
    /// One or two bits for every key, which tell the moves that lead closer. A distance takes a walk to the goal.
    Compact,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Sorted => "sorted",
            Self::Dense => "dense",
            Self::Pattern => "pattern",
            Self::Compact => "compact",
        })
    }
}

/// A table of distances. It can be shared between threads.
///
/// Another puzzle's boards give [`QueryError::OtherPuzzle`].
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
            Stored::Sorted { .. } => Layout::Sorted,
            Stored::Dense => Layout::Dense,
            Stored::Pattern { .. } | Stored::CompactPattern { .. } | Stored::Region { .. } => Layout::Pattern,
            Stored::Compact { .. } => Layout::Compact,
        }
    }

    /// How many boards lie at each distance; in a pattern table, how many entries.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header().histogram
    }

    /// How many entries are stored. In a sorted or compact table, one may stand for all of a board's symmetric images.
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
            Stored::Pattern { pieces } | Stored::CompactPattern { pieces } => Some(pieces),
            _ => None,
        }
    }

    /// The cells that a pattern table follows instead, where pieces repeat.
    pub fn region(&self) -> Option<&[Cell]> {
        match &self.file.header().layout {
            Stored::Region { cells } => Some(cells),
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

    /// The same table with the name and labels of a puzzle of the same id.
    ///
    /// # Panics
    /// If the puzzle has another id.
    pub fn seen_as(self, puzzle: &Puzzle) -> Self {
        Self { file: self.file.seen_as(puzzle), ..self }
    }

    /// The error for a fault. A file that was written into looks damaged, so that is ruled out first.
    #[cold]
    pub(crate) fn blame(&self, fault: Fault) -> TableError {
        match self.check_unchanged() {
            Ok(()) => TableError::Bad { table: self.name.clone(), fault },
            Err(changed) => changed,
        }
    }

    #[cold]
    fn changed(&self) -> TableError {
        TableError::Changed { table: self.name.clone() }
    }

    /// What the table tells of whole boards.
    #[inline]
    pub(crate) fn holding(&self) -> Result<Holding<'_>, QueryError> {
        if let Some(index) = self.file.index() {
            return Ok(Holding::Distances(index));
        }
        match self.file.reader() {
            Reader::Compact(compact) => Ok(Holding::Residues(compact)),
            _ => Err(QueryError::PatternTable),
        }
    }

    #[inline]
    pub(crate) fn holding_for(&self, boards: &Boards) -> Result<Holding<'_>, QueryError> {
        if boards.belong_to(self.puzzle()) { self.holding() } else { Err(QueryError::OtherPuzzle) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Holding<'a> {
    Distances(Index<'a>),
    Residues(CompactReader<'a>),
}
