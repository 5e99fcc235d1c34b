use std::sync::{Arc, OnceLock};

use twox_hash::{XxHash3_64, XxHash3_128};

use crate::board::{Board, Boards, RawBoard, RawBoards, Stock};
use crate::counting::tally;
use crate::graph::Graph;
use crate::moves::{Move, Mover};
use crate::one_blank::OneBlank;
use crate::piece::{BLANK, Cell, Piece, blank_of};
use crate::rules::Rules;
use crate::wider::{Parity, Wider};

/// A puzzle's cells, pieces, moves and goals. Cheap to clone.
///
/// # Panics
/// The methods that take a [`Board`] panic if it is another puzzle's, and those that take a [`Cell`] if the puzzle
/// has no such cell, unless they say otherwise.
#[derive(Clone, Debug)]
pub struct Model(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    id: u128,
    stock: Stock,
    counts: Vec<usize>,
    most_moves: usize,
    family: Family,
    /// Of a wider puzzle.
    parity: OnceLock<Option<Parity>>,
}

/// The two sorts of puzzle. Code that is quicker for the first, or only holds of it, asks for it by type.
#[derive(Debug)]
pub enum Family {
    /// One blank, one goal, and the same steps for every piece.
    OneBlank(OneBlank),
    /// Any other.
    Wider(Wider),
}

/// Runs an expression with `$mover` standing for a [`Model`]'s [`Mover`].
#[macro_export]
macro_rules! with_mover {
    ($model:expr, $mover:ident => $body:expr) => {
        match $model.family() {
            $crate::Family::OneBlank($mover) => $body,
            $crate::Family::Wider(wider) => {
                let $mover = wider.mover();
                $body
            }
        }
    };
}

impl Model {
    /// `pieces` is an arrangement whose kinds are numbered as they appear, and which passes [`Rules::check`].
    /// Only models with the same `spelling` take each other's boards, since a piece's number means nothing without it.
    pub fn new(pieces: Vec<Piece>, rules: Rules, spelling: &[u8]) -> Self {
        let mut essence = vec![(pieces.len() - 1) as u8];
        essence.extend(&pieces);
        rules.essence(&mut essence);
        let id = XxHash3_128::oneshot(&essence);
        let stock = Stock { tag: XxHash3_64::oneshot_with_seed(id as u64, spelling), cells: pieces.len() };

        let kinds = pieces.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let counts = tally(pieces.iter().copied(), kinds);
        let family = match rules {
            Rules::OneBlank { edges } => Family::OneBlank(OneBlank::new(Graph::new(pieces.len(), edges), pieces)),
            Rules::Wider { goals, moves } => Family::Wider(Wider::new(pieces, &counts, goals, moves)),
        };
        let most_moves = match &family {
            Family::OneBlank(one_blank) => one_blank.graph().most_neighbours(),
            Family::Wider(wider) => wider.most_moves(),
        };
        Self(Arc::new(Inner { id, stock, counts, most_moves: most_moves.max(1), family, parity: OnceLock::new() }))
    }

    /// A hash of the moves and the goals. The name, the labels and the depth play no part in it.
    #[inline]
    pub fn id(&self) -> u128 {
        self.0.id
    }

    /// How many cells there are.
    #[inline]
    pub fn cells(&self) -> usize {
        self.0.stock.cells
    }

    /// Every cell, in order.
    pub fn all_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::first(self.cells())
    }

    /// How many pieces there are of each kind, starting with the blank.
    pub fn counts(&self) -> &[usize] {
        &self.0.counts
    }

    /// How many cells are empty. If it is exactly one, a solution can be given as a path.
    #[inline]
    pub fn blanks(&self) -> usize {
        self.0.counts[usize::from(BLANK)]
    }

    /// Whether no two cells ever hold the same, not even two blanks.
    pub fn is_distinct(&self) -> bool {
        self.0.counts.len() == self.cells() + usize::from(self.blanks() == 0) && self.blanks() <= 1
    }

    /// Which sort of puzzle it is.
    #[inline]
    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// The puzzle as one of the first family, if it is.
    #[inline]
    pub fn one_blank(&self) -> Option<&OneBlank> {
        match self.family() {
            Family::OneBlank(one_blank) => Some(one_blank),
            Family::Wider(_) => None,
        }
    }

    /// The puzzle as one of the second family, if it is.
    #[inline]
    pub fn wider(&self) -> Option<&Wider> {
        match self.family() {
            Family::OneBlank(_) => None,
            Family::Wider(wider) => Some(wider),
        }
    }

    /// The goal; of several, the first.
    pub fn goal(&self) -> Board {
        Board::trusting(self, &self.goal_boards().next().expect("every puzzle has a goal"))
    }

    /// The pieces of every solved board. One that matches several patterns comes once for each.
    pub fn goal_boards(&self) -> Box<dyn Iterator<Item = Vec<Piece>> + Send + '_> {
        match self.family() {
            Family::OneBlank(one_blank) => Box::new(std::iter::once(one_blank.goal().to_vec())),
            Family::Wider(wider) => Box::new(wider.goals().boards()),
        }
    }

    /// How many [`goal_boards`](Self::goal_boards) there are, or `u128::MAX` if more.
    pub fn goal_count(&self) -> u128 {
        self.wider().map_or(1, |wider| wider.goals().count())
    }

    /// Whether a board, given by its pieces, is solved.
    #[inline]
    pub fn is_goal(&self, pieces: &[Piece]) -> bool {
        match self.family() {
            Family::OneBlank(one_blank) => pieces == one_blank.goal(),
            Family::Wider(wider) => wider.goals().hold(pieces),
        }
    }

    /// A board's legal moves, in order.
    pub fn moves(&self, board: &Board) -> Vec<Move> {
        with_mover!(self, mover => mover.legal(self.pieces_of(board)).collect())
    }

    /// The board after a move, if that is legal. Any move may be given.
    pub fn played(&self, board: &Board, step: Move) -> Option<Board> {
        let pieces = self.pieces_of(board);
        with_mover!(self, mover => mover.is_legal(pieces, step).then(|| {
            let mut after = board.clone();
            mover.play(after.pieces_mut(), step);
            after
        }))
    }

    /// The start, and the board after each move up to the first illegal one. Any moves may be given.
    pub fn boards_along(&self, start: &Board, moves: &[Move]) -> Boards {
        let mut boards = Boards::new(self);
        boards.push(start);
        let mut current = start.clone();
        with_mover!(self, mover => {
            for &step in moves {
                if !mover.is_legal(current.pieces(), step) {
                    break;
                }
                mover.play(current.pieces_mut(), step);
                boards.push(&current);
            }
        });
        boards
    }

    /// The board after the blank moves to `cell`, if there is exactly one blank and that is a legal move.
    /// Any cell may be given.
    pub fn moved(&self, board: &Board, cell: Cell) -> Option<Board> {
        let blank = (self.blanks() == 1).then(|| blank_of(self.pieces_of(board)))?;
        self.played(board, Move { from: cell, to: blank })
    }

    /// Appends to `after` the board after each legal move of each of `boards`, and tells `visit` of each:
    /// the index of the board that it came from, and the move.
    ///
    /// # Panics
    /// If either batch is another puzzle's.
    pub fn expand(&self, boards: &Boards, after: &mut Boards, mut visit: impl FnMut(usize, Move)) {
        assert!(boards.belong_to(self), "the boards belong to another puzzle");
        with_mover!(self, mover => {
            for (index, pieces) in boards.iter().enumerate() {
                for step in mover.legal(pieces) {
                    after.push_from(boards, index);
                    mover.play(after.pieces_mut(after.len() - 1), step);
                    visit(index, step);
                }
            }
        });
    }

    /// The most legal moves that any board has, and at least 1.
    #[inline]
    pub fn most_moves(&self) -> usize {
        self.0.most_moves
    }

    /// About how many legal moves a board has.
    pub fn mean_moves(&self) -> f64 {
        match self.family() {
            Family::OneBlank(one_blank) => 2.0 * one_blank.graph().edges().len() as f64 / self.cells() as f64,
            Family::Wider(wider) => wider.mean_moves(self.counts()),
        }
    }

    /// The cells that one move can take a piece of this kind between. For the blank, those of any kind.
    #[inline]
    pub fn graph_of(&self, piece: Piece) -> &Graph {
        match self.family() {
            Family::OneBlank(one_blank) => one_blank.graph(),
            Family::Wider(wider) => wider.graph_of(piece),
        }
    }

    /// The cells one move away, in order.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        self.graph_of(BLANK).neighbours(cell)
    }

    /// Whether there is one blank and one goal, and the blank's cell tells whether a distance is odd.
    #[inline]
    pub fn is_bipartite(&self) -> bool {
        self.one_blank().is_some_and(OneBlank::is_bipartite)
    }

    /// Whether a solvable board, given by its pieces, lies at an odd distance, where that shows without a search. It
    /// does for all of a puzzle's boards, or for none.
    #[inline]
    pub fn has_odd_distance(&self, pieces: &[Piece]) -> Option<bool> {
        match self.family() {
            Family::OneBlank(one_blank) => one_blank.is_bipartite().then(|| one_blank.is_odd(blank_of(pieces))),
            Family::Wider(_) => Some(self.wider_parity()?.is_odd(pieces)),
        }
    }

    /// Whether a wider puzzle's solvable boards with these blank cells lie at odd distances, if those cells tell.
    pub fn has_odd_blanks(&self, blanks: &[Cell]) -> Option<bool> {
        self.wider_parity()?.by_blanks(blanks)
    }

    /// Whether the blank cells alone tell whether a distance is odd.
    pub fn has_parity_by_blanks(&self) -> bool {
        self.is_bipartite() || self.has_odd_blanks(&[]).is_some()
    }

    fn wider_parity(&self) -> Option<&Parity> {
        self.0.parity.get_or_init(|| Parity::new(self, self.wider()?)).as_ref()
    }

    /// Whether a board, given by its pieces, can be solved, if a theorem or an invariant tells.
    pub fn solvability(&self, pieces: &[Piece]) -> Option<bool> {
        match self.family() {
            Family::OneBlank(one_blank) => Some(one_blank.solvability().admits(pieces)),
            Family::Wider(wider) => wider.solvability().verdict(pieces),
        }
    }

    /// Whether a theorem or an invariant shows that a board, given by its pieces, has no solution.
    pub fn is_proven_unsolvable(&self, pieces: &[Piece]) -> bool {
        self.solvability(pieces) == Some(false)
    }

    /// Whether any sequence of moves leads from `board` to the goal. Exact, and needs no table.
    ///
    /// # Panics
    /// If no theorem tells, which can only be where [`knows_solvable_boards`](Self::knows_solvable_boards) is false.
    /// A solver's `is_solvable` answers for every puzzle.
    pub fn is_solvable(&self, board: &Board) -> bool {
        self.solvability(self.pieces_of(board)).expect("only a table or a search can tell: ask the solver")
    }

    /// Whether a theorem tells which boards are solvable, and how many. It does for every puzzle of the first family.
    pub fn knows_solvable_boards(&self) -> bool {
        self.wider().is_none_or(|wider| wider.solvability().is_complete())
    }

    /// How many boards are solvable, if that is [known](Self::knows_solvable_boards) and less than 2^128.
    pub fn solvable_boards(&self) -> Option<u128> {
        self.most_solvable_boards().filter(|_| self.knows_solvable_boards())
    }

    /// No more boards than this are solvable, where a theorem gives a bound below 2^128.
    pub fn most_solvable_boards(&self) -> Option<u128> {
        match self.family() {
            Family::OneBlank(one_blank) => one_blank.solvability().boards(),
            Family::Wider(wider) => wider.solvability().most_boards(wider.goals()),
        }
    }

    /// Whether solvable boards can be drawn without a table. They can where they are known, and where the turns'
    /// group is.
    pub fn can_draw(&self) -> bool {
        self.wider().is_none_or(|wider| wider.solvability().can_draw())
    }

    /// Adds a uniformly random solvable board. `below(n)` must be uniform on `0..n`.
    ///
    /// # Panics
    /// Unless the puzzle [can draw](Self::can_draw) boards, or if `boards` is another puzzle's batch.
    pub fn push_random(&self, below: &mut impl FnMut(usize) -> usize, boards: &mut Boards) {
        assert!(boards.belong_to(self), "a batch holds boards of one puzzle");
        let board = &mut boards.grow(1)[..self.cells()];
        match self.family() {
            Family::OneBlank(one_blank) => one_blank.solvability().draw(below, board),
            Family::Wider(wider) => wider.solvability().draw(below, board),
        }
    }

    /// The first kind of piece of which `pieces` has the wrong number, and that number.
    #[inline]
    pub fn miscount(&self, pieces: &[Piece]) -> Option<(Piece, usize)> {
        // Where all differ, it is enough that each is there.
        let is_right = self.is_distinct() && self.cells() < 63 && pieces.len() == self.cells() && {
            let found = pieces.iter().fold(0u64, |kinds, &piece| kinds | 1 << piece.min(63));
            found == ((1 << self.cells()) - 1) << (1 - self.blanks())
        };
        if is_right { None } else { self.count_each_kind(pieces) }
    }

    fn count_each_kind(&self, pieces: &[Piece]) -> Option<(Piece, usize)> {
        let mut found = [0u16; 256];
        for &piece in pieces {
            found[usize::from(piece)] += 1;
        }
        let found = |kind: usize| usize::from(found[kind]);
        let kinds = 0..self.counts().len();
        // A piece too many is what the eye finds first.
        let too_many = kinds.clone().find(|&kind| found(kind) > self.counts()[kind]);
        let kind = too_many.or_else(|| kinds.clone().find(|&kind| found(kind) < self.counts()[kind]))?;
        Some((kind as Piece, found(kind)))
    }

    fn pieces_of<'a>(&self, board: &'a Board) -> &'a [Piece] {
        assert!(board.as_batch().belong_to(self), "the board belongs to another puzzle");
        board.pieces()
    }
}

impl AsRef<Stock> for Model {
    #[inline]
    fn as_ref(&self) -> &Stock {
        &self.0.stock
    }
}
