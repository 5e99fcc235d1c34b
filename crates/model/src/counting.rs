//! Arithmetic on sequences of pieces.

use crate::piece::{MAX_CELLS, Piece};

/// How many sequences have these numbers of each kind of piece, unless that overflows.
pub fn arrangements(counts: &[usize]) -> Option<u128> {
    let mut sequences = 1;
    let mut length = 0;
    for placed in counts.iter().flat_map(|&count| 1..=count) {
        length += 1;
        sequences = scale(sequences, length, placed)?;
    }
    Some(sequences)
}

/// `value * numerator / denominator`, with no overflow on the way.
#[inline]
pub fn scale(value: u128, numerator: usize, denominator: usize) -> Option<u128> {
    let whole = value / denominator as u128;
    let rest = (value % denominator as u128) as usize;
    whole.checked_mul(numerator as u128)?.checked_add((rest * numerator / denominator) as u128)
}

/// Whether it takes an odd number of swaps to sort distinct pieces.
pub fn is_odd(sequence: impl IntoIterator<Item = Piece>) -> bool {
    let mut seen = [0u64; MAX_CELLS / 64];
    let mut inversions = 0;
    for piece in sequence {
        let word = usize::from(piece / 64);
        let larger_in_word = (seen[word] >> (piece % 64)).count_ones();
        inversions += larger_in_word + seen[word + 1..].iter().map(|bits| bits.count_ones()).sum::<u32>();
        seen[word] |= 1 << (piece % 64);
    }
    inversions % 2 == 1
}

/// How many of each of the first `kinds` kinds there are.
pub fn tally(pieces: impl IntoIterator<Item = Piece>, kinds: usize) -> Vec<usize> {
    let mut counts = vec![0; kinds];
    for piece in pieces {
        counts[usize::from(piece)] += 1;
    }
    counts
}

/// Rearranges pieces into the next sequence in dictionary order, and returns whether there is one.
pub fn next_sequence(sequence: &mut [Piece]) -> bool {
    let Some(pivot) = sequence.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = sequence.iter().rposition(|&piece| piece > sequence[pivot]).expect("the pivot has one");
    sequence.swap(pivot, larger);
    sequence[pivot + 1..].reverse();
    true
}
