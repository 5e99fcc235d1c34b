//! Every shortest solution of a board: counted, or listed.

use std::time::Duration;

use retrotable_platform::clock::Stopwatch;
use rustc_hash::FxHashMap;

use crate::batch::Question;
use crate::{Board, Boards, Cell, Distance, Error, Result, Solver};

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
            let moved = self.neighbours(&layer)?;
            let parents =
                (0..layer.len()).flat_map(|at| self.puzzle().neighbours(layer.blank(at)).iter().map(move |_| at));
            let distances = descent.distances(&moved, left)?;
            let mut next: FxHashMap<&[u8], (usize, u128)> = FxHashMap::default();
            for (at, parent) in parents.enumerate().filter(|&(at, _)| distances[at] == Distance::Moves(left)) {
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
        Ok(ways.iter().sum())
    }

    /// Every shortest solution, in dictionary order, each found as it is asked for.
    pub fn all_solutions(&self, board: &Board) -> Result<impl Iterator<Item = Result<Vec<Cell>>> + use<>> {
        let descent = Descent::new(self, board)?;
        let open = descent.distance.map(|distance| (board.clone(), distance)).into_iter().collect();
        let mut listing = Listing { descent, open, path: Vec::new() };
        Ok(std::iter::from_fn(move || listing.next_path().transpose()))
    }
}

/// A depth-first walk along the shortest solutions.
struct Listing {
    descent: Descent,
    /// Boards still to visit, the next one last, each with its distance.
    open: Vec<(Board, u16)>,
    path: Vec<Cell>,
}

impl Listing {
    fn next_path(&mut self) -> Result<Option<Vec<Cell>>> {
        while let Some((board, distance)) = self.open.pop() {
            let made = usize::from(self.descent.distance.unwrap_or(0) - distance);
            if made > 0 {
                self.path.truncate(made - 1);
                self.path.push(board.blank());
            }
            let Some(left) = distance.checked_sub(1) else { return Ok(Some(self.path.clone())) };
            let moved = self.descent.solver.neighbours(board.as_batch())?;
            let distances = self.descent.distances(&moved, left).inspect_err(|_| self.open.clear())?;
            for at in (0..moved.len()).rev().filter(|&at| distances[at] == Distance::Moves(left)) {
                self.open.push((moved.board(at), left));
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
        if self.has_table(depth) {
            return self.solver.distances_within(boards, depth);
        }
        if self.time_left.is_some_and(|left| left.is_zero()) {
            return Err(self.solver.time_limit(self.start.pieces(), self.distance.unwrap_or(0)));
        }
        let started = Stopwatch::start();
        let answers = self.solver.answer(boards, Question { depth, paths: true, time_limit: self.time_left });
        self.time_left = self.time_left.map(|left| left.saturating_sub(started.elapsed()));
        let solutions = match (answers, self.distance) {
            (Err(Error::TimeLimit { .. }), Some(moves)) => Err(self.solver.time_limit(self.start.pieces(), moves)),
            (answers, _) => answers,
        }?;
        for (at, distance) in solutions.distances().iter().enumerate() {
            if !self.has_table(distance.moves().or(depth)) {
                self.remember(boards.board(at), solutions.path(at), depth);
            }
        }
        Ok(solutions.into_distances())
    }

    fn remember(&mut self, mut board: Board, path: Option<&[Cell]>, depth: Option<u16>) {
        let Some(path) = path else {
            self.known.insert(board, Known::MoreThan(depth.unwrap_or(u16::MAX)));
            return;
        };
        self.known.insert(board.clone(), Known::Exactly(path.len() as u16));
        for (&cell, left) in path.iter().zip((0..path.len() as u16).rev()) {
            board.swap(board.blank(), cell);
            self.known.insert(board.clone(), Known::Exactly(left));
        }
    }
}
