//! Help for players: hints and grades. Both are exact, whatever the solver's depth.

use retrotable_model::{Board, Boards, Cell, Distance, Move};

use crate::error::{Error, Result};
use crate::solver::Solver;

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
    /// `distances` are those of the start, and of the board after each legal move.
    pub(crate) fn new(distances: &[Distance], illegal: Option<usize>) -> Self {
        let played = distances.len() - 1;
        let mut grade =
            Self { illegal, played, start: distances[0], end: distances[played], wasted: 0, first_mistake: None };
        if let (Some(start), Some(end)) = (grade.start.moves(), grade.end.moves()) {
            grade.wasted = (played + usize::from(end)).saturating_sub(start.into());
            grade.first_mistake = distances.windows(2).position(|pair| pair[1] >= pair[0]);
        }
        grade
    }

    /// Whether every move is legal and the last ends at the goal.
    pub fn solves(&self) -> bool {
        self.illegal.is_none() && self.end == Distance::Moves(0)
    }
}

impl Solver {
    /// Every legal move with the distance after it: the best first, and equals in the order of the moves.
    pub fn hints(&self, board: &Board) -> Result<Vec<Hint>> {
        Ok(self.all_hints(board.as_batch())?.swap_remove(0))
    }

    /// The [`hints`](Self::hints) for each board.
    pub fn all_hints(&self, boards: &Boards) -> Result<Vec<Vec<Hint>>> {
        self.check_own(boards)?;
        let mut moved = Boards::new(self.puzzle());
        let mut steps = Vec::new();
        self.puzzle().expand(boards, &mut moved, |board, step| steps.push((board, step)));
        let blame_the_board = |error| match error {
            Error::TimeLimit { bound, before, .. } => {
                let (board, _) = steps[before.distances().len()];
                self.time_limit(boards.pieces(board), bound.saturating_sub(1))
            }
            error => error,
        };
        let mut distances = self.distances_within(&moved, None).map_err(blame_the_board)?.into_iter();
        let mut all = vec![Vec::new(); boards.len()];
        for of_one_board in steps.chunk_by(|a, b| a.0 == b.0) {
            let hint = |(&(_, step), distance): (&(usize, Move), _)| Hint { step, cell: step.from, distance };
            let mut hints: Vec<Hint> = of_one_board.iter().zip(&mut distances).map(hint).collect();
            hints.sort_by_key(|hint| (hint.distance, self.rank(hint.step)));
            all[of_one_board[0].0] = hints;
        }
        Ok(all)
    }

    /// Grades a player's moves, given as the cells that the blank moves to.
    pub fn grade(&self, board: &Board, path: &[Cell]) -> Result<Grade> {
        self.check_own(board.as_batch())?;
        self.check_has_paths()?;
        let blanks = std::iter::once(board.blank()).chain(path.iter().copied());
        let moves: Vec<Move> = path.iter().zip(blanks).map(|(&from, to)| Move { from, to }).collect();
        self.grade_moves(board, &moves)
    }

    /// Grades a player's moves.
    pub fn grade_moves(&self, board: &Board, moves: &[Move]) -> Result<Grade> {
        let boards = self.boards_along(board, moves)?;
        let played = boards.len() - 1;
        let illegal = (played < moves.len()).then_some(played);
        Ok(Grade::new(&self.distances_within(&boards, None)?, illegal))
    }

    /// The start, and the board after each move up to the first illegal one.
    pub(crate) fn boards_along(&self, board: &Board, moves: &[Move]) -> Result<Boards> {
        self.check_own(board.as_batch())?;
        let mut boards = board.as_batch().clone();
        let mut current = board.clone();
        for &step in moves {
            let Some(next) = self.puzzle().played(&current, step) else { break };
            boards.push(&next);
            current = next;
        }
        Ok(boards)
    }
}
