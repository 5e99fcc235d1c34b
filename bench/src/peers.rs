//! Boards as a careful user of a general library would write them: one integer, with moves by bit operations.

use retrotable::{Piece, Puzzle};
use retrotable_model::rules::{Moves, Rules};
use rustc_hash::FxHashMap;

pub trait Game {
    type State: Copy + Eq + std::hash::Hash;

    fn goal(&self) -> Self::State;
    fn moves(&self, state: Self::State) -> impl Iterator<Item = Self::State>;

    /// A lower bound on the distance.
    fn estimate(&self, _: Self::State) -> u32 {
        0
    }

    /// A breadth-first search from the goal.
    fn hash_map(&self, depth: u8) -> FxHashMap<Self::State, u8> {
        let mut distances = FxHashMap::from_iter([(self.goal(), 0)]);
        let mut layer = vec![self.goal()];
        for distance in 1..=depth {
            for state in std::mem::take(&mut layer).into_iter().flat_map(|state| self.moves(state)) {
                distances.entry(state).or_insert_with(|| {
                    layer.push(state);
                    distance
                });
            }
        }
        distances
    }
}

fn neighbours(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    puzzle.all_cells().map(|cell| puzzle.neighbours(cell).iter().map(|cell| cell.0).collect()).collect()
}

/// A bit for each white knight, and the blank's cell above them.
pub struct Knights(Vec<Vec<u8>>, u32);

impl Knights {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(neighbours(puzzle), Self::state(puzzle.goal().pieces()))
    }

    /// Eight cells at a time.
    #[inline]
    pub fn state(pieces: &[Piece]) -> u32 {
        let gather = |word: u64| ((word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        let mut black = u32::from(pieces[24] & 1) << 24;
        let mut white = u32::from(pieces[24] >> 1) << 24;
        for (at, word) in pieces[..24].as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).enumerate() {
            black |= gather(word) << (8 * at);
            white |= gather(word >> 1) << (8 * at);
        }
        white | (black | white).trailing_ones() << 25
    }
}

impl Game for Knights {
    type State = u32;

    fn goal(&self) -> u32 {
        self.1
    }

    fn moves(&self, state: u32) -> impl Iterator<Item = u32> {
        let blank = state >> 25;
        let white = state & 0x1ff_ffff;
        let moved = move |&to: &u8| white & !(1 << to) | (white >> to & 1) << blank | u32::from(to) << 25;
        self.0[blank as usize].iter().map(moved)
    }

    /// The knights that stand on a wrong cell.
    fn estimate(&self, state: u32) -> u32 {
        let wrong = (state ^ self.1) & 0x1ff_ffff | 1 << (self.1 >> 25);
        (wrong & !(1 << (state >> 25))).count_ones()
    }
}

/// Four bits for each cell.
pub struct Tiles {
    neighbours: Vec<Vec<u8>>,
    goal: u64,
    /// By cell and tile.
    manhattan: Vec<[u8; 16]>,
}

impl Tiles {
    pub fn new(puzzle: &Puzzle) -> Self {
        let goal = puzzle.goal();
        let mut manhattan = vec![[0; 16]; puzzle.cells()];
        for (home, &tile) in puzzle.all_cells().zip(goal.pieces()).filter(|(_, tile)| **tile != 0) {
            for (cell, costs) in puzzle.all_cells().zip(&mut manhattan) {
                let (a, b) = (puzzle.place(home), puzzle.place(cell));
                costs[usize::from(tile)] = (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) as u8;
            }
        }
        Self { neighbours: neighbours(puzzle), goal: Self::state(goal.pieces()), manhattan }
    }

    pub fn state(pieces: &[Piece]) -> u64 {
        pieces.iter().rfold(0, |state, &tile| state << 4 | u64::from(tile))
    }
}

impl Game for Tiles {
    type State = u64;

    fn goal(&self) -> u64 {
        self.goal
    }

    fn moves(&self, state: u64) -> impl Iterator<Item = u64> {
        let blank = (state.wrapping_sub(0x1111_1111_1111_1111) & !state & 0x8888_8888_8888_8888).trailing_zeros() / 4;
        let moved = move |&to: &u8| state & !(15 << (4 * to)) | (state >> (4 * to) & 15) << (4 * blank);
        self.neighbours[blank as usize].iter().map(moved)
    }

    fn estimate(&self, state: u64) -> u32 {
        self.manhattan.iter().zip(0..).map(|(costs, cell)| u32::from(costs[(state >> (4 * cell) & 15) as usize])).sum()
    }
}

/// Three bits for each of the 21 stickers that move.
pub struct Cube {
    goal: u64,
    /// For each turn: the bits that go the same way, and how far they rotate.
    turns: Vec<Vec<(u64, u32)>>,
}

impl Cube {
    pub fn new(puzzle: &Puzzle) -> Self {
        let Rules::Wider { moves: Moves::Turns(turns), .. } = &puzzle.parts().rules else { panic!("no turns") };
        let moving: Vec<_> =
            puzzle.all_cells().filter(|&cell| turns.iter().any(|turn| turn[cell.index()] != cell)).collect();
        let shift = |cell| 3 * moving.binary_search(&cell).unwrap() as u32;
        let rotations = |sources: &Vec<retrotable::Cell>| {
            let mut masks = FxHashMap::default();
            for &to in &moving {
                let from = shift(sources[to.index()]);
                *masks.entry(shift(to).wrapping_sub(from)).or_insert(0) |= 7 << from;
            }
            masks.into_iter().map(|(bits, mask)| (mask, bits)).collect()
        };
        let solved = puzzle.goal();
        let goal = moving.iter().map(|&cell| u64::from(solved.pieces()[cell.index()]) << shift(cell)).sum();
        Self { goal, turns: turns.iter().map(rotations).collect() }
    }
}

impl Game for Cube {
    type State = u64;

    fn goal(&self) -> u64 {
        self.goal
    }

    fn moves(&self, state: u64) -> impl Iterator<Item = u64> {
        self.turns.iter().map(move |turn| turn.iter().map(|&(mask, bits)| (state & mask).rotate_left(bits)).sum())
    }
}
