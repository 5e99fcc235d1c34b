use std::ops::Deref;

use retrotable_model::{Model, OneBlank};

/// A [`OneBlank`] that can be kept. Whatever holds one works only for puzzles with a single blank.
#[derive(Debug)]
pub(crate) struct SharedOneBlank(Model);

impl SharedOneBlank {
    pub fn of(model: &Model) -> Option<Self> {
        model.one_blank().map(|_| Self(model.clone()))
    }

    #[inline]
    pub fn model(&self) -> &Model {
        &self.0
    }
}

impl Deref for SharedOneBlank {
    type Target = OneBlank;

    #[inline]
    fn deref(&self) -> &OneBlank {
        self.0.one_blank().expect("it was checked")
    }
}
