//! Decides whether a board with one blank can be solved, without searching.
//!
//! Walk the blank to its goal cell. From there, each loop that it can run rotates the pieces on one cycle of the
//! graph. Cycles that share such a cell form an *orbit*; pieces never leave their orbit, and orbits do not affect
//! each other. By Wilson's theorem (1974), an orbit of more than one cycle and more than six cells allows every
//! permutation, or every even one if its cycles are all even. The remaining orbits are small enough to list.

use super::orbit::Orbit;
use crate::graph::Graph;
use crate::piece::{BLANK, Cell, MAX_CELLS, Piece, blank_of};

#[derive(Debug)]
pub(crate) struct Solvability {
    goal: Vec<Piece>,
    /// The next cell on the blank's way to its goal cell.
    parent: Vec<Option<Cell>>,
    /// The cells that the blank can reach.
    reachable: Vec<Cell>,
    orbits: Vec<Orbit>,
}

impl Solvability {
    pub fn new(graph: &Graph, goal: &[Piece], homeward: &[Option<u8>]) -> Self {
        let level = |cell: Cell| homeward[cell.index()];
        let reachable = graph.cells().filter(|&cell| level(cell).is_some()).collect();
        let closer = |cell| graph.neighbours(cell).iter().copied().find(|&other| level(other) < level(cell));
        let parent: Vec<Option<Cell>> = graph.cells().map(closer).collect();

        // Each edge that is on nobody's way home closes a cycle. An orbit is named by one of its cells.
        let mut cycles = Vec::new();
        let mut orbit_of: Vec<Cell> = graph.cells().collect();
        for &(a, b) in graph.edges() {
            if level(a).is_some() && parent[a.index()] != Some(b) && parent[b.index()] != Some(a) {
                let cycle = rotated_cells(&parent, a, b);
                let merged: Vec<Cell> = cycle.iter().map(|cell| orbit_of[cell.index()]).collect();
                for name in orbit_of.iter_mut().filter(|name| merged.contains(name)) {
                    *name = merged[0];
                }
                cycles.push(cycle);
            }
        }
        let mut orbits = Vec::new();
        for name in graph.cells() {
            let is_inside = |cell: &Cell| orbit_of[cell.index()] == name;
            let cells: Vec<Cell> = graph.cells().filter(is_inside).collect();
            let cycles: Vec<&[Cell]> = cycles.iter().map(Vec::as_slice).filter(|cycle| is_inside(&cycle[0])).collect();
            if !cells.is_empty() {
                orbits.push(Orbit::new(goal, cells, &cycles));
            }
        }
        Self { goal: goal.to_vec(), parent, reachable, orbits }
    }

    pub fn admits(&self, pieces: &[Piece]) -> bool {
        let mut board = [BLANK; MAX_CELLS];
        board[..pieces.len()].copy_from_slice(pieces);
        let mut blank = blank_of(pieces);
        while let Some(next) = self.parent[blank.index()] {
            board.swap(blank.index(), next.index());
            blank = next;
        }
        self.goal[blank.index()] == BLANK && self.orbits.iter().all(|orbit| orbit.admits(&board))
    }

    /// How many boards are solvable, unless that is 2^128 or more.
    pub fn boards(&self) -> Option<u128> {
        let blank_cells = self.reachable.len() as u128;
        self.orbits.iter().try_fold(blank_cells, |boards, orbit| boards.checked_mul(orbit.arrangements()?))
    }

    /// Fills `board` with a uniformly random solvable board.
    pub fn draw(&self, below: &mut impl FnMut(usize) -> usize, board: &mut [Piece]) {
        board.copy_from_slice(&self.goal);
        for orbit in &self.orbits {
            orbit.shuffle(below, board);
        }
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
    let mut left = way_home(a);
    let mut right = way_home(b);
    while left.last() == right.last() {
        left.pop();
        right.pop();
    }
    left.into_iter().rev().chain(right).collect()
}
