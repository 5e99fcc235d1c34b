//! Proves a table right.
//!
//! Distances are the only numbers in which the goals alone are 0 and every other board is one more than its nearest
//! neighbour. That can be checked entry by entry, with no search, in a table that stores them.

mod blocks;
mod boards;
mod compact;
mod tally;

use retrotable_keys::blocks::{BlockGraph, PatternSpace, RegionSpace};
use retrotable_model::{Board, Boards, Distance, RawBoard};
use retrotable_sweep::Sweep;
use retrotable_table::{Fault, Index, Layout, Levels, PatternReader, Reader};

use self::tally::{Histogram, Tally};
use crate::error::{QueryError, TableError};
use crate::stop::GoOn;
use crate::table::Table;

/// A dense table's blocks share their moves with the generator, so one part in this many is also checked as boards.
const SPOT_CHECK: usize = 61;

impl Table {
    /// Checks every checksum.
    pub fn check(&self) -> Result<(), TableError> {
        self.check_unchanged()?;
        self.file.reader().check().map_err(|fault| self.blame(fault))
    }

    /// Checks every checksum, then proves every distance and recounts the histogram. Runs on all threads.
    ///
    /// A compact table is proven by searching again, which takes the time and the memory of its build.
    pub fn verify(&self) -> Result<(), TableError> {
        match self.verify_while(GoOn::ALWAYS) {
            Ok(()) => Ok(()),
            Err(QueryError::Table(error)) => Err(error),
            Err(other) => unreachable!("a proof that cannot be stopped fails only by its table: {other}"),
        }
    }

    /// Like [`verify`](Self::verify), but it can be stopped.
    pub fn verify_while(&self, go_on: GoOn) -> Result<(), QueryError> {
        self.check()?;
        let recount = self.prove_entries(go_on);
        // A proof that was stopped has left entries out.
        go_on.ask()?;
        self.compare_counts(&recount?).map_err(|fault| self.blame(fault))?;
        Ok(self.check_unchanged()?)
    }

    fn compare_counts(&self, recount: &[u64]) -> Result<(), Fault> {
        if !self.has_every_goal(recount[0]) {
            return Err(Fault::content("a goal is missing"));
        }
        let stated = self.histogram();
        match (0..recount.len().max(stated.len())).find(|&distance| recount.get(distance) != stated.get(distance)) {
            Some(distance) => Err(Fault::content(format!("its histogram is wrong at distance {distance}"))),
            None => Ok(()),
        }
    }

    /// Only goals have been found at distance 0, and `found` of them.
    fn has_every_goal(&self, found: u64) -> bool {
        let puzzle = self.puzzle();
        let patterns = puzzle.wider().map_or(1, |wider| wider.goals().patterns().len());
        if u128::from(found) == puzzle.goal_count() || patterns == 1 {
            return u128::from(found) == puzzle.goal_count();
        }
        // Patterns may overlap, so the goals are looked up, if they can be few enough.
        let is_found =
            |pieces: Vec<_>| matches!(self.distance(&Board::trusting(puzzle, &pieces)), Ok(Distance::Moves(0)));
        puzzle.goal_count() <= u128::from(found) * patterns as u128 && puzzle.goal_boards().all(is_found)
    }

    /// Proves each entry, and counts those at each distance.
    fn prove_entries(&self, go_on: GoOn) -> Result<Histogram, QueryError> {
        let tally = Tally { layers: self.histogram().len(), go_on };
        let index = || -> Index { self.file.index().expect("the layout stores distances") };
        let recount = match self.file.reader() {
            Reader::Sorted(_) => boards::prove(self.puzzle(), index(), 1, tally),
            Reader::Dense(dense) => self.prove_dense(dense.levels(), index(), tally),
            Reader::Pattern(pattern) => return self.prove_pattern(pattern, tally),
            Reader::Compact(compact) => return self.prove_compact(compact, go_on),
        };
        Ok(recount.map_err(|fault| self.blame(fault))?)
    }

    fn prove_dense(&self, levels: Levels, index: Index, tally: Tally) -> Result<Histogram, Fault> {
        let puzzle = self.puzzle();
        let encoding = index.encoding;
        let Some(graph) = BlockGraph::if_cheap(encoding) else { return boards::prove(puzzle, index, 1, tally) };
        boards::prove(puzzle, index, SPOT_CHECK, tally)?;
        let are_goals = |keys: &[u64]| {
            let mut boards = Boards::new(puzzle);
            encoding.boards(keys, &mut boards);
            boards.iter().all(|pieces| puzzle.is_goal(pieces))
        };
        blocks::prove(levels, &graph, &are_goals, tally)
    }

    fn prove_pattern(&self, pattern: PatternReader, tally: Tally) -> Result<Histogram, QueryError> {
        let puzzle = self.puzzle();
        let blame = |fault| QueryError::Table(self.blame(fault));
        if let Some(pieces) = self.pattern()
            && PatternSpace::count_keys(puzzle, pieces.len(), self.entries()) != Some(self.entries())
        {
            return Err(blame(Fault::content("it has the wrong number of entries")));
        }
        let (graph, goal) = match &self.file.header().layout {
            Layout::CompactPattern { pieces } => {
                let all = 0..self.entries();
                let stored = pattern.checked_codes().map_err(blame)?;
                return self.prove_by(Sweep::of_pattern(puzzle, pieces), &[all], stored, tally.go_on);
            }
            Layout::Pattern { pieces } => {
                let space = PatternSpace::new(puzzle, pieces.len());
                (space.graph(pieces), space.goal_key(pieces))
            }
            Layout::Region { cells } => {
                let space = RegionSpace::new(puzzle, cells).expect("the table has opened");
                (space.graph(), space.goal_key())
            }
            _ => unreachable!("the layout holds lower bounds"),
        };
        blocks::prove(pattern.levels(), &graph, &|keys| keys == [goal], tally).map_err(blame)
    }
}
