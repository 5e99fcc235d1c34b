//! The block graph of all of a puzzle's boards.

use retrotable_model::rules::Moves;
use retrotable_model::{BLANK, Cell, Family, Model, Move, Mover, OneBlank, Piece, Wider};

use super::blank_sets::BlankSets;
use super::change::{ALL_KINDS, Change, Kinds};
use super::estimate::Estimate;
use super::graph::BlockGraph;
use super::linker::{Linker, SlotMove};
use super::turns;
use crate::encoding::{KeySpace, Slot};

impl BlockGraph {
    /// The [complete](Self::complete) graph, unless going board by board is better.
    pub fn if_cheap(space: &KeySpace) -> Option<Self> {
        if Estimate::of(space).by_blocks { Self::complete(space) } else { None }
    }

    /// For keys that use no symmetry, and are few enough to store. `None` if the moves do not take blocks to blocks.
    ///
    /// The graph has the puzzle's distances. With turns its moves are not the puzzle's own.
    pub fn complete(space: &KeySpace) -> Option<Self> {
        let model = space.model();
        let wider = match model.family() {
            Family::OneBlank(one_blank) => return Some(of_one_blank(one_blank, &space.slots, Linker::new(space))),
            Family::Wider(wider) => wider,
        };
        match wider.moves() {
            Moves::Steps { .. } => Some(of_steps(model, wider, Linker::new(space))),
            Moves::Swaps(pairs) => Some(of_swaps(pairs, Linker::new(space))),
            Moves::Turns(listed) => turns::have_graph(model).then(|| turns::graph(model, listed)),
            Moves::Pushes(_) => None,
        }
    }
}

fn of_one_blank(one_blank: &OneBlank, slots: &[Slot], mut linker: Linker) -> BlockGraph {
    for (source, slot) in slots.iter().enumerate() {
        linker.add_slot(one_blank.is_odd(slot.blank));
        for &from in one_blank.graph().neighbours(slot.blank) {
            let target = slots.iter().position(|other| other.blank == from).expect("a slot for each cell");
            let change = shift_of(Move { from, to: slot.blank }, &[slot.blank], &[from]);
            linker.add_move(SlotMove { source, target, change, movers: ALL_KINDS, parity: slot.parity });
        }
    }
    linker.finish(one_blank.is_bipartite())
}

fn of_steps(model: &Model, wider: &Wider, mut linker: Linker) -> BlockGraph {
    let sets = BlankSets::new(model.cells(), model.blanks());
    for (source, blanks) in sets.iter().enumerate() {
        linker.add_slot(model.has_odd_blanks(&blanks) == Some(true));
        let mut board: Vec<Piece> = model.all_cells().map(|cell| Piece::from(!blanks.contains(&cell))).collect();
        for (nth, &to) in blanks.iter().enumerate() {
            for &from in model.neighbours(to).iter().filter(|from| !blanks.contains(from)) {
                let step = Move { from, to };
                let movers = movers(model, wider, &mut board, step);
                if movers == 0 {
                    continue;
                }
                let mut blanks_after = blanks.clone();
                blanks_after[nth] = from;
                blanks_after.sort_unstable();
                let change = shift_of(step, &blanks, &blanks_after);
                linker.add_move(SlotMove { source, target: sets.slot(&blanks_after), change, movers, parity: None });
            }
        }
    }
    linker.finish(model.has_parity_by_blanks())
}

fn of_swaps(pairs: &[(Cell, Cell)], mut linker: Linker) -> BlockGraph {
    linker.add_slot(false);
    for (low, high) in pairs {
        // Swapping equal pieces leads a key to itself, which changes no distance.
        let change = Change::swap(low.index(), high.index());
        linker.add_move(SlotMove { source: 0, target: 0, change, movers: ALL_KINDS, parity: None });
    }
    linker.finish(false)
}

/// The kinds that may take a step. Of the other cells it only matters which are blank, so each kind is tried on `board`.
fn movers(model: &Model, wider: &Wider, board: &mut [Piece], step: Move) -> Kinds {
    let mut movers = 0;
    for piece in BLANK + 1..model.counts().len() as Piece {
        board[step.from.index()] = piece;
        movers |= Kinds::from(wider.mover().allows(board, step)) << (piece - 1);
    }
    movers
}

/// What a step does to the sequence, given the blank cells before and after it.
fn shift_of(step: Move, before: &[Cell], after: &[Cell]) -> Change {
    let position = |cell: Cell, blanks: &[Cell]| cell.index() - blanks.partition_point(|&blank| blank < cell);
    Change::shift(position(step.from, before), position(step.to, after))
}
