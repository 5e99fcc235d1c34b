//! What would make a refused line readable, if anything would.

use retrotable_model::Piece;
use unicode_segmentation::UnicodeSegmentation;

use super::drawing::is_bar;
use super::error::Cause;
use super::lexicon::Lexicon;
use super::line::Line;
use crate::advice::ReadAdvice;
use crate::labels::{HOLE, is_hole, number, printable};

const OTHER_LABELS: &str = "the labels here are not the puzzle's; to use them, write a definition whose goal has them";
const FROM_ZERO: &str =
    "the tiles here count from 0, and the puzzle's labels do not; to use them, write a definition whose goal has them";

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
    let fits = |cells| is_row_or_board(lexicon, cells);
    let is_one_short = pieces(lexicon, text).is_some_and(|found| !lexicon.empty_is_blank && fits(found.len() + 1));
    let is_one_number = lexicon.numbered && content.bytes().all(|byte| byte.is_ascii_digit());

    if text.contains("\"board\":") {
        cause.hint("a JSON record stands alone on one line, and in no list; `jq -c '.[]'` makes such lines of a list")
    } else if lexicon.pairs && pieces(lexicon, text).is_some_and(|found| found.len() == 2 * lexicon.legend.cells()) {
        cause.hint("put the goal on the line after its board, or name the columns `board` and `goal` in a header")
    } else if !lexicon.ids && is_board(lexicon.split_id(text).1) {
        cause.advise(ReadAdvice::Ids)
    } else if content.split([',', '"']).any(|field| field != content && is_board(field)) {
        cause.hint("name the board's column `board` in a header, or leave out its other fields")
    } else if matches!(cause, Cause::UnknownLabel { .. }) && content.starts_with(HOLE) {
        cause.hint("in a puzzle with holes, `#` is a hole and starts no comment")
    } else if is_one_short && is_one_number && lexicon.piece("0").is_some() {
        cause.hint("a spreadsheet may have dropped a leading 0")
    } else if matches!(cause, Cause::UnknownLabel { .. }) && has_other_labels(lexicon, text) {
        cause.hint(OTHER_LABELS)
    } else if matches!(cause, Cause::UnknownLabel { .. }) && counts_from_zero(lexicon, text) {
        cause.hint(FROM_ZERO)
    } else if lexicon.two_numbers(text).is_some_and(|[a, b]| [[a, b], [b, a]].contains(&lexicon.size())) {
        let [rows, columns] = lexicon.size();
        cause.hint(format!("a size stands once, above the first board, with the rows first: `{rows} {columns}`"))
    } else {
        cause
    }
}

/// The same for a board that has the wrong pieces, given all its lines.
#[cold]
pub(super) fn diagnosed_board(cause: Cause, lexicon: &Lexicon, lines: &str) -> Cause {
    let text = if lexicon.ids { lexicon.split_id(lines).1 } else { lines };
    if counts_from_zero(lexicon, text) {
        cause.hint(FROM_ZERO)
    } else if text.lines().next().and_then(|first| lexicon.two_numbers(first)) == Some(lexicon.size()) {
        cause.hint("its first row may be meant as the size").advise(ReadAdvice::Header)
    } else {
        cause
    }
}

fn is_row_or_board(lexicon: &Lexicon, cells: usize) -> bool {
    cells == lexicon.cells() || lexicon.has_row_of(cells)
}

/// The text of each cell, whatever the labels are: the words if they are a row or a board, and else the characters.
fn written_cells<'a>(lexicon: &Lexicon, text: &'a str) -> Vec<&'a str> {
    let words = text.lines().flat_map(|line| lexicon.words(lexicon.content(line)));
    let between_bars = words.flat_map(|word| word.split(|c| is_bar(lexicon, c)));
    let words: Vec<&str> = between_bars.filter(|word| !word.is_empty() && !is_hole(word)).collect();
    let characters: Vec<&str> = words.iter().flat_map(|word| word.graphemes(true)).filter(|c| !is_hole(c)).collect();
    let are_rows = words.len() == lexicon.rows() && characters.len() == lexicon.cells();
    if is_row_or_board(lexicon, words.len()) && !are_rows { words } else { characters }
}

/// Whether the text has the shape of a row or a board, and too many unknown labels for a slip.
fn has_other_labels(lexicon: &Lexicon, text: &str) -> bool {
    let cells = written_cells(lexicon, text);
    let unknown = cells.iter().filter(|cell| lexicon.piece(cell).is_none()).count();
    is_row_or_board(lexicon, cells.len()) && unknown > 1 && 2 * unknown > cells.len()
}

/// Whether the text has a 0, and would be right if each number were one more.
fn counts_from_zero(lexicon: &Lexicon, text: &str) -> bool {
    let cells = written_cells(lexicon, text);
    let raised = |cell: &&str| match number(cell) {
        Some(tile) => lexicon.piece(&tile.checked_add(1)?.to_string()),
        None => lexicon.piece(cell),
    };
    let Some(pieces) = cells.iter().map(raised).collect::<Option<Vec<Piece>>>() else { return false };
    let is_right = match pieces.len() == lexicon.cells() {
        true => lexicon.legend.miscount(&pieces).is_none(),
        false => lexicon.piece("0").is_none() && lexicon.has_row_of(pieces.len()),
    };
    lexicon.numbered && is_right && cells.iter().any(|cell| number(cell) == Some(0))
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
