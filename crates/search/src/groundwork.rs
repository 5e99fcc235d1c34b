//! What the searches of one puzzle share, worked out once from its rules.

use retrotable_model::{Family, Model};

use crate::duplicates::Duplicates;
use crate::homing::Homing;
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
}

impl Groundwork {
    /// Works it out from the rules alone, with no table.
    pub fn new(model: &Model) -> Self {
        let aids = match model.family() {
            Family::OneBlank(rules) => Aids::OneBlank(Homing::new(rules, model.counts().len())),
            Family::Wider(wider) => Aids::Wider(WiderAids {
                homing: WiderHoming::new(model, wider),
                duplicates: Duplicates::new(model, wider),
            }),
        };
        Self { model: model.clone(), aids }
    }
}
