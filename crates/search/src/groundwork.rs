//! What the searches of one puzzle share, worked out once from its rules.

use retrotable_model::{Family, Model, Piece};

use crate::duplicates::Duplicates;
use crate::homing::Homing;
use crate::parity::Parity;
use crate::wider_homing::WiderHoming;

/// What the searches of one puzzle share.
pub struct Groundwork {
    pub(crate) model: Model,
    pub(crate) aids: Aids,
}

/// By the puzzle's family.
pub(crate) enum Aids {
    OneBlank(Homing),
    Wider(WiderAids),
}

pub(crate) struct WiderAids {
    pub homing: WiderHoming,
    pub duplicates: Duplicates,
    parity: Option<Parity>,
}

impl Groundwork {
    /// Works it out from the rules alone, with no table.
    pub fn new(model: &Model) -> Self {
        let aids = match model.family() {
            Family::OneBlank(rules) => Aids::OneBlank(Homing::new(rules, model.counts().len())),
            Family::Wider(wider) => Aids::Wider(WiderAids {
                homing: WiderHoming::new(model, wider),
                duplicates: Duplicates::new(model, wider),
                parity: Parity::new(model, wider),
            }),
        };
        Self { model: model.clone(), aids }
    }

    /// Whether a solvable board lies at an odd distance, where that shows without a search.
    pub(crate) fn has_odd_distance(&self, pieces: &[Piece]) -> Option<bool> {
        match &self.aids {
            Aids::Wider(WiderAids { parity: Some(parity), .. }) => Some(parity.is_odd(pieces)),
            _ => self.model.has_odd_distance(pieces),
        }
    }
}
