//! Runs the search to its end.

use retrotable_keys::blocks::{BlockGraph, PatternSpace, RegionSpace};
use retrotable_keys::encoding::Encoding;
use retrotable_model::{MAX_DISTANCE, Model, Piece};
use retrotable_table::{Coding, Residues};

use crate::boards::{self, BoardStep};
use crate::codes::Codes;
use crate::error::SweepError;
use crate::pack::Planes;
use crate::search::Search;

/// A search of all keys, ready to run.
pub struct Sweep<'a> {
    graph: BlockGraph,
    /// What makes the moves, if the graph has no links.
    by_boards: Option<&'a Encoding>,
    goals: Box<dyn Iterator<Item = u64> + 'a>,
    codes: Codes,
    reachable: u64,
}

/// What a sweep ends with.
pub struct Found {
    /// The keys at each distance.
    pub histogram: Vec<u64>,
    /// The code of each key.
    pub planes: Planes,
}

impl<'a> Sweep<'a> {
    /// Of the boards of an encoding that uses no symmetry. With no graph it goes board by board.
    pub fn of_boards(encoding: &'a Encoding, graph: Option<BlockGraph>, codes: Codes) -> Self {
        let solvable = encoding.model().most_solvable_boards().unwrap_or(u128::MAX);
        Self {
            by_boards: graph.is_none().then_some(encoding),
            graph: graph.unwrap_or_else(|| boards::blocks(encoding)),
            goals: Box::new(encoding.goal_keys()),
            codes,
            reachable: solvable.min(encoding.count()) as u64,
        }
    }

    /// Of the placements of a pattern that exists.
    pub fn of_pattern(model: &Model, pieces: &[Piece]) -> Self {
        let space = PatternSpace::new(model, pieces.len());
        Self::of_graph(space.graph(pieces), space.goal_key(pieces), Codes::Residues(Residues::of(model)))
    }

    /// Of the fillings of a region.
    pub fn of_region(space: &RegionSpace) -> Self {
        Self::of_graph(space.graph(), space.goal_key(), Codes::Distances(Coding::WHOLE))
    }

    fn of_graph(graph: BlockGraph, goal: u64, codes: Codes) -> Self {
        Self { by_boards: None, goals: Box::new(std::iter::once(goal)), codes, reachable: graph.key_count(), graph }
    }

    /// No more keys than this can be reached.
    pub fn reachable(&self) -> u64 {
        self.reachable
    }

    /// Runs on the pool's threads. `report` is told the last distance that is finished and the keys so far, often and
    /// from any thread, and returns whether to go on.
    pub fn run(self, report: &(dyn Fn(u16, u64) -> bool + Sync)) -> Result<Found, SweepError> {
        let ask = |farthest, keys| if report(farthest, keys) { Ok(()) } else { Err(SweepError::Interrupted) };
        let board_step = self.by_boards.map(BoardStep::new).transpose()?;
        let mut search = Search::new(&self.graph, board_step, self.codes)?;
        let mut keys = search.start(self.goals, &|| ask(0, 0))?;
        let mut histogram = vec![keys];
        let mut farthest = 0;
        ask(farthest, keys)?;
        while keys < self.reachable {
            let found = search.layer(&|| ask(farthest, keys))?;
            if found == 0 {
                break;
            }
            if farthest == MAX_DISTANCE {
                return Err(SweepError::TooDeep);
            }
            histogram.push(found);
            farthest += 1;
            keys += found;
            ask(farthest, keys)?;
        }
        let (starts, mut bitsets) = search.finish(&|| ask(farthest, keys))?;
        bitsets.truncate(self.codes.bits(farthest));
        Ok(Found { histogram, planes: Planes { graph: self.graph, starts, bitsets } })
    }
}
