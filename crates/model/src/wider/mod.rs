//! Puzzles with any number of blanks, moves by piece, pushes, swaps, turns or several goals.

mod goals;
mod group;
mod mover;
mod parity;
mod solvability;

use std::sync::OnceLock;

pub use self::goals::Goals;
pub use self::mover::AnyMover;
pub(crate) use self::parity::Parity;
use self::solvability::Solvability;
use crate::graph::Graph;
use crate::piece::{BLANK, Cell, Piece};
use crate::rules::{Goal, Moves, Route, ends};

/// A puzzle that is more than one blank and its neighbours.
#[derive(Debug)]
pub struct Wider {
    /// One arrangement.
    pieces: Vec<Piece>,
    kinds: usize,
    blanks: usize,
    goals: Goals,
    moves: Moves,
    mover: AnyMover,
    /// The cells that one move can take a piece between: any piece, and then those of each gait.
    graphs: OnceLock<Vec<Graph>>,
    solvability: OnceLock<Solvability>,
}

impl Wider {
    pub(crate) fn new(pieces: Vec<Piece>, counts: &[usize], goals: Vec<Goal>, moves: Moves) -> Self {
        let blanks = counts[usize::from(BLANK)];
        Self {
            kinds: counts.len(),
            blanks,
            goals: Goals::new(goals, counts),
            mover: AnyMover::new(&moves, pieces.len(), blanks),
            pieces,
            moves,
            graphs: OnceLock::new(),
            solvability: OnceLock::new(),
        }
    }

    /// The goals.
    #[inline]
    pub fn goals(&self) -> &Goals {
        &self.goals
    }

    /// The moves, as data.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The moves, ready to be made.
    #[inline]
    pub fn mover(&self) -> &AnyMover {
        &self.mover
    }

    /// The cells that one move can take a piece of this kind between. For the blank, those of any kind.
    pub fn graph_of(&self, piece: Piece) -> &Graph {
        let graphs = self.graphs.get_or_init(|| self.graphs());
        match &self.moves {
            Moves::Steps { gait_of, .. } if piece != BLANK => &graphs[1 + usize::from(gait_of[usize::from(piece) - 1])],
            _ => &graphs[0],
        }
    }

    /// The most legal moves that any board has.
    pub(crate) fn most_moves(&self) -> usize {
        let all = self.mover.all();
        if self.blanks == 0 {
            return all.len();
        }
        all.len().min(self.graph_of(BLANK).most_neighbours() * self.blanks)
    }

    /// About how many legal moves a board has.
    pub(crate) fn mean_moves(&self, counts: &[usize]) -> f64 {
        let cells = self.pieces.len() as f64;
        match &self.moves {
            Moves::Steps { .. } => {
                let ends_of = |kind: usize| 2 * counts[kind] * self.graph_of(kind as Piece).edges().len();
                let ends: usize = (1..self.kinds).map(ends_of).sum();
                ends as f64 / cells * self.blanks as f64 / (cells - 1.0)
            }
            Moves::Pushes(_) => self.mover.all().len() as f64 / cells,
            Moves::Swaps(_) | Moves::Turns(_) => self.mover.all().len() as f64,
        }
    }

    pub(crate) fn solvability(&self) -> &Solvability {
        self.solvability.get_or_init(|| {
            let graphs: Vec<&Graph> = (0..=Piece::MAX).take(self.kinds).map(|piece| self.graph_of(piece)).collect();
            Solvability::new(&self.pieces, &self.goals, &self.moves, &graphs)
        })
    }

    fn graphs(&self) -> Vec<Graph> {
        let graph = |pairs: &mut dyn Iterator<Item = (Cell, Cell)>| {
            let mut edges: Vec<_> = pairs.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
            edges.sort_unstable();
            edges.dedup();
            Graph::new(self.pieces.len(), edges)
        };
        let of_routes = |routes: &[Route]| graph(&mut routes.iter().map(|route| ends(route)));
        match &self.moves {
            Moves::Steps { gaits, .. } => {
                let any = of_routes(&gaits.concat());
                std::iter::once(any).chain(gaits.iter().map(|routes| of_routes(routes))).collect()
            }
            Moves::Pushes(routes) => vec![of_routes(routes)],
            Moves::Swaps(pairs) => vec![graph(&mut pairs.iter().copied())],
            Moves::Turns(turns) => {
                let changes = |turn: &Vec<Cell>| Cell::first(turn.len()).zip(turn.clone());
                vec![graph(&mut turns.iter().flat_map(changes))]
            }
        }
    }
}
