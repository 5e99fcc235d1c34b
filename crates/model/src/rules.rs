//! A puzzle's moves and goals as plain data.

use rustc_hash::FxHashSet;

use crate::counting::tally;
use crate::piece::{BLANK, Cell, MAX_CELLS, Piece};

/// The most goal patterns.
pub const MAX_GOALS: usize = 1024;
/// The most turns, with their reverses.
pub const MAX_TURNS: usize = 1024;
/// The most cells in all routes together.
pub const MAX_ROUTE_CELLS: usize = 300_000;

/// The piece that a goal wants on each cell. `None` takes any piece, or a blank.
pub type Goal = Vec<Option<Piece>>;

/// The cells of one way to move, from the lower end to the higher. It stands for its reverse too.
pub type Route = Vec<Cell>;

/// What may be done with an arrangement of pieces, and to what end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// The arrangement is the goal and has one blank, which changes places with its neighbours.
    OneBlank {
        /// Sorted, each with its lower cell first.
        edges: Vec<(Cell, Cell)>,
    },
    /// Any other puzzle.
    Wider {
        /// A board is solved if it matches one of them.
        goals: Vec<Goal>,
        /// The moves.
        moves: Moves,
    },
}

/// The kinds of move. Routes and pairs are sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// A piece goes along a route whose other cells are all empty.
    Steps {
        /// Each *gait* is the routes that some kinds of piece have.
        gaits: Vec<Vec<Route>>,
        /// By piece, from 1 on.
        gait_of: Vec<u8>,
    },
    /// With the one blank at an end of a route, the pieces on it all move one cell that way.
    Pushes(Vec<Route>),
    /// The pieces on two cells change places.
    Swaps(Vec<(Cell, Cell)>),
    /// For each turn, the cell that each cell's piece comes from. Every turn's reverse is among them.
    Turns(Vec<Vec<Cell>>),
}

/// Why some rules do not fit an arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesFlaw {
    /// There is this number of blanks, which these moves cannot have.
    Blanks(usize),
    /// There are no goals, or more than [`MAX_GOALS`].
    GoalCount,
    /// This goal wants more of this piece than there are.
    GoalWantsTooMany(usize, Piece),
    /// Two pushes with the same ends move different pieces.
    AmbiguousPush(Cell, Cell),
    /// There are more than [`MAX_TURNS`] turns, or [`MAX_ROUTE_CELLS`] cells of routes.
    TooManyMoves,
    /// There is no move at all.
    NoMoves,
    /// Something is out of range or out of order.
    Malformed,
}

impl Rules {
    /// The plainest rules that allow these moves towards these goals, so that equal puzzles get equal rules.
    /// `pieces` is the goal, if there is only one and it is whole.
    pub fn new(pieces: &[Piece], mut goals: Vec<Goal>, moves: Moves) -> Self {
        let mut seen = FxHashSet::default();
        goals.retain(|goal| seen.insert(goal.clone()));
        let blanks = pieces.iter().filter(|&&piece| piece == BLANK).count();
        let moves = moves.plainest(blanks);
        let is_classic = blanks == 1 && goals == [whole(pieces)];
        match moves {
            Moves::Steps { gaits, .. } if is_classic && gaits.len() == 1 => {
                Self::OneBlank { edges: gaits[0].iter().map(|route| (route[0], route[1])).collect() }
            }
            moves => Self::Wider { goals, moves },
        }
    }

    /// The same moves with `goal` as the one goal, after the pieces were renumbered: `old` has each one's old number.
    pub fn with_goal(&self, goal: &[Piece], old: &[Piece]) -> Self {
        let Self::Wider { moves, .. } = self else { return self.clone() };
        let mut moves = moves.clone();
        if let Moves::Steps { gait_of, .. } = &mut moves {
            *gait_of = old[1..].iter().map(|&piece| gait_of[usize::from(piece) - 1]).collect();
        }
        Self::new(goal, vec![whole(goal)], moves)
    }

    /// The first thing that is wrong with these rules for `pieces`, whose kinds are numbered without a gap.
    pub fn check(&self, pieces: &[Piece]) -> Result<(), RulesFlaw> {
        let counts = tally(pieces.iter().copied(), MAX_CELLS);
        let blanks = counts[usize::from(BLANK)];
        let blanks_fit = match self {
            Self::OneBlank { .. } | Self::Wider { moves: Moves::Pushes(_), .. } => blanks == 1,
            Self::Wider { moves: Moves::Steps { .. }, .. } => (1..pieces.len()).contains(&blanks),
            Self::Wider { .. } => blanks == 0,
        };
        require(blanks_fit, RulesFlaw::Blanks(blanks))?;
        // A graph may have no edges, but turns and pushes are nothing without a move.
        let needs_moves = matches!(self, Self::Wider { moves: Moves::Pushes(_) | Moves::Turns(_), .. });
        require(self.has_moves() || !needs_moves, RulesFlaw::NoMoves)?;
        match self {
            Self::OneBlank { edges } => check_pairs(edges, pieces.len()),
            Self::Wider { goals, moves } => {
                check_goals(goals, pieces.len(), &counts)?;
                moves.check(pieces)
            }
        }
    }

    /// Whether any two cells are joined.
    pub fn has_moves(&self) -> bool {
        match self {
            Self::OneBlank { edges } | Self::Wider { moves: Moves::Swaps(edges), .. } => !edges.is_empty(),
            Self::Wider { moves: Moves::Steps { gaits, .. }, .. } => gaits.iter().any(|routes| !routes.is_empty()),
            Self::Wider { moves: Moves::Pushes(listed) | Moves::Turns(listed), .. } => !listed.is_empty(),
        }
    }

    /// Bytes that tell these rules from all others. Cached tables are filed by their hash, so they are settled.
    pub(crate) fn essence(&self, bytes: &mut Vec<u8>) {
        let pairs = |pairs: &[(Cell, Cell)]| pairs.iter().flat_map(|&(a, b)| [a.0, b.0]).collect::<Vec<u8>>();
        let (goals, moves) = match self {
            Self::OneBlank { edges } => return bytes.extend(pairs(edges)),
            Self::Wider { goals, moves } => (goals, moves),
        };
        let mut list = |kind: u8, items: &[u8]| {
            // No edge joins a cell to itself, so no puzzle with one blank starts like this.
            bytes.extend([kind, kind]);
            bytes.extend((items.len() as u32).to_le_bytes());
            bytes.extend(items);
        };
        let numbers = |cells: &[Cell]| cells.iter().map(|cell| cell.0).collect::<Vec<u8>>();
        for goal in goals {
            let wanted = goal.iter().flat_map(|piece| [u8::from(piece.is_some()), piece.unwrap_or(BLANK)]);
            list(b'g', &wanted.collect::<Vec<u8>>());
        }
        match moves {
            Moves::Steps { gaits, gait_of } => {
                for gait in gaits {
                    list(b'k', gait_of);
                    for route in gait {
                        list(b'r', &numbers(route));
                    }
                }
            }
            Moves::Pushes(routes) => {
                for route in routes {
                    list(b'p', &numbers(route));
                }
            }
            Moves::Swaps(swaps) => list(b's', &pairs(swaps)),
            Moves::Turns(turns) => {
                for turn in turns {
                    list(b't', &numbers(turn));
                }
            }
        }
    }
}

impl Moves {
    fn plainest(self, blanks: usize) -> Self {
        match self {
            Self::Steps { gaits, gait_of } => {
                let mut distinct: Vec<Vec<Route>> = Vec::new();
                let mut renumber = |&gait: &u8| {
                    let mut routes = gaits[usize::from(gait)].clone();
                    routes.retain(|route| route.len() <= blanks + 1);
                    let known = distinct.iter().position(|other| *other == routes);
                    known.unwrap_or_else(|| {
                        distinct.push(routes);
                        distinct.len() - 1
                    }) as u8
                };
                let gait_of = gait_of.iter().map(&mut renumber).collect();
                Self::Steps { gaits: distinct, gait_of }
            }
            other => other,
        }
    }

    fn check(&self, pieces: &[Piece]) -> Result<(), RulesFlaw> {
        let cells = pieces.len();
        match self {
            Self::Steps { gaits, gait_of } => {
                let kinds = pieces.iter().copied().max().map_or(0, usize::from);
                let has_each = gait_of.len() == kinds && gait_of.iter().all(|&gait| usize::from(gait) < gaits.len());
                require(has_each && gaits.len() <= kinds, RulesFlaw::Malformed)?;
                require(
                    gaits.iter().flatten().map(Vec::len).sum::<usize>() <= MAX_ROUTE_CELLS,
                    RulesFlaw::TooManyMoves,
                )?;
                gaits.iter().try_for_each(|routes| check_routes(routes, cells))
            }
            Self::Pushes(routes) => {
                require(routes.iter().map(Vec::len).sum::<usize>() <= MAX_ROUTE_CELLS, RulesFlaw::TooManyMoves)?;
                check_routes(routes, cells)?;
                let mut seen = FxHashSet::default();
                let repeated = routes.iter().map(|route| ends(route)).find(|&ends| !seen.insert(ends));
                repeated.map_or(Ok(()), |(low, high)| Err(RulesFlaw::AmbiguousPush(low, high)))
            }
            Self::Swaps(pairs) => check_pairs(pairs, cells),
            Self::Turns(turns) => {
                require(turns.len() <= MAX_TURNS, RulesFlaw::TooManyMoves)?;
                let is_permutation = |turn: &Vec<Cell>| turn.len() == cells && are_distinct_cells(turn, cells);
                require(turns.iter().all(is_permutation), RulesFlaw::Malformed)?;
                require(turns.iter().all(|turn| turns.contains(&inverse(turn))), RulesFlaw::Malformed)
            }
        }
    }
}

/// The goal that is this one board.
pub fn whole(pieces: &[Piece]) -> Goal {
    pieces.iter().copied().map(Some).collect()
}

/// The permutation of the cells that undoes this one.
pub fn inverse(permutation: &[Cell]) -> Vec<Cell> {
    let mut inverse = permutation.to_vec();
    for (cell, image) in Cell::first(permutation.len()).zip(permutation) {
        inverse[image.index()] = cell;
    }
    inverse
}

/// A route's first and last cell.
pub fn ends(route: &[Cell]) -> (Cell, Cell) {
    (route[0], route[route.len() - 1])
}

fn require(holds: bool, flaw: RulesFlaw) -> Result<(), RulesFlaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

fn check_goals(goals: &[Goal], cells: usize, counts: &[usize]) -> Result<(), RulesFlaw> {
    require((1..=MAX_GOALS).contains(&goals.len()), RulesFlaw::GoalCount)?;
    for (index, goal) in goals.iter().enumerate() {
        require(goal.len() == cells, RulesFlaw::Malformed)?;
        let wanted = tally(goal.iter().flatten().copied(), MAX_CELLS);
        if let Some(kind) = (0..MAX_CELLS).find(|&kind| wanted[kind] > counts[kind]) {
            return Err(RulesFlaw::GoalWantsTooMany(index, kind as Piece));
        }
    }
    Ok(())
}

fn check_pairs(pairs: &[(Cell, Cell)], cells: usize) -> Result<(), RulesFlaw> {
    let are_in_range = pairs.iter().all(|&(low, high)| low < high && high.index() < cells);
    require(are_in_range && pairs.is_sorted_by(|a, b| a < b), RulesFlaw::Malformed)
}

fn check_routes(routes: &[Route], cells: usize) -> Result<(), RulesFlaw> {
    let is_route = |route: &Route| route.len() >= 2 && route.first() < route.last() && are_distinct_cells(route, cells);
    require(routes.iter().all(is_route) && routes.is_sorted_by(|a, b| a < b), RulesFlaw::Malformed)?;
    // A piece that can go far can stop on the way, which the theorems of solvability rely on.
    let has_step = |pair: &[Cell]| routes.binary_search(&vec![pair[0].min(pair[1]), pair[0].max(pair[1])]).is_ok();
    require(routes.iter().all(|route| route.windows(2).all(has_step)), RulesFlaw::Malformed)
}

fn are_distinct_cells(listed: &[Cell], cells: usize) -> bool {
    let mut seen = [false; MAX_CELLS];
    listed.iter().all(|cell| cell.index() < cells && !std::mem::replace(&mut seen[cell.index()], true))
}
