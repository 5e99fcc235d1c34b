use std::path::Path;
use std::sync::Arc;

use retrotable_generator::{BuildError, Limits, Plan};
use retrotable_model::{Board, Boards, Cell, Distance, Move, Piece};
use retrotable_query::{GoOn, Layout, QueryError, Table};
use retrotable_text::{MoveOrder, Puzzle};

use crate::error::{Error, Result};
use crate::options::Options;
use crate::shelf::reaches;
use crate::source;
use crate::tables::Tables;

/// Answers questions about one puzzle. Cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Solver {
    pub(crate) tables: Arc<Tables>,
    depth: Option<u16>,
    order: Option<Arc<MoveOrder>>,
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
        if let Some(table) = source::shipped_as(puzzle.as_ref()) {
            return Ok(Self::from_table(table, options));
        }
        match source::resolve(puzzle.as_ref())? {
            (_, Some(table)) => Ok(Self::from_table(table, options)),
            (puzzle, None) => Ok(Self::new(puzzle, options)),
        }
    }

    /// A solver for any puzzle.
    pub fn new(puzzle: Puzzle, options: Options) -> Self {
        let shipped = source::shipped_for(&puzzle);
        Self { depth: puzzle.depth(), order: None, tables: Arc::new(Tables::new(puzzle, options, shipped)) }
    }

    /// A solver that starts from this table, and takes its depth.
    pub fn from_table(table: Table, options: Options) -> Self {
        Self {
            depth: table.depth(),
            order: None,
            tables: Arc::new(Tables::new(table.puzzle().clone(), options, Some(table))),
        }
    }

    /// A solver whose distances stop at another depth, or with `None` are all exact. The two share their tables.
    pub fn with_depth(&self, depth: Option<u16>) -> Self {
        Self { depth, ..self.clone() }
    }

    /// A solver that breaks ties between solutions, and between hints, by this order. The two share their tables.
    pub fn preferring(&self, order: MoveOrder) -> Self {
        Self { order: Some(Arc::new(order)), ..self.clone() }
    }

    pub(crate) fn with_tables(&self, tables: Arc<Tables>) -> Self {
        Self { tables, ..self.clone() }
    }

    pub(crate) fn has_preference(&self) -> bool {
        self.order.is_some()
    }

    /// Moves of equal rank keep their own order.
    #[inline]
    pub(crate) fn rank(&self, step: Move) -> u8 {
        self.order.as_ref().map_or(0, |order| order.rank(step))
    }

    /// A solver for the same pieces with another goal. Its boards are its own: read them with its puzzle.
    pub fn with_goal(&self, goal: &Board) -> Result<Self> {
        self.check_own(goal.as_batch())?;
        if self.puzzle().goal_count() == 1 && *goal == self.puzzle().goal() {
            return Ok(self.clone());
        }
        Ok(self.with_tables(Self::new(self.puzzle().with_goal(goal), self.options().clone()).tables))
    }

    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.tables.puzzle
    }

    /// Past this depth, [`distance`](Self::distance) answers [`Distance::Beyond`].
    #[inline]
    pub fn depth(&self) -> Option<u16> {
        self.depth
    }

    /// One board's distance.
    pub fn distance(&self, board: &Board) -> Result<Distance> {
        let looked_up = self.tables.repairing(|shelf| {
            let Some(table) = shelf.best(self.depth) else { return Ok(None) };
            let distance = table.distance(board)?;
            Ok((distance != Distance::Beyond || reaches(table, self.depth)).then_some(distance))
        });
        match looked_up? {
            Some(distance) => Ok(self.depth().map_or(distance, |depth| distance.within(depth))),
            None => Ok(self.distances(board.as_batch())?[0]),
        }
    }

    /// Whether any moves lead from a board to a goal. Where no theorem tells, that takes a table or a search.
    pub fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.check_own(board.as_batch())?;
        match self.puzzle().solvability(board.pieces()) {
            Some(verdict) => Ok(verdict),
            None => Ok(self.distances_within(board.as_batch(), None)?[0] != Distance::Unsolvable),
        }
    }

    /// A shortest solution, whatever the depth. `None` if there is none.
    pub fn solve_moves(&self, board: &Board) -> Result<Option<Vec<Move>>> {
        Ok(self.solutions(board.as_batch())?.moves(0).map(Vec::from_iter))
    }

    /// The same as the cells that the blank moves to. It is an error unless the puzzle has exactly one blank.
    pub fn solve(&self, board: &Board) -> Result<Option<Vec<Cell>>> {
        self.check_has_paths()?;
        Ok(self.solutions(board.as_batch())?.path(0).map(<[Cell]>::to_vec))
    }

    /// The table that holds every board within the depth, built if need be. `None` if it would be too large.
    pub fn table(&self) -> Result<Option<Arc<Table>>> {
        self.tables.repairing(|_| self.covering())
    }

    /// How many boards lie at each distance within the depth.
    pub fn histogram(&self) -> Result<Vec<u64>> {
        let layers = self.depth().map_or(usize::MAX, |depth| usize::from(depth) + 1);
        Ok(self.table()?.ok_or_else(|| self.no_table())?.histogram().iter().copied().take(layers).collect())
    }

    /// Calls `visit` with every board within the depth and its distance, a batch at a time.
    pub fn for_each_board(&self, mut visit: impl FnMut(&Boards, &[u16]) -> Result<()>) -> Result<()> {
        // Damage must show before the first board goes out, or a repair would repeat some.
        let table = self.tables.repairing(|_| {
            let table = self.listable()?.ok_or_else(|| self.no_table())?;
            table.check()?;
            Ok(table)
        })?;
        self.options().interruptible(|go_on| {
            for batch in table.scan(0..=self.depth().unwrap_or(u16::MAX))? {
                go_on.ask()?;
                let (boards, distances) = batch?;
                visit(&boards, &distances)?;
            }
            Ok(())
        })
    }

    /// Proves the tables right that answer for this puzzle, and returns them.
    pub fn verify(&self) -> Result<Vec<Arc<Table>>> {
        let tables = match self.table()? {
            Some(table) => vec![table],
            None => self.guiding_tables()?,
        };
        if tables.is_empty() {
            return Err(self.no_table());
        }
        // Such a proof is as large as the build.
        if tables.iter().any(|table| table.layout() == Layout::Compact) {
            let limits = Limits { memory: self.options().memory_limit(), bytes: None };
            retrotable_generator::check(self.puzzle(), &Plan::Compact, limits).map_err(Error::Build)?;
        }
        self.options().watched(|report| {
            let go_on = GoOn(&|| report.goes_on());
            self.options().in_pool(|| tables.iter().try_for_each(|table| Ok(table.verify_while(go_on)?)))
        })?;
        Ok(tables)
    }

    /// An error if another program has written into a table that this solver has open. Every batch checks that itself;
    /// this is for a program that has caught a `SIGBUS`.
    pub fn check_unchanged(&self) -> Result<()> {
        Ok(self.tables.shelf().check_unchanged()?)
    }

    pub(crate) fn time_limit(&self, board: &[Piece], bound: u16) -> Error {
        let limit = self.options().time_limit.unwrap_or_default();
        Error::TimeLimit { board: self.puzzle().text(board), bound, limit, before: Box::default() }
    }

    /// Why no table holds the boards within the depth.
    fn no_table(&self) -> Error {
        self.check_goals_fit().err().unwrap_or(Error::NoTable)
    }

    /// Fails if there are so many goals that no depth is small enough for a table.
    pub(crate) fn check_goals_fit(&self) -> Result<()> {
        let any_size = Limits { memory: u64::MAX, bytes: None };
        match retrotable_generator::check(self.puzzle(), &Plan::Depth(0), any_size) {
            Err(cause @ BuildError::TooManyGoals) => Err(Error::Build(cause)),
            _ => Ok(()),
        }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.tables.options
    }

    pub(crate) fn check_has_paths(&self) -> Result<()> {
        if self.puzzle().blanks() == 1 { Ok(()) } else { Err(Error::NoPaths) }
    }

    pub(crate) fn check_own(&self, boards: &Boards) -> Result<()> {
        if boards.belong_to(self.puzzle()) { Ok(()) } else { Err(QueryError::OtherPuzzle.into()) }
    }
}
