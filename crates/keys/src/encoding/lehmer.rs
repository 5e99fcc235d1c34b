//! From the rank of a permutation to the permutation, a few digits at a time.
//!
//! A digit says which of the remaining pieces comes next. A few digits together look up a shuffle that picks those
//! pieces and keeps the rest in order, so the shuffles, one after another, turn the sorted pieces into the sequence.

use std::ops::Range;

use retrotable_model::{Model, Piece};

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

impl<const LANES: usize> Digits<LANES> {
    pub fn new(pieces: usize, mut positions: Range<usize>) -> Self {
        let range: u128 = positions.clone().map(|position| (pieces - position) as u128).product();
        let mut groups = Vec::new();
        while !positions.is_empty() {
            let mut picks = vec![(std::array::from_fn(|lane| lane as u8), false)];
            while !positions.is_empty() && picks.len() * (pieces - positions.start) <= MAX_SHUFFLES {
                let pick = |(mut shuffle, odd): ([u8; LANES], bool), digit: usize| {
                    shuffle[positions.start..=positions.start + digit].rotate_right(1);
                    (shuffle, odd ^ (digit % 2 == 1))
                };
                let digits = |&earlier| (0..pieces - positions.start).map(move |digit| pick(earlier, digit));
                picks = picks.iter().flat_map(digits).collect();
                positions.start += 1;
            }
            let (shuffles, odd) = picks.into_iter().unzip();
            groups.push(Group { shuffles, odd });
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
            (&group.shuffles[(product >> 64) as usize], group.odd[(product >> 64) as usize])
        })
    }
}

/// The pieces in order, then zeros.
pub(super) fn sorted<const LANES: usize>(model: &Model) -> [Piece; LANES] {
    std::array::from_fn(|lane| if lane + 1 < model.cells() { lane as Piece + 1 } else { 0 })
}

/// By the blank's cell: the shuffle that spreads a sequence over the board, and one that also swaps its last two.
pub(super) fn placements<const LANES: usize>(model: &Model) -> Vec<[[u8; LANES]; 2]> {
    let pieces = model.cells() - 1;
    let lane = |blank: usize, swap: bool, cell: usize| match cell - usize::from(cell > blank) {
        _ if cell == blank || cell > pieces => pieces as u8,
        lane if swap && lane + 2 >= pieces => (2 * pieces).saturating_sub(3 + lane) as u8,
        lane => lane as u8,
    };
    (0..=pieces).map(|blank| [false, true].map(|swap| std::array::from_fn(|cell| lane(blank, swap, cell)))).collect()
}
