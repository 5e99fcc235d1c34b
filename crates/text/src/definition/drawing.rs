//! A board as a definition draws it.

use unicode_segmentation::UnicodeSegmentation;

use super::entry::Entry;
use super::error::Result;
use crate::labels::{HOLE, is_hole, number};
use crate::parts::check_cell_count;

/// A goal or an arrangement, as it is written.
pub(super) struct Drawing<'a> {
    /// Labels and holes.
    pub rows: Vec<Vec<&'a str>>,
    /// Whether spaces set the labels apart. If not, each character is one.
    spaced: bool,
}

impl<'a> Drawing<'a> {
    pub fn read(entry: Entry<'a>) -> Result<Self> {
        let lines = entry.string()?.trim().lines().map(str::trim);
        let spaced = lines.clone().any(|line| line.contains(char::is_whitespace));
        let drawing = Self { rows: lines.map(|line| labels_in(line, spaced)).collect(), spaced };
        if let Some(cause) = drawing.board_text_habit() {
            return Err(entry.error(cause));
        }
        if drawing.rows.iter().any(Vec::is_empty) {
            return Err(entry.error("has an empty line between its rows; remove it, or write `#` for a row of holes"));
        }
        check_cell_count(drawing.labels().count()).map_err(|flaw| entry.error(flaw))?;
        Ok(drawing)
    }

    /// The label on each cell.
    pub fn labels(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied().filter(|label| !is_hole(label))
    }

    /// For each row, the columns that have a cell.
    pub fn shape(&self) -> Vec<Vec<usize>> {
        let columns = |row: &Vec<&str>| (0..row.len()).filter(|&column| !is_hole(row[column])).collect();
        self.rows.iter().map(columns).collect()
    }

    /// A goal has no row marks, commas or comments, as boards may. Taken for pieces, they would make another puzzle.
    fn board_text_habit(&self) -> Option<&'static str> {
        if self.has_slashes() {
            Some("has slashes between its rows; write each row on a line of its own")
        } else if self.has_commas() {
            Some("has commas between its cells; run the labels together, or set them apart by spaces alone")
        } else if self.has_comment() {
            Some("seems to hold a comment, but here `#` is a hole")
        } else {
            None
        }
    }

    fn has_slashes(&self) -> bool {
        let [row] = &self.rows[..] else { return false };
        row.len() > 3 && all_equal(self.text_of(row).split('/').map(|part| self.labels_among(part)))
    }

    fn has_commas(&self) -> bool {
        let commas = self.rows.concat().concat().matches(',').count();
        commas > 1 && self.rows.iter().all(|row| self.is_fields(row))
    }

    fn is_fields(&self, row: &[&str]) -> bool {
        let text = self.text_of(row);
        let fields: Vec<&str> = text.split_terminator(',').map(str::trim).collect();
        fields.len() > 1 && fields.iter().all(|field| self.labels_among(field) == 1 || number(field).is_some())
    }

    /// Whether the rows would be even but for some words after a `#`.
    fn has_comment(&self) -> bool {
        let before_hole = |row: &Vec<&str>| row.iter().take_while(|label| !label.starts_with(HOLE)).count();
        let goes_on = |row: &Vec<&str>| row[before_hole(row)..].iter().any(|label| !is_hole(label));
        self.spaced
            && !all_equal(self.rows.iter().map(Vec::len))
            && all_equal(self.rows.iter().map(before_hole))
            && self.rows.iter().any(goes_on)
    }

    fn text_of(&self, row: &[&str]) -> String {
        row.join(if self.spaced { " " } else { "" })
    }

    fn labels_among(&self, text: &str) -> usize {
        labels_in(text, self.spaced).len()
    }
}

fn labels_in(text: &str, spaced: bool) -> Vec<&str> {
    if spaced { text.split_whitespace().collect() } else { text.graphemes(true).collect() }
}

/// Whether there are several lengths, all the same.
fn all_equal(lengths: impl Iterator<Item = usize>) -> bool {
    let lengths: Vec<usize> = lengths.collect();
    lengths.len() > 1 && lengths.iter().all(|&length| length == lengths[0])
}
