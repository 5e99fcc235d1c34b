//! A goal for each board.
//!
//! Number the pieces as they appear in the goal, and goals that differ only in their labels become one *shape*. Moves
//! name cells and not pieces, so the answers for a renumbered board are those of the board itself.

use std::sync::Arc;

use retrotable_model::rules::Moves;
use retrotable_model::{BLANK, Board, Boards, Distance, Piece, RawBoards};
use retrotable_query::Solutions;
use retrotable_query::internal::RawSolutions;
use rustc_hash::FxHashMap;

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::solver::Solver;
use crate::source;
use crate::tables::Tables;

/// Shapes whose tables are kept, where those are in memory.
const KEPT_IN_MEMORY: usize = 4;

/// Renumbers pieces for one goal after another.
struct Numbering {
    /// By piece: its gait, if kinds move differently.
    gaits: Vec<u8>,
    /// By piece: its new number.
    numbers: [Piece; 256],
    /// The renumbered goal, and then the gaits of its cells.
    shape: Vec<u8>,
}

impl Numbering {
    fn new(solver: &Solver) -> Self {
        let gaits = match solver.puzzle().wider().map(|wider| wider.moves()) {
            Some(Moves::Steps { gaits, gait_of }) if gaits.len() > 1 => [&[0], &gait_of[..]].concat(),
            _ => Vec::new(),
        };
        Self { gaits, numbers: [BLANK; 256], shape: Vec::new() }
    }

    #[inline]
    fn aim_at(&mut self, goal: &[Piece]) {
        self.numbers = [BLANK; 256];
        self.shape.resize(goal.len(), BLANK);
        let mut kinds = 0;
        for (renumbered, &piece) in self.shape.iter_mut().zip(goal) {
            let number = &mut self.numbers[usize::from(piece)];
            let is_new = (*number == BLANK) & (piece != BLANK);
            kinds += Piece::from(is_new);
            *number |= kinds * Piece::from(is_new);
            *renumbered = *number;
        }
        if !self.gaits.is_empty() {
            self.shape.extend(goal.iter().map(|&piece| self.gaits[usize::from(piece)]));
        }
    }

    #[inline]
    fn write(&self, board: &[Piece], out: &mut [Piece]) {
        for (renumbered, &piece) in out.iter_mut().zip(board) {
            *renumbered = self.numbers[usize::from(piece)];
        }
    }
}

/// The boards of a batch whose goals have one shape.
#[derive(Default)]
struct Group {
    indexes: Vec<usize>,
    /// Renumbered, one board after another.
    pieces: Vec<Piece>,
}

impl Solver {
    /// Each board's distance to its own goal. Goals that differ only in their labels share their tables.
    pub fn distances_to(&self, boards: &Boards, goals: &Boards) -> Result<Vec<Distance>> {
        let mut distances = vec![Distance::Beyond; boards.len()];
        self.for_each_shape(boards, goals, |solver, renumbered, indexes| {
            for (&index, distance) in indexes.iter().zip(solver.distances(renumbered)?) {
                distances[index] = distance;
            }
            Ok(())
        })?;
        Ok(distances)
    }

    /// The same for the [`solutions`](Self::solutions).
    pub fn solutions_to(&self, boards: &Boards, goals: &Boards) -> Result<Solutions> {
        let mut by_group = Vec::new();
        let mut places = vec![(0, 0); boards.len()];
        self.for_each_shape(boards, goals, |solver, renumbered, indexes| {
            for (at, &index) in indexes.iter().enumerate() {
                places[index] = (by_group.len(), at);
            }
            by_group.push(solver.solutions(renumbered)?);
            Ok(())
        })?;
        let mut solutions = Solutions::default();
        for (group, at) in places {
            solutions.push(by_group[group].distances()[at], by_group[group].moves(at));
        }
        Ok(solutions)
    }

    /// A solver and a board of it that have the same moves and answers as `board` has with `goal`, in other labels.
    /// Unlike [`with_goal`](Self::with_goal), it shares tables between calls.
    pub fn aimed(&self, board: &Board, goal: &Board) -> Result<(Self, Board)> {
        let mut aimed = None;
        self.for_each_shape(board.as_batch(), goal.as_batch(), |solver, renumbered, _| {
            aimed = Some((solver.clone(), renumbered.board(0)));
            Ok(())
        })?;
        Ok(aimed.expect("a goal has a shape"))
    }

    fn for_each_shape(
        &self,
        boards: &Boards,
        goals: &Boards,
        mut visit: impl FnMut(&Self, &Boards, &[usize]) -> Result<()>,
    ) -> Result<()> {
        self.check_own(boards)?;
        self.check_own(goals)?;
        if boards.len() != goals.len() {
            return Err(Error::GoalCount { boards: boards.len(), goals: goals.len() });
        }
        for (shape, Group { indexes, pieces }) in self.grouped(boards, goals) {
            let solver = self.with_tables(self.tables_for(shape, &goals.board(indexes[0])));
            let mut renumbered = Boards::new(solver.puzzle());
            for board in pieces.chunks_exact(self.puzzle().cells()) {
                renumbered.push_pieces(board);
            }
            visit(&solver, &renumbered, &indexes).map_err(|error| match error {
                Error::TimeLimit { bound, before, .. } => {
                    self.time_limit(boards.pieces(indexes[before.distances().len()]), bound)
                }
                error => error,
            })?;
        }
        Ok(())
    }

    fn grouped(&self, boards: &Boards, goals: &Boards) -> FxHashMap<Vec<u8>, Group> {
        let mut numbering = Numbering::new(self);
        let mut groups: FxHashMap<Vec<u8>, Group> = FxHashMap::default();
        for (index, (board, goal)) in boards.iter().zip(goals.iter()).enumerate() {
            numbering.aim_at(goal);
            let group = match groups.get_mut(&numbering.shape) {
                Some(group) => group,
                None => groups.entry(numbering.shape.clone()).or_default(),
            };
            let start = group.pieces.len();
            group.pieces.resize(start + board.len(), BLANK);
            numbering.write(board, &mut group.pieces[start..]);
            group.indexes.push(index);
        }
        groups
    }

    /// `goal` is any that has the shape.
    fn tables_for(&self, shape: Vec<u8>, goal: &Board) -> Arc<Tables> {
        if let Some(tables) = self.tables.by_shape.load().get(&shape) {
            return tables.clone();
        }
        let puzzle = self.puzzle().with_goal(goal);
        let mut options = self.options().clone();
        // With distinct pieces there is a shape for each cell. Otherwise their tables could fill the disk.
        let are_few = puzzle.is_distinct() && Numbering::new(self).gaits.is_empty();
        let is_own = puzzle.id() == self.puzzle().id();
        if !are_few && !is_own {
            options.cache = Cache::none();
        }
        let shipped = source::shipped(&puzzle);
        let tables = Arc::new(Tables::new(puzzle, options, shipped));
        self.tables.by_shape.rcu(|kept| {
            let mut kept =
                if are_few || kept.len() < KEPT_IN_MEMORY { FxHashMap::clone(kept) } else { FxHashMap::default() };
            kept.insert(shape.clone(), tables.clone());
            kept
        });
        tables
    }
}
