//! What would make a refused line readable, if anything would.

use retrotable_model::Piece;

use super::assembler::Assembler;
use super::error::{BoardError, Cause};
use super::lexicon::{FIELD_ENDS, Lexicon, Line};
use super::{Batch, ReadOptions};
use crate::definition::HOLE;
use crate::printable;

fn pieces(lexicon: &Lexicon, text: &str) -> Option<Vec<Piece>> {
    let mut line = Line::default();
    lexicon.read(text, &mut line).ok()?;
    Some(line.pieces)
}

/// The advice that a line gives by itself.
#[cold]
pub(super) fn with_advice(cause: Cause, lexicon: &Lexicon, text: &str) -> Cause {
    let content = lexicon.content(text);
    let is_board = |text: &str| pieces(lexicon, text).is_some_and(|found| lexicon.puzzle.miscount(&found).is_none());
    let fits = |cells| cells == lexicon.puzzle.cells() || lexicon.has_row_of(cells);
    let is_one_short = pieces(lexicon, text).is_some_and(|found| !lexicon.empty_is_blank && fits(found.len() + 1));
    let is_one_number = lexicon.numbered && content.bytes().all(|byte| byte.is_ascii_digit());

    if !lexicon.ids && is_board(lexicon.split_id(text).1) {
        cause.hint("if each line starts with an id, add --ids")
    } else if content.split([',', '"']).any(|field| field != content && is_board(field)) {
        cause.hint("a line can only hold a board, so leave out its other fields")
    } else if matches!(cause, Cause::UnknownLabel { .. }) && content.starts_with(HOLE) {
        cause.hint("in a puzzle with holes, `#` is a hole and starts no comment")
    } else if is_one_short && is_one_number {
        cause.hint("a spreadsheet may have dropped a leading 0")
    } else {
        cause
    }
}

/// Refuses a comment that is as likely a board behind an id, as `#1 283104765` is.
pub(super) fn check_comment(lexicon: &Lexicon, text: &str) -> Result<(), Cause> {
    let (id, rest) = lexicon.split_id(text);
    let Some(name) = id.trim_start_matches('\'').strip_prefix(HOLE) else { return Ok(()) };
    let is_quoted = text.trim_start().starts_with(['"', '\'']);
    let is_numbered = name.bytes().all(|byte| byte.is_ascii_digit());
    if name.is_empty() || !(lexicon.ids || is_quoted || is_numbered) {
        return Ok(());
    }
    let found = pieces(lexicon, rest).map_or(0, |pieces| pieces.len());
    let fills = |cells: usize| found == cells || (lexicon.empty_is_blank && found + 1 == cells);
    if found == 0 || !(fills(lexicon.puzzle.cells()) || (lexicon.ids && fills(lexicon.row_length(0)))) {
        return Ok(());
    }
    let remedy = match (is_quoted, lexicon.ids) {
        (true, _) => "if each line starts with an id, add --ids",
        (false, true) => "put an id in double quotes, or a space after a comment's `#`",
        (false, false) => "put an id in double quotes and add --ids, or put a space after a comment's `#`",
    };
    Err(Cause::IdOrComment(printable(&id).into()).hint(remedy))
}

/// A refused board, read again with another spelling of the blank. That is only advised if the whole board is then
/// valid, so the error waits for the board's last row.
#[derive(Debug)]
pub(super) struct Retrial {
    pub fault: BoardError,
    advice: String,
    lexicon: Lexicon,
    assembler: Assembler,
}

impl Retrial {
    /// `lines` are the board's, up to the one at fault. Fails with the final error if there is nothing to wait for.
    #[cold]
    pub fn start(lexicon: &Lexicon, fault: BoardError, lines: &str) -> Result<Self, BoardError> {
        for (blank, advice) in spellings(lexicon, &fault.cause, lines.lines().last().unwrap_or_default()) {
            let options = ReadOptions { blank: Some(blank), ids: lexicon.ids, header: None };
            let Ok(lexicon) = Lexicon::new(&lexicon.puzzle, &options) else { continue };
            let mut retrial = Self { fault: fault.clone(), advice, lexicon, assembler: Assembler::default() };
            match lines.lines().try_for_each(|text| retrial.line(text)) {
                Ok(()) => return Ok(retrial),
                Err(advised) if advised != fault => return Err(advised),
                Err(_) => {}
            }
        }
        Err(fault)
    }

    /// Reads the board's next line, and fails as soon as it is known whether the advice holds.
    pub fn line(&mut self, text: &str) -> Result<(), BoardError> {
        let mut boards = Batch::new(&self.lexicon.puzzle);
        match self.assembler.read(&self.lexicon, self.fault.line, text, &mut boards) {
            Err(_) => Err(self.fault.clone()),
            Ok(()) if boards.boards.is_empty() => Ok(()),
            Ok(()) => Err(self.fault.cause.clone().hint(&self.advice).at(self.fault.line)),
        }
    }
}

/// The spellings of the blank that may mend a line, each with its advice.
fn spellings(lexicon: &Lexicon, cause: &Cause, text: &str) -> Vec<(String, String)> {
    let spelling = |blank: &str, advice: &str| (blank.to_owned(), advice.to_owned());
    match cause {
        Cause::Hinted(cause, _) => spellings(lexicon, cause, text),
        Cause::UnknownLabel { found, .. } => {
            let mut spellings = vec![spelling(found, "if it is the blank, say so with --blank")];
            // Among labels of one character, only the first of a longer word was reported.
            let words = lexicon.words(lexicon.content(text));
            if let Some(word) = words.iter().find(|word| words.len() > 1 && word.contains(found.as_str())) {
                spellings.push(spelling(word, &format!("if `{}` is the blank, say so with --blank", printable(word))));
            }
            spellings
        }
        Cause::CellCount { .. } if lexicon.empty_is_blank => Vec::new(),
        Cause::CellCount { .. } if text.contains(FIELD_ENDS) => {
            vec![spelling("", "if an empty field is the blank, add --blank \"\"")]
        }
        Cause::CellCount { .. } => vec![spelling(" ", "if a space is the blank, add --blank \" \"")],
        _ => Vec::new(),
    }
}
