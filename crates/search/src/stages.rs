//! A short solution of a large puzzle with one blank and distinct pieces, in stages that each end with one more piece home.
//!
//! Cells are filled in *rings*, from the farthest from the blank's goal cell inwards. In each stage a beam pulls all
//! pieces towards their homes, for as long as that pays. Then [`Placing`] brings the next piece home, so the search
//! cannot get stuck. The pull is no lower bound:
//!
//! - It grows faster than the distance, so that no piece is left far behind, and the distance is as the crow flies.
//! - It is strongest on the pieces of the outer rings.
//! - It draws the blank outwards, to the ring that is being filled.
//!
//! The numbers here were chosen by trial on random boards from 6x6 to 16x16.

use retrotable_model::{Cell, Model, Move, OneBlank, Piece};
use retrotable_query::TableError;

use crate::beam::Beam;
use crate::bound::{Bound, NO_LIMIT};
use crate::branching::Branching;
use crate::homing::Homing;
use crate::iteration::End;
use crate::placing::Placing;
use crate::tree::Tree;

/// The pull on a piece that is one step from its home, beside the blank's goal cell.
const UNIT: u64 = 16;
/// The pull on the pieces of the ring that is being filled is this many times that more.
const OUTER_PULL: u64 = 4;
/// The pull on the blank, for each ring.
const BLANK_PULL: u64 = 24;
/// A move pays if it eases the pull by this much.
const MOVE_COST: u64 = 16;
/// A beam ends once this many levels have not paid.
const PATIENCE: u64 = 25;
/// So that the pulls on 255 pieces fit 32 bits.
const MOST_PULL: u64 = 1 << 23;

pub struct Stages<'a> {
    model: &'a Model,
    rules: &'a OneBlank,
    /// The cells that the blank can reach, but for its goal cell, in the order in which they are filled.
    order: Vec<Cell>,
    /// By two cells: the steps between them, or 0 if there is no way.
    steps: Vec<Vec<u8>>,
    /// By two cells: the pull from one to the other.
    pulls: Vec<Vec<u64>>,
}

impl<'a> Stages<'a> {
    pub fn new(model: &'a Model, rules: &'a OneBlank) -> Self {
        let graph = rules.graph();
        let from = |cell| graph.steps_from([cell]).into_iter().map(|steps| steps.unwrap_or(0)).collect();
        let steps: Vec<Vec<u8>> = graph.cells().map(from).collect();
        let pulls = steps
            .iter()
            .map(|from| from.iter().zip(&steps).map(|(&apart, to)| pull(apart, from, to)).collect())
            .collect();
        let mut order: Vec<Cell> = graph.cells().filter(|&cell| rules.homeward(cell) > Some(0)).collect();
        order.sort_by_key(|&cell| std::cmp::Reverse(rules.homeward(cell)));
        Self { model, rules, order, steps, pulls }
    }

    /// Solves a solvable board by visiting about `boards`. `go_on` is told how many more were visited.
    pub fn solve(&self, start: &[Piece], boards: u64, go_on: &dyn Fn(u64) -> bool) -> Result<End, TableError> {
        let width = (boards / self.likely_levels(start)).max(16) as usize;
        let placing = Placing { rules: self.rules, steps: &self.steps };
        let mut pieces = start.to_vec();
        let mut moves = Vec::new();
        let mut pull: Option<(u64, Homing)> = None;
        while let Some(&next) = self.order.get(self.placed(&pieces)) {
            let ring = self.ring(next);
            pull.take_if(|(pulled_ring, _)| *pulled_ring != ring);
            let (_, pull) = pull.get_or_insert_with(|| (ring, self.pull_for(ring)));
            let placed = self.placed(&pieces);
            let Some(pulled) = self.pull_while_it_pays(pull, &mut pieces, width, go_on)? else {
                return Ok(End::Stopped);
            };
            moves.extend(pulled);
            if self.placed(&pieces) == placed {
                let Some(brought) = placing.place(&mut pieces, &self.order[..placed], next) else {
                    return Ok(End::Exhausted);
                };
                moves.extend(brought);
            }
        }
        Ok(End::Found(self.without_returns(moves)))
    }

    fn likely_levels(&self, start: &[Piece]) -> u64 {
        let distance = Homing::new(self.rules, start.len()).start(start, &mut [0]).unwrap_or(0);
        u64::from(distance) * 11 / 5 + (start.len() as u64).pow(2) / 25 + PATIENCE
    }

    fn ring(&self, cell: Cell) -> u64 {
        self.rules.homeward(cell).unwrap_or(0).into()
    }

    /// How many cells of the order are right, from the first on.
    fn placed(&self, pieces: &[Piece]) -> usize {
        self.order.iter().take_while(|cell| pieces[cell.index()] == self.rules.goal()[cell.index()]).count()
    }

    /// The pulls while a ring is being filled. That on the blank is put on all other cells, which comes to the same.
    fn pull_for(&self, ring: u64) -> Homing {
        let mut homes = vec![Cell(0); self.model.cells()];
        for (&piece, cell) in self.rules.goal().iter().zip(self.model.all_cells()) {
            homes[usize::from(piece)] = cell;
        }
        Homing::with_costs(self.model.cells(), self.model.cells(), |piece, cell| {
            let home = homes[usize::from(piece)];
            let pull = self.pulls[home.index()][cell.index()];
            let outer = pull * OUTER_PULL * self.ring(home).pow(2) / ring.pow(2);
            (pull + outer + BLANK_PULL * self.ring(cell).min(ring)).min(MOST_PULL) as u32
        })
    }

    /// Makes the moves of a beam, and returns them. They leave every piece placed that was. `None` if it is stopped.
    fn pull_while_it_pays(
        &self,
        pull: &Homing,
        pieces: &mut [Piece],
        width: usize,
        go_on: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Vec<Move>>, TableError> {
        let placed = self.placed(pieces);
        let tree = Tree::new(self.model, Branching::Onward, [pull as &dyn Bound]);
        let start = tree.root(pieces)?;
        let mut beam = Beam::new(&tree, &start, width);
        let mut least_cost = u64::from(start.links[0].score);
        let mut moves = Vec::new();
        for level in 1.. {
            if !go_on(beam.level().len() as u64) {
                return Ok(None);
            }
            beam.advance(NO_LIMIT)?;
            let nodes = beam.level();
            let Some((score, best)) = nodes.links.iter().map(|link| link.score).zip(0..).min() else { break };
            let cost = u64::from(score) + MOVE_COST * level;
            if cost < least_cost && self.placed(nodes.pieces(best)) >= placed {
                least_cost = cost;
                moves = beam.moves(best);
                pieces.copy_from_slice(nodes.pieces(best));
            } else if level >= moves.len() as u64 + PATIENCE {
                break;
            }
        }
        Ok(Some(moves))
    }

    /// Where one stage ends, the next may begin by going back.
    fn without_returns(&self, moves: Vec<Move>) -> Vec<Move> {
        let mut kept: Vec<Move> = Vec::new();
        for step in moves {
            if kept.pop_if(|last| last.to == step.from).is_none() {
                kept.push(step);
            }
        }
        kept
    }
}

/// The pull between two cells that lie `apart` steps from each other. `from` and `to` are their steps to every cell.
fn pull(apart: u8, from: &[u8], to: &[u8]) -> u64 {
    // On a grid, the shortest ways fill a rectangle of `(x + 1) * (y + 1)` cells, and `x + y` is the steps.
    let is_between = |(&a, &b): (&u8, &u8)| u16::from(u16::from(a) + u16::from(b) == u16::from(apart));
    let between: u16 = from.iter().zip(to).map(is_between).sum();
    let steps = f64::from(apart);
    let square = (steps * steps - 2.0 * (f64::from(between) - steps - 1.0)).clamp(steps * steps / 2.0, steps * steps);
    // The distance to the power 1.75. Unlike other powers, square roots are the same on every machine.
    (UNIT as f64 * (square * (square * square.sqrt()).sqrt()).sqrt()) as u64
}
