//! Checks the answers of other programs.

use retrotable_model::{Board, Distance, Move};
use retrotable_text::{MoveError, Notation};

use crate::error::{Error, Result};
use crate::play::Grade;
use crate::solver::Solver;

/// What somebody says of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// These moves solve it.
    Moves(Vec<Move>),
    /// No moves do.
    Unsolvable,
    /// None do within the solver's depth.
    MinusOne,
}

impl Answer {
    /// Reads moves, `unsolvable` or `-1`.
    pub fn read(notation: &Notation, board: &Board, text: &str) -> Result<Self, MoveError> {
        // `solve` goes on to name the goal.
        let claim = || text.split(':').next().unwrap_or(text).trim();
        match notation.read_moves(board, text) {
            Ok(moves) => Ok(Self::Moves(moves)),
            Err(_) if claim().eq_ignore_ascii_case("unsolvable") => Ok(Self::Unsolvable),
            Err(_) if claim() == "-1" => Ok(Self::MinusOne),
            Err(error) => Err(error),
        }
    }
}

/// Whether an answer is right, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest solution, or a true claim that there is none.
    Right,
    /// A solution, but not a shortest one.
    Longer,
    /// Legal moves that end elsewhere than at a goal.
    Unfinished,
    /// A move is not legal.
    Illegal,
    /// There is a solution after all.
    FalseClaim,
    /// Nothing wrong showed within the time limit.
    Undecided,
}

impl Verdict {
    /// One word, for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Longer => "longer",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::FalseClaim => "false_claim",
            Self::Undecided => "undecided",
        }
    }
}

/// What is known of an answer. A claim counts as no moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether it is right.
    pub verdict: Verdict,
    /// The first move that is not legal, counted from 0.
    pub illegal: Option<usize>,
    /// How many moves come before that, or all.
    pub played: usize,
    /// Whether every move is legal and the last ends at a goal.
    pub solves: bool,
    /// The grade or, if the board was too hard for the time limit, the fewest moves that it may need.
    pub grade: Result<Grade, u16>,
}

impl Solver {
    /// Judges an answer. The time limit is no error here: what needs no search is still told.
    pub fn judge(&self, board: &Board, answer: &Answer) -> Result<Judgement> {
        let (moves, depth) = match answer {
            Answer::Moves(moves) => (&moves[..], None),
            Answer::Unsolvable => (&[][..], None),
            Answer::MinusOne => (&[][..], self.depth()),
        };
        let (boards, illegal) = self.replay(board, moves)?;
        let played = boards.len() - 1;
        let solves = illegal.is_none() && self.puzzle().is_goal(boards.pieces(played));
        let (grade, start) = match self.distances_within(&boards, depth) {
            Ok(distances) => (Ok(Grade::new(&distances, illegal)), Some(distances[0])),
            Err(Error::TimeLimit { bound, before, .. }) => {
                let start = before.distances().first().copied();
                (Err(start.and_then(Distance::moves).unwrap_or(bound)), start)
            }
            Err(error) => return Err(error),
        };
        let least = grade.map_or_else(Some, |grade| grade.start.moves());
        let verdict = match answer {
            Answer::Moves(_) if illegal.is_some() => Verdict::Illegal,
            Answer::Moves(_) if !solves => Verdict::Unfinished,
            Answer::Moves(_) if least.map(usize::from) == Some(played) => Verdict::Right,
            Answer::Moves(_) if start.is_some() => Verdict::Longer,
            Answer::Moves(_) => Verdict::Undecided,
            _ => match start {
                Some(Distance::Moves(_)) => Verdict::FalseClaim,
                Some(_) => Verdict::Right,
                None if depth.is_none() && self.puzzle().solvability(board.pieces()) == Some(true) => {
                    Verdict::FalseClaim
                }
                None => Verdict::Undecided,
            },
        };
        Ok(Judgement { verdict, illegal, played, solves, grade })
    }
}
