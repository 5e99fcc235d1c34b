//! Bounds from smaller puzzles, in which some kinds of piece cannot be told apart.
//!
//! If those kinds have the same moves, a solution also solves the smaller puzzle, so that one's distance is a bound.

use std::sync::Arc;

use retrotable_model::counting::arrangements;
use retrotable_model::rules::{Moves, Rules};
use retrotable_model::{BLANK, Boards, Distance, Model, Mover, Piece, RawBoards, Wider, with_mover};
use retrotable_query::internal::stored_distances;
use retrotable_query::{Table, TableError};

use crate::bound::{Bound, Change, NO_LIMIT, Trial, UNSOLVABLE};

/// Each table costs a lookup for many of the boards visited.
const MAX_MERGINGS: usize = 4;

/// A smaller puzzle.
#[derive(Clone, Debug)]
pub struct Merging {
    /// By piece: the kind that it becomes.
    pub kinds: Vec<Piece>,
    /// A solved board, whose kinds are numbered as they appear.
    pub goal: Vec<Piece>,
    /// The same moves and goals, for those kinds.
    pub rules: Rules,
}

/// A smaller puzzle's complete table.
#[derive(Clone)]
pub struct Merged {
    kinds: Vec<Piece>,
    table: Arc<Table>,
}

/// Smaller puzzles of at most `most_boards` arrangements. Each keeps apart a few of the kinds that the goals name,
/// and merges all the others that move alike. Only a wider puzzle has any.
pub fn mergings(model: &Model, most_boards: u128) -> Vec<Merging> {
    let Some(wider) = model.wider() else { return Vec::new() };
    let fits = |kept: &[Piece]| {
        let mut counts = vec![0; model.counts().len()];
        for (&kind, count) in merged_kinds(model, wider, kept).iter().zip(model.counts()) {
            counts[usize::from(kind)] += count;
        }
        // With nothing merged, it would be the puzzle itself.
        counts.last() == Some(&0) && arrangements(&counts).is_some_and(|boards| boards <= most_boards)
    };
    let mut named: Vec<Piece> = wider.goals().patterns().iter().flatten().flatten().copied().collect();
    named.retain(|&piece| piece != BLANK);
    named.sort_unstable();
    named.dedup();

    let mut mergings = Vec::new();
    let mut rest = &named[..];
    while !rest.is_empty() && mergings.len() < MAX_MERGINGS {
        let kept = (1..=rest.len()).take_while(|&count| fits(&rest[..count])).count();
        if kept > 0 {
            mergings.push(Merging::new(model, wider, &rest[..kept]));
        }
        rest = &rest[kept.max(1)..];
    }
    mergings
}

/// By piece: the kind that it becomes, numbered as they appear in the first goal.
fn merged_kinds(model: &Model, wider: &Wider, kept: &[Piece]) -> Vec<Piece> {
    let gait = |piece: Piece| match wider.moves() {
        Moves::Steps { gait_of, .. } => gait_of[usize::from(piece) - 1],
        Moves::Pushes(_) | Moves::Swaps(_) | Moves::Turns(_) => 0,
    };
    let mut classes = Vec::new();
    let mut kinds = vec![BLANK; model.counts().len()];
    for &piece in model.goal().pieces().iter().filter(|&&piece| piece != BLANK) {
        let class = (gait(piece), kept.contains(&piece).then_some(piece));
        let earlier = classes.iter().take_while(|&&other| other != class).count();
        if earlier == classes.len() {
            classes.push(class);
        }
        kinds[usize::from(piece)] = earlier as Piece + 1;
    }
    kinds
}

impl Merging {
    fn new(model: &Model, wider: &Wider, kept: &[Piece]) -> Self {
        let kinds = merged_kinds(model, wider, kept);
        let merge = |piece: Piece| kinds[usize::from(piece)];
        let goal: Vec<Piece> = model.goal().pieces().iter().map(|&piece| merge(piece)).collect();
        let patterns = wider.goals().patterns().iter();
        let goals = patterns.map(|pattern| pattern.iter().map(|wanted| wanted.map(merge)).collect()).collect();
        let mut moves = wider.moves().clone();
        if let Moves::Steps { gait_of, .. } = &mut moves {
            *gait_of = originals(&kinds).skip(1).map(|piece| gait_of[usize::from(piece) - 1]).collect();
        }
        Self { rules: Rules::new(&goal, goals, moves), goal, kinds }
    }

    /// For each kind of the smaller puzzle, one of those that became it.
    pub fn originals(&self) -> impl Iterator<Item = Piece> {
        originals(&self.kinds)
    }
}

fn originals(kinds: &[Piece]) -> impl Iterator<Item = Piece> {
    let original = |merged| kinds.iter().position(|&kind| kind == merged);
    (0..=Piece::MAX).map_while(original).map(|piece| piece as Piece)
}

impl Merged {
    /// `table` is the complete table of the merging's puzzle.
    pub fn new(merging: Merging, table: Arc<Table>) -> Self {
        Self { kinds: merging.kinds, table }
    }

    /// The table.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// Unless it is sharper on average than `rival`, it only bounds the start.
    pub(crate) fn bound<'a>(&'a self, model: &'a Model, rival: f64) -> Box<dyn Bound + 'a> {
        Box::new(MergedBound { merged: self, model, is_worth_lookups: mean_distance(&self.table) > rival })
    }
}

pub(crate) fn mean_distance(table: &Table) -> f64 {
    let layers = table.histogram();
    let moves: f64 = layers.iter().enumerate().map(|(moves, &boards)| moves as f64 * boards as f64).sum();
    moves / layers.iter().sum::<u64>() as f64
}

struct MergedBound<'a> {
    merged: &'a Merged,
    model: &'a Model,
    is_worth_lookups: bool,
}

impl MergedBound<'_> {
    /// Adds a board with its labels merged, and returns its pieces.
    fn push<'b>(&self, pieces: &[Piece], boards: &'b mut Boards) -> &'b mut [Piece] {
        let smaller = boards.grow(1);
        for (merged, &piece) in smaller.iter_mut().zip(pieces) {
            *merged = self.merged.kinds[usize::from(piece)];
        }
        smaller
    }

    fn bounds(&self, boards: &Boards) -> Result<impl Iterator<Item = u32>, TableError> {
        let bound = |distance: Distance| distance.moves().map_or(UNSOLVABLE, u32::from);
        Ok(stored_distances(&self.merged.table, boards)?.into_iter().map(bound))
    }
}

impl Bound for MergedBound<'_> {
    fn memo_words(&self) -> usize {
        0
    }

    fn start(&self, pieces: &[Piece], _: &mut [u64]) -> Result<u32, TableError> {
        let mut boards = Boards::new(self.merged.table.puzzle());
        self.push(pieces, &mut boards);
        Ok(self.bounds(&boards)?.sum())
    }

    fn weigh(&self, trial: Trial, changes: &mut [Change]) -> Result<(), TableError> {
        let farthest = self.merged.table.histogram().len() as u32 - 1;
        if !self.is_worth_lookups || (farthest..NO_LIMIT).contains(&trial.limit) {
            for (place, _) in trial.each() {
                changes[place].bound = 0;
            }
            return Ok(());
        }
        let mut boards = Boards::new(self.merged.table.puzzle());
        for (_, link) in trial.each() {
            let smaller = self.push(trial.nodes.pieces(link.parent), &mut boards);
            with_mover!(self.model, mover => mover.play(smaller, link.step));
        }
        for ((place, _), bound) in trial.each().zip(self.bounds(&boards)?) {
            changes[place].bound = bound;
        }
        Ok(())
    }
}
