//! Moves as text.

use retrotable_model::{Board, Boards, Cell};

use crate::advice::ReadAdvice;
use crate::labels::printable;
use crate::puzzle::Puzzle;

/// Up, left, right and down: the order of the cells that they lead to. Reversed, they are each other's opposites.
const LETTERS: [u8; 4] = *b"ULRD";

/// Why moves could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("`{}` is not a move: write {expected}", printable(.found))]
    NotAMove { found: String, expected: &'static str, advice: Option<ReadAdvice> },
    #[error("moves cannot be written as labels, because some of this puzzle's pieces are alike")]
    AlikePieces,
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

type Result<T> = std::result::Result<T, MoveError>;

/// A way to write the moves of one puzzle.
#[derive(Clone, Debug)]
pub struct Notation {
    puzzle: Puzzle,
    style: Style,
}

#[derive(Clone, Debug)]
enum Style {
    Letters(Letters),
    Cells,
    Labels,
}

#[derive(Clone, Debug)]
struct Letters {
    /// Each cell's row.
    rows: Box<[u8; 256]>,
    letters: [u8; 4],
}

/// Where some moves start: a `&Board`, or [one board of a batch](Self::in_batch).
///
/// The blank's [`Cell`] will do for every notation but [`Notation::label`].
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    blank: Cell,
    board: Option<(&'a Boards, usize)>,
}

impl<'a> Start<'a> {
    /// One board of a batch, which is not copied.
    ///
    /// # Panics
    /// If there is no such board.
    #[inline]
    pub fn in_batch(boards: &'a Boards, index: usize) -> Self {
        Self { blank: boards.blank(index), board: Some((boards, index)) }
    }

    fn board(self) -> Result<Board> {
        let (boards, index) = self.board.ok_or(MoveError::BoardNeeded)?;
        Ok(boards.board(index))
    }
}

impl<'a> From<&'a Board> for Start<'a> {
    #[inline]
    fn from(board: &'a Board) -> Self {
        Self::in_batch(board.as_batch(), 0)
    }
}

impl From<Cell> for Start<'_> {
    #[inline]
    fn from(blank: Cell) -> Self {
        Self { blank, board: None }
    }
}

impl Notation {
    /// `U D L R` for the way that the blank goes, as judges want it. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn blank(puzzle: &Puzzle) -> Self {
        Self::lettered(puzzle, LETTERS)
    }

    /// `U D L R` for the way that the tile goes. Where pieces do not slide, as [`cells`](Self::cells).
    pub fn tile(puzzle: &Puzzle) -> Self {
        let mut opposites = LETTERS;
        opposites.reverse();
        Self::lettered(puzzle, opposites)
    }

    /// The numbers of the cells that the pieces come from, set apart by spaces.
    pub fn cells(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), style: Style::Cells }
    }

    /// The labels of the pieces that move, set apart by spaces. Fails unless the pieces all differ.
    ///
    /// Its moves must [start](Start) from a whole board. Given only a cell, reading fails and writing panics.
    pub fn label(puzzle: &Puzzle) -> Result<Self> {
        if !puzzle.is_distinct() {
            return Err(MoveError::AlikePieces);
        }
        Ok(Self { puzzle: puzzle.clone(), style: Style::Labels })
    }

    fn lettered(puzzle: &Puzzle, letters: [u8; 4]) -> Self {
        if !puzzle.moves_by(0, 1) {
            return Self::cells(puzzle);
        }
        let mut rows = Box::new([0; 256]);
        for cell in puzzle.all_cells() {
            rows[cell.index()] = puzzle.place(cell).0 as u8;
        }
        Self { puzzle: puzzle.clone(), style: Style::Letters(Letters { rows, letters }) }
    }

    /// Whether moves are written as the numbers of cells.
    pub fn writes_cells(&self) -> bool {
        matches!(self.style, Style::Cells)
    }

    /// Whether moves are written as labels. Those are as the definition has them, and so may need escapes.
    #[inline]
    pub fn writes_labels(&self) -> bool {
        matches!(self.style, Style::Labels)
    }

    /// Appends a legal path of the blank.
    ///
    /// # Panics
    /// If moves are written as labels, and `start` is only a cell. It may also panic if the path has a cell that the
    /// puzzle lacks, or if `start` is another puzzle's board.
    #[inline]
    pub fn write<'a>(&self, start: impl Into<Start<'a>>, path: &[Cell], out: &mut Vec<u8>) {
        let start = start.into();
        match &self.style {
            Style::Letters(letters) => letters.write(start.blank, path, out),
            Style::Cells => Self::write_cells(path, b' ', out),
            Style::Labels => self.write_labels(start, path, out),
        }
    }

    fn write_labels(&self, start: Start, path: &[Cell], out: &mut Vec<u8>) {
        let mut board = start.board().expect("labels are written from a whole board");
        let mut blank = start.blank;
        for (step, &cell) in path.iter().enumerate() {
            if step > 0 {
                out.push(b' ');
            }
            out.extend_from_slice(self.puzzle.label(board.pieces()[cell.index()]).as_bytes());
            board.swap(blank, cell);
            blank = cell;
        }
    }

    /// Appends the numbers of some cells, with a separator between them.
    pub fn write_cells(cells: &[Cell], separator: u8, out: &mut Vec<u8>) {
        let mut end = out.len();
        out.resize(end + 4 * cells.len(), 0);
        for &Cell(cell) in cells {
            let digits = u32::from_le_bytes([b'0' + cell / 100, b'0' + cell / 10 % 10, b'0' + cell % 10, separator]);
            // All four bytes are stored each time, and the next number overwrites those too many.
            let leading_zeros = usize::from(cell < 100) + usize::from(cell < 10);
            out[end..end + 4].copy_from_slice(&(digits >> (8 * leading_zeros)).to_le_bytes());
            end += 4 - leading_zeros;
        }
        out.truncate(end - usize::from(!cells.is_empty()));
    }

    /// A legal path of the blank.
    ///
    /// # Panics
    /// As [`write`](Self::write) does.
    pub fn text<'a>(&self, start: impl Into<Start<'a>>, path: &[Cell]) -> String {
        let mut text = Vec::new();
        self.write(start, path, &mut text);
        String::from_utf8(text).expect("moves are text")
    }

    /// Reads moves, legal or not. Letters may be in either case, and a move off the board is read as the blank
    /// staying put.
    pub fn read<'a>(&self, start: impl Into<Start<'a>>, text: &str) -> Result<Vec<Cell>> {
        let start = start.into();
        match &self.style {
            Style::Letters(letters) => self.read_letters(letters, start.blank, text),
            Style::Cells => self.read_cells(text),
            Style::Labels => self.read_labels(start.board()?, text),
        }
    }

    fn read_letters(&self, letters: &Letters, mut blank: Cell, text: &str) -> Result<Vec<Cell>> {
        if blank.index() >= self.puzzle.cells() {
            return Err(MoveError::NoSuchCell(blank.0));
        }
        let advice = if self.puzzle.is_distinct() { ReadAdvice::LabelOrCellNotation } else { ReadAdvice::CellNotation };
        let mut path = Vec::new();
        for found in words(text).flat_map(|word| word.matches(|_| true)) {
            let known = LETTERS.into_iter().find(|&known| found.as_bytes().eq_ignore_ascii_case(&[known]));
            let letter = known.ok_or_else(|| not_a_move(found, "U, D, L or R", Some(&advice)))?;
            let neighbours = self.puzzle.neighbours(blank);
            blank = neighbours.iter().copied().find(|&cell| letters.of(blank, cell) == letter).unwrap_or(blank);
            path.push(blank);
        }
        Ok(path)
    }

    fn read_cells(&self, text: &str) -> Result<Vec<Cell>> {
        let advice = self.puzzle.is_distinct().then_some(&ReadAdvice::LabelNotation);
        let refuse = |word| not_a_move(word, "the number of a cell, from 0", advice);
        let cell = |word: &str| word.parse().ok().map(Cell).filter(|cell| cell.index() < self.puzzle.cells());
        words(text).map(|word| cell(word).ok_or_else(|| refuse(word))).collect()
    }

    fn read_labels(&self, mut board: Board, text: &str) -> Result<Vec<Cell>> {
        if !board.as_batch().belong_to(&self.puzzle) {
            return Err(MoveError::BoardNeeded);
        }
        let lexicon = self.puzzle.default_lexicon();
        let pieces = lexicon.read_labels(text).map_err(|found| not_a_move(&found, "the label of a piece", None))?;
        let mut path = Vec::new();
        for piece in pieces {
            let place = board.pieces().iter().position(|&other| other == piece).ok_or(MoveError::BoardNeeded)?;
            let cell = Cell(place as u8);
            board.swap(board.blank(), cell);
            path.push(cell);
        }
        Ok(path)
    }
}

impl Letters {
    fn write(&self, mut blank: Cell, path: &[Cell], out: &mut Vec<u8>) {
        out.extend(path.iter().map(|&cell| self.of(std::mem::replace(&mut blank, cell), cell)));
    }

    #[inline]
    fn of(&self, from: Cell, to: Cell) -> u8 {
        // Up is back and vertical, left is back, right is forward, and down is forward and vertical.
        let forward = to > from;
        let vertical = self.rows[from.index()] != self.rows[to.index()];
        self.letters[2 * usize::from(forward) + usize::from(forward == vertical)]
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[]\"'".contains(c)).filter(|word| !word.is_empty())
}

fn not_a_move(found: &str, expected: &'static str, advice: Option<&ReadAdvice>) -> MoveError {
    MoveError::NotAMove { found: found.chars().take(40).collect(), expected, advice: advice.cloned() }
}
