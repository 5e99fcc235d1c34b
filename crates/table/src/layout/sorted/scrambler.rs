use retrotable_keys::encoding::{Key, KeySpace};

/// 2^128 over the golden ratio. Its top bits, made odd, are the multiplier.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;
const MIN_KEY_BITS: u32 = 24;

/// Multiplies keys by an odd number, and keeps the result in a word's highest bits.
#[derive(Clone, Copy, Debug)]
pub struct Scrambler {
    bits: u32,
    multiplier: u128,
    inverse: u128,
}

pub(super) fn word_bits<K>() -> u32 {
    8 * size_of::<K>() as u32
}

impl Scrambler {
    /// The scrambler for these keys.
    pub fn new(space: &KeySpace) -> Self {
        let bits = space.bits().max(MIN_KEY_BITS);
        let multiplier = GOLDEN >> (128 - bits) | 1;
        // Newton's method: each step doubles the bits that are right.
        let mut inverse = multiplier;
        for _ in 0..6 {
            inverse = inverse.wrapping_mul(2u128.wrapping_sub(multiplier.wrapping_mul(inverse)));
        }
        Self { bits, multiplier, inverse }
    }

    /// The bits of a scrambled key.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// A key, scrambled.
    #[inline(always)]
    pub fn scramble<K: Key>(self, key: K) -> K {
        key.wrapping_mul(&K::narrow(self.multiplier).unsigned_shl(word_bits::<K>() - self.bits))
    }

    /// The key that was scrambled.
    #[inline(always)]
    pub fn unscramble<K: Key>(self, scrambled: K) -> K {
        scrambled.wrapping_mul(&K::narrow(self.inverse)).unsigned_shr(word_bits::<K>() - self.bits)
    }
}
