//! Lists of sequences, and what a move does to them.

use retrotable_model::Piece;
use retrotable_model::counting::next_sequence;

use super::change::Change;

/// Every way to start a sequence of given pieces, in dictionary order.
pub(super) struct Sequences {
    length: usize,
    pieces: Vec<Piece>,
}

impl Sequences {
    /// The first `length` pieces of the sequences that have `counts[k]` pieces of kind `k`.
    pub fn new(counts: &[usize], length: usize) -> Self {
        let mut sequence: Vec<Piece> =
            counts.iter().enumerate().flat_map(|(kind, &count)| std::iter::repeat_n(kind as Piece, count)).collect();
        let mut pieces = Vec::new();
        loop {
            pieces.extend_from_slice(&sequence[..length]);
            // The last sequence with this start, then the one after it.
            sequence[length..].reverse();
            if !next_sequence(&mut sequence) {
                return Self { length, pieces };
            }
        }
    }

    pub fn len(&self) -> usize {
        self.pieces.len() / self.length
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.pieces.chunks_exact(self.length)
    }

    pub fn get(&self, index: usize) -> &[Piece] {
        &self.pieces[index * self.length..][..self.length]
    }

    /// What each sequence becomes.
    pub fn changed(&self, change: Change) -> Vec<u32> {
        let shifted = self.moved(change.from, change.to);
        if !change.is_swap {
            return shifted;
        }
        // The shift has left the other piece one place short of where it stood.
        let shifted_back = self.moved(change.to - 1, change.from);
        shifted.into_iter().map(|index| shifted_back[index as usize]).collect()
    }

    /// What each sequence becomes when its piece at `from` is taken out and put back at `to`.
    ///
    /// The other pieces keep their order, so the `n`th sequence with some piece at `from` becomes the `n`th with
    /// that piece at `to`, and nothing needs ranking.
    pub fn moved(&self, from: usize, to: usize) -> Vec<u32> {
        // A counting sort of the sequences by their piece at `to`.
        let mut starts = [0u32; 257];
        for sequence in self.iter() {
            starts[usize::from(sequence[to]) + 1] += 1;
        }
        for kind in 1..starts.len() {
            starts[kind] += starts[kind - 1];
        }
        let mut by_piece = vec![0; self.len()];
        let mut next = starts;
        for (index, sequence) in self.iter().enumerate() {
            by_piece[take_place(&mut next, sequence[to])] = index as u32;
        }
        self.iter().map(|sequence| by_piece[take_place(&mut starts, sequence[from])]).collect()
    }
}

/// Hands out the next place in a piece's group.
fn take_place(next: &mut [u32; 257], piece: Piece) -> usize {
    let place = next[usize::from(piece)];
    next[usize::from(piece)] += 1;
    place as usize
}
