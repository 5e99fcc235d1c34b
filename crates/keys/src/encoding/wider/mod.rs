//! The keys of a puzzle of the wider family.
//!
//! There are too many sets of blank cells to have a view for each. So a *tile* of boards, small enough for the cache,
//! goes through stages that are each one short loop:
//!
//! 1. [`moves`] makes the neighbours, where those are wanted.
//! 2. [`images`] picks the image that has the least key, which shows without ranking it.
//! 3. [`blanks`] splits a board into its slot and its sequence.
//! 4. The puzzle's method ranks the sequence.
//!
//! Keys are 128 bits wide on the way, so that no stage is compiled twice.

mod blanks;
mod images;
mod moves;
mod shuffle;

use std::sync::OnceLock;

use retrotable_model::{BLANK, LANES, MAX_CELLS, Model, Piece};

use self::blanks::Blanks;
use self::images::Images;
use self::moves::Moves;
use self::shuffle::stride_of;
use super::key::Key;
use super::method::Method;
use super::space::KeySpace;

/// The most boards in a tile, and the most bytes.
const TILE: usize = 64;
const TILE_BYTES: usize = TILE * LANES;
const _: () = assert!(TILE_BYTES >= MAX_CELLS);
/// Room for the neighbours that are made at a time, unless one board has more.
const NEIGHBOUR_BYTES: usize = 8 * TILE_BYTES;

#[derive(Debug)]
pub(super) struct Stages {
    model: Model,
    /// The bytes from one board to the next.
    stride: usize,
    sequences: u128,
    moves: OnceLock<Moves>,
    /// `None` if the identity is the only symmetry.
    images: Option<Images>,
    /// `None` if there is no blank, so that a board is its own sequence.
    blanks: Option<Blanks>,
}

impl Stages {
    /// `None` unless the puzzle is of the wider family.
    pub fn new(space: &KeySpace) -> Option<Self> {
        let model = space.model();
        model.wider().map(|_| Self {
            model: model.clone(),
            stride: stride_of(model),
            sequences: space.sequences,
            moves: OnceLock::new(),
            images: Images::new(space),
            blanks: Blanks::new(model),
        })
    }

    pub fn keys<K: Key>(&self, method: &Method, boards: &[Piece], keys: &mut [K]) {
        let mut wide = [0; TILE];
        for (boards, keys) in boards.chunks(self.tile() * self.stride).zip(keys.chunks_mut(self.tile())) {
            self.tile_keys(method, boards, &mut wide[..keys.len()]);
            for (key, &wide) in keys.iter_mut().zip(&wide) {
                *key = K::narrow(wide);
            }
        }
    }

    pub fn neighbour_keys<K: Key>(&self, method: &Method, boards: &[Piece], keys: &mut Vec<K>) {
        let moves = self.moves();
        let bytes_for_each = self.model.most_moves() * self.stride;
        let at_once = (NEIGHBOUR_BYTES / bytes_for_each).min(boards.len() / self.stride).max(1);
        let mut neighbours = vec![BLANK; at_once * bytes_for_each];
        for parents in boards.chunks(at_once * self.stride) {
            let count = moves.make(&self.model, parents, &mut neighbours);
            let first = keys.len();
            keys.resize(first + count, K::zero());
            self.keys(method, &neighbours[..count * self.stride], &mut keys[first..]);
        }
    }

    pub fn boards<K: Key>(&self, method: &Method, keys: &[K], boards: &mut [Piece]) {
        let sequences = K::narrow(self.sequences);
        let mut slots = [0; TILE];
        let mut ranks = [0; TILE];
        for (keys, boards) in keys.chunks(self.tile()).zip(boards.chunks_mut(self.tile() * self.stride)) {
            for ((&key, slot), rank) in keys.iter().zip(&mut slots).zip(&mut ranks) {
                *slot = (key / sequences).wide();
                *rank = (key % sequences).wide();
            }
            self.tile_boards(method, &slots[..keys.len()], &ranks[..keys.len()], boards);
        }
    }

    /// The boards in a tile.
    fn tile(&self) -> usize {
        TILE_BYTES / self.stride
    }

    fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::new(&self.model))
    }

    fn tile_keys(&self, method: &Method, boards: &[Piece], keys: &mut [u128]) {
        let Some(images) = &self.images else { return self.plain_keys(method, boards, keys) };
        let least = &mut [BLANK; TILE_BYTES][..boards.len()];
        images.least(&self.model, boards, least);
        self.plain_keys(method, least, keys);
    }

    fn plain_keys(&self, method: &Method, boards: &[Piece], keys: &mut [u128]) {
        let Some(blanks) = &self.blanks else {
            keys.fill(0);
            return method.add_ranks(boards, self.stride, keys);
        };
        let mut sequences = [BLANK; TILE_BYTES + LANES];
        blanks.split(boards, self.sequences, keys, &mut sequences);
        method.add_ranks(&sequences, blanks.sequence_stride, keys);
    }

    fn tile_boards(&self, method: &Method, slots: &[u128], ranks: &[u128], boards: &mut [Piece]) {
        let Some(blanks) = &self.blanks else { return method.sequences(ranks, boards, self.stride) };
        let mut sequences = [BLANK; TILE_BYTES + LANES];
        method.sequences(ranks, &mut sequences, blanks.sequence_stride);
        blanks.join(slots, &sequences, boards);
    }

    /// The way that each stage works.
    #[cfg(test)]
    pub fn describe(&self) -> String {
        let variant = |text: String| text.chars().take_while(char::is_ascii_alphabetic).collect::<String>();
        let images = self.images.as_ref().map_or("-".into(), |images| variant(format!("{images:?}")));
        let slots = self.blanks.as_ref().map_or("-".into(), |blanks| variant(format!("{:?}", blanks.slots)));
        format!("{} {images} {slots}", variant(format!("{:?}", self.moves())))
    }
}
