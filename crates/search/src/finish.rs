//! Where a search ends: at a goal, or where it meets a table of the boards around the goals.

use std::ops::Range;

use retrotable_model::{Board, Boards, Distance, Model, Move, Mover, RawBoard, RawBoards, with_mover};
use retrotable_query::internal::stored_distances;
use retrotable_query::{QueryError, Table, TableError};

use crate::nodes::Nodes;

#[derive(Clone, Copy)]
pub struct Finish<'a> {
    pub model: &'a Model,
    pub perimeter: Option<&'a Table>,
}

impl Finish<'_> {
    /// Every board within this many moves of a goal ends a search.
    pub fn radius(self) -> u16 {
        self.perimeter.and_then(Table::depth).unwrap_or(0)
    }

    /// Whether every solvable board ends a search.
    pub fn holds_all(self) -> bool {
        self.perimeter.is_some_and(|table| table.depth().is_none())
    }

    /// The first of some nodes that ends the search.
    pub fn first_among(self, nodes: &Nodes, among: Range<usize>) -> Result<Option<u32>, TableError> {
        let is_near = |&node: &u32| nodes.links[node as usize].bound <= self.radius().into();
        let mut near = (among.start as u32..among.end as u32).filter(is_near);
        let Some(table) = self.perimeter else { return Ok(near.find(|&node| self.model.is_goal(nodes.pieces(node)))) };
        let mut boards = Boards::new(self.model);
        for node in near.clone() {
            boards.push_pieces(nodes.pieces(node));
        }
        let mut looked_up = near.zip(stored_distances(table, &boards)?);
        Ok(looked_up.find(|(_, distance)| matches!(distance, Distance::Moves(_))).map(|(node, _)| node))
    }

    /// The solution of a board that ends a search.
    pub fn solution(self, board: &Board) -> Result<Option<Vec<Move>>, QueryError> {
        match self.perimeter {
            Some(table) => Ok(table.solutions(board.as_batch())?.moves(0).map(Vec::from_iter)),
            None => Ok(self.model.is_goal(board.pieces()).then(Vec::new)),
        }
    }

    /// Adds the rest of the way to the goal, to moves that lead from `board` to the end of a search.
    pub fn complete(self, board: &Board, mut moves: Vec<Move>) -> Result<Vec<Move>, QueryError> {
        let mut met = board.clone();
        for &step in &moves {
            with_mover!(self.model, mover => mover.play(met.pieces_mut(), step));
        }
        moves.extend(self.solution(&met)?.unwrap_or_default());
        Ok(moves)
    }
}
