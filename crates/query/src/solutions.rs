//! Shortest solutions: from each board, take the first move that leads one closer.

use std::hint::select_unpredictable;

use retrotable_puzzle::encoding::Key;
use retrotable_puzzle::{Boards, Cell, Distance, with_key};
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

    pub fn append(&mut self, other: &Self) {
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
        for first in (0..boards.len()).step_by(TILE) {
            with_key!(index.encoding, K => walk::<K>(index, boards, first, &mut solutions))
                .map_err(|fault| self.blame(fault))?;
        }
        Ok(solutions)
    }
}

/// Walks a tile of boards to the goal in step, so that their lookups overlap.
fn walk<K: Key>(index: Index, boards: &Boards, first: usize, solutions: &mut Solutions) -> Result<(), Fault> {
    let puzzle = index.encoding.puzzle();
    let tile = first..boards.len().min(first + TILE);
    // The farthest first, so that those still walking are always the first few.
    let mut order: Vec<(u16, usize)> = tile.filter_map(|at| Some((solutions.distances[at].moves()?, at))).collect();
    order.sort_unstable_by(|a, b| b.cmp(a));
    let (mut walking, mut blanks) = (Boards::new(puzzle), Vec::new());
    for &(_, at) in &order {
        walking.push_from(boards, at);
        blanks.push(boards.blank(at));
    }
    let (mut keys, mut distances) = (Vec::<K>::new(), Vec::new());
    for step in 0..order.first().map_or(0, |farthest| farthest.0) {
        let active = order.partition_point(|&(moves, _)| moves > step);
        keys.clear();
        index.encoding.neighbour_keys(&walking, 0..active, &mut keys);
        distances.resize(keys.len(), Distance::Beyond);
        index.find::<K, TILE>(&keys, &mut distances)?;
        let mut rest = &distances[..];
        for (board, (&(moves, at), blank)) in order[..active].iter().zip(&mut blanks).enumerate() {
            let neighbours = puzzle.neighbours(*blank);
            let after = rest.split_off(..neighbours.len()).expect("a key for each move");
            let closer = Distance::Moves(moves - step - 1);
            let choose = |chosen, (&cell, &distance)| select_unpredictable(distance == closer, cell, chosen);
            let next = neighbours.iter().zip(after).rfold(*blank, choose);
            if next == *blank {
                return Err(Fault::content("a board has no neighbour closer to the goal"));
            }
            walking.swap(board, std::mem::replace(blank, next), next);
            solutions.cells[solutions.starts[at] + usize::from(step)] = next;
        }
    }
    Ok(())
}
