//! Moves as programs and pictures want them: as data, as numbers, and as the pieces that they carry.

use retrotable_model::rules::Moves;
use retrotable_model::{BLANK, Board, Cell, Move};

use crate::legend::Legend;

/// The moves that take the one blank from `blank` along a path.
pub(crate) fn along(mut blank: Cell, path: &[Cell]) -> impl Iterator<Item = Move> {
    path.iter().map(move |&from| Move { from, to: std::mem::replace(&mut blank, from) })
}

impl Legend {
    /// The moves as plain data, in one form for every puzzle.
    pub fn move_rules(&self) -> Moves {
        if let Some(wider) = self.wider() {
            return wider.moves().clone();
        }
        let routes = self.graph_of(BLANK).edges().iter().map(|&(low, high)| vec![low, high]).collect();
        Moves::Steps { gaits: vec![routes], gait_of: vec![0; self.counts().len() - 1] }
    }

    /// A move as one number. With exactly one blank it is the cell that the blank goes to. Otherwise it is
    /// `from * cells + to`, or the turn's place among the [names](Self::turn_names).
    #[inline]
    pub fn move_number(&self, step: Move) -> u16 {
        if self.blanks() == 1 {
            step.from.0.into()
        } else if self.turn_names().is_empty() {
            (step.from.index() * self.cells() + step.to.index()) as u16
        } else {
            step.turn() as u16
        }
    }

    /// The moves with these [numbers](Self::move_number), from `start` on. A number that no move has gives an
    /// illegal one.
    pub fn numbered_moves(&self, start: &Board, numbers: &[u16]) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::with_capacity(numbers.len());
        for &number in numbers {
            let step = self.numbered_move(start, moves.last(), number.into());
            moves.push(step.unwrap_or_default());
        }
        moves
    }

    fn numbered_move(&self, start: &Board, last: Option<&Move>, number: usize) -> Option<Move> {
        let cell = |index: usize| (index < self.cells()).then_some(Cell(index as u8));
        if self.blanks() == 1 {
            let to = last.map_or_else(|| start.blank(), |last| last.from);
            Some(Move { from: cell(number)?, to })
        } else if self.turn_names().is_empty() {
            Some(self.move_between(cell(number / self.cells())?, cell(number % self.cells())?))
        } else {
            (number < self.turn_names().len()).then(|| Move::of_turn(number))
        }
    }

    /// The move from one cell to another, legal or not. A swap is the same either way round.
    pub fn move_between(&self, from: Cell, to: Cell) -> Move {
        let is_swap = self.blanks() == 0;
        if is_swap && to < from { Move { from: to, to: from } } else { Move { from, to } }
    }

    /// For each piece that a legal move carries, the cell that it leaves and the cell that it reaches.
    pub fn carried(&self, before: &Board, step: Move) -> Vec<(Cell, Cell)> {
        let Some(wider) = self.wider() else { return vec![(step.from, step.to)] };
        let journeys = wider.mover().sources(step).into_iter().zip(self.all_cells());
        journeys.filter(|&(from, to)| from != to && before.pieces()[from.index()] != BLANK).collect()
    }
}
