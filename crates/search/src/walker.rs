//! One depth-first pass, with moves tried in the order of their cells.

use fearless_simd::dispatch;
use retrotable_puzzle::{Board, Cell, MAX_CELLS, Piece, Puzzle, cpu};
use retrotable_query::{QueryError, Table};

use crate::estimate::Estimate;

/// Boards between calls to ask whether to go on.
const TICK: u64 = 1 << 11;

pub enum End {
    /// The moves to the goal, or to the perimeter.
    Found(Vec<Cell>),
    Exhausted,
    Stopped,
}

#[derive(Clone)]
pub struct Walker<'a, E: Estimate> {
    puzzle: &'a Puzzle,
    perimeter: Option<&'a Table>,
    start: &'a Board,
    pieces: [Piece; MAX_CELLS],
    blank: Cell,
    estimate: E,
    /// The moves made, each as the move that undoes it.
    trail: Vec<Move<E::Change>>,
    /// Moves still to try, the next one last.
    open: Vec<Move<E::Change>>,
}

#[derive(Clone, Copy)]
struct Move<Change> {
    change: Change,
    /// Where the blank goes.
    cell: Cell,
    /// How many moves come before it.
    after: u16,
}

impl<'a, E: Estimate> Walker<'a, E> {
    pub fn new(puzzle: &'a Puzzle, perimeter: Option<&'a Table>, start: &'a Board, estimate: E) -> Self {
        let mut pieces = [0; MAX_CELLS];
        pieces[..puzzle.cells()].copy_from_slice(start.pieces());
        Self { puzzle, perimeter, start, pieces, blank: start.blank(), estimate, trail: Vec::new(), open: Vec::new() }
    }

    /// Looks for a solution of `bound` moves that starts with `prefix`. No shorter one exists.
    pub fn search(mut self, prefix: &[Cell], bound: u16, go_on: &dyn Fn(u64) -> bool) -> Result<End, QueryError> {
        for &cell in prefix {
            let mut step = self.prepare(cell);
            self.estimate.allows(&mut step.change, u32::MAX)?;
            self.toggle(&mut step);
            self.trail.push(step);
        }
        let (perimeter, mut board) = (self.perimeter, self.start.clone());
        let arrives = |pieces: &[Piece]| {
            let Some(table) = perimeter else { return Ok(true) };
            board.rearrange(pieces);
            Ok(table.distance(&board)?.moves().is_some())
        };
        let length = bound - self.radius();
        self.walk(bound, length, go_on, arrives)
    }

    /// The ways that a solution of `bound` moves could start, made long enough to be at least `count` if possible.
    pub fn prefixes(&self, bound: u16, count: usize) -> Result<Vec<Vec<Cell>>, QueryError> {
        let mut prefixes = vec![Vec::new()];
        for length in 1..bound - self.radius() {
            if !(1..count).contains(&prefixes.len()) {
                break;
            }
            prefixes.clear();
            let mut walker = self.clone();
            // A walk that has found something goes on from there when it is called again.
            while let End::Found(prefix) = walker.walk(bound, length, &|_| true, |_| Ok(true))? {
                prefixes.push(prefix);
            }
        }
        Ok(prefixes)
    }

    fn radius(&self) -> u16 {
        self.perimeter.and_then(Table::depth).unwrap_or(0)
    }

    /// Walks to the next board, `length` moves deep, that could lie on a solution of `bound` moves and `arrives`.
    fn walk(
        &mut self,
        bound: u16,
        length: u16,
        go_on: &dyn Fn(u64) -> bool,
        mut arrives: impl FnMut(&[Piece]) -> Result<bool, QueryError>,
    ) -> Result<End, QueryError> {
        if length == 0 {
            return Ok(End::Found(Vec::new()));
        }
        dispatch!(cpu::level(), _ => {
            let mut visited = 0;
            loop {
                if self.trail.len() < length.into() {
                    self.expand(u32::from(bound) - self.trail.len() as u32 - 1)?;
                }
                visited += 1;
                let next = self.open.pop();
                if (visited == TICK || next.is_none()) && !go_on(std::mem::take(&mut visited)) {
                    return Ok(End::Stopped);
                }
                let Some(mut step) = next else { return Ok(End::Exhausted) };
                while self.trail.len() > step.after.into()
                    && let Some(mut undo) = self.trail.pop()
                {
                    self.toggle(&mut undo);
                }
                self.toggle(&mut step);
                self.trail.push(step);
                if self.trail.len() == length.into() && arrives(&self.pieces[..self.puzzle.cells()])? {
                    return Ok(End::Found(self.trail[1..].iter().map(|undo| undo.cell).chain([self.blank]).collect()));
                }
            }
        })
    }

    /// Opens the moves after which `left` more could be enough.
    #[inline(always)]
    fn expand(&mut self, left: u32) -> Result<(), QueryError> {
        let (first, back) = (self.open.len(), self.trail.last().map(|undo| undo.cell));
        for &cell in self.puzzle.neighbours(self.blank).iter().rev() {
            if Some(cell) != back {
                let step = self.prepare(cell);
                self.open.push(step);
            }
        }
        let mut kept = first;
        for at in first..self.open.len() {
            let mut step = self.open[at];
            if self.estimate.allows(&mut step.change, left)? {
                self.open[kept] = step;
                kept += 1;
            }
        }
        self.open.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn prepare(&self, cell: Cell) -> Move<E::Change> {
        Move {
            change: self.estimate.prepare(self.pieces[cell.index()], cell, self.blank),
            cell,
            after: self.trail.len() as u16,
        }
    }

    /// Makes a move, and turns it into the one that undoes it.
    #[inline(always)]
    fn toggle(&mut self, step: &mut Move<E::Change>) {
        self.estimate.toggle(&mut step.change);
        self.pieces.swap(self.blank.index(), step.cell.index());
        std::mem::swap(&mut self.blank, &mut step.cell);
    }
}
