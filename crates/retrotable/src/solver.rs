use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::tables::{Tables, reaches};
use crate::{Board, Boards, Cell, Distance, Error, Options, Puzzle, QueryError, Result, Table, source};

/// Answers questions about one puzzle. Cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Solver {
    pub(crate) tables: Arc<Tables>,
    /// Boards visited by searches that had no tables built for them.
    pub(crate) unguided_nodes: Arc<AtomicU64>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle().name()).field("depth", &self.depth()).finish()
    }
}

impl Solver {
    /// Opens `knights`, `eight`, a sliding puzzle such as `4x4`, a `.toml` definition or a `.rtab` table.
    /// Nothing is built until a question needs it.
    pub fn open(puzzle: impl AsRef<Path>, options: Options) -> Result<Self> {
        match source::resolve(puzzle.as_ref())? {
            (_, Some(table)) => Ok(Self::from_table(table, options)),
            (puzzle, None) => Ok(Self::new(puzzle, options)),
        }
    }

    /// A solver for any puzzle.
    pub fn new(puzzle: Puzzle, options: Options) -> Self {
        let (given, depth) = (source::shipped(&puzzle).map(Arc::new), puzzle.depth());
        Self::with_tables(Tables::new(puzzle, options, given, depth))
    }

    /// A solver that starts from this table, and takes its depth.
    pub fn from_table(table: Table, options: Options) -> Self {
        let (puzzle, depth) = (table.puzzle().clone(), table.depth());
        Self::with_tables(Tables::new(puzzle, options, Some(Arc::new(table)), depth))
    }

    /// A solver whose distances stop at another depth, or with `None` are all exact.
    pub fn with_depth(&self, depth: Option<u16>) -> Self {
        Self::with_tables(Tables::new(self.puzzle().clone(), self.options().clone(), self.tables.given.clone(), depth))
    }

    /// A solver for the same pieces with another goal. Its boards are its own: read them with its puzzle.
    pub fn with_goal(&self, goal: &Board) -> Result<Self> {
        self.check_own(goal.as_batch())?;
        if *goal == self.puzzle().goal() {
            return Ok(self.clone());
        }
        Ok(Self::new(self.puzzle().with_goal(goal), self.options().clone()).with_depth(self.depth()))
    }

    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.tables.puzzle
    }

    /// Past this depth, [`distance`](Self::distance) answers [`Distance::Beyond`].
    #[inline]
    pub fn depth(&self) -> Option<u16> {
        self.tables.depth
    }

    /// One board's distance.
    pub fn distance(&self, board: &Board) -> Result<Distance> {
        let looked_up = self.tables.repairing(|tables| match tables.first()? {
            Some(table) => Ok(Some(table.distance(board)?)
                .filter(|&distance| distance != Distance::Beyond || reaches(Some(table), self.depth()).is_some())),
            None => Ok(None),
        });
        match looked_up? {
            Some(distance) => Ok(self.depth().map_or(distance, |depth| distance.within(depth))),
            None => Ok(self.distances(board.as_batch())?[0]),
        }
    }

    /// A shortest solution, whatever the depth, as the cells that the blank moves to. `None` if there is none.
    pub fn solve(&self, board: &Board) -> Result<Option<Vec<Cell>>> {
        Ok(self.solutions(board.as_batch())?.path(0).map(<[Cell]>::to_vec))
    }

    /// The table that holds every board within the depth, built if need be. `None` if it would be too large.
    pub fn table(&self) -> Result<Option<Arc<Table>>> {
        self.tables.repairing(|tables| tables.reaching(self.depth()))
    }

    /// How many boards lie at each distance within the depth.
    pub fn histogram(&self) -> Result<Vec<u64>> {
        let layers = self.depth().map_or(usize::MAX, |depth| usize::from(depth) + 1);
        Ok(self.table()?.ok_or(Error::NoTable)?.histogram().iter().copied().take(layers).collect())
    }

    /// Calls `visit` with every board within the depth and its distance, a batch at a time.
    pub fn for_each_board(&self, mut visit: impl FnMut(&Boards, &[u16]) -> Result<()>) -> Result<()> {
        // Damage must show before the first board goes out, or a repair would repeat some.
        let table = self.tables.repairing(|tables| {
            let table = tables.reaching(self.depth())?.ok_or(Error::NoTable)?;
            Ok(table.check().map(|()| table)?)
        })?;
        for batch in table.scan(0..=self.depth().unwrap_or(u16::MAX))? {
            let (boards, distances) = batch?;
            visit(&boards, &distances)?;
        }
        Ok(())
    }

    /// Proves the tables right that answer for this puzzle, and returns them.
    pub fn verify(&self) -> Result<Vec<Arc<Table>>> {
        let tables: Vec<Arc<Table>> = match self.table()? {
            Some(table) => vec![table],
            None => {
                let guidance = self.tables.guidance()?;
                guidance
                    .patterns
                    .iter()
                    .flat_map(|patterns| patterns.tables())
                    .chain(&guidance.perimeter)
                    .cloned()
                    .collect()
            }
        };
        if tables.is_empty() {
            return Err(Error::NoTable);
        }
        self.options().in_pool(|| tables.iter().try_for_each(|table| Ok(table.verify()?)))?;
        Ok(tables)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.tables.options
    }

    pub(crate) fn check_own(&self, boards: &Boards) -> Result<()> {
        if boards.belong_to(self.puzzle()) { Ok(()) } else { Err(QueryError::OtherPuzzle.into()) }
    }

    fn with_tables(tables: Tables) -> Self {
        Self { tables: Arc::new(tables), unguided_nodes: Arc::default() }
    }
}
