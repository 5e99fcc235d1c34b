//! Every shortest solution of a board: counted, or listed.

use std::time::Duration;

use retrotable_model::{Board, Boards, Cell, Distance, Move};
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::question::Question;
use crate::solver::Solver;

/// What searches have shown of a board.
#[derive(Clone, Copy)]
enum Known {
    Exactly(u16),
    MoreThan(u16),
}

/// Finds the moves that lead closer, on the way from one board to the goal. Where that takes searches, it remembers
/// every board on their paths, so that no stretch is searched twice, and they share one time limit.
struct Descent {
    solver: Solver,
    start: Board,
    distance: Option<u16>,
    known: FxHashMap<Board, Known>,
    time_left: Option<Duration>,
}

impl Solver {
    /// How many shortest solutions a board has: 0 if it is unsolvable, and 1 for the goal.
    pub fn count_solutions(&self, board: &Board) -> Result<u128> {
        let mut descent = Descent::new(self, board)?;
        let Some(distance) = descent.distance else { return Ok(0) };
        // The boards that many moves along some shortest solution, and the ways to each.
        let mut layer = board.as_batch().clone();
        let mut ways = vec![1u128];
        for left in (0..distance).rev() {
            let mut moved = Boards::new(self.puzzle());
            let mut parents = Vec::new();
            self.puzzle().expand(&layer, &mut moved, |parent, _| parents.push(parent));
            let distances = descent.distances(&moved, left)?;
            let mut next: FxHashMap<&[u8], (usize, u128)> = FxHashMap::default();
            for (at, parent) in
                parents.into_iter().enumerate().filter(|&(at, _)| distances[at] == Distance::Moves(left))
            {
                let (_, sum) = next.entry(moved.pieces(at)).or_insert((at, 0));
                *sum = sum.checked_add(ways[parent]).ok_or(Error::TooManySolutions)?;
            }
            layer.clear();
            ways.clear();
            for &(at, sum) in next.values() {
                layer.push_from(&moved, at);
                ways.push(sum);
            }
        }
        ways.into_iter().try_fold(0, u128::checked_add).ok_or(Error::TooManySolutions)
    }

    /// Every shortest solution, in dictionary order, each found as it is asked for.
    pub fn all_moves(&self, board: &Board) -> Result<impl Iterator<Item = Result<Vec<Move>>> + use<>> {
        let descent = Descent::new(self, board)?;
        let start = descent.distance.map(|distance| Branch { board: board.clone(), distance, step: None });
        let mut listing = Listing { descent, open: Vec::from_iter(start), moves: Vec::new() };
        Ok(std::iter::from_fn(move || listing.next_solution().transpose()))
    }

    /// The same as paths: the cells that the blank moves to.
    pub fn all_solutions(&self, board: &Board) -> Result<impl Iterator<Item = Result<Vec<Cell>>> + use<>> {
        self.check_has_paths()?;
        let path = |moves: Vec<Move>| moves.iter().map(|step| step.from).collect();
        Ok(self.all_moves(board)?.map(move |moves| moves.map(path)))
    }
}

/// A depth-first walk along the shortest solutions.
struct Listing {
    descent: Descent,
    /// Those still to visit, the next one last.
    open: Vec<Branch>,
    moves: Vec<Move>,
}

struct Branch {
    board: Board,
    distance: u16,
    /// The move that leads to it, unless it is the start.
    step: Option<Move>,
}

impl Listing {
    fn next_solution(&mut self) -> Result<Option<Vec<Move>>> {
        while let Some(Branch { board, distance, step }) = self.open.pop() {
            if let Some((step, whole)) = step.zip(self.descent.distance) {
                self.moves.truncate(usize::from(whole - distance) - 1);
                self.moves.push(step);
            }
            let Some(left) = distance.checked_sub(1) else { return Ok(Some(self.moves.clone())) };
            let puzzle = self.descent.solver.puzzle();
            let mut moved = Boards::new(puzzle);
            let mut steps = Vec::new();
            puzzle.expand(board.as_batch(), &mut moved, |_, step| steps.push(step));
            let distances = self.descent.distances(&moved, left).inspect_err(|_| self.open.clear())?;
            let mut closer: Vec<usize> =
                (0..moved.len()).filter(|&at| distances[at] == Distance::Moves(left)).collect();
            closer.sort_by_key(|&at| self.descent.solver.rank(steps[at]));
            for at in closer.into_iter().rev() {
                self.open.push(Branch { board: moved.board(at), distance: left, step: Some(steps[at]) });
            }
        }
        Ok(None)
    }
}

impl Descent {
    fn new(solver: &Solver, start: &Board) -> Result<Self> {
        let time_left = solver.options().time_limit;
        let known = FxHashMap::default();
        let mut descent = Self { solver: solver.clone(), start: start.clone(), distance: None, known, time_left };
        descent.distance = descent.ask(start.as_batch(), None)?[0].moves();
        Ok(descent)
    }

    /// The distances of those boards that lie within `depth`.
    fn distances(&mut self, boards: &Boards, depth: u16) -> Result<Vec<Distance>> {
        if self.has_table(Some(depth)) {
            return self.solver.distances_within(boards, Some(depth));
        }
        let mut unknown = Boards::new(self.solver.puzzle());
        let mut recalled = Vec::new();
        for at in 0..boards.len() {
            recalled.push(self.recall(&boards.board(at), depth));
            if recalled[at].is_none() {
                unknown.push_from(boards, at);
            }
        }
        let mut asked = self.ask(&unknown, Some(depth))?.into_iter();
        Ok(recalled.into_iter().filter_map(|distance| distance.or_else(|| asked.next())).collect())
    }

    fn has_table(&self, depth: Option<u16>) -> bool {
        self.solver.tables.shelf().reaching(depth).is_some()
    }

    fn recall(&self, board: &Board, depth: u16) -> Option<Distance> {
        match *self.known.get(board)? {
            Known::Exactly(moves) => Some(Distance::Moves(moves)),
            Known::MoreThan(moves) => (moves >= depth).then_some(Distance::Beyond),
        }
    }

    fn ask(&mut self, boards: &Boards, depth: Option<u16>) -> Result<Vec<Distance>> {
        if boards.is_empty() || self.has_table(depth) {
            return self.solver.distances_within(boards, depth);
        }
        if self.time_left.is_some_and(|left| left.is_zero()) {
            return Err(self.solver.time_limit(self.start.pieces(), self.distance.unwrap_or(0)));
        }
        let elapsed = self.solver.tables.start_timing();
        let answers = self.solver.answer(boards, Question { depth, paths: true, time_limit: self.time_left });
        self.time_left = self.time_left.map(|left| left.saturating_sub(elapsed()));
        let solutions = match (answers, self.distance) {
            (Err(Error::TimeLimit { .. }), Some(moves)) => Err(self.solver.time_limit(self.start.pieces(), moves)),
            (answers, _) => answers,
        }?;
        for (at, distance) in solutions.distances().iter().enumerate() {
            if !self.has_table(distance.moves().or(depth)) {
                self.remember(boards.board(at), solutions.moves(at), depth);
            }
        }
        Ok(solutions.into_distances())
    }

    fn remember(&mut self, mut board: Board, moves: Option<impl ExactSizeIterator<Item = Move>>, depth: Option<u16>) {
        let Some(moves) = moves else {
            self.known.insert(board, Known::MoreThan(depth.unwrap_or(u16::MAX)));
            return;
        };
        let mut left = moves.len() as u16;
        for step in moves {
            let next = self.solver.puzzle().played(&board, step).expect("a solution is legal");
            self.known.insert(std::mem::replace(&mut board, next), Known::Exactly(left));
            left -= 1;
        }
    }
}
