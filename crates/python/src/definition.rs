//! A puzzle's definition as plain Python values. People keep pickles, so later releases must read these fields.

use pyo3::prelude::*;
use retrotable::{Cell, Piece, Puzzle};
use retrotable_model::rules::{Goal, Moves, Rules};
use retrotable_text::Parts;

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Definition {
    name: String,
    labels: Vec<String>,
    codes: Vec<u8>,
    grid: Vec<Vec<Option<Piece>>>,
    /// Empty if the rules are `wider`, so that a release that knows only edges refuses the pickle.
    edges: Vec<(u8, u8)>,
    #[pyo3(default)]
    wider: Option<Wider>,
    depth: Option<u16>,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Wider {
    goals: Vec<Goal>,
    /// "steps", "pushes", "swaps" or "turns".
    kind: String,
    /// Lists of cells: routes, pairs or turns. Steps have a group for each gait, and the other kinds one in all.
    groups: Vec<Vec<Vec<u8>>>,
    gait_of: Vec<u8>,
    turn_names: Vec<String>,
}

impl Definition {
    pub fn of(puzzle: &Puzzle) -> Self {
        let Parts { name, labels, grid, rules, turn_names, depth } = puzzle.parts().clone();
        let (edges, wider) = match rules {
            Rules::OneBlank { edges } => (edges.iter().map(|(low, high)| (low.0, high.0)).collect(), None),
            Rules::Wider { goals, moves } => (Vec::new(), Some(Wider::new(goals, moves, turn_names))),
        };
        Self { name, labels, codes: puzzle.codes().to_vec(), grid, edges, wider, depth }
    }

    /// `None` if the values make no valid puzzle.
    pub fn puzzle(self) -> Option<Puzzle> {
        let Self { name, labels, codes, grid, edges, wider, depth } = self;
        let edges = edges.into_iter().map(|(low, high)| (Cell(low), Cell(high))).collect();
        let (rules, turn_names) = match wider {
            None => (Rules::OneBlank { edges }, Vec::new()),
            Some(wider) => (Rules::Wider { moves: wider.moves()?, goals: wider.goals }, wider.turn_names),
        };
        Puzzle::from_parts_and_codes(Parts { name, labels, grid, rules, turn_names, depth }, codes)
    }
}

impl Wider {
    fn new(goals: Vec<Goal>, moves: Moves, turn_names: Vec<String>) -> Self {
        let (kind, groups, gait_of) = match moves {
            Moves::Steps { gaits, gait_of } => ("steps", gaits, gait_of),
            Moves::Pushes(routes) => ("pushes", vec![routes], Vec::new()),
            Moves::Swaps(pairs) => {
                ("swaps", vec![pairs.iter().map(|&(low, high)| vec![low, high]).collect()], Vec::new())
            }
            Moves::Turns(turns) => ("turns", vec![turns], Vec::new()),
        };
        let groups = groups.iter().map(|group| converted(group, |cell| cell.0)).collect();
        Self { goals, kind: kind.into(), groups, gait_of, turn_names }
    }

    fn moves(&self) -> Option<Moves> {
        let mut groups: Vec<Vec<Vec<Cell>>> = self.groups.iter().map(|group| converted(group, Cell)).collect();
        let pair = |cells: Vec<Cell>| <[Cell; 2]>::try_from(cells).ok().map(Into::into);
        match self.kind.as_str() {
            "steps" => Some(Moves::Steps { gaits: groups, gait_of: self.gait_of.clone() }),
            "pushes" => Some(Moves::Pushes(groups.pop()?)),
            "swaps" => Some(Moves::Swaps(groups.pop()?.into_iter().map(pair).collect::<Option<_>>()?)),
            "turns" => Some(Moves::Turns(groups.pop()?)),
            _ => None,
        }
    }
}

fn converted<A: Copy, B>(lists: &[Vec<A>], convert: fn(A) -> B) -> Vec<Vec<B>> {
    lists.iter().map(|list| list.iter().copied().map(convert).collect()).collect()
}
