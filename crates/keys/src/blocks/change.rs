//! What a move does to a sequence.

/// A set of kinds of piece, a bit for each. A puzzle with more kinds has too many keys to store.
pub(super) type Kinds = u32;
pub(super) const ALL_KINDS: Kinds = Kinds::MAX;

/// A *shift* takes the piece at one position out of a sequence, and puts it back at another. A *swap* exchanges the
/// pieces at the two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Change {
    pub from: usize,
    pub to: usize,
    pub is_swap: bool,
}

impl Change {
    const NONE: Self = Self::shift(0, 0);

    pub const fn shift(from: usize, to: usize) -> Self {
        Self { from, to, is_swap: false }
    }

    pub fn swap(low: usize, high: usize) -> Self {
        Self { from: low, to: high, is_swap: low != high }
    }

    /// The same as three changes: one up to `hinge`, one from there on and counted from there, and one up to it again.
    pub fn around(self, hinge: usize) -> [Self; 3] {
        let Self { from, to, is_swap } = self;
        let within = Self { from: from.saturating_sub(hinge), to: to.saturating_sub(hinge), is_swap };
        if !is_swap {
            return [Self::shift(from.min(hinge), hinge), within, Self::shift(hinge, to.min(hinge))];
        }
        if to <= hinge {
            return [self, Self::NONE, Self::NONE];
        }
        let with_hinge = Self::swap(from.min(hinge), hinge);
        [with_hinge, within, with_hinge]
    }
}

/// The kinds of `set` that are in `present`, numbered among those. If that is all of them, [`ALL_KINDS`].
pub(super) fn renumbered(set: Kinds, present: Kinds) -> Kinds {
    if present & !set == 0 {
        return ALL_KINDS;
    }
    let shared = retrotable_platform::cpu::ones((set & present).into());
    shared.map(|kind| 1 << count_below(present, kind)).sum()
}

/// How many kinds of `set` are less than `kind`.
pub(super) fn count_below(set: Kinds, kind: usize) -> usize {
    (set & ((1 << kind) - 1)).count_ones() as usize
}
