//! Whether a board of a wider puzzle lies at an odd distance.
//!
//! That shows where a board has a *sign* which every move flips, and all the goals have the same one.

use super::Wider;
use crate::graph::Graph;
use crate::model::Model;
use crate::moves::Move;
use crate::piece::{BLANK, Cell, Piece};
use crate::rules::Moves;

/// The most solved boards whose signs are compared. Never lower it: a one-bit table opens only if its sign is found.
const MAX_GOAL_BOARDS: u128 = 1024;

#[derive(Debug)]
pub(crate) struct Parity {
    sign: Sign,
    of_goals: bool,
}

#[derive(Debug)]
enum Sign {
    /// Whether an odd number of blanks lie on dark cells. By cell, with every step of any piece changing the colour.
    Blanks(Vec<bool>),
    /// Whether an odd number of pieces stand on dark cells. By piece and cell, with every step changing the colour.
    Colours(Vec<Vec<bool>>),
    /// Whether the distinct pieces are an odd permutation.
    Order,
}

impl Parity {
    pub fn new(model: &Model, wider: &Wider) -> Option<Self> {
        if model.goal_count() > MAX_GOAL_BOARDS {
            return None;
        }
        let agreed = |sign: Sign| {
            let of_goals = sign.of(model.goal().pieces());
            let goals_agree = model.goal_boards().all(|goal| sign.of(&goal) == of_goals);
            goals_agree.then_some(Self { sign, of_goals })
        };
        Sign::of_blanks(model, wider).and_then(agreed).or_else(|| Sign::new(model, wider).and_then(agreed))
    }

    /// Whether the boards with these blank cells lie at odd distances, if those cells tell.
    pub fn by_blanks(&self, blanks: &[Cell]) -> Option<bool> {
        let Sign::Blanks(dark) = &self.sign else { return None };
        Some(blanks.iter().fold(self.of_goals, |odd, cell| odd ^ dark[cell.index()]))
    }

    pub fn is_odd(&self, pieces: &[Piece]) -> bool {
        self.sign.of(pieces) != self.of_goals
    }
}

impl Sign {
    fn of_blanks(model: &Model, wider: &Wider) -> Option<Self> {
        let Moves::Steps { .. } = wider.moves() else { return None };
        colours(model.graph_of(BLANK)).map(Self::Blanks)
    }

    fn new(model: &Model, wider: &Wider) -> Option<Self> {
        let mover = wider.mover();
        let is_odd = |&step: &Move| is_odd_order(&mover.sources(step));
        match wider.moves() {
            Moves::Turns(_) | Moves::Pushes(_) if !mover.all().iter().all(is_odd) => None,
            Moves::Turns(_) | Moves::Pushes(_) | Moves::Swaps(_) | Moves::Steps { .. } if model.is_distinct() => {
                Some(Self::Order)
            }
            Moves::Steps { .. } => {
                let of_blank = Some(vec![false; model.cells()]);
                let of_pieces = (1..model.counts().len()).map(|kind| colours(model.graph_of(kind as Piece)));
                std::iter::once(of_blank).chain(of_pieces).collect::<Option<_>>().map(Self::Colours)
            }
            _ => None,
        }
    }

    fn of(&self, pieces: &[Piece]) -> bool {
        match self {
            Self::Blanks(dark) => {
                pieces.iter().zip(dark).fold(false, |odd, (&piece, dark)| odd ^ (dark & (piece == BLANK)))
            }
            Self::Colours(colours) => {
                let dark = pieces.iter().enumerate().filter(|&(cell, &piece)| colours[usize::from(piece)][cell]);
                dark.count() % 2 == 1
            }
            Self::Order => is_odd_order(pieces),
        }
    }
}

fn is_odd_order<T: Ord>(items: &[T]) -> bool {
    let inversions = |at: usize| items[..at].iter().filter(|&earlier| *earlier > items[at]).count();
    (0..items.len()).map(inversions).sum::<usize>() % 2 == 1
}

/// Which cells are dark, if the graph is bipartite.
fn colours(graph: &Graph) -> Option<Vec<bool>> {
    let steps = graph.steps_from(graph.parts());
    let dark: Vec<bool> = steps.into_iter().map(|steps| steps.is_some_and(|steps| steps % 2 == 1)).collect();
    graph.edges().iter().all(|&(a, b)| dark[a.index()] != dark[b.index()]).then_some(dark)
}
