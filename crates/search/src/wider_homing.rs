//! The bound of a wider puzzle that needs no table.
//!
//! Each piece needs some steps, on its own kind's graph, to the nearest cell on which a goal accepts it. A move takes
//! only so many pieces one step each, so the sum over that many is a bound for that goal. The nearest goal counts.

use retrotable_model::rules::{Goal, Moves};
use retrotable_model::{AnyMover, Cell, Graph, Model, Move, Piece, Wider};
use retrotable_query::TableError;

use crate::bound::{Bound, Change, Trial};
use crate::homing::steps_home;

/// Goals whose sums are kept apart. Any more share a sum, in which a piece may head for any of them.
const LANES: usize = 8;

/// A number of steps for each lane of goals. At most 255 pieces need at most 255 steps each.
type Sums = [u16; LANES];

pub struct WiderHoming {
    model: Model,
    cells: usize,
    /// By piece and cell. The blank's are 0.
    costs: Vec<Sums>,
    /// The most pieces that one move carries.
    load: u32,
}

impl WiderHoming {
    pub fn new(model: &Model, wider: &Wider) -> Self {
        let cells = model.cells();
        let goals = wider.goals().patterns();
        let pushed = pushed_steps(wider.moves(), cells);
        let mut costs = vec![Sums::default(); model.counts().len() * cells];
        for (kind, costs) in costs.chunks_mut(cells).enumerate().skip(1) {
            let piece = kind as Piece;
            let graph = pushed.as_ref().unwrap_or_else(|| model.graph_of(piece));
            for lane in 0..LANES {
                // With fewer goals than lanes, the goals repeat.
                let sharing = goals.iter().skip(lane % goals.len()).step_by(LANES);
                let homes = homes(model, sharing, piece);
                for (cost, steps) in costs.iter_mut().zip(steps_home(graph, |cell| homes[cell.index()])) {
                    cost[lane] = steps.into();
                }
            }
        }
        Self { model: model.clone(), cells, costs, load: load(wider) }
    }

    fn sums(&self, pieces: &[Piece]) -> Sums {
        let mut sums = Sums::default();
        for (&piece, cell) in pieces.iter().zip(Cell::first(self.cells)) {
            for (sum, cost) in sums.iter_mut().zip(self.cost(piece, cell)) {
                *sum += cost;
            }
        }
        sums
    }

    /// The sums after a move of the board `pieces`, which has `sums`.
    #[inline(always)]
    fn moved(&self, mut sums: Sums, mover: &AnyMover, pieces: &[Piece], step: Move) -> Sums {
        mover.for_each_carried(
            step,
            #[inline(always)]
            |from, to| {
                let piece = pieces[from.index()];
                let (before, after) = (self.cost(piece, from), self.cost(piece, to));
                for lane in 0..LANES {
                    sums[lane] = sums[lane] - before[lane] + after[lane];
                }
            },
        );
        sums
    }

    #[inline(always)]
    fn bound(&self, sums: Sums) -> u32 {
        let nearest = sums.into_iter().fold(u16::MAX, u16::min);
        u32::from(nearest).div_ceil(self.load)
    }

    /// About the bound of a random arrangement.
    pub fn mean_bound(&self) -> f64 {
        let counts = self.model.counts();
        let total = |costs: &[Sums]| costs.iter().map(|cost| usize::from(cost[0])).sum::<usize>();
        let steps: usize = self.costs.chunks(self.cells).zip(counts).map(|(costs, count)| count * total(costs)).sum();
        steps as f64 / self.cells as f64 / f64::from(self.load)
    }

    #[inline(always)]
    fn cost(&self, piece: Piece, cell: Cell) -> Sums {
        self.costs[usize::from(piece) * self.cells + cell.index()]
    }
}

/// Its memo is the sums.
impl Bound for WiderHoming {
    fn memo_words(&self) -> usize {
        2
    }

    fn start(&self, pieces: &[Piece], memo: &mut [u64]) -> Result<u32, TableError> {
        let sums = self.sums(pieces);
        memo.copy_from_slice(&bytemuck::cast::<Sums, [u64; 2]>(sums));
        Ok(self.bound(sums))
    }

    fn weigh(&self, trial: Trial, changes: &mut [Change]) -> Result<(), TableError> {
        let mover = self.model.wider().expect("the puzzle is of the wider family").mover();
        for (place, link) in trial.each() {
            let memo = &trial.nodes.words(link.parent)[trial.memo..];
            let sums =
                self.moved(bytemuck::cast([memo[0], memo[1]]), mover, trial.nodes.pieces(link.parent), link.step);
            changes[place] = Change { bound: self.bound(sums), places: [0, 1], words: bytemuck::cast(sums) };
        }
        Ok(())
    }
}

/// By cell: whether one of these goals lets a piece of this kind stand there.
fn homes<'a>(model: &Model, goals: impl Iterator<Item = &'a Goal>, piece: Piece) -> Vec<bool> {
    let mut homes = vec![false; model.cells()];
    for goal in goals {
        let placed = goal.iter().filter(|&&wanted| wanted == Some(piece)).count();
        let has_spare = placed < model.counts()[usize::from(piece)];
        for (home, wanted) in homes.iter_mut().zip(goal) {
            *home |= wanted.map_or(has_spare, |wanted| wanted == piece);
        }
    }
    homes
}

/// A push takes the blank far, but each piece only one cell.
fn pushed_steps(moves: &Moves, cells: usize) -> Option<Graph> {
    let Moves::Pushes(routes) = moves else { return None };
    let single = routes.iter().filter(|route| route.len() == 2);
    Some(Graph::new(cells, single.map(|route| (route[0], route[1])).collect()))
}

fn load(wider: &Wider) -> u32 {
    let carried = |&step: &Move| {
        let mut count = 0;
        wider.mover().for_each_carried(step, |_, _| count += 1);
        count
    };
    wider.mover().all().iter().map(carried).fold(1, u32::max)
}
