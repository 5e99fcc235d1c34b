use retrotable_model::{Board, Cell, Move, Piece};
use retrotable_text::{Notation, Puzzle, printable};

/// Of a longer list of goals, people are shown only so many.
pub const GOALS_SHOWN: usize = 4;

/// A board, and each board after it on the way to the goal.
pub struct Replay {
    /// The start comes first.
    pub frames: Vec<Frame>,
    /// If not, the start is the only frame.
    pub solvable: bool,
}

/// One board of a picture.
pub struct Frame {
    /// Safe to print.
    pub caption: String,
    /// `None` where a goal takes any piece.
    pub pieces: Vec<Option<Piece>>,
    /// For each piece that has just moved, the cell that it left and the cell where it stands.
    pub carried: Vec<(Cell, Cell)>,
}

impl Replay {
    /// `moves` must be legal, or `None` if there is no solution.
    pub fn new(puzzle: &Puzzle, start: &Board, moves: Option<&[Move]>, notation: &Notation) -> Self {
        let pieces = |board: &Board| board.pieces().iter().copied().map(Some).collect();
        let mut board = start.clone();
        let mut frames = vec![Frame::still("start", pieces(&board))];
        for (&step, number) in moves.unwrap_or_default().iter().zip(1..) {
            let from = if notation.writes_cells() { "from " } else { "" };
            let caption = format!("{number}: {from}{}", printable(&notation.moves_text(&board, [step])));
            let carried = puzzle.carried(&board, step);
            board = puzzle.played(&board, step).expect("a solution is legal");
            frames.push(Frame { caption, pieces: pieces(&board), carried });
        }
        Self { frames, solvable: moves.is_some() }
    }
}

impl Frame {
    /// One in which nothing has moved.
    pub fn still(caption: &str, pieces: Vec<Option<Piece>>) -> Self {
        Self { caption: caption.into(), pieces, carried: Vec::new() }
    }

    /// One for each of the first few goals.
    pub fn goals(puzzle: &Puzzle, caption: &str) -> Vec<Self> {
        let shown = puzzle.goal_patterns().into_iter().take(GOALS_SHOWN);
        shown.map(|goal| Self::still(caption, goal)).collect()
    }

    /// Whether the piece on a cell has just moved.
    pub fn marks(&self, cell: Cell) -> bool {
        self.carried.iter().any(|&(_, to)| to == cell)
    }
}
