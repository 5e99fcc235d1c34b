use retrotable_model::{BLANK, Board, Cell, Model, Move, OneBlank, Piece};
use retrotable_query::TableError;

use crate::estimate::Estimate;

/// An estimate that needs no table: the moves that each piece needs to the nearest goal cell of its kind, were it alone.
/// For sliding tiles, this is the Manhattan distance.
pub struct Homing {
    cells: usize,
    /// By piece and cell.
    costs: Vec<u8>,
}

#[derive(Clone)]
pub struct HomingEstimate<'a> {
    homing: &'a Homing,
    sum: u32,
}

impl Homing {
    pub fn new(model: &Model) -> Self {
        let Some(rules) = model.one_blank() else {
            return Self { cells: model.cells(), costs: vec![0; model.cells() * model.counts().len()] };
        };
        let mut costs = Vec::new();
        for piece in 0..model.counts().len() {
            let homes = model.all_cells().filter(|cell| usize::from(rules.goal()[cell.index()]) == piece);
            let steps = rules.graph().steps_from(homes);
            costs.extend(steps.into_iter().map(|steps| steps.unwrap_or(0)));
        }
        Self { cells: model.cells(), costs }
    }

    pub fn estimate(&self, board: &Board) -> HomingEstimate<'_> {
        let mut sum = 0;
        for (&piece, cell) in board.pieces().iter().zip(Cell::first(self.cells)) {
            if piece != BLANK {
                sum += self.cost(piece, cell);
            }
        }
        HomingEstimate { homing: self, sum }
    }

    #[inline(always)]
    fn cost(&self, piece: Piece, cell: Cell) -> u32 {
        self.costs[usize::from(piece) * self.cells + cell.index()].into()
    }
}

/// The sum is a bound because a move takes one piece one step.
impl Estimate<OneBlank> for HomingEstimate<'_> {
    type Change = u32;

    fn value(&self) -> u32 {
        self.sum
    }

    #[inline(always)]
    fn prepare(&self, _: &OneBlank, pieces: &[Piece], step: Move) -> u32 {
        let piece = pieces[step.from.index()];
        self.sum + self.homing.cost(piece, step.to) - self.homing.cost(piece, step.from)
    }

    #[inline(always)]
    fn bound(&self, sum: &mut u32) -> Result<u32, TableError> {
        Ok(*sum)
    }

    #[inline(always)]
    fn toggle(&mut self, sum: &mut u32) {
        std::mem::swap(&mut self.sum, sum);
    }
}

impl Estimate<retrotable_model::AnyMover> for HomingEstimate<'_> {
    type Change = ();

    fn value(&self) -> u32 {
        0
    }

    fn prepare(&self, _: &retrotable_model::AnyMover, _: &[Piece], _: Move) {}

    fn bound(&self, (): &mut ()) -> Result<u32, TableError> {
        Ok(0)
    }

    fn toggle(&mut self, (): &mut ()) {}
}
