//! Makes every legal move of some boards, in the model's order.

use fearless_simd::{Simd, dispatch, u8x32, u8x64};
use retrotable_model::{AnyMover, BLANK, Cell, LANES, Model, Move, Mover, Piece, rules};
use retrotable_platform::cpu;

use super::shuffle::{MAX_LANES, Shuffle, Vector, shuffle_of, stride_of};

#[derive(Debug)]
pub(super) enum Moves {
    /// Turns and swaps, which are legal if they change the board.
    Shuffles(Vec<Shuffle>),
    Steps(Steps),
    /// Pushes, and boards too long for a vector.
    Mover,
}

/// Where pieces can go, as sets with a bit for each cell.
#[derive(Debug)]
pub(super) struct Steps {
    cells: u64,
    /// By cell: those from which some piece can get there.
    sources: Vec<u64>,
    /// By piece and cell.
    reach: Vec<[Reach; MAX_LANES]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Reach {
    all: u64,
    /// The cells that it gets to without crossing another.
    direct: u64,
}

fn mover_of(model: &Model) -> &AnyMover {
    model.wider().expect("the puzzle is of the wider family").mover()
}

impl Moves {
    pub fn new(model: &Model) -> Self {
        let Some(wider) = model.wider().filter(|_| model.cells() <= MAX_LANES) else { return Self::Mover };
        let mover = wider.mover();
        let shuffle = |&step: &Move| shuffle_of(mover.sources(step).iter().map(|cell| cell.0));
        match wider.moves() {
            rules::Moves::Turns(_) | rules::Moves::Swaps(_) => {
                Self::Shuffles(mover.all().iter().map(shuffle).collect())
            }
            rules::Moves::Steps { gaits, gait_of } => Self::Steps(Steps::new(model.cells(), gaits, gait_of)),
            rules::Moves::Pushes(_) => Self::Mover,
        }
    }

    /// Writes the board after each move, and returns how many there are. `after` has room for the most moves.
    pub fn make(&self, model: &Model, boards: &[Piece], after: &mut [Piece]) -> usize {
        let stride = stride_of(model);
        let mover = mover_of(model);
        dispatch!(cpu::level(), simd => match (self, stride) {
            (Self::Shuffles(shuffles), LANES) => shuffle::<_, u8x32<_>>(simd, shuffles, boards, after),
            (Self::Shuffles(shuffles), _) => shuffle::<_, u8x64<_>>(simd, shuffles, boards, after),
            (Self::Steps(steps), LANES) => steps.make::<_, u8x32<_>>(simd, mover, boards, after),
            (Self::Steps(steps), _) => steps.make::<_, u8x64<_>>(simd, mover, boards, after),
            (Self::Mover, _) => play(mover, stride, boards, after),
        })
    }
}

impl Steps {
    fn new(cells: usize, gaits: &[Vec<rules::Route>], gait_of: &[u8]) -> Self {
        let mut sources = vec![0; cells];
        let mut reach = vec![[Reach::default(); MAX_LANES]; 1 + gait_of.len()];
        for (reach, &gait) in reach[1..].iter_mut().zip(gait_of) {
            for route in &gaits[usize::from(gait)] {
                let (low, high) = rules::ends(route);
                for (from, to) in [(low.index(), high.index()), (high.index(), low.index())] {
                    sources[to] |= 1 << from;
                    reach[from].all |= 1 << to;
                    reach[from].direct |= u64::from(route.len() == 2) << to;
                }
            }
        }
        Self { cells: u64::MAX >> (MAX_LANES - cells), sources, reach }
    }

    #[inline(always)]
    fn make<S: Simd, V: Vector<S>>(&self, simd: S, mover: &AnyMover, boards: &[Piece], after: &mut [Piece]) -> usize {
        let mut count = 0;
        for board in boards.chunks_exact(V::WIDTH) {
            let pieces = V::load(simd, board);
            let blanks = pieces.holding(BLANK) & self.cells;
            let near_blanks = cpu::ones(blanks).fold(0, |cells, blank| cells | self.sources[blank]);
            for from in cpu::ones(near_blanks & !blanks) {
                let piece = board[from];
                let reach = self.reach[usize::from(piece)][from];
                for to in cpu::ones(reach.all & blanks) {
                    let step = Move { from: Cell(from as u8), to: Cell(to as u8) };
                    if reach.direct >> to & 1 == 1 || mover.allows(board, step) {
                        let moved = &mut after[count * V::WIDTH..];
                        pieces.store(moved);
                        moved[from] = BLANK;
                        moved[to] = piece;
                        count += 1;
                    }
                }
            }
        }
        count
    }
}

#[inline(always)]
fn shuffle<S: Simd, V: Vector<S>>(simd: S, shuffles: &[Shuffle], boards: &[Piece], after: &mut [Piece]) -> usize {
    let mut count = 0;
    for board in boards.chunks_exact(V::WIDTH) {
        let pieces = V::load(simd, board);
        // Every result is written and only changes are kept, so there is no branch to mispredict.
        for shuffle in shuffles {
            let moved = pieces.shuffled(V::load(simd, shuffle));
            moved.store(&mut after[count * V::WIDTH..]);
            count += usize::from(moved.differing(pieces) != 0);
        }
    }
    count
}

fn play(mover: &AnyMover, stride: usize, boards: &[Piece], after: &mut [Piece]) -> usize {
    let mut count = 0;
    for board in boards.chunks_exact(stride) {
        for step in mover.legal(board) {
            let moved = &mut after[count * stride..][..stride];
            moved.copy_from_slice(board);
            mover.play(moved, step);
            count += 1;
        }
    }
    count
}
