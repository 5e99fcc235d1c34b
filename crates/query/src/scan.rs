//! Lists the boards of a table.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_keys::with_key;
use retrotable_model::Boards;
use retrotable_model::symmetry::apply_each;
use retrotable_table::Index;

use crate::error::QueryError;
use crate::table::Table;

impl Table {
    /// Every board whose distance is `wanted`, with its distance, a batch at a time in the table's own order.
    pub fn scan(
        &self,
        wanted: RangeInclusive<u16>,
    ) -> Result<impl Iterator<Item = Result<(Boards, Vec<u16>), QueryError>>, QueryError> {
        let index = self.index()?;
        Ok((0..index.parts())
            .map(move |part| with_key!(index.encoding, K => self.scan_part::<K>(index, part, &wanted))))
    }

    fn scan_part<K: Key>(
        &self,
        index: Index,
        part: usize,
        wanted: &RangeInclusive<u16>,
    ) -> Result<(Boards, Vec<u16>), QueryError> {
        self.check_unchanged_lately()?;
        let mut keys = Vec::<K>::new();
        let mut distances = Vec::new();
        index.scan(part, wanted, &mut keys, &mut distances).map_err(|fault| self.blame(fault))?;
        self.check_unchanged()?;
        Ok(expand(index.encoding, &keys, distances))
    }
}

/// The boards that entries stand for, symmetric images included.
fn expand<K: Key>(encoding: &Encoding, keys: &[K], distances: Vec<u16>) -> (Boards, Vec<u16>) {
    let mut boards = Boards::new(encoding.model());
    encoding.boards(keys, &mut boards);
    let group = encoding.symmetries().len();
    if group == 1 {
        return (boards, distances);
    }
    // Each board is copied once for each of its images, and then all the copies are mapped at once.
    let mut images = Boards::new(encoding.model());
    let mut symmetries = Vec::new();
    let mut image_distances = Vec::new();
    for (at, (board, distance)) in boards.iter().zip(distances).enumerate() {
        if encoding.class_size(board) == group {
            symmetries.extend(0..group as u8);
        } else {
            symmetries.extend(encoding.distinct_images(board));
        }
        for _ in images.len()..symmetries.len() {
            images.push_from(&boards, at);
        }
        image_distances.resize(symmetries.len(), distance);
    }
    apply_each(encoding.symmetries(), &symmetries, &mut images);
    (images, image_distances)
}
