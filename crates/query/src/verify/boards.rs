//! A proof that goes the way that queries go: from boards to keys to distances.

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance, Mover, with_mover};
use retrotable_table::{Fault, Index};
use retrotable_text::{Puzzle, printable};

use super::tally::{Histogram, Tally};
use crate::walk::TILE;

/// Proves one part of the table in `every`. The puzzle has the table's depth.
pub fn prove(puzzle: &Puzzle, index: Index, every: usize, tally: Tally) -> Result<Histogram, Fault> {
    let parts = (0..index.parts()).step_by(every).collect();
    with_mover!(puzzle, mover => {
        let proof = Proof { puzzle, mover, index };
        with_key!(index.encoding, K => tally.run(parts, |part, entries, counts| proof.part::<K>(part, entries, counts)))
    })
}

/// The entries of one part.
struct Entries<K> {
    keys: Vec<K>,
    distances: Vec<u16>,
}

impl<K> Default for Entries<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), distances: Vec::new() }
    }
}

struct Proof<'a, M> {
    puzzle: &'a Puzzle,
    mover: &'a M,
    index: Index<'a>,
}

impl<M: Mover> Proof<'_, M> {
    fn part<K: Key>(&self, part: usize, entries: &mut Entries<K>, histogram: &mut [u64]) -> Result<(), Fault> {
        let Entries { keys, distances } = entries;
        self.index.scan(part, &(0..=u16::MAX), keys, distances)?;
        let encoding = self.index.encoding;
        let mut boards = Boards::new(self.puzzle);
        encoding.boards(keys, &mut boards);
        let mut least_keys = keys.clone();
        encoding.keys(&boards, 0, &mut least_keys);
        let after_moves = self.distances_after_moves::<K>(&boards)?;

        let mut rest = &after_moves[..];
        for (at, (pieces, &distance)) in boards.iter().zip(&*distances).enumerate() {
            let moves = self.mover.legal(pieces).count();
            let neighbours = rest.split_off(..moves).expect("a key for each move");
            let (nearest, farthest) = extremes(neighbours);
            let is_goal = self.puzzle.is_goal(pieces);
            let flaw = if keys[at] != least_keys[at] {
                "is not stored under its least key"
            } else if is_goal != (distance == 0) {
                "is the goal or has distance 0, but not both"
            } else if !is_goal && nearest != u32::from(distance) - 1 {
                "is not one move farther than its nearest neighbour"
            } else if farthest > u32::from(distance) + 1 && self.puzzle.depth() != Some(distance) {
                "has a neighbour that is missing or more than one move farther"
            } else if let Some(layer) = histogram.get_mut(usize::from(distance)) {
                *layer += encoding.class_size(pieces) as u64;
                continue;
            } else {
                "lies past the histogram"
            };
            return Err(Fault::content(format!("the board {} {flaw}", printable(&self.puzzle.text(pieces)))));
        }
        Ok(())
    }

    /// The distance after each legal move of each board.
    fn distances_after_moves<K: Key>(&self, boards: &Boards) -> Result<Vec<Distance>, Fault> {
        let mut keys = Vec::<K>::new();
        self.index.encoding.neighbour_keys(boards, 0..boards.len(), &mut keys);
        let mut distances = vec![Distance::Beyond; keys.len()];
        self.index.find::<K, TILE>(&keys, &mut distances)?;
        Ok(distances)
    }
}

/// The least and the greatest. A board that the table lacks counts as infinitely far.
#[inline]
fn extremes(distances: &[Distance]) -> (u32, u32) {
    let mut least = u32::MAX;
    let mut greatest = 0;
    for distance in distances {
        let moves = distance.moves().map_or(u32::MAX, u32::from);
        least = least.min(moves);
        greatest = greatest.max(moves);
    }
    (least, greatest)
}
