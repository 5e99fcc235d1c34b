//! Finds a blank that is written as nothing: an empty field, or a gap.
//!
//! Such a board has one row that is a cell short. Often only the other rows show where that cell is, so the short
//! row gets its blank at the end for now, and the [`Sheet`] keeps the text until the board is whole.

mod columns;
mod fields;
mod row;
mod several;
mod split;

use std::ops::Range;

use fields::Fields;
use retrotable_model::{BLANK, Piece};
use row::{Row, advance};
pub(super) use several::spell_out;
use split::Part;

use super::characters::is_quote;
use super::error::{BoardError, Cause};
use super::lexicon::Lexicon;
use super::line::{Line, Token, pieces_among};

/// The text of the board that is being read.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    text: String,
    tokens: Vec<Token>,
    rows: Vec<Part>,
    /// The bytes before the first row's text, if they are an id.
    id: usize,
    /// Whether the rows share one line.
    is_one_line: bool,
    short: Option<Short>,
}

/// The row that lacks the blank.
#[derive(Clone, Debug)]
struct Short {
    line: u64,
    /// Its index among the sheet's rows.
    row: usize,
    /// Its cells, with the blank on the last for now.
    cells: Range<usize>,
}

/// A line of a board, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub number: u64,
    pub whole: &'a str,
    /// The byte after the id, where the cells' text starts.
    pub start: usize,
    /// How many of the board's rows came before it.
    pub row: usize,
}

impl Sheet {
    pub fn clear(&mut self) {
        self.text.clear();
        self.tokens.clear();
        self.rows.clear();
        self.short = None;
    }

    /// Keeps a line. If it is the board's first to be a cell short, it gains the blank.
    pub fn add(&mut self, lexicon: &Lexicon, source: Source, line: &mut Line) {
        let text = &source.whole[source.start..][..line.end];
        let is_first = source.row == 0;
        let fits = |cells| cells == lexicon.row_length(source.row) || (is_first && cells == lexicon.legend.cells());
        let found = line.pieces.len();
        let is_short = !fits(found) && fits(found + 1) && self.short.is_none() && !line.pieces.contains(&BLANK);
        if is_first {
            self.id = source.start;
        }
        if !is_short {
            // An empty field among a full row's cells is one cell too many.
            if fits(found) && split::has_empty_field(text, &line.tokens) {
                line.pieces.push(BLANK);
            }
            self.keep(source, line, &[split::whole(lexicon, text, &line.tokens)]);
            return;
        }
        let parts = split::rows(lexicon, text, line, source.row);
        self.pad(lexicon, source, line, &parts);
        self.keep(source, line, &parts);
    }

    /// Puts the blank at the end of the first part that is not as long as its row.
    fn pad(&mut self, lexicon: &Lexicon, source: Source, line: &mut Line, parts: &[Part]) {
        let first_cell = lexicon.row_starts[source.row];
        let mut start = 0;
        line.marks.clear();
        // Where the holes are is checked once the blank has its place.
        line.holes.clear();
        for (index, part) in parts.iter().enumerate() {
            let mut end = start + pieces_among(&line.tokens[part.tokens.clone()]);
            let is_last = index + 1 == parts.len();
            let is_full = lexicon.row_starts.get(source.row + index + 1) == Some(&(first_cell + end));
            if self.short.is_none() && (is_last || !is_full) {
                line.pieces.insert(end, BLANK);
                end += 1;
                let cells = first_cell + start..first_cell + end;
                self.short = Some(Short { line: source.number, row: self.rows.len() + index, cells });
            }
            if !is_last {
                line.marks.push(end);
            }
            start = end;
        }
    }

    fn keep(&mut self, source: Source, line: &Line, parts: &[Part]) {
        let line_start = self.text.len();
        let offset = line_start + source.start;
        let moved = |range: &Range<usize>, by: usize| range.start + by..range.end + by;
        self.is_one_line = parts.len() > 1;
        for part in parts {
            let bytes = moved(&part.bytes, offset);
            let origin = if self.is_one_line { bytes.start } else { line_start };
            self.rows.push(Part { origin, bytes, tokens: moved(&part.tokens, self.tokens.len()) });
        }
        self.text.push_str(source.whole);
        for token in &line.tokens {
            self.tokens.push(Token { bytes: moved(&token.bytes, offset), ..*token });
        }
    }

    /// Moves the blank of a whole board to the place that the text shows.
    pub fn place_blank(&self, lexicon: &Lexicon, pieces: &mut [Piece]) -> Result<(), BoardError> {
        let Some(short) = &self.short else { return Ok(()) };
        if pieces.iter().filter(|&&piece| piece == BLANK).count() > 1 {
            let expected = format!("the row has {}, and the blank is in another", short.cells.len());
            return Err(Cause::CellCount { found: short.cells.len() - 1, expected }.at(short.line));
        }
        let place = self.find(lexicon, short).ok_or(Cause::NoPlaceForBlank.at(short.line))?;
        let tokens = &self.rows[short.row].tokens;
        let before = pieces_among(&self.tokens[tokens.start..][..place]);
        pieces[short.cells.start + before..short.cells.end].rotate_right(1);
        self.check_holes(lexicon, tokens.start + place).map_err(|cause| cause.at(short.line))
    }

    /// Checks each hole's place, given that the blank comes before the token `after_blank`.
    fn check_holes(&self, lexicon: &Lexicon, after_blank: usize) -> Result<(), Cause> {
        let mut cells = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            cells += usize::from(index == after_blank);
            if token.is_hole && !lexicon.holes.contains(&cells) {
                return Err(Cause::MisplacedHole);
            }
            cells += usize::from(!token.is_hole);
        }
        Ok(())
    }

    /// How many of the short row's labels and holes come before the blank.
    fn find(&self, lexicon: &Lexicon, short: &Short) -> Option<usize> {
        let mut full = self.lay_out();
        let row = full.remove(short.row);
        match fields::read(&row, &full) {
            Fields::Empty(place) => return Some(place),
            Fields::Stop => return columns::flush(&row, &full).or(Some(row.len())),
            Fields::Unclear => return None,
            Fields::Absent if full.is_empty() => return find_alone(lexicon, &row),
            Fields::Absent => {}
        }
        let mut place = self.by_columns(lexicon, short, &row, &full);
        // What stands before a board, such as a bracket, can push its first row out of line.
        if short.row > 0 && full.len() > 1 {
            place = place.or_else(|| columns::among(&row, &full[1..]));
        }
        // Where a row's holes are left out, a gap may as well be one of them.
        let has_hole = lexicon.holes.iter().any(|hole| short.cells.contains(hole));
        let may_be_hole = has_hole && !lexicon.space_is_cell && !self.tokens.iter().any(|token| token.is_hole);
        place.filter(|&place| !may_be_hole || place == row.len())
    }

    fn lay_out(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::with_capacity(self.rows.len());
        for part in &self.rows {
            let tokens = &self.tokens[part.tokens.clone()];
            rows.push(Row::new(&self.text, part.origin, part.bytes.clone(), tokens));
        }
        if self.id > 0 && !self.is_one_line {
            rows[0].follows_id = true;
            // The later rows are either indented past the id, or written as if it were not there.
            let id_width = advance(0, &self.text[..self.id]);
            if rows[1..].iter().any(|row| row.indent() < id_width) {
                rows[0].shift(-id_width.cast_signed());
            }
        }
        rows
    }

    /// In `1 2 / 3 4`, a space after the row mark indents every row but the first, which is then moved to match.
    fn by_columns(&self, lexicon: &Lexicon, short: &Short, row: &Row, full: &[Row]) -> Option<usize> {
        let as_written = columns::among(row, full);
        let text = |part: &Part| &self.text[part.bytes.clone()];
        if !self.is_one_line || !self.rows[1..].iter().all(|part| text(part).starts_with(' ')) {
            return as_written;
        }
        let mut rows = full.to_vec();
        rows.insert(short.row, row.clone());
        rows[0].shift(1);
        let row = rows.remove(short.row);
        let moved = columns::among(&row, &rows);

        // A space that only the short row has is the blank. After a comma or a semicolon, it is in doubt.
        let is_short_rows_alone = self.rows.len() == 2 && short.row == 1 && !text(&self.rows[0]).ends_with(' ');
        let follows_row_mark =
            self.text[..self.rows[1].bytes.start].ends_with(|c| lexicon.is_row_mark(c) || is_quote(c));
        match (as_written, moved) {
            _ if !is_short_rows_alone => moved.or(as_written),
            _ if follows_row_mark => as_written,
            (Some(one), Some(other)) if one != other => None,
            _ => as_written.or(moved),
        }
    }
}

fn find_alone(lexicon: &Lexicon, row: &Row) -> Option<usize> {
    let place = columns::alone(row, lexicon.space_is_cell)?;
    // `123 45` is a gap, or two rows with the blank last.
    let may_part_rows = lexicon.rows() == 2 && place == lexicon.row_length(0) && place < row.len();
    let is_unclear = may_part_rows && !lexicon.space_is_cell && row.gap_width(place) == 1;
    (!is_unclear).then_some(place)
}

#[cfg(test)]
mod tests;

impl super::lexicon::Lexicon {
    /// A line in which several blanks that are left out are written in.
    #[inline]
    pub(super) fn with_blanks_spelled<'a>(&self, text: &'a str) -> std::borrow::Cow<'a, str> {
        let spelled = self.empties_are_blanks.then(|| spell_out(self, text)).flatten();
        spelled.map_or(text.into(), Into::into)
    }
}
