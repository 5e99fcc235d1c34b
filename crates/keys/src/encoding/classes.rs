//! A key stands for a *class*: a board and its symmetric images.

use retrotable_model::{Boards, Piece};

use super::encoder::Encoding;
use super::key::Key;
use super::slot::Slot;

/// Keys decoded at a time. An index among them fits a byte.
const TILE: usize = 256;

impl Encoding {
    /// How many boards these keys stand for.
    pub fn count_boards<K: Key>(&self, keys: &[K]) -> u64 {
        let full_size = self.symmetries().len();
        let mut count = keys.len() * full_size;
        self.small_classes(keys, |_, size| count -= full_size - size);
        count as u64
    }

    /// Visits the index and [`class_size`](Self::class_size) of each key whose board is its own image in some way.
    pub fn small_classes<K: Key>(&self, keys: &[K], mut visit: impl FnMut(usize, usize)) {
        let is_suspect: Vec<bool> = self.slots.iter().map(|slot| self.may_have_small_classes(slot)).collect();
        // Where slots are not listed, every key is a suspect.
        let clears_all = !is_suspect.is_empty() && !is_suspect.contains(&true);
        if self.symmetries().len() == 1 || clears_all {
            return;
        }
        let mut boards = Boards::new(self.model());
        for (tile, tile_keys) in keys.chunks(TILE).enumerate() {
            let mut suspects = [K::zero(); TILE];
            let mut indices = [0; TILE];
            let mut len = 0;
            // Every key is written and only suspects are kept, so there is no branch to mispredict.
            for (index, &key) in tile_keys.iter().enumerate() {
                suspects[len] = key;
                indices[len] = index as u8;
                let slot = (key / K::narrow(self.sequences)).wide() as usize;
                len += usize::from(is_suspect.get(slot).is_none_or(|&is_suspect| is_suspect));
            }
            boards.clear();
            self.boards(&suspects[..len], &mut boards);
            for (board, &index) in boards.iter().zip(&indices) {
                let size = self.class_size(board);
                if size < self.symmetries().len() {
                    visit(tile * TILE + usize::from(index), size);
                }
            }
        }
    }

    /// Only a symmetry that keeps the blank in place can map a board to itself.
    fn may_have_small_classes(&self, slot: &Slot) -> bool {
        self.symmetries()[1..].iter().any(|symmetry| symmetry.cells[slot.blank.index()] == slot.blank.0)
    }

    /// How many distinct symmetric images a board has, itself included.
    #[inline]
    pub fn class_size(&self, pieces: &[Piece]) -> usize {
        match self.symmetries()[1..].iter().filter(|symmetry| symmetry.fixes(pieces)).count() {
            0 => self.symmetries().len(),
            fixing => self.symmetries().len() / (fixing + 1),
        }
    }

    /// The symmetries that give a board an image that no earlier one gives it.
    pub fn distinct_images(&self, pieces: &[Piece]) -> Vec<u8> {
        let mut images = vec![pieces.to_vec(); self.symmetries().len()];
        for (symmetry, image) in self.symmetries().iter().zip(&mut images) {
            symmetry.apply(pieces, image);
        }
        let is_new = |&at: &usize| !images[..at].contains(&images[at]);
        (0..images.len()).filter(is_new).map(|at| at as u8).collect()
    }
}
