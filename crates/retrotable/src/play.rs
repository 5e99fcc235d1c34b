//! Help for players: hints, all the shortest solutions, and grades. All are exact, whatever the solver's depth.

use rustc_hash::FxHashMap;

use crate::{Board, Boards, Cell, Distance, Error, Result, Solver};

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The cell that the blank moves to.
    pub cell: Cell,
    /// The distance after the move.
    pub distance: Distance,
}

/// How well a player's moves did. Moves are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The first move that is not legal. Only those before it are played.
    pub illegal: Option<usize>,
    /// How many moves were played.
    pub played: usize,
    /// The distance before the first move.
    pub start: Distance,
    /// The distance after the last move that was played.
    pub end: Distance,
    /// How much longer than a shortest solution the moves played are, when finished as well as possible.
    pub wasted: usize,
    /// The first move played that did not lead closer to the goal.
    pub first_mistake: Option<usize>,
}

impl Grade {
    /// Whether every move is legal and the last ends at the goal.
    pub fn solves(&self) -> bool {
        self.illegal.is_none() && self.end == Distance::Moves(0)
    }
}

impl Solver {
    /// Every legal move with the distance after it: the best first, and equals by cell.
    pub fn hints(&self, board: &Board) -> Result<Vec<Hint>> {
        Ok(self.all_hints(board.as_batch())?.swap_remove(0))
    }

    /// The [`hints`](Self::hints) for each board.
    pub fn all_hints(&self, boards: &Boards) -> Result<Vec<Vec<Hint>>> {
        let mut distances = self.distances_within(&self.neighbours(boards)?, None)?.into_iter();
        let hints = |board| {
            let cells = self.puzzle().neighbours(boards.blank(board)).iter();
            let mut hints: Vec<Hint> =
                cells.zip(&mut distances).map(|(&cell, distance)| Hint { cell, distance }).collect();
            hints.sort_by_key(|hint| hint.distance);
            hints
        };
        Ok((0..boards.len()).map(hints).collect())
    }

    /// How many shortest solutions a board has: 0 if it is unsolvable, and 1 for the goal.
    pub fn count_solutions(&self, board: &Board) -> Result<u128> {
        let Some(distance) = self.exact_moves(board)? else { return Ok(0) };
        // The boards that many moves along some shortest solution, and the ways to each.
        let (mut layer, mut ways) = (board.as_batch().clone(), vec![1u128]);
        for left in (0..distance).rev() {
            let moved = self.neighbours(&layer)?;
            let ways_in =
                (0..layer.len()).flat_map(|at| self.puzzle().neighbours(layer.blank(at)).iter().map(move |_| at));
            let mut next: FxHashMap<&[u8], (usize, u128)> = FxHashMap::default();
            for (at, (distance, from)) in
                self.distances_within(&moved, Some(left))?.into_iter().zip(ways_in).enumerate()
            {
                if distance == Distance::Moves(left) {
                    let (_, sum) = next.entry(moved.pieces(at)).or_insert((at, 0));
                    *sum = sum.checked_add(ways[from]).ok_or(Error::TooManySolutions)?;
                }
            }
            layer.clear();
            next.values().for_each(|&(at, _)| layer.push_from(&moved, at));
            ways = next.values().map(|&(_, sum)| sum).collect();
        }
        Ok(ways.iter().sum())
    }

    /// Every shortest solution, in dictionary order, each found as it is asked for.
    pub fn all_solutions(&self, board: &Board) -> Result<impl Iterator<Item = Result<Vec<Cell>>> + use<>> {
        let (solver, distance) = (self.clone(), self.exact_moves(board)?);
        let mut open: Vec<(Board, Vec<Cell>, u16)> =
            distance.map(|left| (board.clone(), Vec::new(), left)).into_iter().collect();
        let mut next = move || {
            while let Some((board, path, left)) = open.pop() {
                let Some(left) = left.checked_sub(1) else { return Ok(Some(path)) };
                let moved = solver.neighbours(board.as_batch())?;
                for (at, distance) in solver.distances_within(&moved, Some(left))?.into_iter().enumerate().rev() {
                    if distance == Distance::Moves(left) {
                        open.push((moved.board(at), [&path[..], &[moved.blank(at)]].concat(), left));
                    }
                }
            }
            Ok(None)
        };
        Ok(std::iter::from_fn(move || next().transpose()))
    }

    /// Grades a player's moves, given as the cells that the blank moves to.
    pub fn grade(&self, board: &Board, moves: &[Cell]) -> Result<Grade> {
        self.check_own(board.as_batch())?;
        let (mut cells, mut boards) = (moves.iter(), Boards::new(self.puzzle()));
        std::iter::successors(Some(board.clone()), |board| self.puzzle().moved(board, *cells.next()?))
            .for_each(|board| boards.push(&board));
        let (distances, played) = (self.distances_within(&boards, None)?, boards.len() - 1);
        let (start, end) = (distances[0], distances[played]);
        let wasted =
            start.moves().zip(end.moves()).map(|(start, end)| (played + usize::from(end)).saturating_sub(start.into()));
        let first_mistake = wasted.and_then(|_| distances.windows(2).position(|pair| pair[1] >= pair[0]));
        let illegal = (played < moves.len()).then_some(played);
        Ok(Grade { illegal, played, start, end, wasted: wasted.unwrap_or(0), first_mistake })
    }

    fn exact_moves(&self, board: &Board) -> Result<Option<u16>> {
        Ok(self.distances_within(board.as_batch(), None)?[0].moves())
    }

    /// The boards after each move from each board.
    fn neighbours(&self, boards: &Boards) -> Result<Boards> {
        self.check_own(boards)?;
        let mut moved = Boards::new(self.puzzle());
        for (at, blank) in (0..boards.len()).map(|at| (at, boards.blank(at))) {
            for &cell in self.puzzle().neighbours(blank) {
                moved.push_from(boards, at);
                moved.swap(moved.len() - 1, blank, cell);
            }
        }
        Ok(moved)
    }
}
