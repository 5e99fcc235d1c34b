//! Small operations on vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16, u8x32};
use retrotable_model::LANES;

/// Each lane's entry in `table`. A lane past its end gets anything.
#[inline(always)]
pub(super) fn swizzle<S: Simd>(table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}

/// All ones in the lanes that are `set`.
pub(super) fn lanes(set: impl Fn(usize) -> bool) -> [u8; LANES] {
    std::array::from_fn(|lane| if set(lane) { u8::MAX } else { 0 })
}
