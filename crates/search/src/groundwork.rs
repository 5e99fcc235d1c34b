//! What the searches of one puzzle share, worked out from its rules.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable_model::{Family, Model};

use crate::bound::Bound;
use crate::branching::Branching;
use crate::detours::Detours;
use crate::duplicates::Duplicates;
use crate::homing::Homing;
use crate::wider_homing::WiderHoming;

/// Ever longer detours are looked for as searches go on: after how many boards, and among how many paths of up to 32 cells.
const DETOUR_LADDER: [(u64, usize); 3] = [(20_000, 20_000), (2_000_000, 150_000), (50_000_000, 3_000_000)];

/// What the searches of one puzzle share.
pub struct Groundwork {
    pub(crate) model: Model,
    aids: Aids,
    /// By all searches so far.
    visited: AtomicU64,
}

/// By the puzzle's family.
enum Aids {
    OneBlank { homing: Homing, detours: [OnceLock<Option<Detours>>; DETOUR_LADDER.len()] },
    Wider { homing: WiderHoming, duplicates: Duplicates },
}

impl Groundwork {
    /// Works it out from the rules alone, with no table.
    pub fn new(model: &Model) -> Self {
        let aids = match model.family() {
            Family::OneBlank(rules) => {
                Aids::OneBlank { homing: Homing::new(rules, model.counts().len()), detours: Default::default() }
            }
            Family::Wider(wider) => {
                Aids::Wider { homing: WiderHoming::new(model, wider), duplicates: Duplicates::new(model, wider) }
            }
        };
        Self { model: model.clone(), aids, visited: AtomicU64::new(0) }
    }

    /// The bound that needs no table.
    pub(crate) fn homing(&self) -> &dyn Bound {
        match &self.aids {
            Aids::OneBlank { homing, .. } => homing,
            Aids::Wider { homing, .. } => homing,
        }
    }

    /// About what that bound is for a random board of a wider puzzle.
    pub(crate) fn mean_bound(&self) -> f64 {
        match &self.aids {
            Aids::OneBlank { .. } => 0.0,
            Aids::Wider { homing, .. } => homing.mean_bound(),
        }
    }

    pub(crate) fn visited(&self) -> u64 {
        self.visited.load(Relaxed)
    }

    pub(crate) fn count_visits(&self, more: u64) {
        self.visited.fetch_add(more, Relaxed);
    }

    /// The best that searches of `visited` boards have paid for.
    pub(crate) fn branching(&self, visited: u64) -> Branching<'_> {
        let detours = match &self.aids {
            Aids::OneBlank { detours, .. } => detours,
            Aids::Wider { duplicates, .. } => return Branching::Unique(duplicates),
        };
        let Some(rung) = DETOUR_LADDER.iter().rposition(|&(due, _)| due <= visited) else { return Branching::Onward };
        let (_, paths) = DETOUR_LADDER[rung];
        let find = || Detours::new(self.model.one_blank()?, paths / self.model.cells().div_ceil(32));
        detours[rung].get_or_init(find).as_ref().map_or(Branching::Onward, Branching::Direct)
    }
}
