use retrotable_platform::cpu;

/// An array of integers of up to 16 bits that has passed all its checks. Indices must be less than its length.
#[derive(Clone, Copy)]
pub struct Codes<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) bits: u64,
}

impl<'a> Codes<'a> {
    /// One integer.
    #[inline(always)]
    pub fn get(self, index: usize) -> u32 {
        let bit = index as u64 * self.bits;
        let byte = (bit / 8) as usize;
        let word = u32::from_le_bytes(self.bytes[byte..byte + 4].try_into().expect("the length is 4"));
        word >> (bit % 8) & ((1 << self.bits) - 1)
    }

    /// Starts loading an integer into the cache.
    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        cpu::prefetch(self.bytes, (index as u64 * self.bits / 8) as usize);
    }

    /// The packed integers, and what follows them in the file.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }
}
