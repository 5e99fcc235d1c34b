use retrotable::{Board, Cell, Notation, printable};

/// A board, and each board after it on the way to the goal.
pub struct Replay {
    pub frames: Vec<Frame>,
    pub solvable: bool,
}

pub struct Frame {
    /// Safe to print.
    pub caption: String,
    pub board: Board,
    /// Where the piece that has just moved stands. It came from the blank's cell.
    pub moved: Option<Cell>,
}

impl Replay {
    pub fn new(start: &Board, path: Option<&[Cell]>, notation: &Notation) -> Self {
        let mut board = start.clone();
        let mut frames = vec![Frame { caption: "start".into(), board: board.clone(), moved: None }];
        for (&cell, step) in path.unwrap_or_default().iter().zip(1..) {
            let from = if notation.writes_cells() { "from " } else { "" };
            let caption = format!("{step}: {from}{}", printable(&notation.text(&board, &[cell])));
            let blank = board.blank();
            board.swap(blank, cell);
            frames.push(Frame { caption, board: board.clone(), moved: Some(blank) });
        }
        Self { frames, solvable: path.is_some() }
    }
}
