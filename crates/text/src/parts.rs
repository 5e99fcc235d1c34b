//! A puzzle as plain data, and the one check that definitions and tables both pass.

use retrotable_model::rules::{MAX_GOALS, MAX_ROUTE_CELLS, MAX_TURNS, Moves, Rules, RulesFlaw};
use retrotable_model::{BLANK, MAX_CELLS, Piece};

const MAX_LABEL_BYTES: usize = 100;
/// The most rows, and the most columns, holes included.
const MAX_SIDE: usize = 256;

/// A puzzle as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    /// Shown to people.
    pub name: String,
    /// By piece. In a puzzle with no blank, the first is empty.
    pub labels: Vec<String>,
    /// The rows of an arrangement, which is the goal if that is one whole board. `None` is a hole.
    pub grid: Vec<Vec<Option<Piece>>>,
    /// The moves and the goals.
    pub rules: Rules,
    /// One for each turn, reverses included.
    pub turn_names: Vec<String>,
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
    #[error("a puzzle with no blank can have at most 255 kinds of piece")]
    TooManyKinds,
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
    #[error("{}", in_words(*.0))]
    Rules(RulesFlaw),
    #[error("each turn needs a short name of its own, with no white space and none of , ; [ ] \"")]
    TurnNames,
    #[error("each kind of piece needs a code of its own")]
    Codes,
}

fn in_words(flaw: RulesFlaw) -> String {
    match flaw {
        RulesFlaw::Blanks(found) => format!("these moves cannot be made with {found} blanks"),
        RulesFlaw::GoalCount => format!("a puzzle has 1 to {MAX_GOALS} goals"),
        RulesFlaw::GoalWantsTooMany(..) => "a goal wants more of a piece than there are".into(),
        RulesFlaw::AmbiguousPush(a, b) => format!("two different lines lead from cell {a} to cell {b}"),
        RulesFlaw::TooManyMoves => {
            format!("there can be at most {MAX_TURNS} turns, and {MAX_ROUTE_CELLS} cells on all routes together")
        }
        RulesFlaw::NoMoves => "no two cells are joined, so nothing can move".into(),
        RulesFlaw::Malformed => "the moves or the goals are out of range or out of order".into(),
    }
}

impl Parts {
    /// With no name and no moves yet.
    pub(crate) fn bare(labels: Vec<String>, grid: Vec<Vec<Option<Piece>>>) -> Self {
        let rules = Rules::OneBlank { edges: Vec::new() };
        Self { name: String::new(), labels, grid, rules, turn_names: Vec::new(), depth: None }
    }

    /// Finds the first rule that the parts break. Any name and any depth will do.
    pub fn check(&self) -> Result<(), PartsFlaw> {
        self.check_grid()?;
        self.rules.check(&self.pieces()).map_err(PartsFlaw::Rules)?;
        self.check_turn_names()
    }

    /// The rules for the grid and the labels, which can be checked before there are moves.
    pub(crate) fn check_grid(&self) -> Result<(), PartsFlaw> {
        let goal = self.pieces();
        check_cell_count(goal.len())?;
        if self.grid.len() > MAX_SIDE || self.grid.iter().any(|row| row.len() > MAX_SIDE) {
            return Err(PartsFlaw::LongSide);
        }
        let mut labels_in_goal = goal.iter().filter_map(|&piece| self.labels.get(usize::from(piece)));
        if labels_in_goal.any(|label| label.len() > MAX_LABEL_BYTES) {
            return Err(PartsFlaw::LongLabel);
        }
        if kinds_in_order(&goal) != Some(self.labels.len()) {
            return Err(PartsFlaw::Numbering);
        }
        let is_bad = |label: &String| label.is_empty() || label.contains(char::is_whitespace);
        let blank_is_bad = if goal.contains(&BLANK) { is_bad(&self.labels[0]) } else { !self.labels[0].is_empty() };
        if blank_is_bad || self.labels[1..].iter().any(is_bad) {
            return Err(PartsFlaw::BadLabel);
        }
        if !are_distinct(&self.labels) {
            return Err(PartsFlaw::RepeatedLabel);
        }
        Ok(())
    }

    fn check_turn_names(&self) -> Result<(), PartsFlaw> {
        let turns = match &self.rules {
            Rules::Wider { moves: Moves::Turns(turns), .. } => turns.len(),
            _ => 0,
        };
        let names = &self.turn_names;
        if names.len() != turns || !names.iter().all(|name| is_turn_name(name)) || !are_distinct(names) {
            return Err(PartsFlaw::TurnNames);
        }
        Ok(())
    }

    pub(crate) fn check_codes(&self, codes: &[u8]) -> Result<(), PartsFlaw> {
        if codes.len() != self.labels.len() || !are_distinct(codes) {
            return Err(PartsFlaw::Codes);
        }
        Ok(())
    }

    /// The piece on each cell of the grid.
    pub(crate) fn pieces(&self) -> Vec<Piece> {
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

/// Lists of moves are split at white space and at these marks.
pub(crate) fn is_turn_name(name: &str) -> bool {
    (1..=MAX_LABEL_BYTES).contains(&name.len()) && !name.contains(|c: char| c.is_whitespace() || ",;[]\"".contains(c))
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
    use retrotable_model::Cell;

    use super::*;

    fn joining(edges: &[(u8, u8)]) -> Rules {
        Rules::OneBlank { edges: edges.iter().map(|&(a, b)| (Cell(a), Cell(b))).collect() }
    }

    fn changed(change: impl FnOnce(&mut Parts)) -> Result<(), PartsFlaw> {
        let mut parts = Parts {
            name: String::new(),
            labels: ["*", "a", "b"].map(String::from).into(),
            grid: vec![vec![Some(1), None, Some(2), Some(0)]],
            rules: joining(&[(0, 1), (1, 2)]),
            turn_names: Vec::new(),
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
        assert_eq!(changed(|parts| parts.grid[0][1] = Some(0)), Err(PartsFlaw::Rules(RulesFlaw::Blanks(2))));
        assert_eq!(changed(|parts| parts.grid[0].reverse()), Err(PartsFlaw::Numbering));
        assert_eq!(changed(|parts| parts.labels[1].clear()), Err(PartsFlaw::BadLabel));
        assert_eq!(changed(|parts| parts.labels[1] = "b".into()), Err(PartsFlaw::RepeatedLabel));
        for edges in [&[(1, 3)][..], &[(2, 2)], &[(1, 2), (0, 1)]] {
            assert_eq!(changed(|parts| parts.rules = joining(edges)), Err(PartsFlaw::Rules(RulesFlaw::Malformed)));
        }
        assert_eq!(changed(|parts| parts.rules = joining(&[])), Ok(()));
        assert_eq!(changed(|parts| parts.turn_names.push("R".into())), Err(PartsFlaw::TurnNames));
    }
}
