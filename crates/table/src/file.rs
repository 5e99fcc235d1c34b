//! A table file, opened.

use retrotable_keys::encoding::Encoding;
use retrotable_text::{Parts, Puzzle};

use crate::fault::Fault;
use crate::header::{Header, Seal};
use crate::layout::{Opened, Opening, Reader};

/// Bytes that were mapped, embedded or built in memory.
pub type Contents = Box<dyn AsRef<[u8]> + Send + Sync>;

/// A table's bytes, with what its header says of them.
pub struct TableFile {
    contents: Contents,
    header: Header,
    seal: Seal,
    puzzle: Puzzle,
    layout: Opened,
}

impl TableFile {
    /// Checks the header and the length.
    pub fn open(contents: Contents) -> Result<Self, Fault> {
        let (header, seal) = Header::read((*contents).as_ref())?;
        let puzzle = Puzzle::from_parts(header.puzzle.clone()).ok_or_else(Fault::inconsistent_header)?;
        Self::new(contents, header, seal, puzzle)
    }

    /// The same table under the name, labels, codes and rows of a puzzle that has the same id.
    ///
    /// # Panics
    /// If the puzzle has another id.
    pub fn seen_as(self, puzzle: &Puzzle) -> Self {
        assert_eq!(puzzle.id(), self.puzzle.id(), "the table belongs to another puzzle");
        let parts = Parts { depth: self.puzzle.depth(), ..puzzle.parts().clone() };
        if parts == self.header.puzzle && puzzle.codes() == self.puzzle.codes() {
            return self;
        }
        let puzzle = puzzle.with_depth(self.puzzle.depth());
        let header = Header { puzzle: parts, ..self.header };
        Self::new(self.contents, header, self.seal, puzzle).expect("it opened before")
    }

    fn new(contents: Contents, header: Header, seal: Seal, puzzle: Puzzle) -> Result<Self, Fault> {
        let length = (*contents).as_ref().len() as u64;
        let layout = Opened::new(Opening { header: &header, seal, puzzle: &puzzle, length })?;
        Ok(Self { contents, header, seal, puzzle, layout })
    }

    /// What the table says of itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The checksum of the header as it is stored.
    pub fn checksum(&self) -> u64 {
        self.seal.seed
    }

    /// The puzzle, with the table's own depth.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The whole file.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        (*self.contents).as_ref()
    }

    /// The entries, as the layout has them.
    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        self.layout.reader(self.bytes())
    }

    #[inline]
    pub(crate) fn encoding(&self) -> Option<&Encoding> {
        self.layout.encoding()
    }
}
