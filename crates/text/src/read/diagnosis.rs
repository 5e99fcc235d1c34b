//! What would make a refused line readable, if anything would.

use retrotable_model::Piece;

use super::error::Cause;
use super::lexicon::Lexicon;
use super::line::Line;
use crate::advice::ReadAdvice;
use crate::labels::{HOLE, printable};

fn pieces(lexicon: &Lexicon, text: &str) -> Option<Vec<Piece>> {
    let mut line = Line::default();
    lexicon.read(text, &mut line).ok()?;
    Some(line.pieces)
}

/// The cause, with any advice or remark that its line suggests by itself.
#[cold]
pub(super) fn diagnosed(cause: Cause, lexicon: &Lexicon, text: &str) -> Cause {
    let content = lexicon.content(text);
    let is_board = |text: &str| pieces(lexicon, text).is_some_and(|found| lexicon.legend.miscount(&found).is_none());
    let fits = |cells| cells == lexicon.legend.cells() || lexicon.has_row_of(cells);
    let is_one_short = pieces(lexicon, text).is_some_and(|found| !lexicon.empty_is_blank && fits(found.len() + 1));
    let is_one_number = lexicon.numbered && content.bytes().all(|byte| byte.is_ascii_digit());

    if !lexicon.ids && is_board(lexicon.split_id(text).1) {
        cause.advise(ReadAdvice::Ids)
    } else if content.split([',', '"']).any(|field| field != content && is_board(field)) {
        cause.hint("a line can only hold a board, so leave out its other fields")
    } else if matches!(cause, Cause::UnknownLabel { .. }) && content.starts_with(HOLE) {
        cause.hint("in a puzzle with holes, `#` is a hole and starts no comment")
    } else if is_one_short && is_one_number && lexicon.piece("0").is_some() {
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
    if found == 0 || !(fills(lexicon.legend.cells()) || (lexicon.ids && fills(lexicon.row_length(0)))) {
        return Ok(());
    }
    let cause = Cause::IdOrComment(printable(&id).into());
    Err(if is_quoted {
        cause.advise(ReadAdvice::Ids)
    } else if lexicon.ids {
        cause.hint("put an id in double quotes, or a space after a comment's `#`")
    } else {
        cause.advise(ReadAdvice::QuotedIds)
    })
}
