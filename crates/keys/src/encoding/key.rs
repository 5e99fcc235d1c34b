//! The integers that hold keys.

use num_traits::{AsPrimitive, PrimInt, WrappingMul};

/// An integer that holds keys: `u64` where that is enough, else `u128`.
pub trait Key: PrimInt + WrappingMul + AsPrimitive<u128> + bytemuck::Pod + Send + Sync {
    /// The key of a board that is proven unsolvable. No table holds it.
    const NONE: Self;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;

    /// The same number in 128 bits.
    #[inline(always)]
    fn wide(self) -> u128 {
        self.as_()
    }
}

impl Key for u64 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        wide as Self
    }
}

impl Key for u128 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        wide
    }
}

/// Runs an expression with `$key` standing for the [`Key`] type that an [`Encoding`](crate::encoding::Encoding) needs.
#[macro_export]
macro_rules! with_key {
    ($encoding:expr, $key:ident => $body:expr) => {
        if $encoding.is_wide() {
            type $key = u128;
            $body
        } else {
            type $key = u64;
            $body
        }
    };
}
