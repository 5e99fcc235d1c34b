use std::sync::Arc;

use twox_hash::{XxHash3_64, XxHash3_128};

use crate::board::{Board, Boards, RawBoard, RawBoards, Stock};
use crate::counting::tally;
use crate::graph::Graph;
use crate::moves::{Move, Mover};
use crate::one_blank::OneBlank;
use crate::piece::{Cell, Piece, blank_of};
use crate::with_mover;

/// A puzzle's cells, pieces, moves and goal. Cheap to clone.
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
    one_blank: OneBlank,
}

impl Model {
    /// The goal has one blank, and numbers the other kinds as they appear. The edges are as [`Graph::new`] wants them.
    /// Only models with the same `spelling` take each other's boards, since a piece's number means nothing without it.
    pub fn new(goal: Vec<Piece>, edges: Vec<(Cell, Cell)>, spelling: &[u8]) -> Self {
        // Cached tables are filed by the id, so these bytes are settled.
        let mut essence = vec![(goal.len() - 1) as u8];
        essence.extend(&goal);
        essence.extend(edges.iter().flat_map(|&(a, b)| [a.0, b.0]));
        let id = XxHash3_128::oneshot(&essence);
        let stock = Stock { tag: XxHash3_64::oneshot_with_seed(id as u64, spelling), cells: goal.len() };

        let kinds = goal.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let counts = tally(goal.iter().copied(), kinds);
        let graph = Graph::new(goal.len(), edges);
        let most_moves = graph.cells().map(|cell| graph.neighbours(cell).len()).fold(1, usize::max);
        Self(Arc::new(Inner { id, stock, counts, most_moves, one_blank: OneBlank::new(graph, goal) }))
    }

    /// A hash of the moves and the goal. The name, the labels and the depth play no part in it.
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

    /// Whether no two pieces are alike.
    pub fn is_distinct(&self) -> bool {
        self.0.counts.len() == self.cells()
    }

    /// The goal.
    pub fn goal(&self) -> Board {
        Board::trusting(self, self.one_blank().goal())
    }

    /// Whether a board, given by its pieces, is the goal.
    pub fn is_goal(&self, pieces: &[Piece]) -> bool {
        pieces == self.one_blank().goal()
    }

    /// The puzzle as one with a single blank, for what holds only of those.
    #[inline]
    pub fn one_blank(&self) -> &OneBlank {
        &self.0.one_blank
    }

    /// A board's legal moves, in order.
    pub fn moves(&self, board: &Board) -> Vec<Move> {
        with_mover!(self, mover => mover.legal(self.pieces_of(board)).collect())
    }

    /// The board after a move, if that is legal. Any move may be given.
    pub fn played(&self, board: &Board, step: Move) -> Option<Board> {
        with_mover!(self, mover => {
            mover.legal(self.pieces_of(board)).find(|&legal| legal == step)?;
            let mut after = board.clone();
            mover.play(after.pieces_mut(), step);
            Some(after)
        })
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
        2.0 * self.one_blank().graph().edges().len() as f64 / self.cells() as f64
    }

    /// The cells one move away, in order.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        self.one_blank().graph().neighbours(cell)
    }

    /// The board after the blank moves to `cell`, if that is a legal move. Any cell may be given.
    pub fn moved(&self, board: &Board, cell: Cell) -> Option<Board> {
        self.played(board, Move { from: cell, to: blank_of(self.pieces_of(board)) })
    }

    /// Whether the blank can only return to a cell in an even number of moves.
    pub fn is_bipartite(&self) -> bool {
        self.one_blank().is_bipartite()
    }

    /// Whether a board, given by its pieces, lies at an odd distance, where that shows without a search.
    pub fn has_odd_distance(&self, pieces: &[Piece]) -> Option<bool> {
        self.is_bipartite().then(|| self.one_blank().is_odd(blank_of(pieces)))
    }

    /// Whether any sequence of moves leads from `board` to the goal. Exact, and needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        !self.is_proven_unsolvable(self.pieces_of(board))
    }

    /// Whether a theorem shows that a board, given by its pieces, has no solution.
    pub fn is_proven_unsolvable(&self, pieces: &[Piece]) -> bool {
        !self.one_blank().solvability().admits(pieces)
    }

    /// How many boards are solvable, unless that is 2^128 or more.
    pub fn solvable_boards(&self) -> Option<u128> {
        self.one_blank().solvability().boards()
    }

    /// Adds a uniformly random solvable board. `below(n)` must be uniform on `0..n`.
    ///
    /// # Panics
    /// If `boards` is another puzzle's batch.
    pub fn push_random(&self, below: &mut impl FnMut(usize) -> usize, boards: &mut Boards) {
        assert!(boards.belong_to(self), "a batch holds boards of one puzzle");
        self.one_blank().solvability().draw(below, &mut boards.grow(1)[..self.cells()]);
    }

    /// The first kind of piece of which `pieces` has the wrong number, and that number.
    pub fn miscount(&self, pieces: &[Piece]) -> Option<(Piece, usize)> {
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
