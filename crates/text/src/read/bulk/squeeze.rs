//! Gives text with numbers of one or two digits a fixed layout: each number becomes one byte, as does a blank
//! that is written `__`, and spaces go.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64, u16x32};
use retrotable_platform::cpu;

const LANES: usize = 64;
/// Added to a number's value. The text itself is ASCII.
const NUMBER: u8 = 0x80;
/// Stands for what only the general reader can judge. It fits no template.
const UNCLEAR: u8 = 0xff;

/// The byte that a label becomes, if it is a small enough number.
pub(super) fn number(label: &str) -> Option<u8> {
    label.parse::<u8>().ok().filter(|&value| value < 100).map(|value| NUMBER + value)
}

pub(super) fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Where the byte at `offset` ends up.
pub(super) fn position(text: &[u8], offset: usize) -> usize {
    let is_dropped = |pair: &[u8]| is_space(pair[0]) || pair.iter().all(u8::is_ascii_digit) || pair == b"__";
    text[..=offset].windows(2).filter(|pair| !is_dropped(pair)).count()
}

#[derive(Debug)]
pub(super) struct Squeezer {
    /// The last byte of the blank. Unless it is a digit, it must touch neither one nor another blank.
    blank: u8,
    /// Whether the blank is two of that byte.
    is_doubled: bool,
}

impl Squeezer {
    pub fn new(blank: Option<u8>, is_doubled: bool) -> Self {
        Self { blank: blank.filter(|byte| !byte.is_ascii_digit()).unwrap_or(UNCLEAR), is_doubled }
    }

    /// `None` if the general reader would be needed.
    pub fn squeezed(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut out = Vec::new();
        self.squeeze(text, &mut Vec::new(), &mut out);
        (!out.contains(&UNCLEAR)).then_some(out)
    }

    /// Replaces `out`. `padded` is scratch space.
    pub fn squeeze(&self, text: &[u8], padded: &mut Vec<u8>, out: &mut Vec<u8>) {
        padded.clear();
        padded.push(b' ');
        padded.extend_from_slice(text);
        padded.resize(text.len().next_multiple_of(LANES) + 2, b' ');
        out.resize(padded.len() + LANES, 0);
        let length = dispatch!(cpu::level(), simd => self.squeeze_padded(simd, padded, out));
        // After a carriage return, the first space of the padding was kept as unclear.
        out.truncate(length - usize::from(text.ends_with(b"\r") && !text.len().is_multiple_of(LANES)));
    }

    #[inline(always)]
    fn squeeze_padded<S: Simd>(&self, simd: S, padded: &[u8], out: &mut [u8]) -> usize {
        let mut length = 0;
        for window in padded.windows(LANES + 2).step_by(LANES) {
            let before = u8x64::from_slice(simd, &window[..LANES]);
            let here = u8x64::from_slice(simd, &window[1..=LANES]);
            let after = u8x64::from_slice(simd, &window[2..]);
            let tens = before - b'0';
            let units = here - b'0';
            let digit_before = tens.simd_le(9);
            let digit = units.simd_le(9);
            let digit_after = (after - b'0').simd_le(9);
            let space = here.simd_eq(b' ') | here.simd_eq(b'\t');

            let tens = digit_before.select(tens, u8x64::splat(simd, 0));
            // No digit times ten carries into the next byte, so a 16-bit product serves for two.
            let value = (tens.bitcast::<u16x32<S>>() * 10).bitcast::<u8x64<S>>() + units + NUMBER;
            let blank = here.simd_eq(self.blank);
            let blank_after = after.simd_eq(self.blank);
            let wrong_length = if self.is_doubled { !(before.simd_eq(self.blank) ^ blank_after) } else { blank_after };
            let unclear = (digit_before & digit & digit_after)
                | (blank & (digit_before | digit_after | wrong_length))
                | (space & before.simd_eq(b'\r'))
                | here.simd_ge(NUMBER);
            let kept = !(space | (digit & digit_after) | (blank & blank_after)) | unclear;
            let bytes = unclear.select(u8x64::splat(simd, UNCLEAR), digit.select(value, here));
            bytes.compress(kept).store_slice(&mut out[length..length + LANES]);
            length += kept.to_bitmask().count_ones() as usize;
        }
        length
    }
}
