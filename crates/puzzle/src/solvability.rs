//! Decides whether a board can be solved, without searching.
//!
//! Walk the blank to its goal cell. From there, each loop that it can run rotates the pieces on one cycle of the
//! graph. Cycles that share such a cell form an *orbit*; pieces never leave their orbit, and orbits do not affect
//! each other. By Wilson's theorem (1974), an orbit of more than one cycle and more than six cells allows every
//! permutation, or every even one if its cycles are all even. The remaining orbits are small enough to list.

use std::collections::BTreeSet;

use crate::board::blank_of;
use crate::encoding::arrangements;
use crate::{Cell, MAX_CELLS, Piece, Puzzle};

#[derive(Debug)]
pub(crate) struct Solvability {
    /// The next cell on the blank's way to its goal cell.
    parent: Vec<Option<Cell>>,
    /// The cells that the blank can reach.
    reachable: Vec<Cell>,
    orbits: Vec<Orbit>,
}

#[derive(Debug)]
struct Orbit {
    cells: Vec<Cell>,
    freedom: Freedom,
}

/// Which arrangements of an orbit's pieces can be reached.
#[derive(Debug)]
enum Freedom {
    Listed(Vec<Vec<Piece>>),
    /// Even permutations of distinct pieces.
    Even,
    Any,
}

impl Solvability {
    pub fn new(puzzle: &Puzzle) -> Self {
        let reachable: Vec<Cell> = puzzle.all_cells().filter(|&cell| puzzle.homeward(cell).is_some()).collect();
        let closer =
            |cell| puzzle.neighbours(cell).iter().copied().find(|&n| puzzle.homeward(n) < puzzle.homeward(cell));
        let parent: Vec<Option<Cell>> = puzzle.all_cells().map(closer).collect();

        let mut cycles = Vec::new();
        let mut orbit_of: Vec<Cell> = puzzle.all_cells().collect();
        for &(a, b) in &puzzle.parts().edges {
            let (a, b) = (Cell(a), Cell(b));
            if puzzle.homeward(a).is_some() && parent[a.index()] != Some(b) && parent[b.index()] != Some(a) {
                let cycle = rotated_cells(&parent, a, b);
                let merged: Vec<Cell> = cycle.iter().map(|cell| orbit_of[cell.index()]).collect();
                orbit_of.iter_mut().filter(|orbit| merged.contains(orbit)).for_each(|orbit| *orbit = merged[0]);
                cycles.push(cycle);
            }
        }
        let orbit = |name: Cell| {
            let cells: Vec<Cell> = puzzle.all_cells().filter(|cell| orbit_of[cell.index()] == name).collect();
            let cycles: Vec<&[Cell]> =
                cycles.iter().filter(|cycle| orbit_of[cycle[0].index()] == name).map(Vec::as_slice).collect();
            (!cells.is_empty()).then(|| Orbit::new(puzzle, cells, &cycles))
        };
        let orbits = puzzle.all_cells().filter_map(orbit).collect();
        Self { parent, reachable, orbits }
    }

    pub fn admits(&self, puzzle: &Puzzle, pieces: &[Piece]) -> bool {
        let mut board = [0; MAX_CELLS];
        board[..pieces.len()].copy_from_slice(pieces);
        let blank = blank_of(pieces);
        let mut here = blank;
        while let Some(next) = self.parent[here.index()] {
            board.swap(here.index(), next.index());
            here = next;
        }
        puzzle.homeward(blank).is_some() && self.orbits.iter().all(|orbit| orbit.admits(puzzle.goal_pieces(), &board))
    }

    pub fn boards(&self, puzzle: &Puzzle) -> Option<u128> {
        self.orbits.iter().try_fold(self.reachable.len() as u128, |boards, orbit| {
            let mut counts = vec![0; puzzle.counts().len()];
            orbit.pieces(puzzle.goal_pieces()).for_each(|piece| counts[usize::from(piece)] += 1);
            boards.checked_mul(match &orbit.freedom {
                Freedom::Listed(listed) => listed.len() as u128,
                Freedom::Even => arrangements(&counts)? / 2,
                Freedom::Any => arrangements(&counts)?,
            })
        })
    }

    /// Fills `board` with a uniformly random solvable board.
    pub fn draw(&self, puzzle: &Puzzle, below: &mut impl FnMut(usize) -> usize, board: &mut [Piece]) {
        board.copy_from_slice(puzzle.goal_pieces());
        self.orbits.iter().for_each(|orbit| orbit.shuffle(below, board));
        self.walk_blank_to(self.reachable[below(self.reachable.len())], board);
    }

    /// Moves the blank from its goal cell to `cell`.
    pub fn walk_blank_to(&self, cell: Cell, board: &mut [Piece]) {
        if let Some(parent) = self.parent[cell.index()] {
            self.walk_blank_to(parent, board);
            board.swap(parent.index(), cell.index());
        }
    }
}

/// The cycle that the edge from `a` to `b` closes, less the cell where the blank enters it.
fn rotated_cells(parent: &[Option<Cell>], a: Cell, b: Cell) -> Vec<Cell> {
    let way_home = |start: Cell| std::iter::successors(Some(start), |cell| parent[cell.index()]).collect::<Vec<_>>();
    let (mut left, mut right) = (way_home(a), way_home(b));
    while left.last() == right.last() {
        left.pop();
        right.pop();
    }
    left.into_iter().rev().chain(right).collect()
}

impl Orbit {
    fn new(puzzle: &Puzzle, cells: Vec<Cell>, cycles: &[&[Cell]]) -> Self {
        let mut orbit = Self { cells, freedom: Freedom::Any };
        let goal: Vec<Piece> = orbit.pieces(puzzle.goal_pieces()).collect();
        let distinct = goal.iter().collect::<BTreeSet<_>>().len() == goal.len();
        // Wilson's one exception has six cells besides the blank's, and two cycles.
        if cycles.len() <= 1 || (goal.len() == 6 && cycles.len() == 2) {
            orbit.freedom = Freedom::Listed(orbit.closure(goal, cycles));
        } else if distinct && cycles.iter().all(|cycle| cycle.len() % 2 == 1) {
            orbit.freedom = Freedom::Even;
        }
        orbit
    }

    /// Every arrangement that rotations of `cycles` make of `start`, in order.
    fn closure(&self, start: Vec<Piece>, cycles: &[&[Cell]]) -> Vec<Vec<Piece>> {
        let position = |cell| self.cells.binary_search(cell).expect("a cycle lies in its orbit");
        let (mut seen, mut open) = (BTreeSet::from([start.clone()]), vec![start]);
        while let Some(pieces) = open.pop() {
            for cycle in cycles {
                let mut rotated = pieces.clone();
                cycle.windows(2).for_each(|pair| rotated.swap(position(&pair[0]), position(&pair[1])));
                if seen.insert(rotated.clone()) {
                    open.push(rotated);
                }
            }
        }
        seen.into_iter().collect()
    }

    fn pieces(&self, board: &[Piece]) -> impl Iterator<Item = Piece> {
        self.cells.iter().map(|cell| board[cell.index()])
    }

    fn admits(&self, goal: &[Piece], board: &[Piece]) -> bool {
        if let Freedom::Listed(listed) = &self.freedom {
            return listed.binary_search_by(|pieces| pieces.iter().copied().cmp(self.pieces(board))).is_ok();
        }
        let mut missing = [0i16; 256];
        self.pieces(goal).for_each(|piece| missing[usize::from(piece)] += 1);
        self.pieces(board).for_each(|piece| missing[usize::from(piece)] -= 1);
        self.pieces(goal).all(|piece| missing[usize::from(piece)] == 0)
            && (matches!(self.freedom, Freedom::Any) || self.is_even(goal, board))
    }

    /// Whether an even number of swaps turns `board` into `goal`. Both hold the same distinct pieces.
    fn is_even(&self, goal: &[Piece], board: &[Piece]) -> bool {
        let mut next = [0; 256];
        self.pieces(goal).zip(self.pieces(board)).for_each(|(wanted, found)| next[usize::from(wanted)] = found);
        let mut even = true;
        for piece in self.pieces(goal).map(usize::from) {
            while usize::from(next[piece]) != piece {
                let other = usize::from(next[piece]);
                next.swap(piece, other);
                even = !even;
            }
        }
        even
    }

    fn shuffle(&self, below: &mut impl FnMut(usize) -> usize, board: &mut [Piece]) {
        if let Freedom::Listed(listed) = &self.freedom {
            let pieces = &listed[below(listed.len())];
            return self.cells.iter().zip(pieces).for_each(|(cell, &piece)| board[cell.index()] = piece);
        }
        let mut odd = false;
        for last in 1..self.cells.len() {
            let other = below(last + 1);
            board.swap(self.cells[last].index(), self.cells[other].index());
            odd ^= other != last;
        }
        if odd && matches!(self.freedom, Freedom::Even) {
            board.swap(self.cells[0].index(), self.cells[1].index());
        }
    }
}
