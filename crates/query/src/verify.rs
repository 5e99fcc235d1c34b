//! Proves a table right.
//!
//! Distances are the only numbers in which the goal alone is 0 and every other board is one more than its nearest
//! neighbour. That can be checked entry by entry, with no search.

use std::ops::Range;

use retrotable_keys::blocks::{BlockGraph, MAX_BLOCK, PatternSpace};
use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{Boards, Distance};
use retrotable_platform::threads;
use retrotable_table::{Coding, Fault, Index};
use retrotable_text::printable;

use crate::table::TILE;
use crate::{GoOn, Layout, QueryError, Table, TableError};

/// A dense table's blocks share their moves with the generator, so one part in this many is also checked as boards.
const SPOT_CHECK: usize = 61;

type Histogram = Vec<u64>;

impl Table {
    /// Checks every checksum.
    pub fn check(&self) -> Result<(), TableError> {
        self.check_unchanged()?;
        self.file.check().map_err(|fault| self.blame(fault))
    }

    /// Checks every checksum, then proves every distance and recounts the histogram. Runs on all threads.
    pub fn verify(&self) -> Result<(), TableError> {
        match self.verify_while(GoOn::ALWAYS) {
            Err(QueryError::Table(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// Like [`verify`](Self::verify), but it can be stopped.
    #[doc(hidden)]
    pub fn verify_while(&self, go_on: GoOn) -> Result<(), QueryError> {
        self.check()?;
        let proof = self.prove(go_on);
        // A proof that was stopped has left entries out.
        go_on.ask()?;
        proof.map_err(|fault| self.blame(fault))?;
        Ok(self.check_unchanged()?)
    }

    fn prove(&self, go_on: GoOn) -> Result<(), Fault> {
        let recount = match (self.file.index(), self.pattern()) {
            (Some(index), _) if self.layout() == Layout::Sorted => self.prove_boards(index, 1, go_on)?,
            (Some(index), _) => {
                self.prove_boards(index, SPOT_CHECK, go_on)?;
                self.prove_blocks(&BlockGraph::complete(index.encoding), go_on)?
            }
            (None, pieces) => {
                let pieces = pieces.expect("only a pattern table has no index");
                if PatternSpace::count_keys(self.puzzle(), pieces.len(), self.entries()) != Some(self.entries()) {
                    return Err(Fault::content("it has the wrong number of entries"));
                }
                self.prove_blocks(&PatternSpace::new(self.puzzle(), pieces.len()).graph(pieces), go_on)?
            }
        };
        if recount[0] != 1 {
            return Err(Fault::content("the goal is missing"));
        }
        match recount.iter().zip(self.histogram()).position(|(found, stated)| found != stated) {
            Some(distance) => Err(Fault::content(format!("its histogram is wrong at distance {distance}"))),
            None => Ok(()),
        }
    }

    /// Runs `check` on every item, and adds up the histograms that it fills.
    fn tally<Scratch: Default + Send>(
        &self,
        items: Vec<usize>,
        go_on: GoOn,
        check: impl Fn(usize, &mut Scratch, &mut Histogram) -> Result<(), Fault> + Sync,
    ) -> Result<Histogram, Fault> {
        let empty = || vec![0; self.histogram().len()];
        let shares = items.chunks(items.len().div_ceil(256).max(1)).collect();
        let counted = threads::map(shares, Scratch::default, |scratch, share: &[usize]| {
            let mut histogram = empty();
            for &item in share.iter().take_while(|_| go_on.ask().is_ok()) {
                check(item, scratch, &mut histogram)?;
            }
            Ok(histogram)
        });
        counted.into_iter().try_fold(empty(), |sum, share| Ok(sum.iter().zip(share?).map(|(a, b)| a + b).collect()))
    }

    fn prove_boards(&self, index: Index, every: usize, go_on: GoOn) -> Result<Histogram, Fault> {
        let parts = (0..index.parts()).step_by(every).collect();
        with_key!(index.encoding, K => self.tally(parts, go_on, |part, (keys, distances): &mut (Vec<K>, Vec<u16>), histogram| {
            index.scan(part, &(0..=u16::MAX), keys, distances)?;
            self.prove_entries(index, keys, distances, histogram)
        }))
    }

    /// Goes the way that queries go: from boards to keys to distances.
    fn prove_entries<K: Key>(
        &self,
        index: Index,
        keys: &[K],
        distances: &[u16],
        histogram: &mut [u64],
    ) -> Result<(), Fault> {
        let (encoding, puzzle) = (index.encoding, self.puzzle());
        let (mut boards, mut canonical, mut neighbours) = (Boards::new(puzzle), keys.to_vec(), Vec::<K>::new());
        encoding.boards(keys, &mut boards);
        encoding.keys(&boards, 0, &mut canonical);
        encoding.neighbour_keys(&boards, 0..boards.len(), &mut neighbours);
        let mut after = vec![Distance::Beyond; neighbours.len()];
        index.find::<K, TILE>(&neighbours, &mut after)?;

        let (goal, mut rest) = (encoding.goal_key::<K>(), &after[..]);
        for (at, (&key, &distance)) in keys.iter().zip(distances).enumerate() {
            let after = rest.split_off(..puzzle.neighbours(boards.blank(at)).len()).expect("a key for each move");
            let moves = after.iter().map(|after| after.moves().map_or(u32::MAX, u32::from));
            let (nearest, farthest) = moves.fold((u32::MAX, 0), |(low, high), moves| (low.min(moves), high.max(moves)));
            let flaw = if key != canonical[at] {
                "is not stored under its least key"
            } else if (key == goal) != (distance == 0) {
                "is the goal or has distance 0, but not both"
            } else if key != goal && nearest != u32::from(distance) - 1 {
                "is not one move farther than its nearest neighbour"
            } else if farthest > u32::from(distance) + 1 && self.depth() != Some(distance) {
                "has a neighbour that is missing or more than one move farther"
            } else if let Some(layer) = histogram.get_mut(usize::from(distance)) {
                *layer += encoding.class_size(boards.pieces(at)) as u64;
                continue;
            } else {
                "lies past the histogram"
            };
            return Err(Fault::content(format!("the board {} {flaw}", printable(&puzzle.text(boards.pieces(at))))));
        }
        Ok(())
    }

    /// Goes a block at a time. An entry that cannot be reached counts as infinitely far, as must all its neighbours.
    /// In a pattern table, the boards that free moves join are one entry, so the same rule holds.
    fn prove_blocks(&self, graph: &BlockGraph, go_on: GoOn) -> Result<Histogram, Fault> {
        let (codes, coding) = (self.file.codes(), Coding::of(self.puzzle()));
        // One less than the code, which makes an unreachable entry the largest.
        let unpack = |block: usize, positions: Range<usize>, levels: &mut Vec<u16>| {
            let first = graph.keys(block).start as usize;
            codes.unpack(first + positions.start..first + positions.end, levels);
            levels.iter_mut().for_each(|level| *level = level.wrapping_sub(1));
        };
        self.tally(
            (0..graph.blocks()).collect(),
            go_on,
            |block, (own, other, nearest): &mut (Vec<_>, Vec<_>, Vec<u16>), histogram| {
                unpack(block, 0..graph.size(block), own);
                nearest.resize(MAX_BLOCK, 0);
                let nearest = nearest.first_chunk_mut::<MAX_BLOCK>().expect("it was resized");
                nearest[..own.len()].fill(u16::MAX);
                for (source, shuffle) in graph.sources(block) {
                    let Some(shuffle) = shuffle else {
                        unpack(source, 0..own.len(), other);
                        nearest.iter_mut().zip(&*other).for_each(|(nearest, &level)| *nearest = level.min(*nearest));
                        continue;
                    };
                    unpack(source, shuffle.from.clone(), other);
                    for (target, &level) in shuffle.from.clone().map(shuffle.mapping()).zip(&*other) {
                        nearest[target] = level.min(nearest[target]);
                    }
                }
                let nearest = &mut nearest[..own.len()];
                let (odd, first) = (graph.is_odd(block), graph.keys(block).start);
                // On a bipartite graph, a step from an even distance to an odd one keeps the code.
                nearest.iter_mut().for_each(|level| *level = level.saturating_add(u16::from(!odd)));
                if graph.keys(block).contains(&graph.goal()) {
                    nearest[(graph.goal() - first) as usize] = 0;
                }
                if own != nearest {
                    let key =
                        first + own.iter().zip(&*nearest).take_while(|(own, nearest)| own == nearest).count() as u64;
                    return Err(Fault::content(format!(
                        "entry {key} is not one move farther than its nearest neighbour"
                    )));
                }
                for &level in own.iter().filter(|&&level| level != u16::MAX) {
                    let layer = histogram.get_mut(usize::from(coding.distance(level.into(), odd)));
                    *layer.ok_or_else(|| Fault::content("an entry lies past the histogram"))? += 1;
                }
                Ok(())
            },
        )
    }
}
