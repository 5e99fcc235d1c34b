//! The keys `goal` and `blank`, which give the grid and the labels.

use unicode_segmentation::UnicodeSegmentation;

use super::entry::Entry;
use super::error::{DefinitionError, Result};
use crate::labels::{HOLE, is_hole, number};
use crate::parts::{Parts, PartsFlaw, check_cell_count, number_in};

/// Parts that have a grid and labels, and nothing else yet.
pub(super) fn read(goal: Entry, blank: Entry) -> Result<Parts> {
    let drawing = Drawing::new(goal.string()?);
    if let Some(cause) = drawing.board_text_habit() {
        return Err(goal.error(cause));
    }
    check_cell_count(drawing.cells()).map_err(|flaw| goal.error(flaw))?;

    let label = match blank.integer() {
        Some(number) => number.to_string(),
        None => blank.string()?.to_owned(),
    };
    let parts = drawing.parts(&label);
    parts.check_goal().map_err(|flaw| blame(flaw, goal, blank, &label))?;
    Ok(parts)
}

/// Words a flaw, and gives it to the key that is at fault. `label` is the blank's.
fn blame(flaw: PartsFlaw, goal: Entry, blank: Entry, label: &str) -> DefinitionError {
    match flaw {
        // The numbering only fails where 256 labels, none of them the blank's, leave it no number.
        PartsFlaw::BlankCount { found: 0 } | PartsFlaw::Numbering => match is_hole(label) {
            true => blank.error("`#` is a hole, so it cannot be the blank"),
            false => blank.error(format!("the goal has no cell labelled `{label}`")),
        },
        PartsFlaw::BlankCount { found } => {
            goal.error(format!("has {found} blanks (`{label}`), and a puzzle has exactly one"))
        }
        _ => goal.error(flaw),
    }
}

/// The goal as it is written.
struct Drawing<'a> {
    /// Labels and holes.
    rows: Vec<Vec<&'a str>>,
    /// Whether spaces set the labels apart. If not, each character is one.
    spaced: bool,
}

impl<'a> Drawing<'a> {
    fn new(text: &'a str) -> Self {
        let lines = text.trim().lines().map(str::trim);
        let spaced = lines.clone().any(|line| line.contains(char::is_whitespace));
        let rows = lines.map(|line| labels_in(line, spaced)).collect();
        Self { rows, spaced }
    }

    fn cells(&self) -> usize {
        self.rows.iter().flatten().filter(|label| !is_hole(label)).count()
    }

    fn parts(&self, blank: &str) -> Parts {
        // The blank is piece 0.
        let mut labels = vec![blank];
        let mut grid = Vec::new();
        for row in &self.rows {
            let cells = row.iter().map(|&label| (!is_hole(label)).then(|| number_in(&mut labels, label)));
            grid.push(cells.collect());
        }
        let labels = labels.into_iter().map(String::from).collect();
        Parts { name: String::new(), labels, grid, edges: Vec::new(), depth: None }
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
