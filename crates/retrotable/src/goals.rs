//! A goal for each board.
//!
//! Number the pieces as they appear in the goal, and goals that differ only in their labels become one *shape*. Moves
//! name cells and not pieces, so the answers for a renumbered board are those of the board itself.

use std::ops::Range;
use std::sync::Arc;

use retrotable_model::rules::Moves;
use retrotable_model::{BLANK, Board, Boards, Distance, Piece, RawBoards};
use retrotable_platform::threads;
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
}

impl Numbering {
    fn new(solver: &Solver) -> Self {
        let gaits = match solver.puzzle().wider().map(|wider| wider.moves()) {
            Some(Moves::Steps { gaits, gait_of }) if gaits.len() > 1 => [&[0], &gait_of[..]].concat(),
            _ => Vec::new(),
        };
        Self { gaits, numbers: [BLANK; 256] }
    }

    /// The renumbered goal, and then the gaits of its cells.
    fn shape_of(&self, goal: &[Piece]) -> Vec<u8> {
        let mut numbers = [BLANK; 256];
        let mut kinds = 0;
        let mut shape = Vec::new();
        for &piece in goal {
            let number = &mut numbers[usize::from(piece)];
            if *number == BLANK && piece != BLANK {
                kinds += 1;
                *number = kinds;
            }
            shape.push(*number);
        }
        shape.extend(goal.iter().filter_map(|&piece| self.gaits.get(usize::from(piece))));
        shape
    }

    /// Fills `out` with `board` under the numbers that take `goal` to its `shape`.
    #[inline]
    fn renumber(&mut self, board: &[Piece], goal: &[Piece], shape: &[u8], out: &mut [Piece]) {
        for (&piece, &number) in goal.iter().zip(shape) {
            self.numbers[usize::from(piece)] = number;
        }
        for (place, &piece) in out.iter_mut().zip(board) {
            *place = self.numbers[usize::from(piece)];
        }
    }
}

/// The boards of a batch whose goals have one shape.
struct Group {
    shape: Vec<u8>,
    solver: Solver,
    indexes: Vec<usize>,
    renumbered: Boards,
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

    /// The same for boards and goals whose [codes](crate::Legend::codes) stand one after another.
    pub fn distances_of_code_pairs<C: Copy + Into<i128> + Sync>(
        &self,
        codes: &[C],
        goals: &[C],
    ) -> Result<Vec<Distance>> {
        const WORTH_THREADS: usize = 1 << 16;
        /// Pairs that stay in a core's cache.
        const TILE: usize = 1 << 12;
        let puzzle = self.puzzle();
        let [count, goal_count] = [codes, goals].map(|codes| codes.len().div_ceil(puzzle.cells()));
        if count != goal_count {
            return Err(Error::GoalCount { boards: count, goals: goal_count });
        }
        let answer = |[boards, aims]: &mut [Boards; 2], pairs: Range<usize>| {
            self.read_codes(codes, pairs.clone(), boards)?;
            self.read_codes(goals, pairs, aims)?;
            self.distances_to(boards, aims)
        };
        let scratch = || [Boards::new(puzzle), Boards::new(puzzle)];
        // The tables of many shapes are not kept from one tile to the next.
        if count < WORTH_THREADS || !self.has_few_shapes() || self.may_search_long(self.depth())? {
            return answer(&mut scratch(), 0..count);
        }
        let tiles = (0..count).step_by(TILE).map(|first| first..count.min(first + TILE)).collect();
        let answered = self.options().watched(|report| {
            let answer =
                |scratch: &mut _, tile| if report.goes_on() { answer(scratch, tile) } else { Err(Error::Interrupted) };
            self.options().in_pool(|| threads::map(tiles, scratch, answer).into_iter().collect::<Result<Vec<_>>>())
        })?;
        Ok(answered.concat())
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
        for Group { solver, indexes, renumbered, .. } in self.grouped(boards, goals) {
            visit(&solver, &renumbered, &indexes).map_err(|error| match error {
                Error::TimeLimit { bound, before, .. } => {
                    self.time_limit(boards.pieces(indexes[before.distances().len()]), bound)
                }
                error => error,
            })?;
        }
        Ok(())
    }

    fn grouped(&self, boards: &Boards, goals: &Boards) -> Vec<Group> {
        let mut numbering = Numbering::new(self);
        let mut groups: Vec<Group> = Vec::new();
        let mut by_shape = FxHashMap::default();
        let mut by_blank = vec![None; if self.has_few_shapes() { self.puzzle().cells() } else { 0 }];
        for (index, (board, goal)) in boards.iter().zip(goals.iter()).enumerate() {
            let mut find_group = || {
                let shape = numbering.shape_of(goal);
                *by_shape.entry(shape).or_insert_with_key(|shape| {
                    let solver = self.with_tables(self.tables_for(shape.clone(), &goals.board(index)));
                    let renumbered = Boards::new(solver.puzzle());
                    groups.push(Group { shape: shape.clone(), solver, indexes: Vec::new(), renumbered });
                    groups.len() - 1
                })
            };
            let at = match by_blank.is_empty() {
                true => find_group(),
                false => *by_blank[goals.blank(index).index()].get_or_insert_with(find_group),
            };
            let group = &mut groups[at];
            numbering.renumber(board, goal, &group.shape, group.renumbered.grow(1));
            group.indexes.push(index);
        }
        groups
    }

    /// Whether the blank's cell tells a goal's shape.
    fn has_few_shapes(&self) -> bool {
        self.puzzle().blanks() == 1 && self.puzzle().is_distinct() && Numbering::new(self).gaits.is_empty()
    }

    /// `goal` is any that has the shape.
    fn tables_for(&self, shape: Vec<u8>, goal: &Board) -> Arc<Tables> {
        if let Some(tables) = self.tables.by_shape.load().get(&shape) {
            return tables.clone();
        }
        let puzzle = self.puzzle().with_goal(goal);
        let mut options = self.options().clone();
        // The tables of many shapes could fill the disk.
        let are_few = self.has_few_shapes() || (puzzle.blanks() == 0 && puzzle.is_distinct());
        let is_own = puzzle.id() == self.puzzle().id();
        if !are_few && !is_own {
            options.cache = Cache::none();
        }
        let shipped = source::shipped_for(&puzzle);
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
