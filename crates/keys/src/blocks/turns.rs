//! The block graph of turns, for distinct pieces and one goal.
//!
//! A board is then a product of turns, and its distance is the length of the shortest. That length is the same whether
//! products grow at their end, which moves pieces between cells, or at their start, which renames the pieces where
//! they stand. Renaming takes all the sequences with one *head* to those with another, and their *tails* through a
//! shuffle that depends only on what it does to the order of the tail's pieces.
//!
//! For example, the turn that reverses the first three cells renames `a` as `c` and `c` as `a`. It takes `ad|bce` to
//! `cd|bae`. The two least pieces of the tail change places, as they do in every tail of the head `ad`.

use retrotable_model::{Cell, Model, Piece};
use rustc_hash::FxHashMap;

use super::change::{Kinds, count_below};
use super::graph::{BlockGraph, Builder, SAME_ORDER, Shuffle};
use super::sequences::Sequences;

/// The orders of this many pieces fit a block.
const LONGEST_TAIL: usize = 8;
/// What a link costs, in entries of a shuffle.
const LINK_COST: f64 = 100.0;

/// Where sequences are cut, and what that makes for each turn.
pub(super) struct TailCut {
    pub tail_length: usize,
    pub heads: f64,
    /// At most. Turns that leave most pieces in order need far fewer.
    pub shuffle_entries: f64,
}

impl TailCut {
    pub fn cheapest(pieces: usize) -> Self {
        let cuts = (1..=LONGEST_TAIL.min(pieces - 1)).map(|tail_length| {
            let product = |from: usize| (from + 1..=pieces).map(|factor| factor as f64).product();
            Self { tail_length, heads: product(tail_length), shuffle_entries: product(pieces - tail_length) }
        });
        cuts.min_by(|a, b| a.cost().total_cmp(&b.cost())).expect("a turn moves two pieces")
    }

    fn cost(&self) -> f64 {
        LINK_COST * self.heads + self.shuffle_entries
    }
}

pub(super) fn have_graph(model: &Model) -> bool {
    model.is_distinct() && model.goal_count() == 1 && model.cells() > 1
}

pub(super) fn graph(model: &Model, turns: &[Vec<Cell>]) -> BlockGraph {
    let pieces = model.cells();
    let tail_length = TailCut::cheapest(pieces).tail_length;
    let heads = Sequences::new(&vec![1; pieces], pieces - tail_length);
    let tails = Sequences::new(&vec![1; tail_length], tail_length);
    let goal = model.goal();
    let renamings: Vec<Vec<Piece>> = turns.iter().map(|turn| renaming(goal.pieces(), turn)).collect();

    let mut builder = Builder::default();
    let mut by_order = FxHashMap::default();
    // By the pieces of a head: each turn's shuffle.
    let mut by_head: FxHashMap<Kinds, Vec<u32>> = FxHashMap::default();
    for (source, head) in heads.iter().enumerate() {
        builder.block(tails.len() as u64, false);
        let in_head = head.iter().map(|piece| 1 << piece).sum();
        let shuffles = by_head.entry(in_head).or_insert_with(|| {
            let orders = renamings.iter().map(|names| tail_order(names, in_head));
            let shuffle_of = |order| {
                *by_order.entry(order).or_insert_with_key(|order: &Vec<Piece>| shuffle(&tails, order, &mut builder))
            };
            orders.map(shuffle_of).collect()
        });
        for (names, &shuffle) in renamings.iter().zip(&*shuffles) {
            builder.link(source, renamed_rank(head, names), shuffle);
        }
    }
    builder.finish(false)
}

/// The new name of each piece, all numbered without the blank.
fn renaming(goal: &[Piece], turn: &[Cell]) -> Vec<Piece> {
    let mut names = vec![0; goal.len()];
    for (&piece, source) in goal.iter().zip(turn) {
        names[usize::from(piece) - 1] = goal[source.index()] - 1;
    }
    names
}

/// The renaming of a tail's pieces, which are numbered among themselves both before and after.
fn tail_order(names: &[Piece], in_head: Kinds) -> Vec<Piece> {
    let new_names = (0..names.len()).filter(|piece| in_head >> piece & 1 == 0).map(|piece| names[piece]);
    let in_new_tail = new_names.clone().map(|name| 1 << name).sum();
    new_names.map(|name| count_below(in_new_tail, name.into()) as Piece).collect()
}

fn shuffle(tails: &Sequences, order: &[Piece], builder: &mut Builder) -> u32 {
    if order.is_sorted() {
        return SAME_ORDER;
    }
    let to = tails.iter().map(|tail| renamed_rank(tail, order) as u16).collect();
    builder.shuffle(Shuffle { from: 0..tails.len(), to, origin: 0 })
}

/// The place of a renamed list in the dictionary order of all lists of that many distinct pieces.
fn renamed_rank(pieces: &[Piece], names: &[Piece]) -> usize {
    let mut unused = Kinds::MAX;
    let mut rank = 0;
    for (at, &piece) in pieces.iter().enumerate() {
        let name = usize::from(names[usize::from(piece)]);
        rank = rank * (names.len() - at) + count_below(unused, name);
        unused ^= 1 << name;
    }
    rank
}
