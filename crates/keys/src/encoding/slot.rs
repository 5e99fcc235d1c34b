//! Where the blank stands, which is the high part of a key.

use retrotable_model::counting::is_odd;
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{Cell, OneBlank};

/// The cell of the blank in a run of keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub blank: Cell,
    /// Where ranks are halved, whether solvable sequences are odd permutations.
    pub parity: Option<bool>,
}

impl Slot {
    /// One for each set of symmetric cells that the blank can reach: those at even distances, then the odd.
    pub fn all(one_blank: &OneBlank, symmetries: &[Symmetry], halved: bool) -> Vec<Self> {
        let is_least = |cell: &Cell| symmetries.iter().all(|symmetry| symmetry.cells[cell.index()] >= cell.0);
        let cells = reachable_cells(one_blank).filter(is_least);
        let (odd, even): (Vec<Cell>, Vec<Cell>) = cells.partition(|&blank| one_blank.is_odd(blank));
        even.into_iter().chain(odd).map(|blank| Self::new(one_blank, blank, halved)).collect()
    }

    fn new(one_blank: &OneBlank, blank: Cell, halved: bool) -> Self {
        let mut sequence = one_blank.goal_with_blank_on(blank);
        sequence.remove(blank.index());
        Self { blank, parity: halved.then(|| is_odd(sequence)) }
    }
}

/// The cells that the blank can get to.
pub(super) fn reachable_cells(one_blank: &OneBlank) -> impl Iterator<Item = Cell> {
    one_blank.graph().cells().filter(|&cell| one_blank.homeward(cell).is_some())
}
