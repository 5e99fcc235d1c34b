//! Moves as text.

mod letters;

use retrotable_model::{Board, Boards, Cell, Move};

pub use self::letters::MoveOrder;
use self::letters::{LETTERS, Letters, spell_out};
use crate::advice::ReadAdvice;
use crate::labels::{number, printable};
use crate::puzzle::Puzzle;
use crate::read::list;
use crate::steps::along;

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

type Result<T> = std::result::Result<T, MoveError>;

/// A way to write the moves of one puzzle.
///
/// Unless the puzzle has exactly one blank, its only notation is that of [`moves`](Self::moves), which the other
/// constructors then give too.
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
    /// `FROM-TO`.
    Pairs,
    Turns,
}

/// Where some moves start: a `&Board`, or [one board of a batch](Self::in_batch).
///
/// The blank's [`Cell`] will do for every notation but [`Notation::label`].
#[derive(Clone, Copy, Debug)]
pub struct Start<'a>(Origin<'a>);

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Blank(Cell),
    Board(&'a Boards, usize),
}

impl<'a> Start<'a> {
    /// One board of a batch, which is not copied.
    ///
    /// # Panics
    /// If there is no such board.
    #[inline]
    pub fn in_batch(boards: &'a Boards, index: usize) -> Self {
        assert!(index < boards.len(), "the batch has no such board");
        Self(Origin::Board(boards, index))
    }

    /// Only asked in a puzzle with one blank.
    #[inline]
    fn blank(self) -> Cell {
        match self.0 {
            Origin::Blank(blank) => blank,
            Origin::Board(boards, index) => boards.blank(index),
        }
    }

    fn board(self) -> Result<Board> {
        let Origin::Board(boards, index) = self.0 else { return Err(MoveError::BoardNeeded) };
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
        Self(Origin::Blank(blank))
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
        if puzzle.blanks() != 1 {
            return Self::moves(puzzle);
        }
        Self { puzzle: puzzle.clone(), style: Style::Cells }
    }

    /// `FROM-TO` in the numbers of cells, or the names of turns, set apart by spaces. It suits every puzzle.
    pub fn moves(puzzle: &Puzzle) -> Self {
        let style = if puzzle.turn_names().is_empty() { Style::Pairs } else { Style::Turns };
        Self { puzzle: puzzle.clone(), style }
    }

    /// The labels of the pieces that move, set apart by spaces. Fails unless there is one blank and the pieces
    /// all differ. Of the pieces in a push, it names the last.
    ///
    /// Its moves must [start](Start) from a whole board. Given only a cell, reading fails and writing panics.
    pub fn label(puzzle: &Puzzle) -> Result<Self> {
        if puzzle.blanks() != 1 {
            return Err(MoveError::LabelTellsNoMove);
        }
        if !puzzle.is_distinct() {
            return Err(MoveError::AlikePieces);
        }
        Ok(Self { puzzle: puzzle.clone(), style: Style::Labels })
    }

    fn lettered(puzzle: &Puzzle, letters: [u8; 4]) -> Self {
        if puzzle.blanks() != 1 || !puzzle.moves_by(0, 1) {
            return Self::cells(puzzle);
        }
        Self { puzzle: puzzle.clone(), style: Style::Letters(Letters::new(puzzle, letters)) }
    }

    /// The same with `u d l r` in lower case. Labels and the names of turns stay as they are.
    pub fn lowercase(mut self) -> Self {
        if let Style::Letters(letters) = &mut self.style {
            letters.letters.make_ascii_lowercase();
        }
        self
    }

    /// Reads an order of the four directions, such as `dlru`. Fails unless moves are written as letters.
    pub fn order(&self, text: &str) -> Result<MoveOrder> {
        let Style::Letters(letters) = &self.style else { return Err(MoveError::NoDirections) };
        letters.order(text).ok_or_else(|| MoveError::NotAnOrder(shortened(text)))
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

    /// Whether moves are written in the definition's own words, as labels or the names of turns. Those may need escapes.
    #[inline]
    pub fn writes_names(&self) -> bool {
        matches!(self.style, Style::Labels | Style::Turns)
    }

    /// Appends legal moves.
    ///
    /// # Panics
    /// If moves are written as labels, and `start` is only a cell. It may also panic if a move or `start` is another
    /// puzzle's.
    #[inline]
    pub fn write_moves<'a>(
        &self,
        start: impl Into<Start<'a>>,
        moves: impl IntoIterator<Item = Move>,
        out: &mut Vec<u8>,
    ) {
        match &self.style {
            Style::Letters(letters) => out.extend(moves.into_iter().map(|step| letters.of(step.to, step.from))),
            Style::Cells => write_spaced(moves, out, |step, out| Self::write_cells(&[step.from], b' ', out)),
            Style::Labels => self.write_labels(start.into(), moves, out),
            Style::Pairs => write_spaced(moves, out, |step, out| Self::write_cells(&[step.from, step.to], b'-', out)),
            Style::Turns => {
                let names = self.puzzle.turn_names();
                write_spaced(moves, out, |step, out| out.extend_from_slice(names[step.turn()].as_bytes()));
            }
        }
    }

    /// Legal moves.
    ///
    /// # Panics
    /// As [`write_moves`](Self::write_moves) does.
    pub fn moves_text<'a>(&self, start: impl Into<Start<'a>>, moves: impl IntoIterator<Item = Move>) -> String {
        let mut text = Vec::new();
        self.write_moves(start, moves, &mut text);
        String::from_utf8(text).expect("moves are text")
    }

    /// Appends a legal path of the blank, in a puzzle that has exactly one.
    ///
    /// # Panics
    /// If moves are written as labels, and `start` is only a cell. It may also panic if the path has a cell that the
    /// puzzle lacks, or if `start` is another puzzle's board.
    #[inline]
    pub fn write<'a>(&self, start: impl Into<Start<'a>>, path: &[Cell], out: &mut Vec<u8>) {
        let start = start.into();
        match &self.style {
            Style::Letters(letters) => letters.write(start.blank(), path, out),
            Style::Cells => Self::write_cells(path, b' ', out),
            _ => self.write_moves(start, along(start.blank(), path), out),
        }
    }

    fn write_labels(&self, start: Start, moves: impl IntoIterator<Item = Move>, out: &mut Vec<u8>) {
        let mut board = start.board().expect("labels are written from a whole board");
        write_spaced(moves, out, |step, out| {
            out.extend_from_slice(self.puzzle.label(board.pieces()[step.from.index()]).as_bytes());
            self.advance(&mut board, step);
        });
    }

    /// Makes a move of the one blank. Nothing after an illegal move counts, so any board will do then.
    #[inline]
    fn advance(&self, board: &mut Board, step: Move) {
        if self.puzzle.one_blank().is_some() {
            board.swap(step.from, step.to);
        } else if let Some(after) = self.puzzle.played(board, step) {
            *board = after;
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

    /// Reads moves, legal or not. Every notation but that of turns also reads `FROM-TO`, and a swap either way round.
    /// Letters may be in either case, or whole words, each with a repeat count after it. A move off the board is read as the blank staying put.
    pub fn read_moves<'a>(&self, start: impl Into<Start<'a>>, text: &str) -> Result<Vec<Move>> {
        let start = start.into();
        let path = match &self.style {
            Style::Pairs => return self.read_pairs(text),
            Style::Turns => return self.read_turns(text),
            Style::Letters(letters) => self.read_letters(letters, start.blank(), text),
            Style::Cells => self.read_cells(text),
            Style::Labels => self.read_labels(start.board()?, text),
        };
        match path {
            Ok(path) => Ok(along(start.blank(), &path).collect()),
            // Labels go first, since one may look like a pair.
            Err(_) if words(text).next().and_then(pair).is_some() => self.read_pairs(text),
            Err(error) => Err(error),
        }
    }

    /// The same as a path, in a puzzle with exactly one blank. A move to any other cell than the blank's is read as
    /// the blank staying put.
    pub fn read<'a>(&self, start: impl Into<Start<'a>>, text: &str) -> Result<Vec<Cell>> {
        if self.puzzle.blanks() != 1 {
            return Err(MoveError::NoPaths);
        }
        let start = start.into();
        let moves = self.read_moves(start, text)?;
        let mut blank = start.blank();
        let mut path = Vec::new();
        for step in moves {
            if step.to == blank {
                blank = step.from;
            }
            path.push(blank);
        }
        Ok(path)
    }

    fn read_pairs(&self, text: &str) -> Result<Vec<Move>> {
        let cell = |number: u64| (number < self.puzzle.cells() as u64).then_some(Cell(number as u8));
        let step = |word: &str| {
            let (from, to) = pair(word)?;
            Some(self.puzzle.move_between(cell(from)?, cell(to)?))
        };
        let refuse = |word| not_a_move(word, "FROM-TO, with the numbers of two cells, from 0", None);
        words(text).map(|word| step(word).ok_or_else(|| refuse(word))).collect()
    }

    fn read_turns(&self, text: &str) -> Result<Vec<Move>> {
        let names = self.puzzle.turn_names();
        let find = |word: &str| names.iter().position(|name| name == word);
        // An apostrophe belongs to the name, unless a pair of them quotes one.
        let find_quoted = |word: &str| find(word.strip_prefix('\'')?.strip_suffix('\'')?);
        let mut moves = Vec::new();
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let Some(turn) = find(word).or_else(|| find_quoted(word)) else {
                return Err(MoveError::UnknownTurn { found: shortened(word), names: list(names.iter()) });
            };
            moves.push(Move::of_turn(turn));
        }
        Ok(moves)
    }

    fn read_letters(&self, letters: &Letters, mut blank: Cell, text: &str) -> Result<Vec<Cell>> {
        if blank.index() >= self.puzzle.cells() {
            return Err(MoveError::NoSuchCell(blank.0));
        }
        let advice = if self.puzzle.is_distinct() { ReadAdvice::LabelOrCellNotation } else { ReadAdvice::CellNotation };
        let mut wanted = Vec::with_capacity(text.len());
        for word in words(text) {
            spell_out(word, &mut wanted).map_err(|found| not_a_move(found, "U, D, L or R", Some(&advice)))?;
        }
        let mut path = Vec::with_capacity(wanted.len());
        for letter in wanted {
            let leads_there = |&cell: &Cell| letters.of(blank, cell).eq_ignore_ascii_case(&letter);
            blank = self.puzzle.neighbours(blank).iter().copied().find(leads_there).unwrap_or(blank);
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
            let to = board.blank();
            self.advance(&mut board, Move { from: cell, to });
            path.push(cell);
        }
        Ok(path)
    }
}

fn write_spaced(moves: impl IntoIterator<Item = Move>, out: &mut Vec<u8>, mut write: impl FnMut(Move, &mut Vec<u8>)) {
    for (index, step) in moves.into_iter().enumerate() {
        if index > 0 {
            out.push(b' ');
        }
        write(step, out);
    }
}

/// The two numbers of `FROM-TO`.
fn pair(word: &str) -> Option<(u64, u64)> {
    let (from, to) = word.split_once('-')?;
    number(from).zip(number(to))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| is_separator(c) || c == '\'').filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;[]\"".contains(c)
}

fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}

fn not_a_move(found: &str, expected: &'static str, advice: Option<&ReadAdvice>) -> MoveError {
    MoveError::NotAMove { found: shortened(found), expected, advice: advice.cloned() }
}
