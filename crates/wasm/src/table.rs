//! What a table does in its own way.

use retrotable_query::Table;
use wasm_bindgen::prelude::*;

use crate::Source;
use crate::error::Result;

#[wasm_bindgen]
impl Source {
    /// From the bytes of a table.
    pub fn from_table(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self(Table::from_bytes("the table", bytes)?))
    }

    /// One board, as `text` writes it. The general reader would make this module half as large again.
    pub fn parse(&self, text: &str) -> Result<Vec<u8>> {
        Ok(self.plain().parse_line(text)?)
    }

    /// How many boards lie at each distance.
    pub fn histogram(&self) -> Vec<u64> {
        self.0.histogram().into()
    }

    /// Random boards at these distances.
    pub fn sample(&self, count: usize, seed: u64, least: u16, most: u16) -> Result<Vec<u8>> {
        Ok(self.plain().codes(&self.0.sample(least..=most, count, seed)?))
    }
}
