//! What every command does around its own answers: the header, progress, and boards that run out of time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use retrotable::{Batch, Board, Error, Output, Pace, Result, Solver};

use crate::printer::Printer;
use crate::progress;

pub struct Answering<Answer> {
    pub solver: Solver,
    pub printer: Printer,
    pub pace: Pace,
    pub has_other_goal: bool,
    pub keeps_going: bool,
    pub answer: Answer,
    pub timeouts: AtomicU64,
}

impl<Answer: Fn(&Batch, &mut Output) -> Result<()>> Answering<Answer> {
    pub fn batch(&self, batch: &Batch, out: &mut Output) -> Result<()> {
        if self.has_other_goal && batch.goals().is_some() {
            return Err(Error::Unsuitable("its boards have goals of their own, so leave out --goal".into()));
        }
        self.printer.write_header(Some(batch), out)?;
        // Alone, a board that runs out of time takes no other with it.
        if self.pace == Pace::Slow && (self.keeps_going || batch.goals().is_some()) {
            return (0..batch.boards.len()).try_for_each(|index| self.alone(batch, index, out));
        }
        (self.answer)(batch, out)?;
        progress::answered(batch.boards.len());
        Ok(())
    }

    fn alone(&self, batch: &Batch, index: usize, out: &mut Output) -> Result<()> {
        let mut single = Batch::new(self.solver.puzzle());
        single.extend_from(batch, index..index + 1);
        match (self.answer)(&single, out) {
            Err(Error::TimeLimit { bound, .. }) if self.keeps_going => {
                self.timeouts.fetch_add(1, Relaxed);
                self.printer.write_timeout(batch, index, bound, out);
                self.printer.end_group(out);
            }
            // Under a goal of its own, the board was searched in other labels.
            Err(Error::TimeLimit { bound, limit, before, .. }) => {
                let board = self.solver.puzzle().text(batch.boards.pieces(index));
                return Err(Error::TimeLimit { board, bound, limit, before });
            }
            answered => answered?,
        }
        progress::answered(1);
        out.send()
    }
}

/// Answers each board of a batch in turn. Where that `may_search`, no answer waits for a later one.
pub fn each_board(
    batch: &Batch,
    may_search: bool,
    out: &mut Output,
    answer: impl Fn(usize, &mut Output) -> Result<()>,
) -> Result<()> {
    for index in 0..batch.boards.len() {
        answer(index, out)?;
        if may_search {
            out.send()?;
        }
    }
    Ok(())
}

/// One board of a batch, with a solver for its goal.
pub fn aimed(solver: &Solver, batch: &Batch, index: usize) -> Result<(Solver, Board)> {
    let board = batch.boards.board(index);
    match batch.goals() {
        Some(goals) => solver.aimed(&board, &goals.board(index)),
        None => Ok((solver.clone(), board)),
    }
}
