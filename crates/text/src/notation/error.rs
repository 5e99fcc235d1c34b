use crate::advice::ReadAdvice;
use crate::labels::printable;

/// Why moves could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("`{}` is not a move: write {expected}", printable(.found))]
    NotAMove { found: String, expected: &'static str, advice: Option<ReadAdvice> },
    #[error("moves cannot be written as labels, because some of this puzzle's pieces are alike")]
    AlikePieces,
    #[error("moves cannot be written as labels, because in this puzzle a piece's label does not tell where it goes")]
    LabelTellsNoMove,
    #[error("`{}` is not a move: write the name of a turn ({})", printable(.found), printable(.names))]
    UnknownTurn { found: String, names: String },
    #[error("only moves that are written as U, D, L and R can be put in an order")]
    NoDirections,
    #[error("`{}` is no order of moves: write each of U, D, L and R once", printable(.0))]
    NotAnOrder(String),
    #[error("this puzzle's solutions are not paths: read them as moves")]
    NoPaths,
    #[error("moves that are written as labels start from a whole board of the puzzle, and not from a cell")]
    BoardNeeded,
    #[error("moves cannot start from cell {0}, which the puzzle does not have")]
    NoSuchCell(u8),
}

impl MoveError {
    /// The other notations that the moves may be in.
    pub fn advice(&self) -> Vec<ReadAdvice> {
        match self {
            Self::NotAMove { advice: Some(advice), .. } => vec![advice.clone()],
            _ => Vec::new(),
        }
    }
}

pub(super) type Result<T> = std::result::Result<T, MoveError>;

pub(super) fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}

pub(super) fn not_a_move(found: &str, expected: &'static str, advice: Option<&ReadAdvice>) -> MoveError {
    MoveError::NotAMove { found: shortened(found), expected, advice: advice.cloned() }
}
