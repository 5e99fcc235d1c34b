//! Each legal move, with the distance that it leads to.

use retrotable_model::{Board, Boards, Cell, Distance, Model, Move};

use crate::error::QueryError;
use crate::table::Table;

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub step: Move,
    /// The cell that its piece comes from, which is where the blank goes. It means nothing for a turn.
    pub cell: Cell,
    /// The distance after the move.
    pub distance: Distance,
}

impl Table {
    /// Every legal move with the distance after it: the best first, and equals in the order of the moves.
    pub fn hints(&self, board: &Board) -> Result<Vec<Hint>, QueryError> {
        Ok(self.all_hints(board.as_batch())?.swap_remove(0))
    }

    /// The [`hints`](Self::hints) for each board.
    pub fn all_hints(&self, boards: &Boards) -> Result<Vec<Vec<Hint>>, QueryError> {
        self.holding_for(boards)?;
        let (mut lists, moved) = HintLists::new(self.puzzle(), boards);
        let mut all = Vec::with_capacity(boards.len());
        lists.take(&self.distances(&moved)?, &|_| 0, &mut |_, hints| {
            all.push(hints.to_vec());
            Ok::<(), QueryError>(())
        })?;
        Ok(all)
    }
}

/// Sorts the distances after the moves of a batch into hints, as they become known.
pub struct HintLists {
    /// Each legal move, after the index of its board.
    steps: Vec<(usize, Move)>,
    /// How many of those have their distances.
    known: usize,
    boards: usize,
    /// The first board that is not done, and its hints so far.
    board: usize,
    hints: Vec<Hint>,
}

impl HintLists {
    /// With the board after each move, whose distances it wants.
    pub fn new(model: &Model, boards: &Boards) -> (Self, Boards) {
        let mut moved = Boards::new(model);
        let mut steps = Vec::new();
        model.expand(boards, &mut moved, |board, step| steps.push((board, step)));
        (Self { steps, known: 0, boards: boards.len(), board: 0, hints: Vec::new() }, moved)
    }

    /// The first board that is not done.
    pub fn board(&self) -> usize {
        self.board
    }

    /// Takes the next distances, and hands each board that is then done to `found`. Ties go by `rank`.
    pub fn take<E>(
        &mut self,
        distances: &[Distance],
        rank: &impl Fn(Move) -> u8,
        found: &mut impl FnMut(usize, &[Hint]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut distances = distances.iter();
        loop {
            let next = self.steps.get(self.known).copied();
            while self.board < next.map_or(self.boards, |(board, _)| board) {
                found(self.board, &self.hints)?;
                self.hints.clear();
                self.board += 1;
            }
            let Some(((_, step), &distance)) = next.zip(distances.next()) else { return Ok(()) };
            let place = self.hints.partition_point(|hint| (hint.distance, rank(hint.step)) <= (distance, rank(step)));
            self.hints.insert(place, Hint { step, cell: step.from, distance });
            self.known += 1;
        }
    }
}
