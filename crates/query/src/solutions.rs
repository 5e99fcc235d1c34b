//! Shortest solutions: from each board, take the first move that leads one closer.

use std::hint::select_unpredictable;

use retrotable_keys::encoding::Key;
use retrotable_keys::with_key;
use retrotable_model::{BLANK, Boards, Cell, Distance, RawBoards};
use retrotable_table::{Fault, Index};

use crate::table::TILE;
use crate::{QueryError, Table};

/// A distance for each board of a batch, and a path for those that have a number of moves.
///
/// A path lists the cells that the blank moves to. Of all shortest paths it is the first in dictionary order.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    distances: Vec<Distance>,
    starts: Vec<usize>,
    cells: Vec<Cell>,
}

impl Solutions {
    /// Each board's distance.
    pub fn distances(&self) -> &[Distance] {
        &self.distances
    }

    /// One board's path, if it has one.
    #[inline]
    pub fn path(&self, index: usize) -> Option<&[Cell]> {
        self.cells[*self.starts.get(index)?..].get(..self.distances[index].moves()?.into())
    }
}

#[doc(hidden)]
#[allow(missing_docs, reason = "hidden from users")]
impl Solutions {
    /// Answers whose paths were not asked for.
    pub fn without_paths(distances: Vec<Distance>) -> Self {
        Self { distances, ..Self::default() }
    }

    pub fn into_distances(self) -> Vec<Distance> {
        self.distances
    }

    /// The path is ignored unless the distance is its length.
    pub fn push(&mut self, distance: Distance, path: Option<&[Cell]>) {
        self.distances.push(distance);
        self.starts.push(self.cells.len());
        self.cells.extend_from_slice(path.unwrap_or_default());
    }

    pub fn append(&mut self, other: Self) {
        if self.distances.is_empty() {
            *self = other;
            return;
        }
        self.starts.resize(self.distances.len(), 0);
        self.distances.extend_from_slice(&other.distances);
        self.starts.extend(other.starts.iter().map(|start| self.cells.len() + start));
        self.cells.extend_from_slice(&other.cells);
    }
}

impl Table {
    /// A shortest solution for each board that lies within the table's depth, on this thread.
    pub fn solutions(&self, boards: &Boards) -> Result<Solutions, QueryError> {
        let (index, mut solutions) = (self.index_for(boards)?, Solutions::without_paths(self.distances(boards)?));
        let mut cells = 0;
        for distance in &solutions.distances {
            solutions.starts.push(cells);
            cells += usize::from(distance.moves().unwrap_or(0));
        }
        solutions.cells = vec![Cell(0); cells];
        with_key!(index.encoding, K => walk::<K>(index, boards, &mut solutions)).map_err(|fault| self.blame(fault))?;
        self.check_unchanged()?;
        Ok(solutions)
    }
}

/// A board on its way to the goal. One move is on trial: it has been made, and is taken back unless it led closer.
#[derive(Clone, Copy)]
struct Walk {
    /// Where the next cell of its path goes.
    next: usize,
    left: u16,
    from: Cell,
    to: Cell,
    /// Where the blank was before `from`, which cannot be closer.
    back: Cell,
    /// The place of `to` among the neighbours of `from`.
    choice: usize,
}

/// Walks many boards at once, so that their lookups overlap.
fn walk<K: Key>(index: Index, boards: &Boards, solutions: &mut Solutions) -> Result<(), Fault> {
    let (puzzle, Solutions { distances, starts, cells }) = (index.encoding.model(), solutions);
    let lost = || Fault::content("a board has no neighbour closer to the goal");
    let mut waiting = (0..boards.len()).filter_map(|at| Some((at, distances[at].moves().filter(|&moves| moves > 0)?)));
    let (mut walking, mut walks) = (Boards::new(puzzle), Vec::<Walk>::new());
    let (mut keys, mut found) = ([K::zero(); TILE], [Distance::Beyond; TILE]);
    loop {
        for (at, left) in waiting.by_ref().take(TILE - walks.len()) {
            let from = boards.blank(at);
            let to = *puzzle.neighbours(from).first().ok_or_else(lost)?;
            walking.push_from(boards, at);
            walking.swap(walks.len(), from, to);
            walks.push(Walk { next: starts[at], left, from, to, back: from, choice: 0 });
        }
        let (keys, found) = (&mut keys[..walks.len()], &mut found[..walks.len()]);
        index.encoding.keys(&walking, 0, keys);
        match keys.len() {
            0 => return Ok(()),
            1 => index.find::<K, 1>(keys, found)?,
            _ => index.find::<K, TILE>(keys, found)?,
        }
        for (lane, &distance) in found.iter().enumerate().rev() {
            let Walk { next, left, from, to, back, choice } = walks[lane];
            let closer = distance == Distance::Moves(left - 1);
            cells[next] = to;
            let (next, left) = (next + usize::from(closer), left - u16::from(closer));
            if left == 0 {
                walks.swap_remove(lane);
                walking.swap_remove(lane);
                continue;
            }
            let (blank, from, back) =
                (to, select_unpredictable(closer, to, from), select_unpredictable(closer, from, back));
            let (neighbours, mut choice) = (puzzle.neighbours(from), select_unpredictable(closer, 0, choice + 1));
            choice += usize::from(*neighbours.get(choice).ok_or_else(lost)? == back);
            let to = *neighbours.get(choice).ok_or_else(lost)?;
            let pieces = walking.pieces_mut(lane);
            pieces[blank.index()] = pieces[from.index()];
            pieces[from.index()] = pieces[to.index()];
            pieces[to.index()] = BLANK;
            walks[lane] = Walk { next, left, from, to, back, choice };
        }
    }
}
