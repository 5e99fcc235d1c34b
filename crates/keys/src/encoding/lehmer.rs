//! From the rank of a permutation to the permutation, a few digits at a time.
//!
//! A digit says which of the remaining pieces comes next. A few digits together look up a shuffle that picks those
//! pieces and keeps the rest in order, so the shuffles, one after another, turn the sorted pieces into the sequence.

use std::ops::Range;

use retrotable_model::Piece;
use retrotable_model::counting::is_odd;

use super::lanes::cell_lanes;

/// The most shuffles in a group, so that all groups stay in the cache.
const MAX_SHUFFLES: usize = 750;

/// The digits for some positions of a sequence. They make a number below 2^63.
#[derive(Debug)]
pub(super) struct Digits<const LANES: usize> {
    /// 2^128 over the number's range.
    reciprocal: u128,
    groups: Vec<Group<LANES>>,
}

#[derive(Debug)]
struct Group<const LANES: usize> {
    shuffles: Vec<[u8; LANES]>,
    odd: Vec<bool>,
}

impl<const LANES: usize> Group<LANES> {
    /// Takes as many positions off the front of `positions` as one group holds.
    fn take(pieces: usize, positions: &mut Range<usize>) -> Self {
        let mut shuffles: Vec<[u8; LANES]> = vec![std::array::from_fn(|lane| lane as u8)];
        while positions.start < positions.end && shuffles.len() * (pieces - positions.start) <= MAX_SHUFFLES {
            for earlier in std::mem::take(&mut shuffles) {
                for picked in positions.start..pieces {
                    let mut shuffle = earlier;
                    shuffle[positions.start..=picked].rotate_right(1);
                    shuffles.push(shuffle);
                }
            }
            positions.start += 1;
        }
        let odd = shuffles.iter().map(|shuffle| is_odd(shuffle[..pieces].iter().copied())).collect();
        Self { shuffles, odd }
    }
}

impl<const LANES: usize> Digits<LANES> {
    pub fn new(pieces: usize, mut positions: Range<usize>) -> Self {
        let range: u128 = positions.clone().map(|position| (pieces - position) as u128).product();
        let mut groups = Vec::new();
        while !positions.is_empty() {
            groups.push(Group::take(pieces, &mut positions));
        }
        Self { reciprocal: (u128::MAX / range).saturating_add(1), groups }
    }

    /// The shuffles for a number, each with whether it is odd.
    #[inline(always)]
    pub fn shuffles(&self, number: u64) -> impl Iterator<Item = (&[u8; LANES], bool)> {
        // As a fraction of its range, the number yields a group's digits for each multiplication.
        let mut fraction = ((u128::from(number) * self.reciprocal) >> 64) as u64 + 1;
        self.groups.iter().map(move |group| {
            let product = u128::from(fraction) * group.shuffles.len() as u128;
            fraction = product as u64;
            let digits = (product >> 64) as usize;
            (&group.shuffles[digits], group.odd[digits])
        })
    }
}

/// The pieces in order, then zeros.
pub(super) fn sorted<const LANES: usize>(pieces: usize) -> [Piece; LANES] {
    std::array::from_fn(|lane| if lane < pieces { lane as Piece + 1 } else { 0 })
}

/// By the blank's cell: the shuffle that spreads a sequence over the board, and one that also swaps its last two.
pub(super) fn placements<const LANES: usize>(pieces: usize) -> Vec<[[u8; LANES]; 2]> {
    // The lane after the sequence holds a zero.
    let empty = pieces as u8;
    let swap_last_two = |position: usize| match pieces - position {
        1 => position.saturating_sub(1),
        2 => position + 1,
        _ => position,
    };
    let kept = cell_lanes(pieces, empty, |position| position);
    let swapped = cell_lanes(pieces, empty, swap_last_two);
    kept.into_iter().zip(swapped).map(Into::into).collect()
}
