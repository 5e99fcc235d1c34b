use retrotable_model::{BLANK, Board, Cell, Graph, Move, OneBlank, Piece};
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

/// The steps from each cell to the nearest home. Where none can be reached, any constant is a bound.
pub fn steps_home(graph: &Graph, is_home: impl Fn(Cell) -> bool) -> impl Iterator<Item = u8> {
    let homes = graph.cells().filter(|&cell| is_home(cell));
    graph.steps_from(homes).into_iter().map(|steps| steps.unwrap_or(0))
}

impl Homing {
    pub fn new(rules: &OneBlank, kinds: usize) -> Self {
        let mut costs = Vec::new();
        for piece in 0..kinds {
            costs.extend(steps_home(rules.graph(), |cell| usize::from(rules.goal()[cell.index()]) == piece));
        }
        Self { cells: rules.goal().len(), costs }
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
