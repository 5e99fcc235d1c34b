//! Finds the blank as a gap among cells that are lined up, or evenly spaced.

use super::row::{Row, Written, advance};

#[derive(Clone, Copy, PartialEq)]
enum Alignment {
    Left,
    Right,
    Centre,
}

impl Alignment {
    /// Where a cell is pinned, in half columns.
    fn anchor(self, cell: &Written) -> usize {
        match self {
            Self::Left => 2 * cell.left,
            Self::Right => 2 * cell.right,
            Self::Centre => cell.left + cell.right,
        }
    }

    fn lines_up(self, a: &Written, b: &Written) -> bool {
        // Centring rounds.
        self.anchor(a).abs_diff(self.anchor(b)) <= usize::from(self == Self::Centre)
    }
}

/// The place that the short row leaves free, going by the board's full rows.
pub(super) fn among(short: &Row, full: &[Row]) -> Option<usize> {
    flush(short, full).or_else(|| by_spacing(short, full)).or_else(|| aligned(short, full, Alignment::Centre))
}

/// The same, but only if the columns are aligned on the left or on the right.
pub(super) fn flush(short: &Row, full: &[Row]) -> Option<usize> {
    aligned(short, full, Alignment::Left).or_else(|| aligned(short, full, Alignment::Right))
}

fn aligned(short: &Row, full: &[Row], alignment: Alignment) -> Option<usize> {
    let columns = &full.iter().max_by_key(|row| row.len())?.cells;
    let in_line = |cells: &[Written], columns: &[Written]| {
        cells.iter().zip(columns).take_while(|(cell, column)| alignment.lines_up(cell, column)).count()
    };
    if columns.len() <= short.len() || full.iter().any(|row| in_line(&row.cells, columns) < row.len()) {
        return None;
    }
    let place = in_line(&short.cells, columns);
    let rest_is_in_line = place + in_line(&short.cells[place..], &columns[place + 1..]) == short.len();
    // A long label that runs over a column leaves no gap there.
    let anchor = alignment.anchor(&columns[place]);
    let is_covered = short.cells.iter().any(|cell| 2 * cell.left < anchor && anchor < 2 * cell.right);
    (rest_is_in_line && !is_covered).then_some(place)
}

/// For labels that are not padded: all gaps are alike, but for one that has room for a cell more.
fn by_spacing(short: &Row, full: &[Row]) -> Option<usize> {
    let widths = |row: &Row| (1..row.len()).map(|place| row.gap_width(place)).collect::<Vec<_>>();
    let usual: Vec<usize> = full.iter().flat_map(widths).collect();
    let widest = full.iter().map(Row::widest).fold(short.widest(), usize::max);
    let spacing = Spacing { gap: *usual.first()?, widest };
    if usual.iter().any(|&width| width != spacing.gap) {
        return None;
    }
    let indent = full[0].indent();
    if full.iter().any(|row| row.indent() != indent) {
        return None;
    }
    let extra_indent = short.indent().checked_sub(indent)?;
    match spacing.wide_gaps(short)?[..] {
        [place] if extra_indent == 0 => Some(place),
        [] if extra_indent == 0 => Some(short.len()),
        [] if spacing.holds_cell(extra_indent) => Some(0),
        _ => None,
    }
}

struct Spacing {
    gap: usize,
    widest: usize,
}

impl Spacing {
    /// Whether this much more room than usual is a cell and its separator.
    fn holds_cell(&self, extra: usize) -> bool {
        (self.gap + 1..=self.gap + self.widest).contains(&extra)
    }

    /// The inner gaps that hold a cell. `None` if some other gap is unusual.
    fn wide_gaps(&self, row: &Row) -> Option<Vec<usize>> {
        let unusual: Vec<usize> = (1..row.len()).filter(|&place| row.gap_width(place) != self.gap).collect();
        let holds_cell = |&place: &usize| self.holds_cell(row.gap_width(place).saturating_sub(self.gap));
        unusual.iter().all(holds_cell).then_some(unusual)
    }
}

/// The place in a board that is one row of text, so that only its own rhythm can show it.
pub(super) fn alone(row: &Row, space_is_cell: bool) -> Option<usize> {
    let margin = margin(row);
    let spaces = margin + (1..row.len()).map(|place| row.gap_width(place)).sum::<usize>();
    if spaces == 0 {
        return Some(row.len());
    }
    if space_is_cell && spaces == 1 {
        return (1..row.len()).find(|&place| row.gap_width(place) == 1).or(Some(0));
    }
    // Mixed punctuation groups the cells in some way that is not understood, and two cells have no rhythm.
    if row.inner_gaps().any(|gap| gap.trim() != row.gap(1).trim()) || (row.len() < 3 && spaces > 1) {
        return None;
    }
    by_pitch(row, margin, Alignment::Left)
        .or_else(|| by_pitch(row, margin, Alignment::Right))
        .or_else(|| by_own_spacing(row, margin))
}

/// For padded labels: they come at even steps, but for one double step.
fn by_pitch(row: &Row, margin: usize, alignment: Alignment) -> Option<usize> {
    let step = |place: usize| (alignment.anchor(&row.cells[place]) - alignment.anchor(&row.cells[place - 1])) / 2;
    let pitch = (1..row.len()).map(step).min()?;
    let uneven: Vec<usize> = (1..row.len()).filter(|&place| step(place) != pitch).collect();
    let first = &row.cells[0];
    let padding = if alignment == Alignment::Right { row.widest() - (first.right - first.left) } else { 0 };
    match uneven[..] {
        [place] if step(place) == 2 * pitch => Some(place),
        [] => at_an_end(row, margin.checked_sub(padding)?, pitch),
        _ => None,
    }
}

fn by_own_spacing(row: &Row, margin: usize) -> Option<usize> {
    let gap = (1..row.len()).map(|place| row.gap_width(place)).min()?;
    match (Spacing { gap, widest: row.widest() }).wide_gaps(row)?[..] {
        [place] => Some(place),
        [] => at_an_end(row, margin, gap + 1),
        _ => None,
    }
}

/// The place in a row with no gap inside it. A margin of any other width than a cell's could be an indent.
fn at_an_end(row: &Row, margin: usize, pitch: usize) -> Option<usize> {
    let after = row.gap(row.len());
    let has_room_after = advance(0, &after[..after.len() - after.trim_start().len()]) >= pitch;
    if margin == 0 || (margin < pitch && has_room_after) {
        return Some(row.len());
    }
    // Ids are often padded.
    (margin == pitch && !has_room_after && !row.follows_id).then_some(0)
}

/// The room before the first cell.
fn margin(row: &Row) -> usize {
    let before = row.gap(0);
    let mut room = &before[before.trim_end().len()..];
    // Before cells that are run together, a tab only indents.
    if row.inner_gaps().any(str::is_empty) {
        room = room.rsplit('\t').next().unwrap_or(room);
    }
    advance(0, room)
}
