//! Brings one piece home and leaves those that are home already as they are, on any graph with one blank.
//!
//! It searches the places of the blank and of that piece alone. Where that is not enough, as for the last of a row, the
//! nearest piece that is home may move too, if it comes back; and then the next nearest.
//!
//! Between holes, that would follow too many. But a blank that goes round a *square* of cells turns its three pieces and
//! moves no other. So any three can be turned: bring them into a square, go round, and take back the moves that led there.

use retrotable_model::{BLANK, Cell, Move, Mover, OneBlank, Piece};
use rustc_hash::FxHashSet;

/// The places that one search visits before it gives up.
const MOST_PLACES: usize = 1 << 18;
/// A piece that cannot get home alone is brought this near, so that the search with others stays short.
const NEAR: u8 = 3;
/// The squares that are tried, of which each has eight ways round.
const MOST_SQUARES: usize = 16;

/// The cell of the blank, and then of each piece that is followed.
type Places = [u8; 16];

pub struct Placing<'a> {
    pub rules: &'a OneBlank,
    /// By two cells: the steps between them.
    pub steps: &'a [Vec<u8>],
}

/// What a search is for.
struct Task {
    /// The pieces that are followed, each with the cell where it belongs. The blank may be one.
    wanted: Vec<(Piece, Cell)>,
    is_fixed: Vec<bool>,
}

/// Where a search has led.
struct Way {
    moves: Vec<Move>,
    is_home: bool,
}

impl Placing<'_> {
    /// Makes the moves that bring the goal's piece to `home`, and returns them. `None` if it finds none.
    /// `placed` are the cells that are right, the latest last. The pieces all differ.
    pub fn place(&self, pieces: &mut [Piece], placed: &[Cell], home: Cell) -> Option<Vec<Move>> {
        let piece = self.rules.goal()[home.index()];
        let moves = self.bring(pieces, placed, piece, home).or_else(|| self.turn_in(pieces, placed, piece, home))?;
        self.play(pieces, &moves);
        Some(moves)
    }

    fn play(&self, pieces: &mut [Piece], moves: &[Move]) {
        for &step in moves {
            self.rules.play(pieces, step);
        }
    }

    fn apart(&self, a: Cell, b: Cell) -> u8 {
        self.steps[a.index()][b.index()]
    }

    /// The moves that bring a piece to `home`, and leave the cells `kept` as they were.
    fn bring(&self, start: &[Piece], kept: &[Cell], piece: Piece, home: Cell) -> Option<Vec<Move>> {
        let mut task = Task { wanted: vec![(piece, home)], is_fixed: vec![false; start.len()] };
        for cell in kept {
            task.is_fixed[cell.index()] = true;
        }
        let mut nearest: Vec<Cell> = kept.iter().rev().copied().collect();
        nearest.sort_by_key(|&cell| self.apart(home, cell));
        let mut nearest = nearest.into_iter();

        let mut pieces = start.to_vec();
        let mut moves = Vec::new();
        while task.wanted.len() < size_of::<Places>() {
            let way = self.search(&pieces, &task)?;
            let is_far = task.wanted.len() == 1 && self.apart(home, cell_of(&pieces, piece)) > NEAR;
            if way.is_home || is_far {
                self.play(&mut pieces, &way.moves);
                moves.extend(way.moves);
            }
            if way.is_home {
                return Some(moves);
            }
            let freed = nearest.next()?;
            task.is_fixed[freed.index()] = false;
            task.wanted.push((start[freed.index()], freed));
        }
        None
    }

    /// As [`bring`](Self::bring), by turning the piece, the one at `home` and a third that is not kept.
    fn turn_in(&self, start: &[Piece], kept: &[Cell], piece: Piece, home: Cell) -> Option<Vec<Move>> {
        let graph = self.rules.graph();
        let mut pieces = start.to_vec();
        let mut moves = Vec::new();
        if pieces[home.index()] == BLANK {
            let from = *graph.neighbours(home).iter().find(|cell| !kept.contains(cell))?;
            moves.push(Move { from, to: home });
            self.play(&mut pieces, &moves);
        }
        let usurper = pieces[home.index()];
        if usurper == piece {
            return Some(moves);
        }
        let is_spare = |cell: &Cell| !kept.contains(cell) && ![BLANK, piece, usurper].contains(&pieces[cell.index()]);
        let third = pieces[graph.cells().filter(is_spare).min_by_key(|&cell| self.apart(home, cell))?.index()];
        let mut squares = self.squares();
        squares.sort_by_key(|square| self.apart(home, square[0]));
        let gathered =
            |&square: &[Cell; 4]| Some((square, self.gather(&pieces, [usurper, piece, third, BLANK], square)?));
        let ([a, b, c, d], there) = squares.iter().take(MOST_SQUARES).find_map(gathered)?;
        moves.extend(&there);
        moves.extend([(a, d), (b, a), (c, b), (d, c)].map(|(from, to)| Move { from, to }));
        moves.extend(there.iter().rev().map(|step| Move { from: step.to, to: step.from }));
        Some(moves)
    }

    /// Every ring of four cells, from each of its corners and in both directions.
    fn squares(&self) -> Vec<[Cell; 4]> {
        let graph = self.rules.graph();
        let mut squares = Vec::new();
        for a in graph.cells() {
            for &b in graph.neighbours(a) {
                for &d in graph.neighbours(a).iter().filter(|&&d| d != b) {
                    let opposite = graph.neighbours(b).iter().filter(|&&c| c != a && graph.joins(c, d));
                    squares.extend(opposite.map(|&c| [a, b, c, d]));
                }
            }
        }
        squares
    }

    /// The moves that bring some pieces to a square's cells, whatever becomes of the others.
    fn gather(&self, start: &[Piece], wanted: [Piece; 4], square: [Cell; 4]) -> Option<Vec<Move>> {
        let mut pieces = start.to_vec();
        let mut moves = Vec::new();
        for (at, piece) in wanted.into_iter().enumerate() {
            let brought = self.bring(&pieces, &square[..at], piece, square[at])?;
            self.play(&mut pieces, &brought);
            moves.extend(brought);
        }
        Some(moves)
    }

    /// The shortest way home, or else to where the pieces are nearest. `None` if there are too many places.
    fn search(&self, pieces: &[Piece], Task { wanted, is_fixed }: &Task) -> Option<Way> {
        let mut start = Places::default();
        start[0] = cell_of(pieces, BLANK).0;
        for (place, &(piece, _)) in start[1..].iter_mut().zip(wanted) {
            *place = cell_of(pieces, piece).0;
        }
        let steps_left = |places: &Places| -> usize {
            wanted.iter().zip(&places[1..]).map(|(&(_, home), &at)| usize::from(self.apart(home, Cell(at)))).sum()
        };
        // Each with the index of the one that it came from.
        let mut visited = vec![(start, 0)];
        let mut seen = FxHashSet::from_iter([u128::from_le_bytes(start)]);
        let mut best = 0;
        let mut next = 0;
        while let Some(&(places, _)) = visited.get(next) {
            if steps_left(&places) < steps_left(&visited[best].0) {
                best = next;
            }
            if steps_left(&places) == 0 {
                break;
            }
            for step in self.rules.moves_to(Cell(places[0])).iter().filter(|step| !is_fixed[step.from.index()]) {
                let mut after = places;
                for at in &mut after[..=wanted.len()] {
                    if *at == step.from.0 {
                        *at = step.to.0;
                    } else if *at == step.to.0 {
                        *at = step.from.0;
                    }
                }
                if seen.insert(u128::from_le_bytes(after)) {
                    visited.push((after, next));
                }
            }
            next += 1;
            if visited.len() > MOST_PLACES {
                return None;
            }
        }
        let is_home = steps_left(&visited[best].0) == 0;
        let mut moves = Vec::new();
        while best > 0 {
            let (places, parent) = visited[best];
            moves.push(Move { from: Cell(places[0]), to: Cell(visited[parent].0[0]) });
            best = parent;
        }
        moves.reverse();
        Some(Way { moves, is_home })
    }
}

fn cell_of(pieces: &[Piece], wanted: Piece) -> Cell {
    Cell(pieces.iter().position(|&piece| piece == wanted).expect("every piece is there") as u8)
}
