//! Reads the boards of a text: joins their lines, holds an error back for its advice, and checks their count.

use super::batch::Batch;
use super::error::{BoardError, Cause};
use super::joiner::Joiner;
use super::lexicon::Lexicon;
use super::retrial::Retrial;

/// A line with one number that is no board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub line: u64,
    pub boards: u64,
    /// Whether the number is also the puzzle's side, which may stand before one board.
    pub is_side: bool,
}

impl Count {
    fn admits(self, boards: u64) -> bool {
        boards == self.boards || (self.is_side && boards == 1)
    }
}

#[derive(Debug, Default)]
pub(super) struct Assembler {
    pub count: Option<Count>,
    pub joiner: Joiner,
    retrial: Option<Box<Retrial>>,
}

impl Assembler {
    pub fn counting(count: Count) -> Self {
        Self { count: Some(count), ..Self::default() }
    }

    pub fn is_between_boards(&self) -> bool {
        self.joiner.is_between_boards() && !self.has_failed()
    }

    /// Whether a line was refused, though the error still waits for its advice.
    pub fn has_failed(&self) -> bool {
        self.retrial.is_some()
    }

    /// Whether an empty line has followed a board that had none between its rows.
    pub fn is_closed_by_empty_line(&self) -> bool {
        self.joiner.is_closed_by_empty_line() && !self.has_failed()
    }

    /// Reads a line. If it is refused, the error may come a few lines later: see [`Retrial`].
    pub fn line(&mut self, lexicon: &Lexicon, number: u64, whole: &str, out: &mut Batch) -> Result<(), BoardError> {
        if let Some(retrial) = &mut self.retrial {
            return retrial.line(whole);
        }
        if let Err(fault) = self.joiner.read(lexicon, number, whole, out) {
            let lines = [&self.joiner.text, whole].concat();
            self.retrial = Some(Box::new(Retrial::start(lexicon, fault, &lines)?));
        }
        Ok(())
    }

    /// How many boards have been read.
    pub fn boards(&self) -> u64 {
        self.joiner.boards
    }

    pub fn finish(&self, lexicon: &Lexicon) -> Result<(), BoardError> {
        if let Some(retrial) = &self.retrial {
            return Err(retrial.fault.clone());
        }
        self.joiner.finish(lexicon)?;
        let found = if lexicon.pairs { self.boards().div_ceil(2) } else { self.boards() };
        if let Some(count) = self.count
            && !count.admits(found)
        {
            let cause = Cause::WrongCount { found, expected: count.boards };
            return Err(
                if lexicon.pairs { cause.hint("a board and its goal count as one") } else { cause }.at(count.line)
            );
        }
        Ok(())
    }
}
