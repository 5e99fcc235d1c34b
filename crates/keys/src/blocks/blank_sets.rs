//! The sets of cells that can be blank, in the order of their slots.

use retrotable_model::Cell;

/// Sets are sorted lists. They come in colexicographic order: 01, 02, 12, 03, 13, 23.
pub(super) struct BlankSets {
    cells: usize,
    /// By `k` and `n`: the ways to choose `k + 1` of `n` cells. Those too large to hold are part of no slot.
    choices: Vec<Vec<usize>>,
}

impl BlankSets {
    pub fn new(cells: usize, blanks: usize) -> Self {
        let mut choices: Vec<Vec<usize>> = vec![(0..cells).collect()];
        for fewer in 0..blanks - 1 {
            let mut row = vec![0usize; cells];
            for cell in 1..cells {
                row[cell] = row[cell - 1].saturating_add(choices[fewer][cell - 1]);
            }
            choices.push(row);
        }
        Self { cells, choices }
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<Cell>> {
        let first: Vec<Cell> = Cell::first(self.choices.len()).collect();
        std::iter::successors(Some(first), |set| self.after(set))
    }

    pub fn slot(&self, set: &[Cell]) -> usize {
        set.iter().zip(&self.choices).map(|(cell, row)| row[cell.index()]).sum()
    }

    /// The lowest blank that can move up does, and those below it start over.
    fn after(&self, set: &[Cell]) -> Option<Vec<Cell>> {
        let bound = |nth: usize| set.get(nth + 1).map_or(self.cells, |cell| cell.index());
        let rising = (0..set.len()).find(|&nth| set[nth].index() + 1 < bound(nth))?;
        let mut next: Vec<Cell> = Cell::first(rising).collect();
        next.push(Cell(set[rising].0 + 1));
        next.extend(&set[rising + 1..]);
        Some(next)
    }
}
