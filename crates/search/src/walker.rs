//! A depth-first walk, with moves tried in the order of their cells, taken one board at a time.

use retrotable_model::{Board, Cell, MAX_CELLS, Model, Piece};
use retrotable_query::TableError;

use crate::estimate::Estimate;

/// Where a step has led.
#[derive(PartialEq)]
pub enum Step {
    Onward,
    /// To a board at the walk's full length.
    Arrived,
    Exhausted,
}

#[derive(Clone)]
pub struct Walker<'a, E: Estimate> {
    model: &'a Model,
    pieces: [Piece; MAX_CELLS],
    blank: Cell,
    estimate: E,
    /// The walk keeps to boards that could lie on a solution of this many moves.
    bound: u32,
    length: u32,
    /// How many moves have been made.
    depth: u32,
    /// A stack, up to `top`, of the moves still to try, the next one last. A move that has been made stays on it
    /// as the move that undoes it.
    stack: Vec<Move<E::Change>>,
    top: usize,
    /// The moves below this are a prefix, and stay made.
    floor: usize,
    /// How many moves above `top` wait for their bounds.
    prepared: usize,
}

#[derive(Clone, Copy, Default)]
struct Move<Change> {
    change: Change,
    /// Where the blank goes.
    cell: u8,
    undoes: bool,
}

impl<'a, E: Estimate> Walker<'a, E> {
    pub fn new(model: &'a Model, start: &Board, estimate: E) -> Self {
        let (mut pieces, blank) = ([0; MAX_CELLS], start.blank());
        pieces[..model.cells()].copy_from_slice(start.pieces());
        Self {
            model,
            pieces,
            blank,
            estimate,
            bound: 0,
            length: 0,
            depth: 0,
            stack: Vec::new(),
            top: 0,
            floor: 0,
            prepared: 0,
        }
    }

    /// Goes back to the start, and begins a walk of `length` moves, the first few of which are `prefix`.
    #[inline(always)]
    pub fn begin(&mut self, prefix: &[Cell], length: u16, bound: u16) -> Result<(), TableError> {
        while self.top > 0 {
            if self.stack[self.top - 1].undoes {
                self.toggle_top();
            }
            self.top -= 1;
        }
        (self.bound, self.length, self.floor) = (bound.into(), length.into(), prefix.len());
        self.stack.resize(usize::from(length) * self.model.most_moves(), Move::default());
        for &cell in prefix {
            let mut change = self.estimate.prepare(self.pieces[cell.index()], cell, self.blank);
            self.estimate.bound(&mut change)?;
            self.stack[self.top] = Move { change, cell: cell.0, undoes: false };
            self.top += 1;
            self.toggle_top();
        }
        self.prepare();
        Ok(())
    }

    /// Moves on to the next board. The memory that the step after it needs is then on its way, so a thread that
    /// takes turns with a few walkers seldom waits.
    #[inline(always)]
    pub fn step(&mut self) -> Result<Step, TableError> {
        let (open, mut kept) = (&mut self.stack[self.top..][..std::mem::take(&mut self.prepared)], 0);
        for at in 0..open.len() {
            let mut next = open[at];
            let fits = self.depth + self.estimate.bound(&mut next.change)? < self.bound;
            open[kept] = next;
            kept += usize::from(fits);
        }
        self.top += kept;
        loop {
            if self.top == self.floor {
                return Ok(Step::Exhausted);
            }
            self.toggle_top();
            if self.stack[self.top - 1].undoes {
                break;
            }
            self.top -= 1;
        }
        if self.depth == self.length {
            return Ok(Step::Arrived);
        }
        self.prepare();
        Ok(Step::Onward)
    }

    pub fn blank(&self) -> Cell {
        self.blank
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.model.cells()]
    }

    /// The moves made, of which there is at least one.
    pub fn path(&self) -> Vec<Cell> {
        let left_behind = self.stack[..self.top].iter().filter(|step| step.undoes).map(|undo| Cell(undo.cell));
        left_behind.skip(1).chain([self.blank]).collect()
    }

    /// Prepares every move but the one straight back.
    #[inline(always)]
    fn prepare(&mut self) {
        let (done, open) = self.stack.split_at_mut(self.top);
        let (back, mut count) = (done.last().map_or(self.blank.0, |undo| undo.cell), 0);
        for &Cell(cell) in self.model.neighbours(self.blank).iter().rev() {
            (open[count].cell, open[count].undoes) = (cell, false);
            count += usize::from(cell != back);
        }
        for next in &mut open[..count] {
            next.change = self.estimate.prepare(self.pieces[usize::from(next.cell)], Cell(next.cell), self.blank);
        }
        self.prepared = count;
    }

    /// Makes the move on top of the stack, and turns it into its opposite.
    #[inline(always)]
    fn toggle_top(&mut self) {
        let step = &mut self.stack[self.top - 1];
        self.estimate.toggle(&mut step.change);
        self.pieces.swap(self.blank.index(), step.cell.into());
        std::mem::swap(&mut self.blank.0, &mut step.cell);
        self.depth = if step.undoes { self.depth - 1 } else { self.depth + 1 };
        step.undoes ^= true;
    }
}
