//! Lists the boards of a table.

use std::ops::RangeInclusive;

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::Boards;
use retrotable_model::symmetry::apply_each;
use retrotable_table::Index;

use crate::{QueryError, Table};

impl Table {
    /// Every board whose distance is `wanted`, with its distance, a batch at a time in the table's own order.
    pub fn scan(
        &self,
        wanted: RangeInclusive<u16>,
    ) -> Result<impl Iterator<Item = Result<(Boards, Vec<u16>), QueryError>>, QueryError> {
        let index = self.index()?;
        Ok((0..index.parts()).map(move |part| {
            self.check_unchanged_lately()?;
            with_key!(index.encoding, K => {
                let (mut keys, mut distances) = (Vec::<K>::new(), Vec::new());
                index.scan(part, &wanted, &mut keys, &mut distances).map_err(|fault| self.blame(fault))?;
                self.check_unchanged()?;
                Ok(expand(index, &keys, distances))
            })
        }))
    }
}

/// The boards that entries stand for, symmetric images included.
fn expand<K: Key>(index: Index, keys: &[K], distances: Vec<u16>) -> (Boards, Vec<u16>) {
    let mut boards = Boards::new(index.encoding.model());
    index.encoding.boards(keys, &mut boards);
    if index.encoding.symmetries().len() == 1 {
        return (boards, distances);
    }
    let (encoding, mut repeated, mut which) = (index.encoding, Vec::new(), Vec::new());
    let (mut images, group) = (Boards::new(encoding.model()), encoding.symmetries().len());
    for (at, (board, distance)) in boards.iter().zip(distances).enumerate() {
        match encoding.class_size(board) == group {
            true => which.extend(0..group as u8),
            false => which.extend(encoding.distinct_images(board)),
        }
        (images.len()..which.len()).for_each(|_| images.push_from(&boards, at));
        repeated.resize(which.len(), distance);
    }
    apply_each(encoding.symmetries(), &which, &mut images);
    (images, repeated)
}
