//! Help for players: hints and grades. Both are exact, whatever the solver's depth.

use crate::{Board, Boards, Cell, Distance, Result, Solver};

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The cell that the blank moves to.
    pub cell: Cell,
    /// The distance after the move.
    pub distance: Distance,
}

/// How well a player's moves did. Moves are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The first move that is not legal. Only those before it are played.
    pub illegal: Option<usize>,
    /// How many moves were played.
    pub played: usize,
    /// The distance before the first move.
    pub start: Distance,
    /// The distance after the last move that was played.
    pub end: Distance,
    /// How much longer than a shortest solution the moves played are, when finished as well as possible.
    pub wasted: usize,
    /// The first move played that did not lead closer to the goal.
    pub first_mistake: Option<usize>,
}

impl Grade {
    /// Whether every move is legal and the last ends at the goal.
    pub fn solves(&self) -> bool {
        self.illegal.is_none() && self.end == Distance::Moves(0)
    }
}

impl Solver {
    /// Every legal move with the distance after it: the best first, and equals by cell.
    pub fn hints(&self, board: &Board) -> Result<Vec<Hint>> {
        Ok(self.all_hints(board.as_batch())?.swap_remove(0))
    }

    /// The [`hints`](Self::hints) for each board.
    pub fn all_hints(&self, boards: &Boards) -> Result<Vec<Vec<Hint>>> {
        let mut distances = self.distances_within(&self.neighbours(boards)?, None)?.into_iter();
        let hints = |board| {
            let cells = self.puzzle().neighbours(boards.blank(board)).iter();
            let mut hints: Vec<Hint> =
                cells.zip(&mut distances).map(|(&cell, distance)| Hint { cell, distance }).collect();
            hints.sort_by_key(|hint| hint.distance);
            hints
        };
        Ok((0..boards.len()).map(hints).collect())
    }

    /// Grades a player's moves, given as the cells that the blank moves to.
    pub fn grade(&self, board: &Board, moves: &[Cell]) -> Result<Grade> {
        self.check_own(board.as_batch())?;
        let (mut cells, mut boards) = (moves.iter(), Boards::new(self.puzzle()));
        std::iter::successors(Some(board.clone()), |board| self.puzzle().moved(board, *cells.next()?))
            .for_each(|board| boards.push(&board));
        let (distances, played) = (self.distances_within(&boards, None)?, boards.len() - 1);
        let (start, end) = (distances[0], distances[played]);
        let wasted =
            start.moves().zip(end.moves()).map(|(start, end)| (played + usize::from(end)).saturating_sub(start.into()));
        let first_mistake = wasted.and_then(|_| distances.windows(2).position(|pair| pair[1] >= pair[0]));
        let illegal = (played < moves.len()).then_some(played);
        Ok(Grade { illegal, played, start, end, wasted: wasted.unwrap_or(0), first_mistake })
    }

    /// The boards after each move from each board.
    pub(crate) fn neighbours(&self, boards: &Boards) -> Result<Boards> {
        self.check_own(boards)?;
        let mut moved = Boards::new(self.puzzle());
        for (at, blank) in (0..boards.len()).map(|at| (at, boards.blank(at))) {
            for &cell in self.puzzle().neighbours(blank) {
                moved.push_from(boards, at);
                moved.swap(moved.len() - 1, blank, cell);
            }
        }
        Ok(moved)
    }
}
