//! The bound of a puzzle with one blank that needs no table.

use retrotable_model::{Cell, Graph, OneBlank, Piece};
use retrotable_query::TableError;

use crate::bound::{Bound, Change, Trial};

/// The sum of a cost for each piece and the cell that it stands on.
pub struct Homing {
    cells: usize,
    /// By piece and cell. The blank's are 0.
    costs: Vec<u32>,
}

/// The steps from each cell to the nearest home. Where none can be reached, any constant is a bound.
pub fn steps_home(graph: &Graph, is_home: impl Fn(Cell) -> bool) -> impl Iterator<Item = u8> {
    let homes = graph.cells().filter(|&cell| is_home(cell));
    graph.steps_from(homes).into_iter().map(|steps| steps.unwrap_or(0))
}

impl Homing {
    /// The moves that each piece needs to the nearest goal cell of its kind, were it alone. That is a bound because a
    /// move takes one piece one step. For sliding tiles, it is the Manhattan distance.
    pub fn new(rules: &OneBlank, kinds: usize) -> Self {
        let is_home = |piece: usize| move |cell: Cell| usize::from(rules.goal()[cell.index()]) == piece;
        let steps: Vec<Vec<u8>> = (0..kinds).map(|piece| steps_home(rules.graph(), is_home(piece)).collect()).collect();
        Self::with_costs(kinds, rules.goal().len(), |piece, cell| steps[usize::from(piece)][cell.index()].into())
    }

    /// Any other costs, which need not make a bound.
    pub fn with_costs(kinds: usize, cells: usize, cost: impl Fn(Piece, Cell) -> u32) -> Self {
        let mut costs = vec![0; cells];
        for piece in 1..kinds {
            costs.extend(Cell::first(cells).map(|cell| cost(piece as Piece, cell)));
        }
        Self { cells, costs }
    }

    #[inline(always)]
    fn cost(&self, piece: Piece, cell: Cell) -> u32 {
        self.costs[usize::from(piece) * self.cells + cell.index()]
    }
}

impl Bound for Homing {
    fn memo_words(&self) -> usize {
        1
    }

    fn start(&self, pieces: &[Piece], memo: &mut [u64]) -> Result<u32, TableError> {
        let sum = pieces.iter().zip(Cell::first(self.cells)).map(|(&piece, cell)| self.cost(piece, cell)).sum();
        memo[0] = u64::from(sum);
        Ok(sum)
    }

    fn weigh(&self, trial: Trial, changes: &mut [Change]) -> Result<(), TableError> {
        for (place, link) in trial.each() {
            let piece = trial.nodes.pieces(link.parent)[link.step.from.index()];
            let before = trial.nodes.words(link.parent)[trial.memo] as u32;
            let sum = before + self.cost(piece, link.step.to) - self.cost(piece, link.step.from);
            changes[place] = Change { bound: sum, places: [0; 2], words: [sum.into(); 2] };
        }
        Ok(())
    }
}
