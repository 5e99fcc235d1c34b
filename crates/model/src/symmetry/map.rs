use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use retrotable_platform::cpu;

use super::keeps;
use crate::board::{Boards, LANES, RawBoards};
use crate::model::Model;
use crate::piece::{BLANK, Piece};

/// One symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where each cell goes.
    pub cells: Vec<u8>,
    /// What each kind of piece becomes.
    pub pieces: Vec<Piece>,
}

impl Symmetry {
    /// The one that changes nothing.
    pub fn identity(model: &Model) -> Self {
        let cells = model.all_cells().map(|cell| cell.0).collect();
        Self { cells, pieces: (0..=Piece::MAX).take(model.counts().len()).collect() }
    }

    /// The symmetry that sends each cell to its entry in `cells`, if that is one.
    pub(super) fn new(model: &Model, cells: Vec<u8>) -> Option<Self> {
        if cells.len() != model.cells() || !model.all_cells().all(|cell| cells.contains(&cell.0)) {
            return None;
        }
        let pieces = keeps::goals(model, &cells)?;
        keeps::moves(model, &cells, &pieces).then_some(Self { cells, pieces })
    }

    /// Writes the image of a board.
    pub fn apply(&self, pieces: &[Piece], image: &mut [Piece]) {
        for (&piece, &cell) in pieces.iter().zip(&self.cells) {
            image[usize::from(cell)] = self.pieces[usize::from(piece)];
        }
    }

    /// Whether a board is its own image.
    #[inline]
    pub fn fixes(&self, pieces: &[Piece]) -> bool {
        let stays = |(&piece, &cell): (&Piece, &u8)| pieces[usize::from(cell)] == self.pieces[usize::from(piece)];
        pieces.iter().zip(&self.cells).all(stays)
    }

    /// The cell that each cell's piece comes from.
    pub fn sources(&self) -> Vec<u8> {
        let mut sources = self.cells.clone();
        for (cell, &image) in self.cells.iter().enumerate() {
            sources[usize::from(image)] = cell as u8;
        }
        sources
    }

    /// For a board of one vector: the lane that each lane's piece comes from, and what each piece becomes.
    pub fn shuffles(&self) -> [[u8; LANES]; 2] {
        let mut sources = std::array::from_fn(|lane| lane as u8);
        sources[..self.cells.len()].copy_from_slice(&self.sources());
        let mut pieces = [BLANK; LANES];
        pieces[..self.pieces.len()].copy_from_slice(&self.pieces);
        [sources, pieces]
    }
}

/// Turns each of the last few boards into its image under the symmetry that `which` names for it.
pub fn apply_each(group: &[Symmetry], which: &[u8], boards: &mut Boards) {
    let first = boards.len() - which.len();
    if boards.stride() > LANES || group[0].pieces.len() > LANES {
        for (&symmetry, at) in which.iter().zip(first..) {
            let original = boards.pieces(at).to_vec();
            group[usize::from(symmetry)].apply(&original, boards.pieces_mut(at));
        }
        return;
    }
    let shuffles: Vec<_> = group.iter().map(Symmetry::shuffles).collect();
    dispatch!(cpu::level(), simd => {
        let (boards, _) = boards.padded_from(first).as_chunks_mut::<LANES>();
        for (board, &symmetry) in boards.iter_mut().zip(which) {
            let [sources, pieces] = shuffles[usize::from(symmetry)];
            let moved = u8x32::load_array(simd, *board).swizzle_dyn(sources);
            u8x32::load_array(simd, pieces).swizzle_dyn(moved).store_slice(board);
        }
    });
}
