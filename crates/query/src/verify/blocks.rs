//! A proof that goes a block of keys at a time, for tables that have an entry for each key.
//!
//! An entry that cannot be reached counts as infinitely far, as must all its neighbours. In a pattern table, the boards
//! that free moves join are one entry, so the same rule holds.

use std::ops::Range;

use retrotable_keys::blocks::{BlockGraph, MAX_BLOCK};
use retrotable_table::{Fault, Levels};

use super::tally::{Histogram, Tally};

/// Says whether some keys are all goals.
pub type AreGoals<'a> = &'a (dyn Fn(&[u64]) -> bool + Sync);

/// Whether every goal has distance 0 is for the caller to tell, from the histogram.
pub fn prove(levels: Levels, graph: &BlockGraph, are_goals: AreGoals, tally: Tally) -> Result<Histogram, Fault> {
    let proof = Proof { levels, graph, are_goals };
    tally.run((0..graph.blocks()).collect(), |block, scratch, histogram| proof.block(block, scratch, histogram))
}

/// Levels, by their position in a block.
#[derive(Default)]
struct Scratch {
    stored: Vec<u16>,
    /// What they should be, to judge by their neighbours.
    expected: Vec<u16>,
    /// Those of a block one move away.
    neighbours: Vec<u16>,
}

struct Proof<'a> {
    levels: Levels<'a>,
    graph: &'a BlockGraph,
    are_goals: AreGoals<'a>,
}

impl Proof<'_> {
    fn block(&self, block: usize, scratch: &mut Scratch, histogram: &mut [u64]) -> Result<(), Fault> {
        let Scratch { stored, expected, neighbours } = scratch;
        self.unpack(block, 0..self.graph.size(block), stored);
        expected.resize(MAX_BLOCK, 0);
        self.find_nearest(block, expected.first_chunk_mut().expect("it was resized"), neighbours);

        let expected = &mut expected[..stored.len()];
        let odd = self.levels.omit_parity() && self.graph.is_odd(block);
        for level in expected.iter_mut() {
            *level = Levels::one_move_past(*level, odd);
        }
        let keys = self.graph.keys(block);
        if !odd && stored.iter().copied().min() == Some(0) {
            let at_zero: Vec<u64> = keys.clone().filter(|key| stored[(key - keys.start) as usize] == 0).collect();
            if !(self.are_goals)(&at_zero) {
                return Err(Fault::content("an entry that is no goal has distance 0"));
            }
            for key in at_zero {
                expected[(key - keys.start) as usize] = 0;
            }
        }
        if stored != expected {
            let agreeing = stored.iter().zip(&*expected).take_while(|(stored, expected)| stored == expected).count();
            let key = keys.start + agreeing as u64;
            return Err(Fault::content(format!("entry {key} is not one move farther than its nearest neighbour")));
        }

        for &level in stored.iter().filter(|&&level| level != Levels::UNREACHED) {
            let distance = self.levels.distance(level, odd);
            let Some(layer) = histogram.get_mut(usize::from(distance)) else {
                return Err(Fault::content("an entry lies past the histogram"));
            };
            *layer += 1;
        }
        Ok(())
    }

    /// Fills `nearest` with the least level among the neighbours of each of a block's keys.
    fn find_nearest(&self, block: usize, nearest: &mut [u16; MAX_BLOCK], neighbours: &mut Vec<u16>) {
        let size = self.graph.size(block);
        nearest[..size].fill(Levels::UNREACHED);
        for (source, shuffle) in self.graph.sources(block) {
            if let Some(shuffle) = shuffle {
                self.unpack(source, shuffle.from.clone(), neighbours);
                for (target, &level) in shuffle.from.clone().map(shuffle.mapping()).zip(&*neighbours) {
                    nearest[target] = level.min(nearest[target]);
                }
            } else {
                self.unpack(source, 0..size, neighbours);
                for (nearest, &level) in nearest.iter_mut().zip(&*neighbours) {
                    *nearest = level.min(*nearest);
                }
            }
        }
    }

    fn unpack(&self, block: usize, positions: Range<usize>, levels: &mut Vec<u16>) {
        let first = self.graph.keys(block).start as usize;
        self.levels.unpack(first + positions.start..first + positions.end, levels);
    }
}
