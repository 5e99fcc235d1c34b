//! Foretells the size of a sorted table from the sizes of its first layers.

use retrotable_keys::encoding::KeySpace;
use retrotable_keys::with_key;
use retrotable_model::symmetry;
use retrotable_text::Puzzle;

/// With fewer entries, the layers say little about the table's size.
const TELLING_ENTRIES: u64 = 500_000;

/// The sizes of a puzzle's layers, as far as they are known.
#[derive(Clone, Debug)]
pub struct Growth {
    /// By distance: the entries up to there.
    totals: Vec<u64>,
    /// About how many entries all the solvable boards make.
    all_entries: f64,
    entry_bytes: f64,
}

/// What an entry takes while its table is built. In the table it is smaller.
pub(crate) fn entry_bytes(space: &KeySpace) -> f64 {
    with_key!(space, K => size_of::<K>()) as f64
}

impl Growth {
    /// From the entries of the first layers. `None` if the puzzle has no sorted tables.
    pub fn new(puzzle: &Puzzle, layers: impl IntoIterator<Item = u64>) -> Option<Self> {
        let mut growth = Self::of(&KeySpace::new(puzzle, symmetry::find(puzzle))?);
        for entries in layers {
            growth.record(entries);
        }
        Some(growth)
    }

    pub(crate) fn of(space: &KeySpace) -> Self {
        let boards = space.model().most_solvable_boards().unwrap_or(u128::MAX);
        let all_entries = boards as f64 / space.symmetries().len() as f64;
        Self { totals: Vec::new(), all_entries, entry_bytes: entry_bytes(space) }
    }

    pub(crate) fn record(&mut self, entries: u64) {
        let so_far = self.totals.last().copied().unwrap_or(0);
        self.totals.push(so_far.saturating_add(entries));
    }

    /// The entries of each layer that is known.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.totals.len()).map(|distance| self.layer(distance))
    }

    /// What one entry counts for in [`bytes`](Self::bytes).
    pub fn entry_bytes(&self) -> f64 {
        self.entry_bytes
    }

    /// The most bytes that a build to `depth` expects to need, at any of the known layers. It is refused if that is
    /// over its limit. More layers can only raise it.
    pub fn bytes(&self, depth: u16) -> f64 {
        let known = (0..depth).take(self.totals.len());
        known.map(|distance| self.bytes_seen_from(distance, depth)).fold(0.0, f64::max)
    }

    /// The bytes that a build to `depth` expects to need once it has the layer at `distance`.
    pub(crate) fn bytes_seen_from(&self, distance: u16, depth: u16) -> f64 {
        let mut entries = self.projected_entries(distance, distance + 1);
        if self.is_telling(distance) {
            // Growth slows, so a projection runs high, and the more so the farther it goes.
            let margin = 1.1f64.powi((depth - distance).into()).min(4.0);
            entries = entries.max(self.projected_entries(distance, depth) / margin);
        }
        entries * self.entry_bytes
    }

    pub(crate) fn is_telling(&self, distance: u16) -> bool {
        self.totals[usize::from(distance)] > TELLING_ENTRIES
    }

    /// The entries up to `depth`, if the layers went on growing as the last two up to `distance` did.
    pub(crate) fn projected_entries(&self, distance: u16, depth: u16) -> f64 {
        let so_far = self.totals[usize::from(distance)] as f64;
        let last = self.layer(distance.into()) as f64;
        let two_before = self.layer(distance.saturating_sub(2).into()) as f64;
        let ratio = (last / two_before).sqrt().max(1.001);
        let to_come = last * ratio * (ratio.powf((depth - distance).into()) - 1.0) / (ratio - 1.0);
        (so_far + to_come).min(self.all_entries.max(so_far))
    }

    fn layer(&self, distance: usize) -> u64 {
        self.totals[distance] - distance.checked_sub(1).map_or(0, |before| self.totals[before])
    }
}
