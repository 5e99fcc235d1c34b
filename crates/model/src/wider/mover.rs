//! Lists and makes the moves of any puzzle.

use crate::moves::{Move, Mover};
use crate::piece::{BLANK, Cell, MAX_CELLS, Piece, blank_of};
use crate::rules::{Moves, Route, ends, inverse};

/// A puzzle's [`Moves`], ready to be made.
#[derive(Debug)]
pub struct AnyMover {
    cells: usize,
    /// Every move that is legal on some board, in order.
    all: Vec<Move>,
    /// If there is exactly one blank: those that go to each cell.
    by_blank: Option<Vec<Vec<Move>>>,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    /// With each piece's gait. The blank's is one that no way has.
    Steps(Ways, Box<[u16; MAX_CELLS]>),
    Pushes(Ways),
    Swaps,
    Turns(Vec<Turn>),
}

/// By `from * cells + to`.
type Ways = Vec<Box<[Way]>>;

/// A route in one direction.
#[derive(Clone, Debug)]
struct Way {
    gait: u16,
    /// The cells between its ends.
    crossed: Box<[Cell]>,
}

#[derive(Debug)]
struct Turn {
    /// Each cell that it changes, and the cell that the new piece comes from.
    changes: Vec<(Cell, Cell)>,
    reverse: Move,
}

impl AnyMover {
    pub(crate) fn new(moves: &Moves, cells: usize, blanks: usize) -> Self {
        let (all, kind): (Vec<Move>, Kind) = match moves {
            Moves::Steps { gaits, gait_of } => {
                let mut gait_by_piece = Box::new([u16::MAX; MAX_CELLS]);
                for (slot, &gait) in gait_by_piece[1..].iter_mut().zip(gait_of) {
                    *slot = gait.into();
                }
                let ways = ways(gaits, cells);
                (joined(&ways, cells), Kind::Steps(ways, gait_by_piece))
            }
            Moves::Pushes(routes) => {
                let ways = ways(std::slice::from_ref(routes), cells);
                (joined(&ways, cells), Kind::Pushes(ways))
            }
            Moves::Swaps(pairs) => (pairs.iter().map(|&(from, to)| Move { from, to }).collect(), Kind::Swaps),
            Moves::Turns(turns) => {
                let all = (0..turns.len()).map(Move::of_turn).collect();
                (all, Kind::Turns(turns.iter().map(|sources| Turn::new(sources, turns)).collect()))
            }
        };
        let going_to = |cell| all.iter().copied().filter(|step| step.to == cell).collect();
        let by_blank = (blanks == 1).then(|| Cell::first(cells).map(going_to).collect());
        Self { cells, all, by_blank, kind }
    }

    /// Every move that is legal on some board, in order.
    pub fn all(&self) -> &[Move] {
        &self.all
    }

    /// The cell that each cell's piece comes from in a move.
    pub fn sources(&self, step: Move) -> Vec<Cell> {
        let mut sources: Vec<Piece> = Cell::first(self.cells).map(|cell| cell.0).collect();
        self.play(&mut sources, step);
        sources.into_iter().map(Cell).collect()
    }

    /// Tells `visit` the cells from and to which a move carries each piece. Blanks are left out.
    #[inline(always)]
    pub fn for_each_carried(&self, step: Move, mut visit: impl FnMut(Cell, Cell)) {
        match &self.kind {
            Kind::Steps(..) => visit(step.from, step.to),
            Kind::Swaps => {
                visit(step.from, step.to);
                visit(step.to, step.from);
            }
            Kind::Pushes(ways) => {
                let mut blank = step.to;
                for &cell in self.between(ways, step)[0].crossed.iter().rev().chain([&step.from]) {
                    visit(cell, blank);
                    blank = cell;
                }
            }
            Kind::Turns(turns) => {
                for &(cell, source) in &turns[step.turn()].changes {
                    visit(source, cell);
                }
            }
        }
    }

    #[inline(always)]
    fn between<'a>(&self, ways: &'a Ways, step: Move) -> &'a [Way] {
        &ways[step.from.index() * self.cells + step.to.index()]
    }
}

impl Mover for AnyMover {
    #[inline(always)]
    fn candidates(&self, pieces: &[Piece], last: Option<Move>) -> &[Move] {
        match &self.by_blank {
            Some(by_blank) => &by_blank[last.map_or_else(|| blank_of(pieces), |last| last.from).index()],
            None => &self.all,
        }
    }

    #[inline(always)]
    fn allows(&self, pieces: &[Piece], step: Move) -> bool {
        let piece = |cell: Cell| pieces[cell.index()];
        match &self.kind {
            Kind::Steps(ways, gait_of) => {
                let gait = gait_of[usize::from(piece(step.from))];
                let is_open = |way: &Way| way.gait == gait && way.crossed.iter().all(|&cell| piece(cell) == BLANK);
                piece(step.to) == BLANK && self.between(ways, step).iter().any(is_open)
            }
            Kind::Pushes(_) => true,
            Kind::Swaps => piece(step.from) != piece(step.to),
            Kind::Turns(turns) => turns[step.turn()].changes.iter().any(|&(cell, source)| piece(cell) != piece(source)),
        }
    }

    #[inline(always)]
    fn play(&self, pieces: &mut [Piece], step: Move) {
        match &self.kind {
            Kind::Steps(..) | Kind::Swaps => pieces.swap(step.from.index(), step.to.index()),
            Kind::Pushes(_) => self.for_each_carried(step, |from, to| pieces.swap(from.index(), to.index())),
            Kind::Turns(turns) => {
                let mut before = [BLANK; MAX_CELLS];
                before[..self.cells].copy_from_slice(&pieces[..self.cells]);
                for &(cell, source) in &turns[step.turn()].changes {
                    pieces[cell.index()] = before[source.index()];
                }
            }
        }
    }

    #[inline(always)]
    fn reverse(&self, step: Move) -> Move {
        match &self.kind {
            Kind::Steps(..) | Kind::Pushes(_) => Move { from: step.to, to: step.from },
            Kind::Swaps => step,
            Kind::Turns(turns) => turns[step.turn()].reverse,
        }
    }
}

impl Turn {
    fn new(sources: &[Cell], all: &[Vec<Cell>]) -> Self {
        let pairs = Cell::first(sources.len()).zip(sources.iter().copied());
        let undone = inverse(sources);
        let reverse = all.iter().position(|other| *other == undone).expect("every turn has its reverse");
        Self { changes: pairs.filter(|(cell, source)| cell != source).collect(), reverse: Move::of_turn(reverse) }
    }
}

fn ways(gaits: &[Vec<Route>], cells: usize) -> Ways {
    let mut ways = vec![Vec::new(); cells * cells];
    for (routes, gait) in gaits.iter().zip(0..) {
        for route in routes {
            let (low, high) = ends(route);
            let crossed = &route[1..route.len() - 1];
            let back = crossed.iter().rev().copied().collect();
            ways[low.index() * cells + high.index()].push(Way { gait, crossed: crossed.into() });
            ways[high.index() * cells + low.index()].push(Way { gait, crossed: back });
        }
    }
    ways.into_iter().map(Vec::into_boxed_slice).collect()
}

/// The moves between cells that have a way.
fn joined(ways: &Ways, cells: usize) -> Vec<Move> {
    let pairs = Cell::first(cells).flat_map(|from| Cell::first(cells).map(move |to| Move { from, to }));
    pairs.zip(ways).filter(|(_, ways)| !ways.is_empty()).map(|(step, _)| step).collect()
}
