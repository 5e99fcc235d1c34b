//! Any pieces: the rank adds up, position by position, the sequences that go on with a smaller piece.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x8};
use retrotable_model::counting::arrangements;
use retrotable_model::{BLANK, Cell, Piece};

use super::ranker::{Ranker, sequence_length};
use super::slot::Slot;

/// The sequence's cells, and each piece's new name.
#[derive(Clone, Debug)]
pub(super) struct ScalarView {
    cells: Vec<u8>,
    pieces: Box<[Piece; 256]>,
}

impl ScalarView {
    pub fn new(cells: &[u8], pieces: &[Piece]) -> Self {
        let mut view = Self { cells: cells.to_vec(), pieces: Box::new([BLANK; 256]) };
        view.pieces[..pieces.len()].copy_from_slice(pieces);
        view
    }

    #[inline(always)]
    pub fn sequence(&self, board: &[Piece]) -> impl DoubleEndedIterator<Item = usize> {
        self.cells.iter().map(|&cell| usize::from(self.pieces[usize::from(board[usize::from(cell)])]))
    }
}

/// A [`Ranker`] that takes one piece at a time.
pub(super) trait Scalar: Sized {
    fn new(counts: &[usize]) -> Option<Self>;
    fn rank(&self, sequence: impl Iterator<Item = usize>) -> u128;
    fn unrank(&self, rank: u128, sequence: &mut [Piece]);
    /// Pieces in a sequence.
    fn len(&self) -> usize;

    #[inline(always)]
    fn unrank_each<S: Simd>(&self, _: S, ranks: &[u128], sequences: &mut [Piece], stride: usize) {
        for (&rank, sequence) in ranks.iter().zip(sequences.chunks_exact_mut(stride)) {
            self.unrank(rank, &mut sequence[..self.len()]);
        }
    }
}

impl<T: Scalar> Ranker for T {
    type View = ScalarView;

    const ONE_VECTOR: bool = false;
    const HAS_PARITY: bool = false;

    fn new(counts: &[usize]) -> Option<Self> {
        Scalar::new(counts)
    }

    fn view(&self, cells: &[u8], pieces: &[Piece], _: Cell) -> ScalarView {
        ScalarView::new(cells, pieces)
    }

    #[inline(always)]
    fn rank<S: Simd>(&self, _: S, board: &[Piece], view: &ScalarView) -> (u128, bool) {
        (Scalar::rank(self, view.sequence(board)), false)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, _: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        Scalar::unrank(self, rank, &mut board[..self.len()]);
        board.copy_within(slot.blank.index()..self.len(), slot.blank.index() + 1);
        board[slot.blank.index()] = BLANK;
    }

    #[inline(always)]
    fn rank_alone<S: Simd>(&self, _: S, sequence: &[Piece], _: &ScalarView) -> u128 {
        Scalar::rank(self, sequence[..self.len()].iter().map(|&piece| usize::from(piece)))
    }

    #[inline(always)]
    fn unrank_alone<S: Simd>(&self, simd: S, ranks: &[u128], _: Cell, sequences: &mut [Piece], stride: usize) {
        self.unrank_each(simd, ranks, sequences, stride);
    }
}

/// So few kinds that a table has a row for each choice of pieces still to come.
#[derive(Debug)]
pub(super) struct FewKinds {
    pieces: usize,
    /// Entries in a row: one for each kind, the blank included.
    width: usize,
    /// Where the row of all the pieces starts.
    first_row: usize,
    /// By row and piece: how many sequences go on with a smaller piece. Spare entries let a vector load run on.
    smaller: Vec<u64>,
    /// By piece: how far back the row lies that has one fewer of it.
    strides: Box<[u32; 256]>,
}

const VECTOR_ENTRIES: usize = 8;

/// A sequence that is partly written.
#[derive(Clone, Copy)]
struct Cursor {
    /// Among the sequences of the pieces still to come.
    rank: u64,
    row: usize,
}

impl FewKinds {
    #[inline(always)]
    fn start(&self, rank: u128) -> Cursor {
        Cursor { rank: rank as u64, row: self.first_row }
    }

    #[inline(always)]
    fn next_piece(&self, cursor: Cursor) -> Piece {
        let after_first = &self.smaller[cursor.row + 2..cursor.row + self.width];
        1 + after_first.iter().map(|&count| u8::from(count <= cursor.rank)).sum::<u8>()
    }

    /// The same in fewer instructions, but with a longer wait for the answer.
    #[inline(always)]
    fn next_piece_by_vector<S: Simd>(&self, simd: S, cursor: Cursor) -> Piece {
        let later_kinds = self.width - 2;
        if later_kinds > VECTOR_ENTRIES {
            return self.next_piece(cursor);
        }
        let after_first = u64x8::from_slice(simd, &self.smaller[cursor.row + 2..][..VECTOR_ENTRIES]);
        let reached = after_first.simd_le(cursor.rank).to_bitmask() & ((1 << later_kinds) - 1);
        1 + reached.count_ones() as Piece
    }

    #[inline(always)]
    fn advance(&self, cursor: &mut Cursor, piece: Piece) {
        cursor.rank -= self.smaller[cursor.row + usize::from(piece)];
        cursor.row -= self.strides[usize::from(piece)] as usize;
    }
}

impl Scalar for FewKinds {
    fn new(counts: &[usize]) -> Option<Self> {
        const MAX_ENTRIES: usize = 1 << 18;
        u64::try_from(arrangements(counts)?).ok()?;
        // A row's number has a digit for each kind: how many of it are still to come.
        let width = counts.len() + 1;
        let mut strides = Box::new([0; 256]);
        let mut entries = width;
        for (piece, count) in (1..).zip(counts) {
            strides[piece] = entries as u32;
            entries *= count + 1;
            if entries > MAX_ENTRIES {
                return None;
            }
        }
        let mut smaller = vec![0; entries + VECTOR_ENTRIES];
        // By row: how many sequences its pieces make.
        let mut totals = vec![1; entries / width];
        for row in (width..entries).step_by(width) {
            let mut total = 0;
            for piece in 1..width {
                smaller[row + piece] = total;
                let stride = strides[piece] as usize;
                let to_come = row / stride % (counts[piece - 1] + 1);
                if to_come > 0 {
                    total += totals[(row - stride) / width];
                }
            }
            totals[row / width] = total;
        }
        Some(Self { pieces: sequence_length(counts), width, first_row: entries - width, smaller, strides })
    }

    #[inline(always)]
    fn rank(&self, sequence: impl Iterator<Item = usize>) -> u128 {
        let mut rank = 0;
        let mut row = self.first_row;
        let smaller = self.smaller.as_slice();
        let strides = &*self.strides;
        for piece in sequence {
            rank += smaller[row + piece];
            row -= strides[piece] as usize;
        }
        rank.into()
    }

    #[inline(always)]
    fn unrank(&self, rank: u128, sequence: &mut [Piece]) {
        let mut cursor = self.start(rank);
        for place in sequence {
            *place = self.next_piece(cursor);
            self.advance(&mut cursor, *place);
        }
    }

    /// Each piece waits for the lookup before it, so several sequences take turns.
    #[inline(always)]
    fn unrank_each<S: Simd>(&self, simd: S, ranks: &[u128], sequences: &mut [Piece], stride: usize) {
        const TOGETHER: usize = 16;
        for (ranks, sequences) in ranks.chunks(TOGETHER).zip(sequences.chunks_mut(TOGETHER * stride)) {
            let mut cursors = [self.start(0); TOGETHER];
            for (cursor, &rank) in cursors.iter_mut().zip(ranks) {
                *cursor = self.start(rank);
            }
            for position in 0..self.pieces {
                for (index, cursor) in cursors[..ranks.len()].iter_mut().enumerate() {
                    let piece = self.next_piece_by_vector(simd, *cursor);
                    self.advance(cursor, piece);
                    sequences[index * stride + position] = piece;
                }
            }
        }
    }

    fn len(&self) -> usize {
        self.pieces
    }
}
