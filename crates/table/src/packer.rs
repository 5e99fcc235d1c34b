/// Packs integers into bytes, lowest bit first.
#[derive(Debug, Default)]
pub struct Packer {
    /// The whole bytes so far.
    pub bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl Packer {
    /// The widest integer that can start at any bit and still lie within eight bytes.
    pub const MAX_BITS: u32 = 56;

    /// Adds `values`, each with its number of bits.
    #[inline(always)]
    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = (u64, u32)>) {
        // Locals stay in registers, where fields would be stored at each step.
        let mut pending = self.pending;
        let mut pending_bits = self.pending_bits;
        let mut end = self.bytes.len();
        self.bytes.resize(end + 8 * values.len(), 0);
        let room = self.bytes.as_mut_slice();
        for (value, bits) in values {
            pending |= value << pending_bits;
            pending_bits += bits;
            // Storing a whole word needs no branch. Only its full bytes are kept.
            room[end..end + 8].copy_from_slice(&pending.to_le_bytes());
            end += pending_bits as usize / 8;
            pending >>= pending_bits & !7;
            pending_bits &= 7;
        }
        self.bytes.truncate(end);
        self.pending = pending;
        self.pending_bits = pending_bits;
    }

    /// Fills the last byte with zeros.
    pub fn align(&mut self) {
        self.extend([(0, (8 - self.pending_bits) % 8)].into_iter());
    }
}
