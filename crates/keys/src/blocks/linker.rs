//! Links blocks by the moves that change a stretch of the sequence.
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
//!
//! A swap of the same positions swaps 0 with the hinge, the hinge with 3, and 0 with the hinge again.

use std::rc::Rc;

use retrotable_model::Piece;
use retrotable_model::counting::is_odd;
use rustc_hash::FxHashMap;

use super::change::{Change, Kinds, count_below, renumbered};
use super::cut::Cut;
use super::graph::{BlockGraph, Builder};
use super::sequences::Sequences;
use super::window::{Shape, Window, WindowLinks, shape_of};
use crate::encoding::KeySpace;

/// A move from one slot to another.
pub(super) struct SlotMove {
    pub source: usize,
    pub target: usize,
    pub change: Change,
    /// The kinds of piece that may make it, numbered without the blank.
    pub movers: Kinds,
    /// Where ranks are halved, whether the source's sequences are odd.
    pub parity: Option<bool>,
}

/// Collects slots and their moves. Every slot has the same blocks, one for each head.
pub(super) struct Linker {
    /// The position of the head's last piece, which is the window's first.
    hinge: usize,
    head_pieces: Sequences,
    heads: Vec<Head>,
    /// By shape.
    windows: Vec<Window>,
    /// What each head becomes. These and the windows' links are made when first needed.
    changed_heads: FxHashMap<Change, Rc<[u32]>>,
    window_links: FxHashMap<WindowMove, WindowLinks>,
    builder: Builder,
}

/// All that decides where a move takes a window.
#[derive(PartialEq, Eq, Hash)]
struct WindowMove {
    shape: usize,
    change: Change,
    movers: Kinds,
    odd: bool,
}

impl Linker {
    pub fn new(space: &KeySpace) -> Self {
        let counts = space.sequence_counts();
        let hinge = Cut::cheapest(space).head_length - 1;
        let head_pieces = Sequences::new(counts, hinge + 1);
        let mut shape_numbers = FxHashMap::default();
        let heads = head_pieces.iter().map(|head| Head::new(counts, head, space.halved, &mut shape_numbers)).collect();
        let mut shapes: Vec<_> = shape_numbers.into_iter().collect();
        shapes.sort_unstable_by_key(|(_, number)| *number);
        Self {
            hinge,
            head_pieces,
            heads,
            windows: shapes.iter().map(|(shape, _)| Window::new(shape, space.halved)).collect(),
            changed_heads: FxHashMap::default(),
            window_links: FxHashMap::default(),
            builder: Builder::default(),
        }
    }

    /// Adds the next slot's blocks. `odd` is whether they are known to lie at odd distances.
    pub fn add_slot(&mut self, odd: bool) {
        for head in &self.heads {
            let keys = self.windows[head.shape].block(head.last_kind).len();
            self.builder.block(keys as u64, odd);
        }
    }

    /// Links every block of a slot to where a move takes it.
    pub fn add_move(&mut self, step: SlotMove) {
        let [before, change, after] = step.change.around(self.hinge);
        let to_hinge = self.changed_heads(before);
        let from_hinge = self.changed_heads(after);
        // On its way to the hinge, the piece flips the parity once for each piece that it passes.
        let flips = self.hinge.saturating_sub(step.change.from) % 2 == 1;
        let first_source = step.source * self.heads.len();
        let first_target = step.target * self.heads.len();

        for (departure, &at_hinge) in to_hinge.iter().enumerate() {
            let head = &self.heads[at_hinge as usize];
            let odd = step.parity.is_some_and(|odd| odd ^ head.odd ^ flips);
            let movers = renumbered(step.movers, head.window_kinds);
            let known = self.window_links.entry(WindowMove { shape: head.shape, change, movers, odd });
            let links = known.or_insert_with(|| self.windows[head.shape].links(change, movers, odd, &mut self.builder));
            // The first of the heads that differ from this one only in their last piece.
            let first_sibling = at_hinge as usize - head.last_kind;
            for &(new_last_kind, shuffle) in &links[head.last_kind] {
                let arrival = from_hinge[first_sibling + new_last_kind] as usize;
                self.builder.link(first_source + departure, first_target + arrival, shuffle);
            }
        }
    }

    pub fn finish(self, bipartite: bool) -> BlockGraph {
        self.builder.finish(bipartite)
    }

    fn changed_heads(&mut self, change: Change) -> Rc<[u32]> {
        self.changed_heads.entry(change).or_insert_with(|| self.head_pieces.changed(change).into()).clone()
    }
}

struct Head {
    /// The number of its window's shape.
    shape: usize,
    window_kinds: Kinds,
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
        let kinds = (0..rest.len() as Piece).filter(|&kind| rest[usize::from(kind)] > 0);
        let window_kinds = kinds.clone().map(|kind| 1 << kind).sum();
        // A window in order adds no parity of its own.
        let odd = halved && is_odd(before.iter().copied().chain(kinds));
        let unused_number = shapes.len();
        let shape = *shapes.entry(shape_of(&rest)).or_insert(unused_number);
        Self { shape, window_kinds, last_kind: count_below(window_kinds, last_piece.into()), odd }
    }
}
