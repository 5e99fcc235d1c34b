//! The keys of a puzzle of the wider family. The slot numbers the set of blank cells.

use retrotable_model::counting::arrangements;
use retrotable_model::{BLANK, Boards, Piece, RawBoards};

use super::general::{Arithmetic, Scalar, ScalarView};
use super::key::Key;
use super::space::KeySpace;

#[derive(Debug)]
pub(super) struct WiderKernels {
    ranker: Arithmetic,
    view: ScalarView,
}

fn choose(cells: usize, blanks: usize) -> u128 {
    cells.checked_sub(blanks).map_or(0, |rest| arrangements(&[blanks, rest]).expect("no more than the keys"))
}

impl WiderKernels {
    pub fn new(space: &KeySpace) -> Self {
        let ranker = <Arithmetic as Scalar>::new(space.sequence_counts()).expect("arithmetic fits every puzzle");
        let all: Vec<u8> = (0..=u8::MAX).collect();
        Self { view: ScalarView::new(&all[..ranker.len()], &all), ranker }
    }

    pub fn keys<K: Key>(&self, space: &KeySpace, boards: &[Piece], stride: usize, keys: &mut [K]) {
        let cells = space.model().cells();
        let mut image = vec![BLANK; cells];
        for (board, key) in boards.chunks_exact(stride).zip(keys) {
            *key = K::NONE;
            for symmetry in space.symmetries() {
                symmetry.apply(&board[..cells], &mut image);
                let blanks = (0..cells).filter(|&cell| image[cell] == BLANK);
                let slot: u128 = blanks.zip(1..).map(|(cell, nth)| choose(cell, nth)).sum();
                let sequence: Vec<Piece> = image.iter().copied().filter(|&piece| piece != BLANK).collect();
                *key = K::narrow(slot * space.sequences + Scalar::rank(&self.ranker, &sequence, &self.view)).min(*key);
            }
        }
    }

    pub fn neighbour_keys<K: Key>(&self, space: &KeySpace, boards: &Boards, keys: &mut Vec<K>) {
        let mut after = Boards::new(space.model());
        space.model().expand(boards, &mut after, |_, _| {});
        let first = keys.len();
        keys.resize(first + after.len(), K::NONE);
        self.keys(space, after.padded(0..after.len()), after.stride(), &mut keys[first..]);
    }

    pub fn boards<K: Key>(&self, space: &KeySpace, keys: &[K], boards: &mut [Piece], stride: usize) {
        for (key, board) in keys.iter().zip(boards.chunks_exact_mut(stride)) {
            let mut sequence = vec![BLANK; self.ranker.len()];
            Scalar::unrank(&self.ranker, key.wide() % space.sequences, &mut sequence);
            let mut slot = key.wide() / space.sequences;
            let mut blanks = space.model().blanks();
            for cell in (0..space.model().cells()).rev() {
                if blanks > 0 && choose(cell, blanks) <= slot {
                    slot -= choose(cell, blanks);
                    blanks -= 1;
                    board[cell] = BLANK;
                } else {
                    board[cell] = sequence.pop().expect("a piece for each cell that is left");
                }
            }
        }
    }
}
