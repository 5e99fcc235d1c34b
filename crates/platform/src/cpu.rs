//! What depends on the processor.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best vector instructions of this processor. `RETROTABLE_SIMD` can name lesser ones, for tests and timing.
#[inline]
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let best = Level::new();
        match std::env::var("RETROTABLE_SIMD").as_deref() {
            Ok("portable") => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Ok("sse4.2") => best.as_sse4_2().map_or(best, Level::Sse4_2),
            #[cfg(target_arch = "x86_64")]
            Ok("avx2") => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        }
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
