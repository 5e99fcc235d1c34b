//! Boards as vectors of bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x32, u8x64};
use retrotable_model::{LANES, Model, Piece};

/// The most cells in a board that is shuffled whole.
pub(super) const MAX_LANES: usize = 2 * LANES;

/// The lane that each lane is read from. A shorter vector uses the start of it.
pub(super) type Shuffle = [u8; MAX_LANES];

/// The bytes from one board to the next.
pub(super) fn stride_of(model: &Model) -> usize {
    model.cells().next_multiple_of(LANES)
}

/// Reads the first lanes from `sources`, and leaves the others where they are.
pub(super) fn shuffle_of(sources: impl IntoIterator<Item = u8>) -> Shuffle {
    let mut shuffle = std::array::from_fn(|lane| lane as u8);
    for (lane, source) in shuffle.iter_mut().zip(sources) {
        *lane = source;
    }
    shuffle
}

/// A vector that holds a whole board. Masks have a bit for each lane.
pub(super) trait Vector<S: Simd>: Copy {
    const WIDTH: usize;

    fn load(simd: S, bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    /// `first` if `is_first`, with no branch.
    fn choose(simd: S, is_first: bool, first: Self, second: Self) -> Self;
    fn shuffled(self, lanes: Self) -> Self;
    fn differing(self, other: Self) -> u64;
    fn below(self, other: Self) -> u64;
    fn holding(self, piece: Piece) -> u64;
}

macro_rules! vector {
    ($vector:ident, $width:expr) => {
        impl<S: Simd> Vector<S> for $vector<S> {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn load(simd: S, bytes: &[u8]) -> Self {
                Self::from_slice(simd, &bytes[..$width])
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                self.store_slice(&mut bytes[..$width]);
            }

            #[inline(always)]
            fn choose(simd: S, is_first: bool, first: Self, second: Self) -> Self {
                let mask = Self::splat(simd, u8::from(is_first).wrapping_neg());
                (first & mask) | (second & !mask)
            }

            #[inline(always)]
            fn shuffled(self, lanes: Self) -> Self {
                self.swizzle_dyn(lanes)
            }

            #[inline(always)]
            fn differing(self, other: Self) -> u64 {
                self.simd_ne(other).to_bitmask()
            }

            #[inline(always)]
            fn below(self, other: Self) -> u64 {
                self.simd_lt(other).to_bitmask()
            }

            #[inline(always)]
            fn holding(self, piece: Piece) -> u64 {
                self.simd_eq(piece).to_bitmask()
            }
        }
    };
}

vector!(u8x32, LANES);
vector!(u8x64, MAX_LANES);
