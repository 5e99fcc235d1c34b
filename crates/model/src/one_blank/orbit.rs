//! Cells whose pieces the blank can exchange, and how freely.

use std::collections::BTreeSet;

use crate::counting::{arrangements, is_odd, tally};
use crate::piece::{Cell, MAX_CELLS, Piece};

#[derive(Debug)]
pub(super) struct Orbit {
    cells: Vec<Cell>,
    /// The goal's pieces on those cells.
    goal: Vec<Piece>,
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

impl Orbit {
    /// Each of the `cycles` is the cells that one loop of the blank rotates.
    pub fn new(whole_goal: &[Piece], cells: Vec<Cell>, cycles: &[&[Cell]]) -> Self {
        let goal: Vec<Piece> = cells.iter().map(|cell| whole_goal[cell.index()]).collect();
        let is_distinct = goal.iter().enumerate().all(|(at, piece)| !goal[..at].contains(piece));
        // Wilson's one exception has six cells besides the blank's, and two cycles.
        let freedom = if cycles.len() <= 1 || (goal.len() == 6 && cycles.len() == 2) {
            Freedom::Listed(rotations(&cells, &goal, cycles))
        } else if is_distinct && cycles.iter().all(|cycle| cycle.len() % 2 == 1) {
            Freedom::Even
        } else {
            Freedom::Any
        };
        Self { cells, goal, freedom }
    }

    /// Whether the orbit's pieces can be reached as they stand on a board that has its blank at home.
    pub fn admits(&self, board: &[Piece]) -> bool {
        let pieces = || self.cells.iter().map(|cell| board[cell.index()]);
        match &self.freedom {
            Freedom::Listed(listed) => listed.binary_search_by(|listed| listed.iter().copied().cmp(pieces())).is_ok(),
            Freedom::Even => self.has_own(pieces()) && is_odd(pieces()) == is_odd(self.goal.iter().copied()),
            Freedom::Any => self.has_own(pieces()),
        }
    }

    /// How many arrangements can be reached, unless that is 2^128 or more.
    pub fn arrangements(&self) -> Option<u128> {
        let all = || arrangements(&tally(self.goal.iter().copied(), MAX_CELLS));
        match &self.freedom {
            Freedom::Listed(listed) => Some(listed.len() as u128),
            Freedom::Even => Some(all()? / 2),
            Freedom::Any => all(),
        }
    }

    /// Gives the orbit's cells of the goal a uniformly random arrangement.
    pub fn shuffle(&self, below: &mut impl FnMut(usize) -> usize, board: &mut [Piece]) {
        if let Freedom::Listed(listed) = &self.freedom {
            for (cell, &piece) in self.cells.iter().zip(&listed[below(listed.len())]) {
                board[cell.index()] = piece;
            }
            return;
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

    /// Whether these are the goal's pieces, in any order.
    fn has_own(&self, pieces: impl Iterator<Item = Piece>) -> bool {
        let mut missing = [0i16; MAX_CELLS];
        for (&wanted, found) in self.goal.iter().zip(pieces) {
            missing[usize::from(wanted)] += 1;
            missing[usize::from(found)] -= 1;
        }
        self.goal.iter().all(|&piece| missing[usize::from(piece)] == 0)
    }
}

/// Every arrangement that rotations of `cycles` make of `start`, in order.
fn rotations(cells: &[Cell], start: &[Piece], cycles: &[&[Cell]]) -> Vec<Vec<Piece>> {
    let position = |cell| cells.binary_search(cell).expect("a cycle lies in its orbit");
    let mut seen = BTreeSet::new();
    seen.insert(start.to_vec());
    let mut open = vec![start.to_vec()];
    while let Some(pieces) = open.pop() {
        for cycle in cycles {
            let mut rotated = pieces.clone();
            for pair in cycle.windows(2) {
                rotated.swap(position(&pair[0]), position(&pair[1]));
            }
            if seen.insert(rotated.clone()) {
                open.push(rotated);
            }
        }
    }
    seen.into_iter().collect()
}
