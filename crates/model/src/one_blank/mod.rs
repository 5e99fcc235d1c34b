//! Puzzles in which a move swaps the one blank with the piece on a neighbouring cell.

mod orbit;
mod solvability;

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use self::solvability::Solvability;
use crate::graph::Graph;
use crate::moves::{Move, Mover};
use crate::piece::{BLANK, Cell, Piece, blank_of};

/// What follows from there being one blank, one goal, and the same moves for every piece.
#[derive(Debug)]
pub struct OneBlank {
    graph: Graph,
    goal: Vec<Piece>,
    /// By the blank's cell.
    moves: Vec<Vec<Move>>,
    /// The steps from each cell to the blank's goal cell.
    homeward: Vec<Option<u8>>,
    bipartite: bool,
    solvability: OnceLock<Solvability>,
}

impl OneBlank {
    pub(crate) fn new(graph: Graph, goal: Vec<Piece>) -> Self {
        let moves_to = |to: Cell| graph.neighbours(to).iter().map(|&from| Move { from, to }).collect();
        let moves = graph.cells().map(moves_to).collect();
        let homeward = graph.steps_from([blank_of(&goal)]);
        let level = |cell: Cell| homeward[cell.index()];
        let bipartite = graph.edges().iter().all(|&(a, b)| level(a).is_none() || level(a) != level(b));
        Self { graph, goal, moves, homeward, bipartite, solvability: OnceLock::new() }
    }

    /// The cells and the steps between them.
    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The piece on each cell of the goal.
    pub fn goal(&self) -> &[Piece] {
        &self.goal
    }

    /// The moves of a board that has its blank on `blank`, in order.
    #[inline]
    pub fn moves_to(&self, blank: Cell) -> &[Move] {
        &self.moves[blank.index()]
    }

    /// The moves that the blank needs from `cell` to its goal cell, if it can get there.
    #[inline]
    pub fn homeward(&self, cell: Cell) -> Option<u8> {
        self.homeward[cell.index()]
    }

    /// Whether the blank can only return to a cell in an even number of moves.
    #[inline]
    pub fn is_bipartite(&self) -> bool {
        self.bipartite
    }

    /// Whether the graph is bipartite and boards with the blank on `cell` lie at odd distances.
    pub fn is_odd(&self, cell: Cell) -> bool {
        self.bipartite && self.homeward(cell).is_some_and(|steps| steps % 2 == 1)
    }

    /// The goal, after the blank has walked to `cell`.
    pub fn goal_with_blank_on(&self, cell: Cell) -> Vec<Piece> {
        let mut board = self.goal.clone();
        self.solvability().walk_blank_to(cell, &mut board);
        board
    }

    pub(crate) fn solvability(&self) -> &Solvability {
        self.solvability.get_or_init(|| Solvability::new(&self.graph, &self.goal, &self.homeward))
    }
}

impl Mover for OneBlank {
    #[inline(always)]
    fn candidates(&self, pieces: &[Piece], last: Option<Move>) -> &[Move] {
        self.moves_to(last.map_or_else(|| blank_of(pieces), |last| last.from))
    }

    #[inline(always)]
    fn allows(&self, _: &[Piece], _: Move) -> bool {
        true
    }

    #[inline(always)]
    fn play(&self, pieces: &mut [Piece], step: Move) {
        pieces.swap(step.from.index(), step.to.index());
    }

    #[inline(always)]
    fn reverse(&self, step: Move) -> Move {
        Move { from: step.to, to: step.from }
    }

    /// Every candidate is legal, so the one that leads back is skipped with no search for it.
    #[inline(always)]
    fn onward(&self, pieces: &[Piece], last: Option<Move>, pick: impl FnOnce(usize) -> usize) -> Option<Move> {
        let moves = self.candidates(pieces, last);
        match last {
            _ if moves.len() <= 1 => moves.first().copied(),
            None => Some(moves[pick(moves.len())]),
            Some(last) => {
                let place = pick(moves.len() - 1);
                Some(moves[place + usize::from(moves[place].from >= last.to)])
            }
        }
    }

    #[inline(always)]
    fn take_back_unless(&self, kept: bool, pieces: &mut [Piece], step: Move) {
        let blank = select_unpredictable(kept, step.from, step.to);
        pieces[step.from.index()] = pieces[blank.index()];
        pieces[blank.index()] = BLANK;
    }
}
