//! Answers from a compact table. It tells only which moves lead closer, so a distance is the length of a walk.
//!
//! A walk gets room for the greatest distance in the table that has its board's code, and ends early at a goal. Each
//! move uses up room, so no data can make it go round in a circle.

use std::ops::Range;

use retrotable_keys::encoding::{Encoding, Key};
use retrotable_model::{Boards, Distance, Piece};
use retrotable_table::{CompactReader, Fault};

use crate::error::TableError;
use crate::solutions::{RawSolutions, Solutions};
use crate::table::Table;
use crate::walk::{Gauge, TILE, walk};

/// About the most room for moves that is taken at a time.
const ROOM: usize = 1 << 17;

impl Table {
    /// Fills `distances` with those of the boards from `first` on.
    pub(crate) fn descend_for_distances(
        &self,
        compact: CompactReader,
        boards: &Boards,
        first: usize,
        mut distances: &mut [Distance],
    ) -> Result<(), TableError> {
        self.descend(compact, boards, first..first + distances.len(), |run| {
            let found = run.distances();
            distances.split_off_mut(..found.len()).expect("one for each board").copy_from_slice(found);
        })
    }

    pub(crate) fn descend_for_solutions(
        &self,
        compact: CompactReader,
        boards: &Boards,
    ) -> Result<Solutions, TableError> {
        let mut solutions = Solutions::default();
        self.descend(compact, boards, 0..boards.len(), |run| {
            for (at, &distance) in run.distances().iter().enumerate() {
                solutions.push(distance, run.moves(at));
            }
        })?;
        Ok(solutions)
    }

    /// Hands the solutions of some boards to `take`, a run at a time.
    fn descend(
        &self,
        compact: CompactReader,
        boards: &Boards,
        wanted: Range<usize>,
        mut take: impl FnMut(&Solutions),
    ) -> Result<(), TableError> {
        let layers = self.histogram().len();
        let descent = Descent { compact, goal_key: compact.only_goal_key(), farthest: (layers - 1) as u16 };
        let at_once = (ROOM / layers).max(TILE);
        for start in wanted.clone().step_by(at_once) {
            let run = boards.slice(start..wanted.end.min(start + at_once));
            let solutions = descent.room(&run).and_then(|room| walk(&descent, &run, room));
            take(&solutions.map_err(|fault| self.blame(fault))?);
        }
        Ok(())
    }
}

struct Descent<'a> {
    compact: CompactReader<'a>,
    goal_key: Option<u64>,
    farthest: u16,
}

impl Descent<'_> {
    /// For each board, a number of moves that suffices and has its code, or else that it is unsolvable.
    fn room(&self, boards: &Boards) -> Result<Vec<Distance>, Fault> {
        let model = self.encoding().model();
        let (keys, codes) = self.look_up(boards)?;
        let mut room = Vec::with_capacity(boards.len());
        for (at, pieces) in boards.iter().enumerate() {
            let known = if self.encoding().decides_solvability() {
                Some(keys[at] != u64::NONE)
            } else {
                model.solvability(pieces)
            };
            room.push(match known {
                _ if model.is_goal(pieces) => Distance::Moves(0),
                Some(false) => Distance::Unsolvable,
                None if codes[at] == 0 && self.is_stranded(boards, at)? => Distance::Unsolvable,
                _ => Distance::Moves(self.greatest_distance(pieces, codes[at]).ok_or_else(too_far)?),
            });
        }
        Ok(room)
    }

    /// The keys fit a file, and so 64 bits.
    fn look_up(&self, boards: &Boards) -> Result<(Vec<u64>, Vec<u32>), Fault> {
        let mut keys = vec![0; boards.len()];
        let mut codes = vec![0; boards.len()];
        self.encoding().keys(boards, 0, &mut keys);
        self.compact.find(&keys, &mut codes)?;
        Ok((keys, codes))
    }

    /// Whether all of a board's neighbours have the code 0, as those of an unsolvable one do. Any other board with that
    /// code is a goal, or has a closer neighbour, whose code is 2.
    fn is_stranded(&self, boards: &Boards, at: usize) -> Result<bool, Fault> {
        let mut keys = Vec::<u64>::new();
        self.encoding().neighbour_keys(boards, at..at + 1, &mut keys);
        let mut codes = vec![0; keys.len()];
        self.compact.find(&keys, &mut codes)?;
        Ok(codes.iter().all(|&code| code == 0))
    }

    /// Of the distances that a board with this code could have, if it is no goal.
    fn greatest_distance(&self, pieces: &[Piece], code: u32) -> Option<u16> {
        let is_odd = self.encoding().model().has_odd_distance(pieces) == Some(true);
        self.compact.residues().greatest_distance(code, is_odd, self.farthest).filter(|&distance| distance > 0)
    }
}

impl Gauge for Descent<'_> {
    type Reading = u32;

    #[inline(always)]
    fn encoding(&self) -> &Encoding {
        self.compact.encoding()
    }

    #[inline(always)]
    fn read<K: Key, const N: usize>(&self, keys: &[K], codes: &mut [u32]) -> Result<(), Fault> {
        self.compact.find(keys, codes)
    }

    #[inline(always)]
    fn reading_at(&self, distance: u16) -> u32 {
        self.compact.residues().code(distance)
    }

    #[inline(always)]
    fn has_arrived<K: Key>(&self, left: u16, key: K, pieces: &[Piece]) -> Result<bool, Fault> {
        let is_goal = match self.goal_key {
            Some(goal) => key.wide() == goal.into(),
            None => self.encoding().model().is_goal(pieces),
        };
        if left == 0 && !is_goal { Err(too_far()) } else { Ok(is_goal) }
    }
}

#[cold]
fn too_far() -> Fault {
    Fault::content("a board lies past the histogram")
}
