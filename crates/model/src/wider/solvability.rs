//! What can be said without a search of whether a board can be solved.
//!
//! A piece never leaves its *territory*: the cells that it could reach if no others were in the way. So a goal that
//! wants more of a kind in some territory than a board has there is out of reach. In some puzzles a theorem says more.

use rustc_hash::FxHashSet;

use super::goals::Goals;
use super::group::Group;
use crate::counting::{arrangements, tally};
use crate::graph::Graph;
use crate::one_blank::OneBlank;
use crate::piece::{BLANK, Cell, Piece};
use crate::rules::{Goal, Moves, Route};

#[derive(Debug)]
pub(crate) struct Solvability {
    /// By piece and cell: the lowest cell of the territory.
    territories: Vec<Vec<Cell>>,
    /// What each goal wants of the kinds that cannot go everywhere.
    demands: FxHashSet<Vec<Want>>,
    /// The board that the others are drawn and counted from, if they are all reached from one.
    origin: Option<Vec<Piece>>,
    theorem: Theorem,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Want {
    piece: Piece,
    territory: Cell,
    count: usize,
}

#[derive(Debug)]
enum Theorem {
    /// All kinds have the same territories, and can be arranged in any way within them. That holds for swaps, for
    /// pieces of one kind, and for two or more blanks on a graph that has no cut cell and is no ring (Kornhauser,
    /// Miller and Spirakis, 1984).
    Free,
    /// A push is some single steps, so Wilson's theorem decides.
    Wilson(Box<OneBlank>),
    /// With distinct pieces, a board is solvable if the permutation that leads to it is in the group.
    Group {
        group: Group,
        is_distinct: bool,
    },
    Unknown,
}

impl Solvability {
    /// `graphs` has, by piece, the cells that one move can take it between.
    pub fn new(pieces: &[Piece], goals: &Goals, moves: &Moves, graphs: &[&Graph]) -> Self {
        let territories: Vec<Vec<Cell>> = graphs.iter().map(|graph| graph.parts()).collect();
        let demands = goals.patterns().iter().map(|goal| demand(&territories, goal)).collect();
        let theorem = Theorem::of(pieces, goals, moves);
        let is_connected = territories[1].iter().all(|&lowest| lowest == Cell(0));
        let reaches_all = matches!(theorem, Theorem::Free) && is_connected;
        let origin = goals.sole().or(reaches_all.then(|| pieces.to_vec()));
        Self { territories, demands, origin, theorem }
    }

    /// Whether a board can be solved, if that is known.
    pub fn verdict(&self, pieces: &[Piece]) -> Option<bool> {
        match (&self.theorem, &self.origin) {
            (Theorem::Wilson(one_blank), _) => Some(one_blank.solvability().admits(pieces)),
            (Theorem::Group { group, is_distinct: true }, Some(goal)) => Some(group.has(permutation(goal, pieces))),
            (Theorem::Free, _) => Some(self.meets_a_demand(pieces)),
            _ => (!self.meets_a_demand(pieces)).then_some(false),
        }
    }

    /// Whether every board gets a verdict, and the solvable ones can be counted and drawn.
    pub fn is_complete(&self) -> bool {
        self.origin.is_some() && !matches!(self.theorem, Theorem::Unknown | Theorem::Group { is_distinct: false, .. })
    }

    /// No more boards than this are solvable. It is their number if the theory [is complete](Self::is_complete).
    pub fn most_boards(&self, goals: &Goals) -> Option<u128> {
        match (&self.theorem, &self.origin) {
            (Theorem::Wilson(one_blank), _) => one_blank.solvability().boards(),
            (Theorem::Group { group, .. }, _) => group.order()?.checked_mul(goals.count()),
            (Theorem::Free, Some(origin)) => self.parts().try_fold(1u128, |boards, cells| {
                let counts = tally(cells.iter().map(|cell| origin[cell.index()]), self.territories.len());
                boards.checked_mul(arrangements(&counts)?)
            }),
            _ => None,
        }
    }

    /// Whether [`draw`](Self::draw) works.
    pub fn can_draw(&self) -> bool {
        self.origin.is_some() && !matches!(self.theorem, Theorem::Unknown)
    }

    /// Fills `board` with a uniformly random solvable board.
    pub fn draw(&self, below: &mut impl FnMut(usize) -> usize, board: &mut [Piece]) {
        let origin = self.origin.as_ref().expect("boards can be drawn");
        board.copy_from_slice(origin);
        match &self.theorem {
            Theorem::Wilson(one_blank) => one_blank.solvability().draw(below, board),
            Theorem::Group { group, .. } => {
                for (piece, source) in board.iter_mut().zip(group.draw(below)) {
                    *piece = origin[source.index()];
                }
            }
            Theorem::Free => {
                for cells in self.parts() {
                    for last in 1..cells.len() {
                        board.swap(cells[last].index(), cells[below(last + 1)].index());
                    }
                }
            }
            Theorem::Unknown => panic!("no theorem tells which boards are solvable"),
        }
    }

    fn meets_a_demand(&self, pieces: &[Piece]) -> bool {
        let is_met = |want: &Want| {
            let placed = pieces.iter().zip(&self.territories[usize::from(want.piece)]);
            placed.filter(|&(&piece, &territory)| piece == want.piece && territory == want.territory).count()
                >= want.count
        };
        self.demands.iter().any(|demand| demand.iter().all(is_met))
    }

    /// The cells of each territory, where all kinds have the same ones.
    fn parts(&self) -> impl Iterator<Item = Vec<Cell>> {
        let territory = &self.territories[1];
        let cells = Cell::first(territory.len());
        let lowest = cells.clone().filter(move |cell| territory[cell.index()] == *cell);
        lowest.map(move |lowest| cells.clone().filter(|cell| territory[cell.index()] == lowest).collect())
    }
}

impl Theorem {
    fn of(pieces: &[Piece], goals: &Goals, moves: &Moves) -> Self {
        let counts = tally(pieces.iter().copied(), 256);
        let blanks = counts[usize::from(BLANK)];
        let kinds = counts[1..].iter().filter(|&&count| count > 0).count();
        let routes = match moves {
            Moves::Swaps(_) => return Self::Free,
            Moves::Turns(turns) => {
                let is_distinct = kinds == pieces.len();
                return Group::new(turns, pieces.len())
                    .map_or(Self::Unknown, |group| Self::Group { group, is_distinct });
            }
            Moves::Steps { gaits, .. } if gaits.len() > 1 => return Self::Unknown,
            Moves::Steps { gaits, .. } => &gaits[0],
            Moves::Pushes(routes) => routes,
        };
        let steps = single_steps(routes, pieces.len());
        if kinds == 1 {
            return Self::Free;
        }
        if blanks > 1 {
            let is_ring = steps.edges().len() <= pieces.len();
            return if steps.has_no_cut_cell() && !is_ring { Self::Free } else { Self::Unknown };
        }
        let sole = goals.sole();
        let one_blank = OneBlank::new(steps, sole.clone().unwrap_or_else(|| pieces.to_vec()));
        match one_blank.solvability().boards() {
            _ if sole.is_some() => Self::Wilson(Box::new(one_blank)),
            Some(boards) if Some(boards) == arrangements(&counts) => Self::Free,
            _ => Self::Unknown,
        }
    }
}

fn single_steps(routes: &[Route], cells: usize) -> Graph {
    Graph::new(cells, routes.iter().filter(|route| route.len() == 2).map(|route| (route[0], route[1])).collect())
}

fn demand(territories: &[Vec<Cell>], pattern: &Goal) -> Vec<Want> {
    let mut pairs = Vec::new();
    for (cell, &piece) in pattern.iter().enumerate() {
        let Some(piece) = piece else { continue };
        let territory = &territories[usize::from(piece)];
        if territory.iter().any(|&lowest| lowest != Cell(0)) {
            pairs.push((piece, territory[cell]));
        }
    }
    pairs.sort_unstable();
    let want = |equal: &[(Piece, Cell)]| Want { piece: equal[0].0, territory: equal[0].1, count: equal.len() };
    pairs.chunk_by(|a, b| a == b).map(want).collect()
}

/// The cell of `goal` that each of a board's distinct pieces comes from.
fn permutation(goal: &[Piece], pieces: &[Piece]) -> Vec<Cell> {
    let mut home = [Cell(0); 256];
    for (cell, &piece) in Cell::first(goal.len()).zip(goal) {
        home[usize::from(piece)] = cell;
    }
    pieces.iter().map(|&piece| home[usize::from(piece)]).collect()
}
