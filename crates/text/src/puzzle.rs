use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use retrotable_model::{BLANK, Board, Cell, MAX_CELLS, Model, Piece, Stock};
use serde::{Deserialize, Serialize};

use crate::ReadOptions;
use crate::labels::{Labels, codes_of, printable};
use crate::read::{Rules, Template};

/// A puzzle as plain data. Table files hold it in this shape, so the fields are part of their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

impl Parts {
    /// The row and column of each cell.
    pub(crate) fn places(&self) -> Vec<(usize, usize)> {
        let rows = self.grid.iter().enumerate();
        rows.flat_map(|(row, cells)| (0..cells.len()).filter(|&column| cells[column].is_some()).map(move |c| (row, c)))
            .collect()
    }

    fn is_well_formed(&self, goal: &[Piece]) -> bool {
        let kinds = goal
            .iter()
            .try_fold(0, |kinds, &piece| (usize::from(piece) <= kinds + 1).then_some(kinds.max(piece.into())));
        (2..=MAX_CELLS).contains(&goal.len())
            && kinds.is_some_and(|kinds| kinds + 1 == self.labels.len())
            && goal.iter().filter(|&&piece| piece == BLANK).count() == 1
            && self.labels.iter().all(|label| !label.is_empty() && !label.contains(char::is_whitespace))
            && are_distinct(&self.labels)
            && self.edges.is_sorted_by(|a, b| a < b)
            && self.edges.iter().all(|&(a, b)| a < b && usize::from(b) < goal.len())
    }
}

/// A puzzle with its name, labels and rows. Cheap to clone. It dereferences to its [`Model`], which has the rules.
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    model: Model,
    parts: Parts,
    places: Vec<(usize, usize)>,
    labels: Labels,
    printable: Labels,
    rules: OnceLock<Arc<Rules>>,
    code_template: OnceLock<Template>,
}

impl Deref for Puzzle {
    type Target = Model;

    #[inline]
    fn deref(&self) -> &Model {
        &self.0.model
    }
}

impl AsRef<Stock> for Puzzle {
    #[inline]
    fn as_ref(&self) -> &Stock {
        self.0.model.as_ref()
    }
}

impl Puzzle {
    /// `None` unless the parts keep the rules that their fields state.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts) -> Option<Self> {
        // More labels are never well formed, and a damaged table may claim any number.
        let codes = codes_of(&parts.labels[..parts.labels.len().min(MAX_CELLS)]);
        Self::from_parts_and_codes(parts, codes)
    }

    /// The same with a distinct code for each piece. Under another goal, the parts no longer tell the codes.
    #[doc(hidden)]
    pub fn from_parts_and_codes(parts: Parts, codes: Vec<u8>) -> Option<Self> {
        let goal: Vec<Piece> = parts.grid.iter().flatten().flatten().copied().collect();
        if !parts.is_well_formed(&goal) || codes.len() != parts.labels.len() || !are_distinct(&codes) {
            return None;
        }
        let edges = parts.edges.iter().map(|&(a, b)| (Cell(a), Cell(b))).collect();
        Some(Self(Arc::new(Inner {
            model: Model::new(goal, edges, parts.labels.join(" ").as_bytes()),
            places: parts.places(),
            labels: Labels::new(parts.labels.clone(), codes.clone()),
            printable: Labels::new(parts.labels.iter().map(|label| printable(label).into()).collect(), codes),
            rules: OnceLock::new(),
            code_template: OnceLock::new(),
            parts,
        })))
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts {
        &self.0.parts
    }

    /// The same cells, moves, labels and [codes](Self::codes) with another goal.
    pub fn with_goal(&self, goal: &Board) -> Self {
        assert!(goal.as_batch().belong_to(self), "the board belongs to another puzzle");
        let mut old_pieces = vec![BLANK];
        let mut parts = self.parts().clone();
        for (piece, old) in parts.grid.iter_mut().flatten().flatten().zip(goal.pieces()) {
            *piece = number_in(&mut old_pieces, *old);
        }
        parts.labels = old_pieces.iter().map(|&old| self.label(old).to_owned()).collect();
        let codes = old_pieces.iter().map(|&old| self.codes()[usize::from(old)]).collect();
        Self::from_parts_and_codes(parts, codes).expect("a board has the goal's pieces")
    }

    /// The same puzzle with another depth.
    pub fn with_depth(&self, depth: Option<u16>) -> Self {
        let parts = Parts { depth, ..self.parts().clone() };
        Self::from_parts_and_codes(parts, self.codes().to_vec()).expect("any depth is well formed")
    }

    /// The name shown to people.
    pub fn name(&self) -> &str {
        &self.0.parts.name
    }

    /// Where the puzzle's table stops, if it does.
    pub fn depth(&self) -> Option<u16> {
        self.0.parts.depth
    }

    /// The goal's rows; `None` is a hole.
    pub fn grid(&self) -> &[Vec<Option<Piece>>] {
        &self.0.parts.grid
    }

    /// A cell's row and column.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        self.0.places[cell.index()]
    }

    /// Whether every move spans these numbers of rows and columns, in either order.
    #[doc(hidden)]
    pub fn moves_by(&self, short: usize, long: usize) -> bool {
        self.0.parts.edges.iter().all(|&(a, b)| {
            let (a, b) = (self.place(Cell(a)), self.place(Cell(b)));
            [(short, long), (long, short)].contains(&(a.0.abs_diff(b.0), a.1.abs_diff(b.1)))
        })
    }

    /// A piece's label, as the definition has it.
    pub fn label(&self, piece: Piece) -> &str {
        &self.0.parts.labels[usize::from(piece)]
    }

    /// A board as one line, with the labels as the definition has them.
    pub fn text(&self, pieces: &[Piece]) -> String {
        let mut text = Vec::new();
        self.0.labels.write(pieces, &mut text);
        String::from_utf8(text).expect("labels are text")
    }

    /// Appends a board as one line that is safe to print: see [`printable`].
    pub fn write_printable(&self, pieces: &[Piece], out: &mut Vec<u8>) {
        self.0.printable.write(pieces, out);
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.0.labels
    }

    pub(crate) fn default_rules(&self) -> &Arc<Rules> {
        let new = || Rules::new(self, &ReadOptions::default()).expect("only another blank can be refused");
        self.0.rules.get_or_init(|| Arc::new(new()))
    }

    /// Reads boards that are a code for each cell and nothing else.
    pub(crate) fn code_template(&self) -> &Template {
        let new = || Template::new(self, &vec![0; self.cells()], &Vec::from_iter(0..self.cells()), self.codes());
        self.0.code_template.get_or_init(new)
    }
}

fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(at, item)| !items[..at].contains(item))
}

/// The position of `item` in `seen`, which gains it if it is new.
pub(crate) fn number_in<T: PartialEq>(seen: &mut Vec<T>, item: T) -> Piece {
    let position = seen.iter().position(|other| *other == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    });
    position as Piece
}
