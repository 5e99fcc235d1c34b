//! Spells out several blanks that are written as nothing.
//!
//! Columns cannot show where they are, since no row need be full. So each must have a field or a space of its own,
//! and a line that leaves any out stays short and is refused.

use retrotable_model::BLANK;

use crate::read::characters::FIELD_ENDS;
use crate::read::drawing;
use crate::read::lexicon::Lexicon;
use crate::read::line::Line;

/// The line with the blank's label wherever it shows one. `None` if it shows none.
pub(in crate::read) fn spell_out(lexicon: &Lexicon, whole: &str) -> Option<String> {
    if drawing::is_border(lexicon, whole) {
        return None;
    }
    let after_id = lexicon.ids.then(|| whole.len() - lexicon.split_id(whole).1.len());
    // Only a board's first line has an id.
    for start in after_id.into_iter().chain([0]) {
        let (id, text) = whole.split_at(start);
        // A box shows its own blanks.
        if drawing::fields(lexicon, text).is_some() {
            return None;
        }
        let cells = &text[..lexicon.comment_start(text)];
        if let Some(spelled) = in_fields(lexicon, cells).or_else(|| in_spaces(lexicon, cells)) {
            return Some(format!("{id}{spelled}"));
        }
    }
    None
}

fn in_fields(lexicon: &Lexicon, text: &str) -> Option<String> {
    let delimiter =
        FIELD_ENDS.into_iter().find(|&end| text.contains(end) && lexicon.piece(&end.to_string()).is_none())?;
    let is_empty = |field: &str| lexicon.words(field).is_empty();
    let fields: Vec<&str> = text.split(delimiter).collect();
    let blank = lexicon.legend.label(BLANK);
    let filled: Vec<&str> = fields.iter().map(|&field| if is_empty(field) { blank } else { field }).collect();
    let spelled = filled.join(&delimiter.to_string());
    // At either end, a delimiter too many may be an indent or close the row. Between labels it is always a cell.
    let from_first_label = fields.iter().skip_while(|field| is_empty(field));
    let has_inner_blank = from_first_label.skip_while(|field| !is_empty(field)).any(|field| !is_empty(field));
    (filled != fields && (has_inner_blank || fits(lexicon, &spelled))).then_some(spelled)
}

fn in_spaces(lexicon: &Lexicon, text: &str) -> Option<String> {
    if !lexicon.space_is_cell || !text.contains(' ') {
        return None;
    }
    let spelled = text.replace(' ', lexicon.legend.label(BLANK));
    fits(lexicon, &spelled).then_some(spelled)
}

/// Whether the text is as long as a row or a board.
fn fits(lexicon: &Lexicon, text: &str) -> bool {
    let mut line = Line::default();
    if lexicon.read(text, &mut line).is_err() {
        return false;
    }
    line.pieces.len() == lexicon.legend.cells() || lexicon.has_row_of(line.pieces.len())
}
