use retrotable_model::{BLANK, Board, Cell, Model, Piece};
use retrotable_query::TableError;

/// A lower bound on the moves left, kept up to date as pieces move. It is 0 only at the goal.
pub trait Estimate: Clone + Send + Sync {
    /// What one move changes.
    type Change: Copy + Default + Send + Sync;

    fn value(&self) -> u32;

    /// Starts to work out a move, and to fetch the memory that it needs.
    fn prepare(&self, piece: Piece, from: Cell, to: Cell) -> Self::Change;

    /// The bound after a prepared move. The change is then ready to be made.
    fn bound(&self, change: &mut Self::Change) -> Result<u32, TableError>;

    /// Makes the change, and turns it into the one that undoes it.
    fn toggle(&mut self, change: &mut Self::Change);
}

/// For any puzzle: the moves that each piece needs to the nearest goal cell of its kind, were it alone.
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
    pub fn costs(model: &Model) -> Self {
        let goal = model.goal();
        let homes = |piece| {
            model.all_cells().filter(|cell| usize::from(goal.pieces()[cell.index()]) == piece).collect::<Vec<_>>()
        };
        let steps = (0..model.counts().len()).flat_map(|piece| model.one_blank().graph().steps_from(homes(piece)));
        Self { cells: model.cells(), costs: steps.map(|steps| steps.unwrap_or(0)).collect() }
    }

    pub fn estimate(&self, board: &Board) -> HomingEstimate<'_> {
        let pieces = board.pieces().iter().zip(0..=u8::MAX).filter(|(piece, _)| **piece != BLANK);
        HomingEstimate { homing: self, sum: pieces.map(|(&piece, cell)| self.cost(piece, Cell(cell))).sum() }
    }

    #[inline(always)]
    fn cost(&self, piece: Piece, cell: Cell) -> u32 {
        self.costs[usize::from(piece) * self.cells + cell.index()].into()
    }
}

impl Estimate for HomingEstimate<'_> {
    type Change = u32;

    fn value(&self) -> u32 {
        self.sum
    }

    #[inline(always)]
    fn prepare(&self, piece: Piece, from: Cell, to: Cell) -> u32 {
        self.sum + self.homing.cost(piece, to) - self.homing.cost(piece, from)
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
