//! Finds the symmetries of a puzzle.
//!
//! A symmetry maps the cells onto themselves so that moves stay moves, the blank's goal cell stays where it is, and
//! the goal stays the goal once the kinds of piece are renamed one to one. It keeps every board's distance.

use fearless_simd::{dispatch, prelude::*, u8x32};

use crate::board::LANES;
use crate::{BLANK, Boards, Cell, Piece, Puzzle, cpu};

/// The most symmetries in use. Each costs time in some lookups, and a star-shaped graph has factorially many.
pub const MAX_SYMMETRIES: usize = 16;

/// How many partial maps the search tries before it settles for what it has.
const EFFORT: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where each cell goes.
    pub cells: Vec<u8>,
    /// What each kind of piece becomes.
    pub pieces: Vec<Piece>,
}

impl Symmetry {
    pub fn identity(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, puzzle.all_cells().map(|cell| cell.0).collect()).expect("the identity keeps everything")
    }

    /// The symmetry that sends each cell to its entry in `cells`, if that is one.
    fn new(puzzle: &Puzzle, cells: Vec<u8>) -> Option<Self> {
        let goal = puzzle.goal_pieces();
        let mut sorted = cells.clone();
        sorted.sort_unstable();
        if !sorted.into_iter().map(Cell).eq(puzzle.all_cells()) {
            return None;
        }
        let image = |cell: u8| Cell(cells[usize::from(cell)]);
        let renamings = || goal.iter().zip(&cells).map(|(&piece, &cell)| (usize::from(piece), goal[usize::from(cell)]));
        let mut pieces = vec![BLANK; puzzle.counts().len()];
        renamings().for_each(|(piece, renamed)| pieces[piece] = renamed);
        // The cells are permuted, so every kind is some kind's image, and the renaming is one to one.
        let keeps_goal = pieces[usize::from(BLANK)] == BLANK && renamings().all(|(piece, to)| pieces[piece] == to);
        let keeps_moves = puzzle.parts().edges.iter().all(|&(a, b)| joined(puzzle, image(a), image(b)));
        (keeps_goal && keeps_moves).then_some(Self { cells, pieces })
    }

    /// The image of a board.
    pub fn apply(&self, pieces: &[Piece], image: &mut [Piece]) {
        for (&piece, &cell) in pieces.iter().zip(&self.cells) {
            image[usize::from(cell)] = self.pieces[usize::from(piece)];
        }
    }

    /// Whether a board is its own image.
    #[inline]
    pub fn fixes(&self, pieces: &[Piece]) -> bool {
        pieces
            .iter()
            .zip(&self.cells)
            .all(|(&piece, &cell)| pieces[usize::from(cell)] == self.pieces[usize::from(piece)])
    }
}

/// Turns each of the last few boards into its image under the symmetry that `which` names for it.
pub fn apply_each(group: &[Symmetry], which: &[u8], boards: &mut Boards) {
    let (first, cells) = (boards.len() - which.len(), group[0].cells.len());
    if cells > LANES {
        for (&symmetry, at) in which.iter().zip(first..) {
            let original = boards.pieces(at).to_vec();
            group[usize::from(symmetry)].apply(&original, boards.pieces_mut(at));
        }
        return;
    }
    let shuffles = |symmetry: &Symmetry| {
        let (mut sources, mut pieces) = (std::array::from_fn(|lane| lane as u8), [BLANK; LANES]);
        symmetry.cells.iter().zip(0..).for_each(|(&image, cell)| sources[usize::from(image)] = cell);
        pieces[..symmetry.pieces.len()].copy_from_slice(&symmetry.pieces);
        [sources, pieces]
    };
    let shuffles: Vec<[[u8; LANES]; 2]> = group.iter().map(shuffles).collect();
    dispatch!(cpu::level(), simd => {
        for (board, &symmetry) in boards.padded_from(first).as_chunks_mut::<LANES>().0.iter_mut().zip(which) {
            let [sources, pieces] = shuffles[usize::from(symmetry)];
            u8x32::load_array(simd, pieces).swizzle_dyn(u8x32::load_array(simd, *board).swizzle_dyn(sources)).store_slice(board);
        }
    });
}

/// A group of symmetries, the identity first.
pub fn find(puzzle: &Puzzle) -> Vec<Symmetry> {
    // Cells near the blank come first, so that each one's image is pinned by its neighbours'.
    let mut order: Vec<Cell> = puzzle.all_cells().collect();
    order.sort_by_key(|&cell| puzzle.homeward(cell).map_or(u16::MAX, u16::from));
    let group = vec![Symmetry::identity(puzzle).cells];
    let mut search = Search { puzzle, order, images: Vec::new(), effort: EFFORT, group };
    search.extend();
    group_of(puzzle, search.group).expect("the search keeps a group")
}

/// The symmetries with these maps of the cells, if they are a group with the identity first.
pub fn group_of(puzzle: &Puzzle, maps: Vec<Vec<u8>>) -> Option<Vec<Symmetry>> {
    let group: Vec<_> = maps.iter().map(|map| Symmetry::new(puzzle, map.clone())).collect::<Option<_>>()?;
    let closed = maps.len() <= MAX_SYMMETRIES && closure(&maps).is_some_and(|closure| closure == maps);
    (closed && *group.first()? == Symmetry::identity(puzzle)).then_some(group)
}

/// Every product of `maps`, sorted, unless there are too many.
fn closure(maps: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
    let (mut group, mut open) = (Vec::new(), maps.to_vec());
    while let Some(map) = open.pop() {
        if let Err(position) = group.binary_search(&map) {
            open.extend(maps.iter().map(|other| map.iter().map(|&cell| other[usize::from(cell)]).collect()));
            group.insert(position, map);
        }
        if group.len() > MAX_SYMMETRIES {
            return None;
        }
    }
    Some(group)
}

fn joined(puzzle: &Puzzle, a: Cell, b: Cell) -> bool {
    puzzle.neighbours(a).binary_search(&b).is_ok()
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Cell>,
    /// The images of the first cells of `order`.
    images: Vec<Cell>,
    effort: usize,
    group: Vec<Vec<u8>>,
}

impl Search<'_> {
    fn extend(&mut self) {
        let Some(&cell) = self.order.get(self.images.len()) else {
            return self.adopt();
        };
        for image in self.puzzle.all_cells() {
            // A larger group is at least twice the size.
            if self.effort > 0 && 2 * self.group.len() <= MAX_SYMMETRIES && self.fits(cell, image) {
                self.effort -= 1;
                self.images.push(image);
                self.extend();
                self.images.pop();
            }
        }
    }

    fn fits(&self, cell: Cell, image: Cell) -> bool {
        let puzzle = self.puzzle;
        let piece = |cell: Cell| puzzle.goal_pieces()[cell.index()];
        let traits =
            |cell| (puzzle.homeward(cell), puzzle.neighbours(cell).len(), puzzle.counts()[usize::from(piece(cell))]);
        traits(cell) == traits(image)
            && (puzzle.homeward(cell).is_some() || cell == image)
            && !self.images.contains(&image)
            && self.order.iter().zip(&self.images).all(|(&other, &its_image)| {
                joined(puzzle, cell, other) == joined(puzzle, image, its_image)
                    && (piece(cell) == piece(other)) == (piece(image) == piece(its_image))
            })
    }

    fn adopt(&mut self) {
        let mut map = vec![0; self.order.len()];
        self.order.iter().zip(&self.images).for_each(|(cell, image)| map[cell.index()] = image.0);
        if let Some(group) = closure(&[&self.group[..], &[map]].concat()) {
            self.group = group;
        }
    }
}
