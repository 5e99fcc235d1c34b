//! The model, with what people call its pieces and how they lay out its cells.

use std::ops::Deref;
use std::sync::Arc;

use retrotable_model::rules::{Goal, whole};
use retrotable_model::{BLANK, Board, Cell, Model, Piece, Stock};

use crate::labels::{ANY, Labels, codes_of, printable};
use crate::parts::{Parts, PartsFlaw, number_in};

/// A [`Model`] with its name, labels, codes and rows. Cheap to clone. Every [`Puzzle`](crate::Puzzle) dereferences to
/// one, so `&puzzle` will do wherever a legend is wanted.
///
/// # Panics
/// The methods that take a [`Cell`] or pieces may panic if the puzzle has no such cell or piece.
#[derive(Clone, Debug)]
pub struct Legend(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    model: Model,
    parts: Parts,
    places: Vec<(usize, usize)>,
    labels: Labels,
    printable: Labels,
}

impl Deref for Legend {
    type Target = Model;

    #[inline]
    fn deref(&self) -> &Model {
        &self.0.model
    }
}

impl AsRef<Stock> for Legend {
    #[inline]
    fn as_ref(&self) -> &Stock {
        self.0.model.as_ref()
    }
}

impl Legend {
    /// With the codes that the labels give.
    pub(crate) fn new(parts: Parts) -> Result<Self, PartsFlaw> {
        parts.check()?;
        let codes = codes_of(&parts.labels);
        Ok(Self::trusting(parts, codes))
    }

    pub(crate) fn with_codes(parts: Parts, codes: Vec<u8>) -> Result<Self, PartsFlaw> {
        parts.check()?;
        parts.check_codes(&codes)?;
        Ok(Self::trusting(parts, codes))
    }

    fn trusting(parts: Parts, codes: Vec<u8>) -> Self {
        let printable_labels = parts.labels.iter().map(|label| printable(label).into()).collect();
        Self(Arc::new(Inner {
            model: Model::new(parts.pieces(), parts.rules.clone(), parts.labels.join(" ").as_bytes()),
            places: parts.places(),
            labels: Labels::new(parts.labels.clone(), codes.clone()),
            printable: Labels::new(printable_labels, codes),
            parts,
        }))
    }

    /// Pieces are numbered as they appear in the goal, so each takes its label and its code to a new number.
    pub(crate) fn aimed_at(&self, goal: &Board) -> Self {
        assert!(goal.as_batch().belong_to(self), "the board belongs to another puzzle");
        let mut old_pieces = vec![BLANK];
        let mut parts = self.parts().clone();
        for (piece, old) in parts.grid.iter_mut().flatten().flatten().zip(goal.pieces()) {
            *piece = number_in(&mut old_pieces, *old);
        }
        parts.rules = parts.rules.with_goal(&parts.pieces(), &old_pieces);
        parts.labels = old_pieces.iter().map(|&old| self.label(old).to_owned()).collect();
        let codes = old_pieces.iter().map(|&old| self.codes()[usize::from(old)]).collect();
        Self::with_codes(parts, codes).expect("a board has the goal's pieces")
    }

    /// The puzzle as plain data.
    pub fn parts(&self) -> &Parts {
        &self.0.parts
    }

    /// Each piece's code. A label that is a number up to 255 is its own code. The other labels take the smallest
    /// codes left, the blank first and then in the order of the goal. A blank that the puzzle lacks has one that no board holds.
    pub fn codes(&self) -> &[u8] {
        self.labels().codes()
    }

    /// The kinds of piece that a board holds, with the blank if there is one.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Piece> + Clone + use<> {
        let first = usize::from(self.blanks() == 0);
        (first..self.counts().len()).map(|kind| kind as Piece)
    }

    /// The names of the turns, reverses included, by [number](retrotable_model::Move::turn). Empty for other moves.
    pub fn turn_names(&self) -> &[String] {
        &self.0.parts.turn_names
    }

    /// The patterns that a solved board matches one of. `None` takes any piece, or a blank.
    pub fn goal_patterns(&self) -> Vec<Goal> {
        match self.wider() {
            Some(wider) => wider.goals().patterns().to_vec(),
            None => vec![whole(self.goal().pieces())],
        }
    }

    /// The label of what a pattern wants on a cell, which is `?` if anything will do.
    pub fn pattern_label(&self, wanted: Option<Piece>) -> &str {
        wanted.map_or(ANY, |piece| self.label(piece))
    }

    /// A pattern as one line, like a board's [`text`](Self::text).
    pub fn pattern_text(&self, pattern: &[Option<Piece>]) -> String {
        let labels: Vec<&str> = pattern.iter().map(|&wanted| self.pattern_label(wanted)).collect();
        labels.join(if self.labels().spaced() { " " } else { "" })
    }

    /// The name shown to people.
    pub fn name(&self) -> &str {
        &self.0.parts.name
    }

    /// Where the puzzle's table stops, if it does.
    pub fn depth(&self) -> Option<u16> {
        self.0.parts.depth
    }

    /// The rows of an arrangement, which is the goal if that is one whole board. `None` is a hole.
    pub fn grid(&self) -> &[Vec<Option<Piece>>] {
        &self.0.parts.grid
    }

    /// A cell's row and column.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        self.0.places[cell.index()]
    }

    /// Whether every move spans these numbers of rows and columns, in either order.
    pub fn moves_by(&self, short: usize, long: usize) -> bool {
        self.kind_moves_by(BLANK, short, long)
    }

    /// The same of one kind of piece, which must have a move. The blank stands for all kinds.
    pub fn kind_moves_by(&self, piece: Piece, short: usize, long: usize) -> bool {
        let has_span = |&(a, b): &(Cell, Cell)| {
            let (row_a, column_a) = self.place(a);
            let (row_b, column_b) = self.place(b);
            let span = (row_a.abs_diff(row_b), column_a.abs_diff(column_b));
            span == (short, long) || span == (long, short)
        };
        let edges = self.graph_of(piece).edges();
        self.turn_names().is_empty() && !edges.is_empty() && edges.iter().all(has_span)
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
}
