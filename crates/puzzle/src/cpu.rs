//! What depends on the processor.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best vector instructions of this processor, or the portable path if `RETROTABLE_PORTABLE` is set.
#[inline]
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("RETROTABLE_PORTABLE") {
        Some(value) if !value.is_empty() => Level::baseline(),
        _ => Level::new(),
    });
    *LEVEL
}

/// Starts loading `bytes[at]` into the cache. `at` may be out of range.
#[inline(always)]
pub fn prefetch(bytes: &[u8], at: usize) {
    let _address = bytes.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
