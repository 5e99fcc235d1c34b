//! The loops over batches, written once for every way of ranking a sequence.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x32};
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{BLANK, Cell, LANES, Piece};

use super::key::Key;
use super::ranker::{Ranker, sequence_length};
use super::space::KeySpace;

/// One candidate for a key.
#[derive(Clone, Debug)]
struct Probe<View> {
    view: View,
    /// The slot's first key.
    base: u128,
    /// Where ranks are halved, the parity of the solvable sequences.
    odd: bool,
}

/// The candidates for one key, which is the least of them.
#[derive(Debug)]
struct Probes<View> {
    /// `None` if the blank cannot get there.
    first: Option<Probe<View>>,
    /// Only where a symmetry keeps the blank in place.
    others: Box<[Probe<View>]>,
}

/// A ranker with its views. Only a puzzle with one blank and one goal has views of whole boards.
#[derive(Debug)]
pub(super) struct Kernels<R: Ranker> {
    ranker: R,
    /// Reads a sequence that stands alone.
    alone: R::View,
    /// The lane after such a sequence, which stands in for the blank. Only vector methods use it.
    after: Cell,
    /// By the blank's cell.
    own: Vec<Probes<R::View>>,
    /// The same, if a board is one vector and each cell has exactly one candidate.
    sole: Option<Box<[Probe<R::View>; LANES]>>,
    /// By the blank's cell and move. The views make the move, so no board is copied.
    moved: OnceLock<Vec<Vec<Probes<R::View>>>>,
}

impl<R: Ranker> Kernels<R> {
    pub fn new(ranker: R, space: &KeySpace) -> Self {
        let length = sequence_length(space.sequence_counts());
        let after = Cell(length as u8);
        let identity = Symmetry::identity(space.model());
        let alone = ranker.view(&identity.cells[..length], &identity.pieces, after);

        let blanks = space.model().one_blank().into_iter().flat_map(|one_blank| one_blank.graph().cells());
        let own: Vec<_> = blanks.map(|blank| probes(&ranker, space, blank, blank)).collect();
        let sole = Self::sole_probes(&own);
        Self { ranker, alone, after, own, sole, moved: OnceLock::new() }
    }

    fn sole_probes(own: &[Probes<R::View>]) -> Option<Box<[Probe<R::View>; LANES]>> {
        if !R::ONE_VECTOR || own.is_empty() || own.iter().any(|probes| !probes.others.is_empty()) {
            return None;
        }
        // Lanes past the last cell are filled too, so that a lookup needs no bounds check.
        let probe_of = |lane: usize| own.get(lane).unwrap_or(&own[0]).first.clone();
        let by_lane: Vec<_> = (0..LANES).map(probe_of).collect::<Option<_>>()?;
        by_lane.try_into().ok()
    }

    #[inline(always)]
    pub fn keys<S: Simd, K: Key>(&self, simd: S, space: &KeySpace, boards: &[Piece], stride: usize, keys: &mut [K]) {
        let own = &self.own[..];
        let halved = R::HAS_PARITY && space.halved;
        let each = each_board::<R>(boards, stride).zip(keys);
        // The same keys from shorter loops, where there is no choice of candidates.
        match (self.sole.as_deref(), halved) {
            (Some(sole), true) => {
                for (board, key) in each {
                    *key = self.candidate(simd, true, board, &sole[find_blank_in_lanes(simd, board)]);
                }
            }
            (Some(sole), false) => {
                for (board, key) in each {
                    *key = self.candidate(simd, false, board, &sole[find_blank_in_lanes(simd, board)]);
                }
            }
            (None, _) => {
                for (board, key) in each {
                    *key = self.key(simd, halved, board, &own[find_blank(simd, board)]);
                }
            }
        }
    }

    #[inline(always)]
    pub fn neighbour_keys<S: Simd, K: Key>(
        &self,
        simd: S,
        space: &KeySpace,
        boards: &[Piece],
        stride: usize,
        keys: &mut Vec<K>,
    ) {
        let moved = self.moved(space);
        let halved = R::HAS_PARITY && space.halved;
        let mut end = keys.len();
        keys.resize(end + boards.len() / stride * space.model().most_moves(), K::zero());
        let room = keys.as_mut_slice();
        for board in each_board::<R>(boards, stride) {
            let moves = &moved[find_blank(simd, board)];
            for (probes, key) in moves.iter().zip(&mut room[end..]) {
                *key = self.key(simd, halved, board, probes);
            }
            end += moves.len();
        }
        keys.truncate(end);
    }

    #[inline(always)]
    pub fn boards<S: Simd, K: Key>(&self, simd: S, space: &KeySpace, keys: &[K], boards: &mut [Piece], stride: usize) {
        let sequences = K::narrow(space.sequences);
        for (&key, board) in keys.iter().zip(boards.chunks_exact_mut(stride)) {
            let slot = space.slots[(key / sequences).wide() as usize];
            let rank = (key % sequences).wide() << u8::from(space.halved);
            self.ranker.unrank(simd, rank, slot, board);
        }
    }

    #[inline(always)]
    pub fn add_ranks<S: Simd>(&self, simd: S, sequences: &[Piece], stride: usize, keys: &mut [u128]) {
        for (sequence, key) in each_board::<R>(sequences, stride).zip(keys) {
            *key += self.ranker.rank_alone(simd, sequence, &self.alone);
        }
    }

    #[inline(always)]
    pub fn sequences<S: Simd>(&self, simd: S, ranks: &[u128], sequences: &mut [Piece], stride: usize) {
        self.ranker.unrank_alone(simd, ranks, self.after, sequences, stride);
    }

    #[inline(always)]
    fn key<S: Simd, K: Key>(&self, simd: S, halved: bool, board: &[Piece], probes: &Probes<R::View>) -> K {
        let Some(first) = &probes.first else { return K::NONE };
        let mut least = self.candidate(simd, halved, board, first);
        for probe in &probes.others {
            least = self.candidate::<S, K>(simd, halved, board, probe).min(least);
        }
        least
    }

    #[inline(always)]
    fn candidate<S: Simd, K: Key>(&self, simd: S, halved: bool, board: &[Piece], probe: &Probe<R::View>) -> K {
        let (rank, odd) = self.ranker.rank(simd, board, &probe.view);
        if halved {
            select_unpredictable(odd == probe.odd, K::narrow(probe.base + (rank >> 1)), K::NONE)
        } else {
            K::narrow(probe.base + rank)
        }
    }

    fn moved(&self, space: &KeySpace) -> &[Vec<Probes<R::View>>] {
        self.moved
            .get_or_init(|| space.one_blank().graph().cells().map(|blank| self.probes_by_move(space, blank)).collect())
    }

    fn probes_by_move(&self, space: &KeySpace, blank: Cell) -> Vec<Probes<R::View>> {
        let neighbours = space.one_blank().graph().neighbours(blank);
        neighbours.iter().map(|&to| probes(&self.ranker, space, blank, to)).collect()
    }
}

#[inline(always)]
fn each_board<R: Ranker>(boards: &[Piece], stride: usize) -> impl Iterator<Item = &[Piece]> {
    boards.chunks_exact(if R::ONE_VECTOR { LANES } else { stride })
}

/// For a board whose blank moves from `blank` to `to`: a probe for each symmetry that takes `to` to a slot.
fn probes<R: Ranker>(ranker: &R, space: &KeySpace, blank: Cell, to: Cell) -> Probes<R::View> {
    let mut candidates = Vec::new();
    for symmetry in space.symmetries() {
        let blank_image = symmetry.cells[to.index()];
        let Some(slot) = space.slots.iter().position(|slot| slot.blank.0 == blank_image) else { continue };
        // By the image's cell: where its piece stands before the move.
        let mut sources = vec![0; symmetry.cells.len()];
        for (cell, &image) in symmetry.cells.iter().enumerate() {
            sources[usize::from(image)] = if cell == blank.index() { to.0 } else { cell as u8 };
        }
        sources.remove(blank_image.into());
        candidates.push(Probe {
            view: ranker.view(&sources, &symmetry.pieces, blank),
            base: slot as u128 * space.sequences,
            odd: space.slots[slot].parity == Some(true),
        });
    }
    let first = candidates.pop();
    Probes { first, others: candidates.into() }
}

/// A bit for each zero in the vector at the start of `pieces`. The lowest is the blank, if it is there.
#[inline(always)]
fn zeros<S: Simd>(simd: S, pieces: &[Piece]) -> u64 {
    u8x32::from_slice(simd, &pieces[..LANES]).simd_eq(BLANK).to_bitmask()
}

#[inline(always)]
fn find_blank_in_lanes<S: Simd>(simd: S, board: &[Piece]) -> usize {
    zeros(simd, board).trailing_zeros() as usize % LANES
}

#[inline(always)]
fn find_blank<S: Simd>(simd: S, board: &[Piece]) -> usize {
    let mut start = 0;
    loop {
        let blanks = zeros(simd, &board[start..]);
        if blanks != 0 {
            return start + blanks.trailing_zeros() as usize;
        }
        start += LANES;
    }
}
