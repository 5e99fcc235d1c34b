//! What is known of many boards short of their distances: lower bounds, and whether they can be solved.

use retrotable_model::{Boards, Distance};
use retrotable_search::Guide;

use crate::error::Result;
use crate::guides::SIMPLER_LADDER;
use crate::shelf::Guides;
use crate::solver::Solver;

impl Solver {
    /// For each board, a number of moves that no solution undercuts, from the rules alone. For sliding tiles it is the
    /// Manhattan distance. `None` where a theorem or an invariant shows that there is no solution.
    pub fn lower_bounds(&self, boards: &Boards) -> Result<Vec<Option<u32>>> {
        self.check_own(boards)?;
        self.bounds_by(Guide::new(self.tables.groundwork()), boards)
    }

    /// The same from the pattern tables that guide a search: the large ones if the cache has them, or else the small
    /// ones, built if need be. A puzzle that has none gets its [`lower_bounds`](Self::lower_bounds).
    pub fn pattern_bounds(&self, boards: &Boards) -> Result<Vec<Option<u32>>> {
        self.check_own(boards)?;
        self.tables.repairing(|_| {
            if matches!(self.tables.shelf().guides, Guides::Untried) {
                self.open_patterns()?;
            }
            if self.puzzle().one_blank().is_some() && self.tables.shelf().simpler.regions.is_empty() {
                self.open_simpler(SIMPLER_LADDER[1])?;
            }
            let shelf = self.tables.shelf();
            let bounds = self.bounds_by(shelf.guide(self.tables.groundwork()), boards);
            shelf.check_unchanged()?;
            bounds
        })
    }

    /// Tells `found` whether each board [is solvable](Self::is_solvable), in order and as soon as that is known.
    pub fn solvable_as_found(&self, boards: &Boards, mut found: impl FnMut(&[bool]) -> Result<()>) -> Result<()> {
        self.check_own(boards)?;
        let mut verdicts = Vec::with_capacity(boards.len());
        let mut doubtful = Boards::new(self.puzzle());
        let mut places = Vec::new();
        self.options().interruptible(|go_on| {
            for (at, pieces) in boards.iter().enumerate() {
                go_on.ask_at(at)?;
                let verdict = self.puzzle().solvability(pieces);
                if verdict.is_none() {
                    doubtful.push_from(boards, at);
                    places.push(at);
                }
                verdicts.push(verdict.unwrap_or_default());
            }
            Ok(())
        })?;

        // Once so many doubts are settled, every verdict before the next doubtful board is final.
        let final_after = |settled: usize| places.get(settled).copied().unwrap_or(boards.len());
        found(&verdicts[..final_after(0)])?;
        self.with_depth(None).distances_as_found(&doubtful, |first, distances| {
            for (&at, &distance) in places[first..].iter().zip(distances) {
                verdicts[at] = distance != Distance::Unsolvable;
            }
            found(&verdicts[final_after(first)..final_after(first + distances.len())])
        })
    }

    fn bounds_by(&self, guide: Guide, boards: &Boards) -> Result<Vec<Option<u32>>> {
        self.options().interruptible(|go_on| {
            const AT_ONCE: usize = 1 << 10;
            let mut bounds = Vec::with_capacity(boards.len());
            for first in (0..boards.len()).step_by(AT_ONCE) {
                go_on.ask()?;
                bounds.extend(guide.estimates(&boards.slice(first..boards.len().min(first + AT_ONCE)))?);
            }
            Ok(bounds)
        })
    }
}
