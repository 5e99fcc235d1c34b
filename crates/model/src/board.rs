use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::piece::{Cell, Piece, blank_of};

/// Each board is padded with zeros to a multiple of this, so that vector code can load it whole.
pub const LANES: usize = 32;

/// What boards know of their puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    /// Tells puzzles apart.
    pub(crate) tag: u64,
    pub(crate) cells: usize,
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

    /// The blank's cell; of several, the first.
    ///
    /// # Panics
    /// If the puzzle has no blank.
    pub fn blank(&self) -> Cell {
        blank_of(self.pieces())
    }

    /// This board as a batch of one.
    #[inline]
    pub fn as_batch(&self) -> &Boards {
        &self.0
    }

    /// Swaps what stands on two cells.
    ///
    /// # Panics
    /// If there is no such cell.
    #[inline]
    pub fn swap(&mut self, a: Cell, b: Cell) {
        self.0.swap(0, a, b);
    }
}

/// A batch of boards of one puzzle, side by side in memory.
///
/// # Panics
/// The methods that take a board's index, or a [`Cell`], panic if there is no such board or cell.
#[derive(Clone, Debug, Eq)]
pub struct Boards {
    stock: Stock,
    len: usize,
    /// May run on past the last board, so that refilling a batch need not zero it again.
    bytes: Vec<u8>,
}

impl Boards {
    /// An empty batch for a puzzle.
    pub fn new(puzzle: &impl AsRef<Stock>) -> Self {
        Self { stock: *puzzle.as_ref(), len: 0, bytes: Vec::new() }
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
    pub fn belong_to(&self, puzzle: &impl AsRef<Stock>) -> bool {
        self.stock.tag == puzzle.as_ref().tag
    }

    /// The piece on each cell of one board.
    #[inline]
    pub fn pieces(&self, index: usize) -> &[Piece] {
        &self.padded(index..index + 1)[..self.stock.cells]
    }

    /// The blank's cell on one board of a puzzle that has a blank; of several, the first.
    #[inline]
    pub fn blank(&self, index: usize) -> Cell {
        blank_of(self.padded(index..index + 1))
    }

    /// The pieces of each board.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.padded(0..self.len).chunks_exact(self.stride()).map(|board| &board[..self.stock.cells])
    }

    /// A copy of one board.
    pub fn board(&self, index: usize) -> Board {
        Board(self.slice(index..index + 1))
    }

    /// A copy of some of the boards.
    pub fn slice(&self, range: Range<usize>) -> Self {
        Self { stock: self.stock, len: range.len(), bytes: self.padded(range).to_vec() }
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
        assert_eq!(self.stock.tag, other.stock.tag, "a batch holds boards of one puzzle");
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
        let stride = self.stride();
        self.len -= 1;
        self.bytes.copy_within(self.len * stride..(self.len + 1) * stride, index * stride);
    }
}

/// The bytes behind boards, for the crates that read and encode them. Users' crates do not export it: whoever writes
/// here must leave each board with the puzzle's pieces, and its padding zero.
pub trait RawBoards {
    /// The bytes from one board to the next.
    fn stride(&self) -> usize;
    /// Some of the boards, with their padding.
    fn padded(&self, range: Range<usize>) -> &[u8];
    /// The boards from `first` on, with their padding.
    fn padded_from(&mut self, first: usize) -> &mut [u8];
    /// The piece on each cell of one board.
    fn pieces_mut(&mut self, index: usize) -> &mut [Piece];
    /// Adds `count` boards for the caller to fill.
    fn grow(&mut self, count: usize) -> &mut [u8];
    /// Adds a board.
    fn push_pieces(&mut self, pieces: &[Piece]);
    /// The only board.
    fn into_board(self) -> Board;
}

impl RawBoards for Boards {
    #[inline]
    fn stride(&self) -> usize {
        self.stock.cells.next_multiple_of(LANES)
    }

    #[inline]
    fn padded(&self, range: Range<usize>) -> &[u8] {
        &self.bytes[..self.len * self.stride()][range.start * self.stride()..range.end * self.stride()]
    }

    #[inline]
    fn padded_from(&mut self, first: usize) -> &mut [u8] {
        let range = first * self.stride()..self.len * self.stride();
        &mut self.bytes[range]
    }

    #[inline]
    fn pieces_mut(&mut self, index: usize) -> &mut [Piece] {
        let cells = self.stock.cells;
        &mut self.padded_from(index)[..cells]
    }

    #[inline]
    fn grow(&mut self, count: usize) -> &mut [u8] {
        let added = self.len * self.stride()..(self.len + count) * self.stride();
        self.len += count;
        if self.bytes.len() < added.end {
            self.bytes.resize(added.end, 0);
        }
        &mut self.bytes[added]
    }

    #[inline]
    fn push_pieces(&mut self, pieces: &[Piece]) {
        self.grow(1)[..pieces.len()].copy_from_slice(pieces);
    }

    fn into_board(self) -> Board {
        assert_eq!(self.len, 1, "a board is a batch of one");
        Board(self)
    }
}

/// The same for one board.
pub trait RawBoard {
    /// A board with these pieces.
    fn trusting(puzzle: &impl AsRef<Stock>, pieces: &[Piece]) -> Self;
    /// The piece on each cell.
    fn pieces_mut(&mut self) -> &mut [Piece];
}

impl RawBoard for Board {
    fn trusting(puzzle: &impl AsRef<Stock>, pieces: &[Piece]) -> Self {
        let mut boards = Boards::new(puzzle);
        boards.push_pieces(pieces);
        Self(boards)
    }

    #[inline]
    fn pieces_mut(&mut self) -> &mut [Piece] {
        self.0.pieces_mut(0)
    }
}

impl PartialEq for Boards {
    fn eq(&self, other: &Self) -> bool {
        self.stock == other.stock && self.padded(0..self.len) == other.padded(0..other.len)
    }
}

impl Hash for Boards {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.padded(0..self.len).hash(state);
    }
}

impl<'a> Extend<&'a Board> for Boards {
    fn extend<I: IntoIterator<Item = &'a Board>>(&mut self, boards: I) {
        for board in boards {
            self.push(board);
        }
    }
}
