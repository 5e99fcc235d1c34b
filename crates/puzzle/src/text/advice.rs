//! What would make a refused line readable, if anything would.

use super::ReadOptions;
use super::error::Cause;
use super::lexicon::{FIELD_ENDS, Lexicon, Line};
use crate::BLANK;
use crate::definition::HOLE;

#[cold]
pub(super) fn with_advice(cause: Cause, lexicon: &Lexicon, text: &str) -> Cause {
    let (puzzle, content) = (&lexicon.puzzle, lexicon.content(text));
    let pieces = |text: &str| {
        let mut line = Line::default();
        lexicon.read(text, &mut line).ok().map(|()| line.pieces)
    };
    let is_board = |text: &str| pieces(text).is_some_and(|pieces| puzzle.miscount(&pieces).is_none());
    let fits = |cells| cells == puzzle.cells() || (0..lexicon.rows()).any(|row| lexicon.row_length(row) == cells);
    let one_short = pieces(text).filter(|found| !lexicon.empty_is_blank && fits(found.len() + 1));
    let lacks_blank = one_short.as_ref().is_some_and(|found| !found.contains(&BLANK));
    let unknown = if let Cause::UnknownLabel { found, .. } = &cause { Some(found.clone()) } else { None };

    if !lexicon.ids && is_board(lexicon.split_id(text).1) {
        cause.hint("if each line starts with an id, add --ids")
    } else if content.split([',', '"']).any(|field| field != content && is_board(field)) {
        cause.hint("a line can only hold a board, so leave out its other fields")
    } else if unknown.is_some() && content.starts_with(HOLE) {
        cause.hint("in a puzzle with holes, `#` is a hole and starts no comment")
    } else if unknown.is_some_and(|found| pieces(&text.replacen(&found, puzzle.label(BLANK), 1)).is_some()) {
        cause.hint("if it is the blank, say so with --blank")
    } else if lacks_blank && text.contains(FIELD_ENDS) {
        cause.hint("if an empty field is the blank, add --blank \"\"")
    } else {
        let lost_a_zero = one_short.is_some() && lexicon.numbered && !content.contains(char::is_whitespace);
        let takes_spaces = || Lexicon::new(puzzle, &ReadOptions { blank: Some(" ".into()), ids: false }).is_ok();
        let zero = lost_a_zero.then_some("a spreadsheet may have dropped a leading 0");
        let space = (lacks_blank && takes_spaces()).then_some("if a space is the blank, add --blank \" \"");
        zero.into_iter().chain(space).fold(cause, Cause::hint)
    }
}
