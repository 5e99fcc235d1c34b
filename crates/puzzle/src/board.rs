use std::fmt;

use crate::Puzzle;

/// A kind of piece. The blank is 0; the others count from 1, in the order that they first appear in the goal.
pub type Piece = u8;

/// The blank, as a [`Piece`].
pub const BLANK: Piece = 0;

/// Each board is padded with zeros to a multiple of this, so that vector code can load it whole.
pub(crate) const LANES: usize = 32;

/// A cell, numbered from 0 in reading order with holes left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u8);

impl Cell {
    /// The cell's number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The blank's cell among a board's pieces.
#[inline]
pub(crate) fn blank_of(pieces: &[Piece]) -> Cell {
    Cell(memchr::memchr(BLANK, pieces).expect("every board has a blank") as u8)
}

/// One arrangement of a puzzle's pieces. It always has the right pieces, but may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Boards);

impl Board {
    /// The piece on each cell.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        self.0.pieces(0)
    }

    /// The blank's cell.
    pub fn blank(&self) -> Cell {
        blank_of(self.pieces())
    }

    /// This board as a batch of one.
    #[inline]
    pub fn as_batch(&self) -> &Boards {
        &self.0
    }

    /// Takes on another arrangement, which the caller knows to have the right pieces.
    #[doc(hidden)]
    #[inline]
    pub fn rearrange(&mut self, pieces: &[Piece]) {
        self.0.bytes[..pieces.len()].copy_from_slice(pieces);
    }

    pub(crate) fn from_batch(one: Boards) -> Self {
        Self(one)
    }

    /// Swaps what stands on two cells.
    #[inline]
    pub fn swap(&mut self, a: Cell, b: Cell) {
        self.0.swap(0, a, b);
    }
}

/// A batch of boards of one puzzle, side by side in memory.
#[derive(Clone, Debug, Eq)]
pub struct Boards {
    puzzle: u64,
    cells: usize,
    len: usize,
    /// May run on past the last board, so that refilling a batch need not zero it again.
    bytes: Vec<u8>,
}

impl PartialEq for Boards {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.padded(0..self.len) == other.padded(0..other.len)
    }
}

impl std::hash::Hash for Boards {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.padded(0..self.len).hash(state);
    }
}

impl Boards {
    /// An empty batch.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.tag(), cells: puzzle.cells(), len: 0, bytes: Vec::new() }
    }

    /// How many boards there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether these are boards of `puzzle`, or of one that differs only in its name or depth.
    #[inline]
    pub fn belong_to(&self, puzzle: &Puzzle) -> bool {
        self.puzzle == puzzle.tag()
    }

    /// The piece on each cell of one board.
    #[inline]
    pub fn pieces(&self, index: usize) -> &[Piece] {
        &self.padded(index..index + 1)[..self.cells]
    }

    /// The blank's cell on one board.
    #[inline]
    pub fn blank(&self, index: usize) -> Cell {
        blank_of(self.padded(index..index + 1))
    }

    /// The pieces of each board.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.padded(0..self.len).chunks_exact(self.stride()).map(|board| &board[..self.cells])
    }

    /// A copy of one board.
    pub fn board(&self, index: usize) -> Board {
        Board(self.slice(index..index + 1))
    }

    /// A copy of some of the boards.
    pub fn slice(&self, range: std::ops::Range<usize>) -> Self {
        Self { len: range.len(), bytes: self.padded(range).to_vec(), ..*self }
    }

    /// Adds a board.
    ///
    /// # Panics
    /// If it is another puzzle's board.
    pub fn push(&mut self, board: &Board) {
        self.push_from(&board.0, 0);
    }

    /// Adds one board of another batch.
    ///
    /// # Panics
    /// If that is another puzzle's batch.
    #[inline]
    pub fn push_from(&mut self, other: &Self, index: usize) {
        assert_eq!(self.puzzle, other.puzzle, "a batch holds boards of one puzzle");
        self.bytes.truncate(self.len * self.stride());
        self.bytes.extend_from_slice(other.padded(index..index + 1));
        self.len += 1;
    }

    /// Keeps the first `len` boards.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Swaps what stands on two cells of one board.
    #[inline]
    pub fn swap(&mut self, index: usize, a: Cell, b: Cell) {
        self.pieces_mut(index).swap(a.index(), b.index());
    }

    /// Removes one board, and puts the last in its place.
    pub fn swap_remove(&mut self, index: usize) {
        assert!(index < self.len, "there is no board {index}");
        let (stride, last) = (self.stride(), self.len - 1);
        self.bytes.copy_within(last * stride..self.len * stride, index * stride);
        self.len = last;
    }

    /// Moves one board's blank, which is on the first of these cells, through the others.
    #[doc(hidden)]
    #[inline]
    pub fn move_blank(&mut self, index: usize, [a, b, c]: [Cell; 3]) {
        let pieces = self.pieces_mut(index);
        pieces[a.index()] = pieces[b.index()];
        pieces[b.index()] = pieces[c.index()];
        pieces[c.index()] = BLANK;
    }

    #[inline]
    pub(crate) fn pieces_mut(&mut self, index: usize) -> &mut [Piece] {
        let (start, end) = (index * self.stride(), self.len * self.stride());
        &mut self.bytes[start..end][..self.cells]
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.cells.next_multiple_of(LANES)
    }

    #[inline]
    pub(crate) fn padded(&self, range: std::ops::Range<usize>) -> &[u8] {
        &self.bytes[..self.len * self.stride()][range.start * self.stride()..range.end * self.stride()]
    }

    pub(crate) fn padded_from(&mut self, first: usize) -> &mut [u8] {
        let range = first * self.stride()..self.len * self.stride();
        &mut self.bytes[range]
    }

    /// Adds `count` boards for the caller to fill with the right pieces. Their padding is zero, and must stay so.
    #[inline]
    pub(crate) fn grow(&mut self, count: usize) -> &mut [u8] {
        let added = self.len * self.stride()..(self.len + count) * self.stride();
        self.len += count;
        if self.bytes.len() < added.end {
            self.bytes.resize(added.end, 0);
        }
        &mut self.bytes[added]
    }

    /// Adds a board that the caller knows to have the right pieces.
    pub(crate) fn push_checked(&mut self, pieces: &[Piece]) {
        self.grow(1)[..pieces.len()].copy_from_slice(pieces);
    }
}

impl<'a> Extend<&'a Board> for Boards {
    fn extend<I: IntoIterator<Item = &'a Board>>(&mut self, boards: I) {
        boards.into_iter().for_each(|board| self.push(board));
    }
}
