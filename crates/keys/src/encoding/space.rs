//! Which keys a puzzle has.

use std::ops::Range;

use retrotable_model::counting::arrangements;
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{Family, Model, OneBlank};

use super::distinct;
use super::key::Key;
use super::slot::{Slot, reachable_cells};

/// The keys of one puzzle under one group of symmetries.
#[derive(Debug)]
pub struct KeySpace {
    model: Model,
    symmetries: Vec<Symmetry>,
    /// Listed only where there is one blank and one goal.
    pub(crate) slots: Vec<Slot>,
    /// Keys in each slot.
    pub(crate) sequences: u128,
    /// Whether each slot keeps only the sequences of one parity.
    pub(crate) halved: bool,
    count: u128,
    first_odd: u128,
    decides_solvability: bool,
}

impl KeySpace {
    /// `None` if keys would need more than 128 bits.
    pub fn new(model: &Model, symmetries: Vec<Symmetry>) -> Option<Self> {
        match model.family() {
            Family::OneBlank(one_blank) => Self::of_one_blank(model, one_blank, symmetries),
            Family::Wider(_) => Self::of_wider(model, symmetries),
        }
    }

    fn of_one_blank(model: &Model, one_blank: &OneBlank, symmetries: Vec<Symmetry>) -> Option<Self> {
        if model.is_distinct() && model.cells() > distinct::MAX_CELLS {
            return None;
        }
        let halved = model.is_distinct() && one_blank.is_bipartite() && model.cells() > 3;
        let sequences = arrangements(&model.counts()[1..])? >> u8::from(halved);
        let slots = Slot::all(one_blank, &symmetries, halved);
        let count = sequences.checked_mul(slots.len() as u128).filter(|&count| count < u128::NONE)?;

        let even_slots = slots.partition_point(|slot| !one_blank.is_odd(slot.blank));
        let first_odd = sequences * even_slots as u128;
        let keyed_boards = sequences.checked_mul(reachable_cells(one_blank).count() as u128);
        let decides_solvability = keyed_boards.is_some() && keyed_boards == model.solvable_boards();
        let model = model.clone();
        Some(Self { model, symmetries, slots, sequences, halved, count, first_odd, decides_solvability })
    }

    /// Every arrangement has a key.
    fn of_wider(model: &Model, symmetries: Vec<Symmetry>) -> Option<Self> {
        let count = arrangements(model.counts()).filter(|&count| count < u128::NONE)?;
        Some(Self {
            model: model.clone(),
            symmetries,
            slots: Vec::new(),
            sequences: arrangements(&model.counts()[1..])?,
            halved: false,
            count,
            first_odd: count,
            decides_solvability: model.solvable_boards() == Some(count),
        })
    }

    /// The keys that use no symmetry, one for each board.
    pub fn plain(model: &Model) -> Option<Self> {
        Self::new(model, vec![Symmetry::identity(model)])
    }

    /// Where each slot's keys lie among the [plain](Self::plain) ones, which must fit 64 bits.
    pub fn as_plain_keys(&self) -> Vec<Range<u64>> {
        let Some(one_blank) = self.model.one_blank() else { return std::iter::once(0..self.count as u64).collect() };
        let plain_slots = Slot::all(one_blank, &self.symmetries[..1], self.halved);
        let sequences = self.sequences as u64;
        // Both lists of slots are in the same order.
        let kept =
            plain_slots.iter().zip(0..).filter(|(plain, _)| self.slots.iter().any(|own| own.blank == plain.blank));
        kept.map(|(_, slot)| slot * sequences..(slot + 1) * sequences).collect()
    }

    /// The puzzle.
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn one_blank(&self) -> &OneBlank {
        self.model.one_blank().expect("the puzzle has one blank")
    }

    /// How many pieces of each kind a sequence has.
    pub(crate) fn sequence_counts(&self) -> &[usize] {
        &self.model().counts()[1..]
    }

    /// The group, with the identity first.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// Every key is less than this.
    #[inline]
    pub fn count(&self) -> u128 {
        self.count
    }

    /// Bits in a key: at least 1.
    pub fn bits(&self) -> u32 {
        (u128::BITS - (self.count - 1).leading_zeros()).max(1)
    }

    /// Whether keys need a `u128`.
    #[inline]
    pub fn is_wide(&self) -> bool {
        self.count > 1 << 63
    }

    /// On a bipartite graph, boards lie at odd distances from this key on. Elsewhere no key is this large.
    #[inline]
    pub fn first_odd(&self) -> u128 {
        self.first_odd
    }

    /// Whether every board that has a key is solvable.
    #[inline]
    pub fn decides_solvability(&self) -> bool {
        self.decides_solvability
    }
}
