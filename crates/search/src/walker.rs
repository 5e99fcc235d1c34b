//! A depth-first walk, with moves tried in their order, taken one board at a time.

use retrotable_model::{Board, MAX_CELLS, Model, Move, Mover, Piece};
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

pub struct Walker<'a, M: Mover, E: Estimate<M>> {
    model: &'a Model,
    mover: &'a M,
    /// Long enough for any cell, so that no index needs a check.
    pieces: [Piece; MAX_CELLS],
    estimate: E,
    /// The walk keeps to boards that could lie on a solution of this many moves.
    bound: u32,
    length: u32,
    /// How many moves have been made.
    depth: u32,
    /// A stack, up to `top`, of the moves still to try, the next one last. A move that has been made stays on it
    /// as the move that undoes it.
    stack: Vec<Frame<E::Change>>,
    top: usize,
    /// The moves below this are a prefix, and stay made.
    floor: usize,
    /// How many moves above `top` wait for their bounds.
    prepared: usize,
}

#[derive(Clone, Copy, Default)]
struct Frame<Change> {
    change: Change,
    step: Move,
    /// Whether this undoes a move that has been made.
    undoes: bool,
}

// Deriving this would ask that the mover be `Clone`, though it is only borrowed.
impl<M: Mover, E: Estimate<M>> Clone for Walker<'_, M, E> {
    fn clone(&self) -> Self {
        Self { estimate: self.estimate.clone(), stack: self.stack.clone(), ..*self }
    }
}

impl<'a, M: Mover, E: Estimate<M>> Walker<'a, M, E> {
    pub fn new(model: &'a Model, mover: &'a M, start: &Board, estimate: E) -> Self {
        let mut pieces = [0; MAX_CELLS];
        pieces[..model.cells()].copy_from_slice(start.pieces());
        Self {
            model,
            mover,
            pieces,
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
    pub fn begin(&mut self, prefix: &[Move], length: u16, bound: u16) -> Result<(), TableError> {
        while self.top > 0 {
            if self.stack[self.top - 1].undoes {
                self.toggle_top();
            }
            self.top -= 1;
        }
        self.bound = bound.into();
        self.length = length.into();
        self.floor = prefix.len();
        // One more, since `prepare` writes a candidate before it knows whether to keep it.
        self.stack.resize(usize::from(length) * self.model.most_moves() + 1, Frame::default());
        for &step in prefix {
            let mut change = self.estimate.prepare(self.mover, &self.pieces, step);
            self.estimate.bound(&mut change)?;
            self.stack[self.top] = Frame { change, step, undoes: false };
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
        self.push_prepared()?;
        // Takes back the moves whose subtrees are done, until one is made.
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
        if !self.estimate.needs_more_than(self.bound - self.depth, &self.pieces)? {
            self.prepare();
        }
        Ok(Step::Onward)
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.model.cells()]
    }

    /// The moves made.
    pub fn moves(&self) -> Vec<Move> {
        let made = self.stack[..self.top].iter().filter(|frame| frame.undoes);
        made.map(|undo| self.mover.reverse(undo.step)).collect()
    }

    /// Prepares every legal move but the one straight back, and duplicates.
    #[inline(always)]
    fn prepare(&mut self) {
        let (done, open) = self.stack.split_at_mut(self.top);
        let back = done.last().map(|undo| undo.step);
        let candidates = self.mover.candidates(&self.pieces, back.map(|back| self.mover.reverse(back)));
        let back = back.unwrap_or_default();
        let mut count = 0;
        // A candidate that is not kept is overwritten by the next, which spares a branch.
        for &step in candidates.iter().rev() {
            open[count].step = step;
            open[count].undoes = false;
            let is_onward = (step != back) & self.mover.allows(&self.pieces, step);
            count += usize::from(is_onward && !self.estimate.is_duplicate(self.mover, step));
        }
        for frame in &mut open[..count] {
            frame.change = self.estimate.prepare(self.mover, &self.pieces, frame.step);
        }
        self.prepared = count;
    }

    /// Puts on the stack those prepared moves after which a solution within the bound is still possible.
    #[inline(always)]
    fn push_prepared(&mut self) -> Result<(), TableError> {
        let prepared = std::mem::take(&mut self.prepared);
        let open = &mut self.stack[self.top..][..prepared];
        let mut kept = 0;
        for at in 0..open.len() {
            let mut frame = open[at];
            let fits = self.depth + self.estimate.bound(&mut frame.change)? < self.bound;
            open[kept] = frame;
            kept += usize::from(fits);
        }
        self.top += kept;
        Ok(())
    }

    /// Makes the move on top of the stack, and turns it into its opposite.
    #[inline(always)]
    fn toggle_top(&mut self) {
        let frame = &mut self.stack[self.top - 1];
        self.estimate.toggle(&mut frame.change);
        self.mover.play(&mut self.pieces, frame.step);
        frame.step = self.mover.reverse(frame.step);
        self.depth = if frame.undoes { self.depth - 1 } else { self.depth + 1 };
        frame.undoes ^= true;
    }
}
