//! Any pieces: the rank adds up, position by position, the sequences that go on with a smaller piece.

use fearless_simd::Simd;
use retrotable_model::counting::{arrangements, scale};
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
    pub fn sequence(&self, board: &[Piece]) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&cell| usize::from(self.pieces[usize::from(board[usize::from(cell)])]))
    }
}

/// A [`Ranker`] that takes one piece at a time.
pub(super) trait Scalar: Sized {
    fn new(counts: &[usize]) -> Option<Self>;
    fn rank(&self, board: &[Piece], view: &ScalarView) -> u128;
    fn unrank(&self, rank: u128, sequence: &mut [Piece]);
    /// Pieces in a sequence.
    fn len(&self) -> usize;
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
        (Scalar::rank(self, board, view), false)
    }

    #[inline(always)]
    fn unrank<S: Simd>(&self, _: S, rank: u128, slot: Slot, board: &mut [Piece]) {
        Scalar::unrank(self, rank, &mut board[..self.len()]);
        board.copy_within(slot.blank.index()..self.len(), slot.blank.index() + 1);
        board[slot.blank.index()] = BLANK;
    }
}

/// So few kinds that a table has a row for each choice of pieces still to come.
#[derive(Debug)]
pub(super) struct FewKinds {
    pieces: usize,
    /// Entries in a row: one for each kind, the blank included.
    width: usize,
    /// By row and piece: how many sequences go on with a smaller piece.
    smaller: Vec<u64>,
    /// By piece: how far back the row lies that has one fewer of it.
    strides: Box<[u32; 256]>,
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
        let mut smaller = vec![0; entries];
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
        Some(Self { pieces: sequence_length(counts), width, smaller, strides })
    }

    #[inline(always)]
    fn rank(&self, board: &[Piece], view: &ScalarView) -> u128 {
        let mut rank = 0;
        let mut row = self.smaller.len() - self.width;
        for piece in view.sequence(board) {
            rank += self.smaller[row + piece];
            row -= self.strides[piece] as usize;
        }
        rank.into()
    }

    #[inline(always)]
    fn unrank(&self, rank: u128, sequence: &mut [Piece]) {
        let mut rank = rank as u64;
        let mut row = self.smaller.len() - self.width;
        for place in sequence {
            let smaller = &self.smaller[row..row + self.width];
            *place = 1 + smaller[2..].iter().map(|&count| u8::from(count <= rank)).sum::<u8>();
            rank -= smaller[usize::from(*place)];
            row -= self.strides[usize::from(*place)] as usize;
        }
    }

    fn len(&self) -> usize {
        self.pieces
    }
}

/// No tables, and a division or two for each piece.
#[derive(Debug)]
pub(super) struct Arithmetic {
    pieces: usize,
    counts: [u8; 256],
    sequences: u128,
}

/// How many of `sequences`, of `length` pieces each, start with one of `pieces` given pieces.
fn share(sequences: u128, pieces: usize, length: usize) -> u128 {
    scale(sequences, pieces, length).expect("a share is no more than the whole")
}

impl Scalar for Arithmetic {
    fn new(counts: &[usize]) -> Option<Self> {
        let mut by_piece = [0; 256];
        for (narrow, &count) in by_piece[1..].iter_mut().zip(counts) {
            *narrow = count as u8;
        }
        Some(Self { pieces: sequence_length(counts), counts: by_piece, sequences: arrangements(counts)? })
    }

    fn rank(&self, board: &[Piece], view: &ScalarView) -> u128 {
        let mut rank = 0;
        let mut counts = self.counts;
        let mut sequences = self.sequences;
        for (piece, length) in view.sequence(board).zip((1..=self.pieces).rev()) {
            let smaller: u8 = counts[1..piece].iter().sum();
            rank += share(sequences, smaller.into(), length);
            sequences = share(sequences, counts[piece].into(), length);
            counts[piece] -= 1;
        }
        rank
    }

    fn unrank(&self, mut rank: u128, sequence: &mut [Piece]) {
        let mut counts = self.counts;
        let mut sequences = self.sequences;
        for (place, length) in sequence.iter_mut().zip((1..=self.pieces).rev()) {
            for (piece, count) in counts.iter_mut().enumerate().skip(1).filter(|(_, count)| **count > 0) {
                let starting = share(sequences, (*count).into(), length);
                if rank < starting {
                    *place = piece as Piece;
                    sequences = starting;
                    *count -= 1;
                    break;
                }
                rank -= starting;
            }
        }
    }

    fn len(&self) -> usize {
        self.pieces
    }
}
