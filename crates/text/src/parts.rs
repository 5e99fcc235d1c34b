//! A puzzle as plain data, and the one check that definitions and tables both pass.

use retrotable_model::{BLANK, MAX_CELLS, Piece};

const MAX_LABEL_BYTES: usize = 100;
/// The most rows, and the most columns, holes included.
const MAX_SIDE: usize = 256;

/// A puzzle as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    /// Shown to people.
    pub name: String,
    /// By piece.
    pub labels: Vec<String>,
    /// The goal's rows; `None` is a hole.
    pub grid: Vec<Vec<Option<Piece>>>,
    /// Sorted, each with its lower cell first.
    pub edges: Vec<(u8, u8)>,
    /// Where the table stops.
    pub depth: Option<u16>,
}

/// The rule that some [`Parts`] break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PartsFlaw {
    #[error("a puzzle has 2 to {MAX_CELLS} cells, and this has {found}")]
    CellCount { found: usize },
    #[error("can have at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    LongSide,
    #[error("a label can be at most {MAX_LABEL_BYTES} bytes long")]
    LongLabel,
    #[error("has {found} blanks, and a puzzle has exactly one")]
    BlankCount { found: usize },
    #[error("the pieces must be numbered as they appear in the goal, with one label for each")]
    Numbering,
    #[error("a label is empty or holds white space")]
    BadLabel,
    #[error("two kinds of piece have the same label")]
    RepeatedLabel,
    #[error("there is no cell {cell}; the cells are 0 to {last}")]
    NoSuchCell { cell: i64, last: usize },
    #[error("[{cell}, {cell}] joins a cell to itself")]
    Loop { cell: i64 },
    #[error("the edges must be sorted and distinct, each with its lower cell first")]
    EdgeOrder,
    #[error("no two cells are joined, so nothing can move")]
    NoEdges,
    #[error("each kind of piece needs a code of its own")]
    Codes,
}

impl Parts {
    /// Finds the first rule that the parts break. Any name and any depth will do.
    pub fn check(&self) -> Result<(), PartsFlaw> {
        self.check_goal()?;
        self.check_edges()
    }

    /// The rules for the grid and the labels, which can be checked before there are edges.
    pub(crate) fn check_goal(&self) -> Result<(), PartsFlaw> {
        let goal = self.goal();
        check_cell_count(goal.len())?;
        if self.grid.len() > MAX_SIDE || self.grid.iter().any(|row| row.len() > MAX_SIDE) {
            return Err(PartsFlaw::LongSide);
        }
        let mut labels_in_goal = goal.iter().filter_map(|&piece| self.labels.get(usize::from(piece)));
        if labels_in_goal.any(|label| label.len() > MAX_LABEL_BYTES) {
            return Err(PartsFlaw::LongLabel);
        }
        let blanks = goal.iter().filter(|&&piece| piece == BLANK).count();
        if blanks != 1 {
            return Err(PartsFlaw::BlankCount { found: blanks });
        }
        if kinds_in_order(&goal) != Some(self.labels.len()) {
            return Err(PartsFlaw::Numbering);
        }
        if self.labels.iter().any(|label| label.is_empty() || label.contains(char::is_whitespace)) {
            return Err(PartsFlaw::BadLabel);
        }
        if !are_distinct(&self.labels) {
            return Err(PartsFlaw::RepeatedLabel);
        }
        Ok(())
    }

    fn check_edges(&self) -> Result<(), PartsFlaw> {
        let cells = self.goal().len();
        for &(a, b) in &self.edges {
            check_edge([a.into(), b.into()], cells)?;
        }
        if !self.edges.is_sorted_by(|a, b| a < b) || self.edges.iter().any(|(a, b)| a > b) {
            return Err(PartsFlaw::EdgeOrder);
        }
        if self.edges.is_empty() {
            return Err(PartsFlaw::NoEdges);
        }
        Ok(())
    }

    pub(crate) fn check_codes(&self, codes: &[u8]) -> Result<(), PartsFlaw> {
        if codes.len() != self.labels.len() || !are_distinct(codes) {
            return Err(PartsFlaw::Codes);
        }
        Ok(())
    }

    /// The piece on each cell of the goal.
    pub(crate) fn goal(&self) -> Vec<Piece> {
        self.grid.iter().flatten().flatten().copied().collect()
    }

    /// The row and column of each cell.
    pub(crate) fn places(&self) -> Vec<(usize, usize)> {
        let mut places = Vec::new();
        for (row, cells) in self.grid.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if cell.is_some() {
                    places.push((row, column));
                }
            }
        }
        places
    }
}

/// Stands alone, because more cells than this allows cannot even be numbered.
pub(crate) fn check_cell_count(found: usize) -> Result<(), PartsFlaw> {
    if !(2..=MAX_CELLS).contains(&found) {
        return Err(PartsFlaw::CellCount { found });
    }
    Ok(())
}

/// Stands alone, so that a definition's error can give the edge's own line.
pub(crate) fn check_edge(ends: [i64; 2], cells: usize) -> Result<(), PartsFlaw> {
    for cell in ends {
        if !(0..cells as i64).contains(&cell) {
            return Err(PartsFlaw::NoSuchCell { cell, last: cells - 1 });
        }
    }
    if ends[0] == ends[1] {
        return Err(PartsFlaw::Loop { cell: ends[0] });
    }
    Ok(())
}

/// How many kinds there are with the blank, if the others are numbered as they appear.
fn kinds_in_order(goal: &[Piece]) -> Option<usize> {
    let mut kinds = 1;
    for &piece in goal {
        let piece = usize::from(piece);
        if piece > kinds {
            return None;
        }
        kinds = kinds.max(piece + 1);
    }
    Some(kinds)
}

fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(at, item)| !items[..at].contains(item))
}

/// The position of `item` in `seen`, which gains it if it is new.
pub(crate) fn number_in<T: PartialEq>(seen: &mut Vec<T>, item: T) -> Piece {
    if let Some(position) = seen.iter().position(|other| *other == item) {
        return position as Piece;
    }
    seen.push(item);
    (seen.len() - 1) as Piece
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(change: impl FnOnce(&mut Parts)) -> Result<(), PartsFlaw> {
        let mut parts = Parts {
            name: String::new(),
            labels: ["*", "a", "b"].map(String::from).into(),
            grid: vec![vec![Some(1), None, Some(2), Some(0)]],
            edges: vec![(0, 1), (1, 2)],
            depth: None,
        };
        change(&mut parts);
        parts.check()
    }

    #[test]
    fn each_flaw_has_its_name() {
        assert_eq!(changed(|parts| parts.depth = Some(u16::MAX)), Ok(()));
        assert_eq!(changed(|parts| parts.grid.clear()), Err(PartsFlaw::CellCount { found: 0 }));
        assert_eq!(changed(|parts| parts.grid[0].resize(257, None)), Err(PartsFlaw::LongSide));
        assert_eq!(changed(|parts| parts.labels[1] = "a".repeat(101)), Err(PartsFlaw::LongLabel));
        assert_eq!(changed(|parts| parts.grid[0][1] = Some(0)), Err(PartsFlaw::BlankCount { found: 2 }));
        assert_eq!(changed(|parts| parts.grid[0].reverse()), Err(PartsFlaw::Numbering));
        assert_eq!(changed(|parts| parts.labels[1].clear()), Err(PartsFlaw::BadLabel));
        assert_eq!(changed(|parts| parts.labels[1] = "b".into()), Err(PartsFlaw::RepeatedLabel));
        assert_eq!(changed(|parts| parts.edges.push((1, 3))), Err(PartsFlaw::NoSuchCell { cell: 3, last: 2 }));
        assert_eq!(changed(|parts| parts.edges.push((2, 2))), Err(PartsFlaw::Loop { cell: 2 }));
        assert_eq!(changed(|parts| parts.edges.reverse()), Err(PartsFlaw::EdgeOrder));
        assert_eq!(changed(|parts| parts.edges.clear()), Err(PartsFlaw::NoEdges));
    }
}
