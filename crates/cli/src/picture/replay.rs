use retrotable::{Board, Cell, Move, Notation, Piece, Puzzle, printable};

/// A board, and each board after it on the way to the goal.
pub struct Replay {
    pub frames: Vec<Frame>,
    pub solvable: bool,
}

pub struct Frame {
    /// Safe to print.
    pub caption: String,
    /// `None` where a goal takes any piece.
    pub pieces: Vec<Option<Piece>>,
    /// For each piece that has just moved, the cell that it left and the cell where it stands.
    pub carried: Vec<(Cell, Cell)>,
}

impl Replay {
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

    /// Whether the piece on a cell has just moved.
    pub fn marks(&self, cell: Cell) -> bool {
        self.carried.iter().any(|&(_, to)| to == cell)
    }
}
