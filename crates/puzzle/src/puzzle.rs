use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use twox_hash::{XxHash3_64, XxHash3_128};

use crate::board::blank_of;
use crate::labels::{Labels, codes_of, printable};
use crate::solvability::Solvability;
use crate::text::{Rules, Template};
use crate::{BLANK, Board, Boards, Cell, Piece, ReadOptions};

/// The most cells that a puzzle can have.
pub const MAX_CELLS: usize = 256;

/// A puzzle as plain data. Table files hold it in this shape, so the fields are part of their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts {
    /// Shown to people.
    pub name: String,
    /// By piece.
    pub labels: Vec<String>,
    /// The goal's rows; `None` is a hole.
    pub grid: Vec<Vec<Option<Piece>>>,
    /// Sorted, each with its lower cell first.
    pub edges: Vec<(u8, u8)>,
    /// Where the table stops.
    pub depth: Option<u16>,
}

impl Parts {
    /// The row and column of each cell.
    pub(crate) fn places(&self) -> Vec<(usize, usize)> {
        let rows = self.grid.iter().enumerate();
        rows.flat_map(|(row, cells)| (0..cells.len()).filter(|&column| cells[column].is_some()).map(move |c| (row, c)))
            .collect()
    }

    fn is_well_formed(&self, goal: &[Piece]) -> bool {
        let kinds = goal
            .iter()
            .try_fold(0, |kinds, &piece| (usize::from(piece) <= kinds + 1).then_some(kinds.max(piece.into())));
        (2..=MAX_CELLS).contains(&goal.len())
            && kinds.is_some_and(|kinds| kinds + 1 == self.labels.len())
            && goal.iter().filter(|&&piece| piece == BLANK).count() == 1
            && self.labels.iter().all(|label| !label.is_empty() && !label.contains(char::is_whitespace))
            && are_distinct(&self.labels)
            && self.edges.is_sorted_by(|a, b| a < b)
            && self.edges.iter().all(|&(a, b)| a < b && usize::from(b) < goal.len())
    }
}

/// A graph of cells, pieces of one or more kinds, one blank, and a goal. Cheap to clone.
///
/// The methods that take a [`Board`] panic if it is another puzzle's.
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    parts: Parts,
    id: u128,
    /// A hash of the id and the labels, which boards carry.
    tag: u64,
    goal: Vec<Piece>,
    counts: Vec<usize>,
    places: Vec<(usize, usize)>,
    neighbours: Vec<Vec<Cell>>,
    /// Moves that the blank needs from each cell to its goal cell.
    homeward: Vec<Option<u8>>,
    bipartite: bool,
    labels: Labels,
    printable: Labels,
    solvability: OnceLock<Solvability>,
    rules: OnceLock<Arc<Rules>>,
    code_template: OnceLock<Template>,
}

impl Puzzle {
    /// `None` unless the parts keep the rules that their fields state.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts) -> Option<Self> {
        // More labels are never well formed, and a damaged table may claim any number.
        let codes = codes_of(&parts.labels[..parts.labels.len().min(MAX_CELLS)]);
        Self::from_parts_and_codes(parts, codes)
    }

    /// The same with a distinct code for each piece. Under another goal, the parts no longer tell the codes.
    #[doc(hidden)]
    pub fn from_parts_and_codes(parts: Parts, codes: Vec<u8>) -> Option<Self> {
        let goal: Vec<Piece> = parts.grid.iter().flatten().flatten().copied().collect();
        if !parts.is_well_formed(&goal) || codes.len() != parts.labels.len() || !are_distinct(&codes) {
            return None;
        }
        let mut counts = vec![0; parts.labels.len()];
        goal.iter().for_each(|&piece| counts[usize::from(piece)] += 1);
        let mut neighbours = vec![Vec::new(); goal.len()];
        let mut essence = [&[(goal.len() - 1) as u8], &goal[..]].concat();
        for &(a, b) in &parts.edges {
            neighbours[usize::from(a)].push(Cell(b));
            neighbours[usize::from(b)].push(Cell(a));
            essence.extend([a, b]);
        }
        let homeward = steps_from(&neighbours, [blank_of(&goal)]);
        let level = |cell: u8| homeward[usize::from(cell)];
        let id = XxHash3_128::oneshot(&essence);
        Some(Self(Arc::new(Inner {
            id,
            tag: XxHash3_64::oneshot_with_seed(id as u64, parts.labels.join(" ").as_bytes()),
            bipartite: parts.edges.iter().all(|&(a, b)| level(a).is_none() || level(a) != level(b)),
            places: parts.places(),
            labels: Labels::new(parts.labels.clone(), codes.clone()),
            printable: Labels::new(parts.labels.iter().map(|label| printable(label).into()).collect(), codes),
            solvability: OnceLock::new(),
            rules: OnceLock::new(),
            code_template: OnceLock::new(),
            parts,
            goal,
            counts,
            neighbours,
            homeward,
        })))
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts {
        &self.0.parts
    }

    /// The same cells, moves, labels and [codes](Self::codes) with another goal.
    pub fn with_goal(&self, goal: &Board) -> Self {
        let mut old_pieces = vec![BLANK];
        let mut parts = self.parts().clone();
        for (piece, old) in parts.grid.iter_mut().flatten().flatten().zip(self.pieces_of(goal)) {
            *piece = number_in(&mut old_pieces, *old);
        }
        parts.labels = old_pieces.iter().map(|&old| self.label(old).to_owned()).collect();
        let codes = old_pieces.iter().map(|&old| self.codes()[usize::from(old)]).collect();
        Self::from_parts_and_codes(parts, codes).expect("a board has the goal's pieces")
    }

    /// The same puzzle with another depth.
    pub fn with_depth(&self, depth: Option<u16>) -> Self {
        let parts = Parts { depth, ..self.parts().clone() };
        Self::from_parts_and_codes(parts, self.codes().to_vec()).expect("any depth is well formed")
    }

    /// The name shown to people.
    pub fn name(&self) -> &str {
        &self.0.parts.name
    }

    /// Where the puzzle's table stops, if it does.
    pub fn depth(&self) -> Option<u16> {
        self.0.parts.depth
    }

    /// A hash of the moves and the goal. The name, the labels and the depth play no part in it.
    #[inline]
    pub fn id(&self) -> u128 {
        self.0.id
    }

    /// How many cells there are.
    #[inline]
    pub fn cells(&self) -> usize {
        self.0.goal.len()
    }

    /// Every cell, in order.
    pub fn all_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.cells()).map(|cell| Cell(cell as u8))
    }

    /// The goal.
    pub fn goal(&self) -> Board {
        self.board_of(&self.0.goal)
    }

    /// The goal's rows; `None` is a hole.
    pub fn grid(&self) -> &[Vec<Option<Piece>>] {
        &self.0.parts.grid
    }

    /// A cell's row and column.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        self.0.places[cell.index()]
    }

    /// The cells one move away, in order.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.0.neighbours[cell.index()]
    }

    /// The most neighbours that any cell has.
    pub fn most_moves(&self) -> usize {
        self.0.neighbours.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The board after the blank moves to `cell`, if that is a legal move.
    pub fn moved(&self, board: &Board, cell: Cell) -> Option<Board> {
        let blank = blank_of(self.pieces_of(board));
        self.neighbours(blank).contains(&cell).then(|| {
            let mut moved = board.clone();
            moved.swap(blank, cell);
            moved
        })
    }

    /// How many pieces there are of each kind, starting with the blank.
    pub fn counts(&self) -> &[usize] {
        &self.0.counts
    }

    /// Whether no two pieces are alike.
    pub fn is_distinct(&self) -> bool {
        self.0.counts.len() == self.cells()
    }

    /// Whether the blank can only return to a cell in an even number of moves.
    pub fn is_bipartite(&self) -> bool {
        self.0.bipartite
    }

    /// Whether every move spans these numbers of rows and columns, in either order.
    #[doc(hidden)]
    pub fn moves_by(&self, short: usize, long: usize) -> bool {
        self.0.parts.edges.iter().all(|&(a, b)| {
            let (a, b) = (self.place(Cell(a)), self.place(Cell(b)));
            [(short, long), (long, short)].contains(&(a.0.abs_diff(b.0), a.1.abs_diff(b.1)))
        })
    }

    /// A piece's label, as the definition has it.
    pub fn label(&self, piece: Piece) -> &str {
        &self.0.parts.labels[usize::from(piece)]
    }

    /// A board as one line, with the labels as the definition has them.
    pub fn text(&self, pieces: &[Piece]) -> String {
        let mut text = Vec::new();
        self.0.labels.write(pieces, &mut text);
        String::from_utf8(text).expect("labels are text")
    }

    /// Appends a board as one line that is safe to print: see [`printable`].
    pub fn write_printable(&self, pieces: &[Piece], out: &mut Vec<u8>) {
        self.0.printable.write(pieces, out);
    }

    /// Whether any sequence of moves leads from `board` to the goal. Exact, and needs no table.
    pub fn is_solvable(&self, board: &Board) -> bool {
        self.has_solution(self.pieces_of(board))
    }

    /// How many boards are solvable, unless that is 2^128 or more.
    pub fn solvable_boards(&self) -> Option<u128> {
        self.solvability().boards(self)
    }

    #[doc(hidden)]
    pub fn has_solution(&self, pieces: &[Piece]) -> bool {
        self.solvability().admits(self, pieces)
    }

    /// Adds a uniformly random solvable board. `below(n)` must be uniform on `0..n`.
    #[doc(hidden)]
    pub fn push_random(&self, below: &mut impl FnMut(usize) -> usize, boards: &mut Boards) {
        self.solvability().draw(self, below, &mut boards.grow(1)[..self.cells()]);
    }

    /// Moves that the blank needs from `cell` to its goal cell, if it can get there.
    #[doc(hidden)]
    #[inline]
    pub fn homeward(&self, cell: Cell) -> Option<u8> {
        self.0.homeward[cell.index()]
    }

    /// Whether the graph is bipartite and boards with the blank on `cell` lie at odd distances.
    #[doc(hidden)]
    pub fn is_odd(&self, cell: Cell) -> bool {
        self.is_bipartite() && self.homeward(cell).is_some_and(|steps| steps % 2 == 1)
    }

    /// Moves from the nearest of `starts` to each cell.
    #[doc(hidden)]
    pub fn steps_from(&self, starts: impl IntoIterator<Item = Cell>) -> Vec<Option<u8>> {
        steps_from(&self.0.neighbours, starts)
    }

    #[inline]
    pub(crate) fn tag(&self) -> u64 {
        self.0.tag
    }

    fn pieces_of<'a>(&self, board: &'a Board) -> &'a [Piece] {
        assert!(board.as_batch().belong_to(self), "the board belongs to another puzzle");
        board.pieces()
    }

    pub(crate) fn goal_pieces(&self) -> &[Piece] {
        &self.0.goal
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.0.labels
    }

    pub(crate) fn solvability(&self) -> &Solvability {
        self.0.solvability.get_or_init(|| Solvability::new(self))
    }

    pub(crate) fn default_rules(&self) -> &Arc<Rules> {
        let new = || Rules::new(self, &ReadOptions::default()).expect("only another blank can be refused");
        self.0.rules.get_or_init(|| Arc::new(new()))
    }

    /// Reads boards that are a code for each cell and nothing else.
    pub(crate) fn code_template(&self) -> &Template {
        let new = || Template::new(self, &vec![0; self.cells()], &Vec::from_iter(0..self.cells()), self.codes());
        self.0.code_template.get_or_init(new)
    }

    pub(crate) fn board_of(&self, pieces: &[Piece]) -> Board {
        let mut boards = Boards::new(self);
        boards.push_checked(pieces);
        Board::from_batch(boards)
    }

    /// The first kind of piece of which `pieces` has the wrong number, and that number.
    pub(crate) fn miscount(&self, pieces: &[Piece]) -> Option<(Piece, usize)> {
        let mut found = [0u16; 256];
        pieces.iter().for_each(|&piece| found[usize::from(piece)] += 1);
        let kinds = || self.counts().iter().zip(found.iter().map(|&count| usize::from(count))).enumerate();
        // A piece too many is what the eye finds first.
        let (piece, (_, count)) = kinds()
            .find(|(_, (wanted, count))| count > *wanted)
            .or_else(|| kinds().find(|(_, (wanted, count))| count < *wanted))?;
        Some((piece as Piece, count))
    }
}

fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(at, item)| !items[..at].contains(item))
}

/// The position of `item` in `seen`, which gains it if it is new.
pub(crate) fn number_in<T: PartialEq>(seen: &mut Vec<T>, item: T) -> Piece {
    let position = seen.iter().position(|other| *other == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    });
    position as Piece
}

fn steps_from(neighbours: &[Vec<Cell>], starts: impl IntoIterator<Item = Cell>) -> Vec<Option<u8>> {
    let mut steps = vec![None; neighbours.len()];
    let mut queue: std::collections::VecDeque<(Cell, usize)> = starts.into_iter().map(|cell| (cell, 0)).collect();
    while let Some((cell, count)) = queue.pop_front() {
        if steps[cell.index()].is_none() {
            steps[cell.index()] = Some(count as u8);
            queue.extend(neighbours[cell.index()].iter().map(|&next| (next, count + 1)));
        }
    }
    steps
}
