//! The block graph of all of a puzzle's boards.
//!
//! A block holds the sequences of one slot that share a *head*, their first few pieces. The *window* is the head's
//! last piece and all that follow. Any move is a move within the head, then one within the window, then one within
//! the head again, and only the second changes the order inside a block.
//!
//! For example, take heads of three pieces, so that the *hinge*, where head and window overlap, is position 2.
//! A move takes the piece at position 0 of `abc|de` to position 3:
//!
//! | Step | Shift | Result | What changes |
//! |---|---|---|---|
//! | To the hinge | 0 to 2 | `bca\|de` | The head, alike for the whole block |
//! | Within the window | 2 to 3 | `bcd\|ae` | The head's last piece, and the position in the block |
//! | From the hinge | 2 to 2 | `bcd\|ae` | The head, had the move ended before the hinge |
//!
//! So block `abc` has a link to `bcd`, and for `abc|ed` another to `bce`.

use std::collections::BTreeSet;

use retrotable_model::counting::is_odd;
use retrotable_model::{Cell, OneBlank, Piece};
use rustc_hash::FxHashMap;

use super::cut::Cut;
use super::graph::{BlockGraph, Builder};
use super::sequences::{Sequences, Shift};
use super::window::{Shape, Window, WindowLinks, shape_of};
use crate::encoding::{Encoding, KeySpace, Slot};

impl BlockGraph {
    /// Roughly the memory that [`complete`](Self::complete) takes. With too many keys to store, that no longer counts.
    pub fn complete_bytes(space: &KeySpace) -> f64 {
        /// With the copy that is made while the links are sorted.
        const LINK_BYTES: f64 = 40.0;
        if space.count() > 1 << 40 {
            return 0.0;
        }
        let cut = Cut::cheapest(space.sequence_counts(), space.halved);
        let hinge = cut.head_length - 1;
        let edges = space.one_blank().graph().edges();
        let shifts = edges.iter().map(|&(a, b)| shift_of(a, b).after(hinge));
        let reordering: BTreeSet<_> = shifts.filter(|shift| shift.from != shift.to).collect();
        let shuffles = 2 * reordering.len();
        let head_bytes = 2.0 * edges.len() as f64 * LINK_BYTES + 9.0 * cut.head_length as f64;
        let window_bytes = 2 * shuffles + space.model().cells() - hinge;
        cut.heads as f64 * head_bytes + cut.windows as f64 * window_bytes as f64
    }

    /// For an encoding that uses no symmetry, and has few enough keys to store.
    pub fn complete(encoding: &Encoding) -> Self {
        let blocks = SlotBlocks::new(encoding.sequence_counts(), encoding.halved);
        let builder = link_slots(encoding.one_blank(), &encoding.slots, &blocks);
        builder.finish(encoding.goal_key(), encoding.one_blank().is_bipartite())
    }
}

/// Adds each slot's blocks, and the links for each move of its blank.
fn link_slots(one_blank: &OneBlank, slots: &[Slot], blocks: &SlotBlocks) -> Builder {
    let mut linker = Linker { blocks, builder: Builder::default(), window_links: FxHashMap::default() };
    for (source, slot) in slots.iter().enumerate() {
        for head in &blocks.heads {
            let keys = blocks.windows[head.shape].block(head.last_kind).len();
            linker.builder.block(keys as u64, one_blank.is_odd(slot.blank));
        }
        for &cell in one_blank.graph().neighbours(slot.blank) {
            let target = slots.iter().position(|other| other.blank == cell).expect("a slot for each cell");
            linker.add_move(source, target, shift_of(cell, slot.blank), slot.parity);
        }
    }
    linker.builder
}

/// What happens to the sequence when the piece on `cell` moves to the blank's.
fn shift_of(cell: Cell, blank: Cell) -> Shift {
    Shift { from: cell.index() - usize::from(cell > blank), to: blank.index() - usize::from(blank > cell) }
}

/// The blocks of a slot, one for each head. Every slot has the same.
struct SlotBlocks {
    /// The position of the head's last piece, which is the window's first.
    hinge: usize,
    heads: Vec<Head>,
    /// By shape.
    windows: Vec<Window>,
    /// By position and head: the head after the piece at that position moves to the hinge.
    to_hinge: Vec<Vec<u32>>,
    /// By position and head: the head after the piece at the hinge moves to that position.
    from_hinge: Vec<Vec<u32>>,
}

impl SlotBlocks {
    fn new(counts: &[usize], halved: bool) -> Self {
        let hinge = Cut::cheapest(counts, halved).head_length - 1;
        let sequences = Sequences::new(counts, hinge + 1);
        let mut shape_numbers = FxHashMap::default();
        let heads = sequences.iter().map(|head| Head::new(counts, head, halved, &mut shape_numbers)).collect();
        let mut shapes: Vec<_> = shape_numbers.into_iter().collect();
        shapes.sort_unstable_by_key(|(_, number)| *number);
        Self {
            hinge,
            heads,
            windows: shapes.iter().map(|(shape, _)| Window::new(shape, halved)).collect(),
            to_hinge: (0..=hinge).map(|from| sequences.moved(from, hinge)).collect(),
            from_hinge: (0..=hinge).map(|to| sequences.moved(hinge, to)).collect(),
        }
    }
}

struct Head {
    /// The number of its window's shape.
    shape: usize,
    /// Its last piece, numbered among the window's kinds. Heads that differ only in this are consecutive.
    last_kind: usize,
    /// Where ranks are halved, the parity that the pieces before the window add to the sequence.
    odd: bool,
}

impl Head {
    fn new(counts: &[usize], pieces: &[Piece], halved: bool, shapes: &mut FxHashMap<Shape, usize>) -> Self {
        let (&last_piece, before) = pieces.split_last().expect("a head has a piece");
        let mut rest = counts.to_vec();
        for &piece in before {
            rest[usize::from(piece)] -= 1;
        }
        let window_kinds = (0..rest.len() as Piece).filter(|&kind| rest[usize::from(kind)] > 0);
        let last_kind = window_kinds.clone().take_while(|&kind| kind < last_piece).count();
        // A window in order adds no parity of its own.
        let odd = halved && is_odd(before.iter().copied().chain(window_kinds));
        let unused_number = shapes.len();
        let shape = *shapes.entry(shape_of(&rest)).or_insert(unused_number);
        Self { shape, last_kind, odd }
    }
}

struct Linker<'a> {
    blocks: &'a SlotBlocks,
    builder: Builder,
    /// By the shift within the window, then by `2 * shape + parity`. Each is made when first needed.
    window_links: FxHashMap<Shift, Vec<Option<WindowLinks>>>,
}

impl Linker<'_> {
    /// Links every block of the slot `source`, which has `parity`, to where `shift` takes it in the slot `target`.
    fn add_move(&mut self, source: usize, target: usize, shift: Shift, parity: Option<bool>) {
        let SlotBlocks { hinge, ref heads, ref windows, .. } = *self.blocks;
        let to_hinge = &self.blocks.to_hinge[shift.from.min(hinge)];
        let from_hinge = &self.blocks.from_hinge[shift.to.min(hinge)];
        let within = shift.after(hinge);
        let by_shape = self.window_links.entry(within).or_insert_with(|| vec![None; 2 * windows.len()]);
        // On its way to the hinge, the piece flips the parity once for each piece that it passes.
        let flips = hinge.saturating_sub(shift.from) % 2 == 1;

        for (departure, &at_hinge) in to_hinge.iter().enumerate() {
            let head = &heads[at_hinge as usize];
            let window_is_odd = parity.is_some_and(|odd| odd ^ head.odd ^ flips);
            let links = by_shape[2 * head.shape + usize::from(window_is_odd)]
                .get_or_insert_with(|| windows[head.shape].links(within, window_is_odd, &mut self.builder));
            // The first of the heads that differ from this one only in their last piece.
            let first_sibling = at_hinge as usize - head.last_kind;
            for &(new_last_kind, shuffle) in &links[head.last_kind] {
                let arrival = from_hinge[first_sibling + new_last_kind] as usize;
                self.builder.link(source * heads.len() + departure, target * heads.len() + arrival, shuffle);
            }
        }
    }
}
