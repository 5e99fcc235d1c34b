use retrotable_model::Piece;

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
            let Some(pivot) = sequence.windows(2).rposition(|pair| pair[0] < pair[1]) else {
                return Self { length, pieces };
            };
            let larger = sequence.iter().rposition(|&piece| piece > sequence[pivot]).expect("the pivot has one");
            sequence.swap(pivot, larger);
            sequence[pivot + 1..].reverse();
        }
    }

    pub fn len(&self) -> usize {
        self.pieces.len() / self.length
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Piece]> {
        self.pieces.chunks_exact(self.length)
    }

    /// What each sequence becomes when its piece at `from` is taken out and put back at `to`.
    ///
    /// The other pieces keep their order, so the `n`th sequence with some piece at `from` becomes the `n`th with
    /// that piece at `to`, and nothing needs ranking.
    pub fn moved(&self, from: usize, to: usize) -> Vec<u32> {
        let mut start = [0u32; 257];
        self.iter().for_each(|sequence| start[usize::from(sequence[to]) + 1] += 1);
        (1..start.len()).for_each(|kind| start[kind] += start[kind - 1]);
        let take = |next: &mut [u32; 257], piece: Piece| {
            next[usize::from(piece)] += 1;
            next[usize::from(piece)] as usize - 1
        };
        let (mut by_piece, mut next) = (vec![0; self.len()], start);
        self.iter().enumerate().for_each(|(index, sequence)| by_piece[take(&mut next, sequence[to])] = index as u32);
        self.iter().map(|sequence| by_piece[take(&mut start, sequence[from])]).collect()
    }
}
