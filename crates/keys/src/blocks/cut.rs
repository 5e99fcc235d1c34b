//! Chooses how many pieces make a head.

use std::collections::BTreeSet;

use retrotable_model::Family;
use retrotable_model::counting::arrangements;
use rustc_hash::FxHashMap;

use super::graph::MAX_BLOCK;
use super::window::shape_of;
use crate::encoding::KeySpace;

/// What a link costs, in entries of a shuffle.
const LINK_COST: u128 = 30;
/// With no parity to go by, a search tries every link in every layer.
const WIDER_LINK_COST: u128 = 150;

/// By the pieces still to come: how many heads leave them.
type HeadCounts = FxHashMap<Vec<usize>, u128>;

/// Where sequences are cut, and how many heads and windows that makes.
pub(super) struct Cut {
    pub head_length: usize,
    pub heads: u128,
    pub windows: u128,
}

impl Cut {
    /// Longer heads mean more links to follow in every layer; shorter ones mean larger shuffles.
    pub fn cheapest(space: &KeySpace) -> Self {
        let counts = space.sequence_counts();
        // Slots share their shuffles, so links weigh more where slots outnumber cells.
        let slots = space.count() / space.sequences;
        let link_cost = match space.model().family() {
            Family::OneBlank(_) => LINK_COST,
            Family::Wider(_) => WIDER_LINK_COST * slots.div_ceil(space.model().cells() as u128),
        };
        let cost = |cut: &Self| link_cost * cut.heads + cut.windows;
        // Two sequences that share a halved rank differ in their last two pieces, and must share a block.
        let longest = counts.iter().sum::<usize>() - 2 * usize::from(space.halved);
        let mut heads = HeadCounts::from_iter([(counts.to_vec(), 1)]);
        let mut best: Option<Self> = None;
        for head_length in 1..=longest {
            // The window starts at the head's last piece, so it holds what the shorter heads leave.
            let shapes: BTreeSet<_> = heads.keys().map(|rest| shape_of(rest)).collect();
            let windows = shapes.iter().map(|shape| size(shape)).sum();
            let fits = shapes.iter().all(|shape| size(shape) <= MAX_BLOCK as u128);
            heads = lengthened(heads);
            if !fits {
                continue;
            }
            let cut = Self { head_length, heads: heads.values().sum(), windows };
            if best.as_ref().is_some_and(|best| cost(best) <= cost(&cut)) {
                break;
            }
            best = Some(cut);
        }
        best.expect("the longest head leaves tiny blocks")
    }
}

fn size(counts: &[usize]) -> u128 {
    arrangements(counts).expect("no more than the keys")
}

/// The heads that are one piece longer.
fn lengthened(heads: HeadCounts) -> HeadCounts {
    let mut longer = HeadCounts::default();
    for (rest, count) in heads {
        for kind in (0..rest.len()).filter(|&kind| rest[kind] > 0) {
            let mut left = rest.clone();
            left[kind] -= 1;
            *longer.entry(left).or_default() += count;
        }
    }
    longer
}
