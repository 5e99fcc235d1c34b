use std::collections::VecDeque;

use crate::piece::Cell;

/// Cells, and which of them are joined.
#[derive(Clone, Debug)]
pub struct Graph {
    edges: Vec<(Cell, Cell)>,
    neighbours: Vec<Vec<Cell>>,
}

impl Graph {
    /// The edges are sorted, each with its lower cell first.
    pub fn new(cells: usize, edges: Vec<(Cell, Cell)>) -> Self {
        let mut neighbours = vec![Vec::new(); cells];
        for &(a, b) in &edges {
            neighbours[a.index()].push(b);
            neighbours[b.index()].push(a);
        }
        Self { edges, neighbours }
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<> {
        Cell::first(self.neighbours.len())
    }

    /// Sorted, each with its lower cell first.
    pub fn edges(&self) -> &[(Cell, Cell)] {
        &self.edges
    }

    /// The cells one step away, in order.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[cell.index()]
    }

    /// Whether an edge joins two cells.
    pub fn joins(&self, a: Cell, b: Cell) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// The most neighbours that any cell has.
    pub fn most_neighbours(&self) -> usize {
        self.neighbours.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// For each cell, the lowest that it is connected to.
    pub fn parts(&self) -> Vec<Cell> {
        let mut lowest = vec![None; self.neighbours.len()];
        for start in self.cells() {
            let mut open = vec![start];
            while let Some(cell) = open.pop() {
                if lowest[cell.index()].is_none() {
                    lowest[cell.index()] = Some(start);
                    open.extend(self.neighbours(cell));
                }
            }
        }
        lowest.into_iter().flatten().collect()
    }

    /// Whether the other cells stay connected, whichever one is taken out.
    pub fn has_no_cut_cell(&self) -> bool {
        self.cells().all(|cut| {
            let edges = self.edges.iter().copied().filter(|&(a, b)| a != cut && b != cut).collect();
            let parts = Self::new(self.neighbours.len(), edges).parts();
            self.cells().filter(|&cell| parts[cell.index()] == cell).count() == 2
        })
    }

    /// The steps from the nearest of `starts` to each cell.
    pub fn steps_from(&self, starts: impl IntoIterator<Item = Cell>) -> Vec<Option<u8>> {
        let mut steps = vec![None; self.neighbours.len()];
        let mut queue: VecDeque<(Cell, usize)> = starts.into_iter().map(|cell| (cell, 0)).collect();
        while let Some((cell, count)) = queue.pop_front() {
            if steps[cell.index()].is_none() {
                steps[cell.index()] = Some(count as u8);
                queue.extend(self.neighbours(cell).iter().map(|&next| (next, count + 1)));
            }
        }
        steps
    }
}
