//! Sequences of moves that need not be tried, because one that is shorter, or comes first, does the same.
//!
//! The first of a board's shortest solutions holds no such sequence, so the search still finds it. A move is slid back
//! past all those that it commutes with, and is a duplicate if it makes a needless pair with any that it meets.

use std::collections::HashSet;

use retrotable_model::rules::{Moves, Route, ends};
use retrotable_model::{AnyMover, Cell, MAX_CELLS, Model, Move, Mover, Wider};

/// More pairs of turns or pushes would take longer to multiply than an easy search takes.
const MAX_PAIRS: usize = 20_000;

pub struct Duplicates {
    /// By [`code`]: a move's place among all.
    numbers: Vec<u16>,
    relation: Relation,
}

enum Relation {
    /// For each move, a bit for each cell that it uses, modulo 64. Moves that share no bit commute.
    Footprints(Vec<u64>),
    /// By the first move and the second.
    Pairs(Vec<Vec<Pair>>),
    Unknown,
}

/// Two moves, one after the other.
#[derive(Clone, Copy, Default)]
struct Pair {
    is_needless: bool,
    commutes: bool,
}

impl Duplicates {
    pub fn new(model: &Model, wider: &Wider) -> Self {
        let mover = wider.mover();
        let mut numbers = vec![0; MAX_CELLS * MAX_CELLS];
        for (number, &step) in mover.all().iter().enumerate() {
            numbers[code(step)] = number as u16;
        }
        let relation = match wider.moves() {
            Moves::Steps { gaits, .. } => Relation::Footprints(footprints(mover, gaits.iter().flatten(), &numbers)),
            Moves::Swaps(_) => Relation::Footprints(footprints(mover, [], &numbers)),
            _ if mover.all().len() * model.most_moves() > MAX_PAIRS => Relation::Unknown,
            Moves::Pushes(_) | Moves::Turns(_) => Relation::Pairs(pairs(model, mover)),
        };
        Self { numbers, relation }
    }

    /// Whether `next` need not be tried after the moves `made`, of which the last comes first.
    #[inline(always)]
    pub fn include(&self, mover: &impl Mover, made: impl Iterator<Item = Move>, next: Move) -> bool {
        for earlier in made {
            let pair = self.pair(mover, earlier, next);
            if pair.is_needless || !pair.commutes {
                return pair.is_needless;
            }
        }
        false
    }

    #[inline(always)]
    fn pair(&self, mover: &impl Mover, first: Move, second: Move) -> Pair {
        let number = |step| usize::from(self.numbers[code(step)]);
        match &self.relation {
            Relation::Footprints(footprints) => {
                let commutes = footprints[number(first)] & footprints[number(second)] == 0;
                let is_needless = if commutes { second < first } else { second == mover.reverse(first) };
                Pair { is_needless, commutes }
            }
            Relation::Pairs(pairs) => pairs[number(first)][number(second)],
            Relation::Unknown => Pair::default(),
        }
    }
}

#[inline(always)]
fn code(step: Move) -> usize {
    step.from.index() * MAX_CELLS + step.to.index()
}

fn footprints<'a>(mover: &AnyMover, routes: impl IntoIterator<Item = &'a Route>, numbers: &[u16]) -> Vec<u64> {
    let bits = |cells: &[Cell]| cells.iter().fold(0, |bits, cell| bits | 1 << (cell.0 % 64));
    let mut footprints: Vec<u64> = mover.all().iter().map(|step| bits(&[step.from, step.to])).collect();
    for route in routes {
        let (from, to) = ends(route);
        for step in [Move { from, to }, Move { from: to, to: from }] {
            footprints[usize::from(numbers[code(step)])] |= bits(route);
        }
    }
    footprints
}

/// Multiplies out the sequences of up to two turns or pushes, the shorter first and then in order.
fn pairs(model: &Model, mover: &AnyMover) -> Vec<Vec<Pair>> {
    let all = mover.all();
    let are_pushes = model.blanks() == 1;
    let product = |steps: &[Move]| {
        let mut cells: Vec<u8> = model.all_cells().map(|cell| cell.0).collect();
        for &step in steps {
            mover.play(&mut cells, step);
        }
        cells
    };
    // Pushes can only stand in for each other if they start with the blank on the same cell.
    let start = |step: Move| are_pushes.then_some(step.to);
    let mut seen = HashSet::new();
    for &step in all {
        seen.insert((start(step), product(&[])));
        seen.insert((start(step), product(&[step])));
    }
    let mut pairs = vec![vec![Pair::default(); all.len()]; all.len()];
    for (&first, pairs) in all.iter().zip(&mut pairs) {
        for (&second, pair) in all.iter().zip(pairs) {
            if are_pushes && second.to != first.from {
                continue;
            }
            let both = product(&[first, second]);
            pair.commutes = !are_pushes && both == product(&[second, first]);
            pair.is_needless = !seen.insert((start(first), both));
        }
    }
    pairs
}
