//! Picks the image of a board that has the least key.
//!
//! Slots are in the order of the blank cells as a number with a bit for each. Boards with the same slot are in
//! dictionary order. So images can be compared as they stand, and only the least needs ranking.

use std::cmp::Ordering;

use fearless_simd::{Simd, dispatch, u8x32, u8x64};
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{BLANK, LANES, Model, Piece};
use retrotable_platform::cpu;

use super::shuffle::{MAX_LANES, Shuffle, Vector, shuffle_of, stride_of};
use crate::encoding::general::ScalarView;
use crate::encoding::space::KeySpace;

/// The symmetries other than the identity.
#[derive(Debug)]
pub(super) enum Images {
    /// Where a board fits a vector, and so does the list of its kinds.
    Shuffles(Vec<Mapping>),
    Scalar(Vec<ScalarView>),
}

/// A symmetry as two shuffles.
#[derive(Debug)]
pub(super) struct Mapping {
    sources: Shuffle,
    renamed: Shuffle,
}

impl Mapping {
    fn new(symmetry: &Symmetry) -> Self {
        Self { sources: shuffle_of(symmetry.sources()), renamed: shuffle_of(symmetry.pieces.iter().copied()) }
    }
}

impl Images {
    /// `None` if there are none.
    pub fn new(space: &KeySpace) -> Option<Self> {
        let others = &space.symmetries()[1..];
        let stride = stride_of(space.model());
        if others.is_empty() {
            None
        } else if stride <= MAX_LANES && space.model().counts().len() <= stride {
            Some(Self::Shuffles(others.iter().map(Mapping::new).collect()))
        } else {
            let view = |symmetry: &Symmetry| ScalarView::new(&symmetry.sources(), &symmetry.pieces);
            Some(Self::Scalar(others.iter().map(view).collect()))
        }
    }

    /// Fills `least` with each board's least image.
    pub fn least(&self, model: &Model, boards: &[Piece], least: &mut [Piece]) {
        least.copy_from_slice(boards);
        let has_blanks = model.blanks() > 0;
        match self {
            Self::Shuffles(mappings) => dispatch!(cpu::level(), simd => match (stride_of(model), has_blanks) {
                (LANES, false) => by_shuffles::<_, u8x32<_>>(simd, mappings, false, boards, least),
                (LANES, true) => by_shuffles::<_, u8x32<_>>(simd, mappings, true, boards, least),
                _ => by_shuffles::<_, u8x64<_>>(simd, mappings, has_blanks, boards, least),
            }),
            Self::Scalar(views) => by_cells(model, views, boards, least),
        }
    }
}

#[inline(always)]
fn by_shuffles<S: Simd, V: Vector<S>>(
    simd: S,
    mappings: &[Mapping],
    has_blanks: bool,
    boards: &[Piece],
    least: &mut [Piece],
) {
    // With the boards in the inner loop, no comparison waits for the one before it.
    for mapping in mappings {
        let sources = V::load(simd, &mapping.sources);
        let renamed = V::load(simd, &mapping.renamed);
        for (board, least) in boards.chunks_exact(V::WIDTH).zip(least.chunks_exact_mut(V::WIDTH)) {
            let image = renamed.shuffled(V::load(simd, board).shuffled(sources));
            let rival = V::load(simd, least);
            let differing = image.differing(rival);
            let first_difference = differing & differing.wrapping_neg();
            let mut is_less = image.below(rival) & first_difference != 0;
            if has_blanks {
                let blanks = image.holding(BLANK);
                let rival_blanks = rival.holding(BLANK);
                is_less = (blanks < rival_blanks) | ((blanks == rival_blanks) & is_less);
            }
            V::choose(simd, is_less, image, rival).store(least);
        }
    }
}

fn by_cells(model: &Model, views: &[ScalarView], boards: &[Piece], least: &mut [Piece]) {
    let stride = stride_of(model);
    for (board, least) in boards.chunks_exact(stride).zip(least.chunks_exact_mut(stride)) {
        let least = &mut least[..model.cells()];
        for view in views {
            // An image is read only as far as its first difference.
            let image = || view.sequence(board).map(|piece| piece as Piece);
            let is_blank = |piece: Piece| piece == BLANK;
            let by_slot = match model.blanks() {
                0 => Ordering::Equal,
                _ => image().rev().map(is_blank).cmp(least.iter().copied().rev().map(is_blank)),
            };
            if by_slot.then_with(|| image().cmp(least.iter().copied())).is_lt() {
                for (place, piece) in least.iter_mut().zip(image()) {
                    *place = piece;
                }
            }
        }
    }
}
