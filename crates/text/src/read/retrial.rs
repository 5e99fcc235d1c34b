//! Finds out whether another spelling of the blank would mend a refused board.

use super::batch::Batch;
use super::characters::FIELD_ENDS;
use super::error::{BoardError, Cause};
use super::joiner::Joiner;
use super::lexicon::Lexicon;
use super::options::ReadOptions;
use crate::advice::ReadAdvice;
use crate::labels::printable;

/// A refused board, read again with another spelling of the blank. That is only advised if the whole board is then
/// valid, so the error waits for the board's last row.
#[derive(Debug)]
pub(super) struct Retrial {
    pub fault: BoardError,
    advice: ReadAdvice,
    lexicon: Lexicon,
    joiner: Joiner,
}

impl Retrial {
    /// `lines` are the board's, up to the one at fault. Fails with the final error if there is nothing to wait for.
    #[cold]
    pub fn start(lexicon: &Lexicon, fault: BoardError, lines: &str) -> Result<Self, BoardError> {
        let last_line = lines.lines().last().unwrap_or_default();
        for (blank, advice) in spellings(lexicon, &fault.cause, last_line) {
            let options = ReadOptions { blank: Some(blank), ids: lexicon.ids, ..ReadOptions::default() };
            let Ok(lexicon) = Lexicon::new(&lexicon.legend, &options) else { continue };
            let mut retrial = Self { fault: fault.clone(), advice, lexicon, joiner: Joiner::default() };
            match retrial.lines(lines) {
                Ok(()) => return Ok(retrial),
                Err(advised) if advised != fault => return Err(advised),
                Err(_) => {}
            }
        }
        Err(fault)
    }

    fn lines(&mut self, lines: &str) -> Result<(), BoardError> {
        for text in lines.lines() {
            self.line(text)?;
        }
        Ok(())
    }

    /// Reads the board's next line, and fails as soon as it is known whether the advice holds.
    pub fn line(&mut self, text: &str) -> Result<(), BoardError> {
        let mut boards = Batch::new(&self.lexicon.legend);
        let spelled = self.lexicon.with_blanks_spelled(text);
        match self.joiner.read(&self.lexicon, self.fault.line, &spelled, &mut boards) {
            Err(_) => Err(self.fault.clone()),
            Ok(()) if boards.boards.is_empty() => Ok(()),
            Ok(()) => Err(self.fault.cause.clone().advise(self.advice.clone()).at(self.fault.line)),
        }
    }
}

/// The spellings of the blank that may mend a line, each with its advice.
fn spellings(lexicon: &Lexicon, cause: &Cause, text: &str) -> Vec<(String, ReadAdvice)> {
    match cause.bare() {
        Cause::UnknownLabel { found, .. } => {
            let mut spellings = vec![(found.clone(), ReadAdvice::LabelIsBlank(found.clone()))];
            // Among labels of one character, only the first of a longer word was reported.
            let words = lexicon.words(lexicon.content(text));
            if let Some(word) = words.iter().find(|word| words.len() > 1 && word.contains(found.as_str())) {
                spellings.push((word.to_string(), ReadAdvice::WordIsBlank(printable(word).into())));
            }
            spellings
        }
        Cause::CellCount { .. } if lexicon.empty_is_blank || lexicon.empties_are_blanks => Vec::new(),
        Cause::CellCount { .. } if text.contains(FIELD_ENDS) => {
            vec![(String::new(), ReadAdvice::EmptyFieldIsBlank)]
        }
        Cause::CellCount { .. } => vec![(" ".into(), ReadAdvice::SpaceIsBlank)],
        _ => Vec::new(),
    }
}
