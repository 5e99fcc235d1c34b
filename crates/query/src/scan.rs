//! Lists the boards of a table.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_keys::with_key;
use retrotable_model::Boards;
use retrotable_model::symmetry::apply_each;

use crate::error::QueryError;
use crate::keyed::Keyed;
use crate::table::Table;

impl Table {
    /// Every board whose distance is `wanted`, with its distance, a batch at a time in the table's own order.
    ///
    /// A compact table has the order of the dense one, and takes a walk to the goal for every board.
    pub fn scan(
        &self,
        wanted: RangeInclusive<u16>,
    ) -> Result<impl Iterator<Item = Result<(Boards, Vec<u16>), QueryError>>, QueryError> {
        let keyed = self.keyed()?;
        Ok((0..keyed.parts())
            .map(move |part| with_key!(keyed.encoding, K => self.scan_part::<K>(keyed, part, &wanted))))
    }

    fn scan_part<K: Key>(
        &self,
        keyed: Keyed,
        part: usize,
        wanted: &RangeInclusive<u16>,
    ) -> Result<(Boards, Vec<u16>), QueryError> {
        self.check_unchanged_lately()?;
        let mut keys = Vec::<K>::new();
        let mut distances = Vec::new();
        keyed.scan(part, wanted, &mut keys, &mut distances)?;
        self.check_unchanged()?;
        Ok(expand(keyed.encoding, &keys, distances))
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
