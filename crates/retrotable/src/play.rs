//! Help for players: hints and grades. Both are exact, whatever the solver's depth.

use retrotable_model::{Board, Boards, Cell, Distance, Move};
use retrotable_query::Hint;
use retrotable_query::internal::HintLists;

use crate::error::{Error, Result};
use crate::solver::Solver;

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
        let mut all = Vec::with_capacity(boards.len());
        self.hints_as_found(boards, |_, hints| {
            all.push(hints.to_vec());
            Ok(())
        })?;
        Ok(all)
    }

    /// Hands each board's index and [`hints`](Self::hints) to `found`, in order and as soon as they are known.
    pub fn hints_as_found(&self, boards: &Boards, mut found: impl FnMut(usize, &[Hint]) -> Result<()>) -> Result<()> {
        self.check_own(boards)?;
        let (mut lists, moved) = HintLists::new(self.puzzle(), boards);
        let mut take = |distances: &[Distance]| lists.take(distances, &|step| self.rank(step), &mut found);
        // Boards with no move are done before any distance is known.
        take(&[])?;
        match self.with_depth(None).distances_as_found(&moved, |_, distances| take(distances)) {
            Err(Error::TimeLimit { bound, .. }) => {
                Err(self.time_limit(boards.pieces(lists.board()), bound.saturating_sub(1)))
            }
            outcome => outcome,
        }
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
        let (boards, illegal) = self.replay(board, moves)?;
        Ok(Grade::new(&self.distances_within(&boards, None)?, illegal))
    }

    /// The start and the board after each legal move, with the index of the first move that is not.
    pub(crate) fn replay(&self, board: &Board, moves: &[Move]) -> Result<(Boards, Option<usize>)> {
        self.check_own(board.as_batch())?;
        let boards = self.puzzle().boards_along(board, moves);
        let played = boards.len() - 1;
        Ok((boards, (played < moves.len()).then_some(played)))
    }
}
