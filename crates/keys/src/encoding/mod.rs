//! Turns boards into keys and back.
//!
//! A board is the blank's cell and the *sequence* of the other pieces in cell order. Its key is
//! `slot * sequences + rank`: the slot numbers the blank's cell, and the rank is the sequence's place in dictionary
//! order. Of a board's symmetric images, the one with the least key stands for them all. With distinct pieces on a
//! bipartite graph, the blank's cell fixes the sequence's parity, so ranks are halved.

mod combinations;
mod distinct;
mod general;
mod kernels;
mod lehmer;
mod quads;
mod two_kinds;

use std::ops::Range;

pub(crate) use combinations::Combinations;
use fearless_simd::dispatch;
use num_traits::{AsPrimitive, PrimInt, WrappingMul};
use retrotable_model::counting::{arrangements, is_odd};
use retrotable_model::symmetry::Symmetry;
use retrotable_model::{Boards, Cell, LANES, Model, Piece, RawBoards};
use retrotable_platform::cpu;

use self::kernels::Kernels;

/// An integer that holds keys: `u64` where that is enough, else `u128`.
pub trait Key: PrimInt + WrappingMul + AsPrimitive<u128> + bytemuck::Pod + Send + Sync {
    /// The key of a board that is proven unsolvable. No table holds it.
    const NONE: Self;

    /// The low bits of `wide`.
    fn narrow(wide: u128) -> Self;

    #[inline(always)]
    fn wide(self) -> u128 {
        self.as_()
    }
}

impl Key for u64 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        wide as Self
    }
}

impl Key for u128 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn narrow(wide: u128) -> Self {
        wide
    }
}

/// Runs an expression with `$key` standing for the [`Key`] type that an [`Encoding`] needs.
#[macro_export]
macro_rules! with_key {
    ($encoding:expr, $key:ident => $body:expr) => {
        if $encoding.is_wide() {
            type $key = u128;
            $body
        } else {
            type $key = u64;
            $body
        }
    };
}

/// The cell of the blank in a run of keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub blank: Cell,
    /// Where ranks are halved, whether solvable sequences are odd permutations.
    pub parity: Option<bool>,
}

/// By the blank's cell: the lane of each cell's position in the sequence; none for the blank and the padding.
fn cell_lanes(model: &Model, lane: impl Fn(usize) -> usize) -> Vec<[u8; LANES]> {
    let lane_of = |blank: usize, cell: usize| {
        if cell == blank || cell >= model.cells() { u8::MAX } else { lane(cell - usize::from(cell > blank)) as u8 }
    };
    (0..model.cells()).map(|blank| std::array::from_fn(|cell| lane_of(blank, cell))).collect()
}

/// The keys of one puzzle under one group of symmetries.
#[derive(Debug)]
pub struct KeySpace {
    pub(crate) model: Model,
    symmetries: Vec<Symmetry>,
    /// One cell for each set of symmetric cells that the blank can reach: those at even distances, then the odd.
    pub(crate) slots: Vec<Slot>,
    /// Keys in each slot.
    pub(crate) sequences: u128,
    pub(crate) halved: bool,
    count: u128,
    first_odd: u128,
    decides_solvability: bool,
}

impl KeySpace {
    /// `None` if keys would need more than 128 bits.
    pub fn new(model: &Model, symmetries: Vec<Symmetry>) -> Option<Self> {
        if model.is_distinct() && model.cells() > distinct::MAX_CELLS {
            return None;
        }
        let halved = model.is_distinct() && model.is_bipartite() && model.cells() > 3;
        let sequences = arrangements(&model.counts()[1..])? >> u8::from(halved);
        let reachable = || model.all_cells().filter(|&cell| model.one_blank().homeward(cell).is_some());
        let slot = |blank: Cell| {
            let mut board = model.one_blank().goal_with_blank_on(blank);
            board.remove(blank.index());
            Slot { blank, parity: halved.then(|| is_odd(board)) }
        };
        let least = |cell: &Cell| symmetries.iter().all(|symmetry| symmetry.cells[cell.index()] >= cell.0);
        let mut slots: Vec<Slot> = reachable().filter(least).map(slot).collect();
        slots.sort_by_key(|slot| model.one_blank().is_odd(slot.blank));
        let count = sequences.checked_mul(slots.len() as u128).filter(|&count| count < u128::NONE)?;
        let first_odd = sequences * slots.partition_point(|slot| !model.one_blank().is_odd(slot.blank)) as u128;
        let keyed_boards = sequences.checked_mul(reachable().count() as u128);
        let decides_solvability = keyed_boards.is_some() && keyed_boards == model.solvable_boards();
        Some(Self { model: model.clone(), symmetries, slots, sequences, halved, count, first_odd, decides_solvability })
    }

    /// The keys that use no symmetry, one for each board.
    pub fn plain(model: &Model) -> Option<Self> {
        Self::new(model, vec![Symmetry::identity(model)])
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// Every key is less than this.
    #[inline]
    pub fn count(&self) -> u128 {
        self.count
    }

    /// Bits in a key: at least 1.
    pub fn bits(&self) -> u32 {
        (u128::BITS - (self.count - 1).leading_zeros()).max(1)
    }

    /// Whether keys need a `u128`.
    #[inline]
    pub fn is_wide(&self) -> bool {
        self.count > 1 << 63
    }

    /// On a bipartite graph, boards lie at odd distances from this key on. Elsewhere no key is this large.
    #[inline]
    pub fn first_odd(&self) -> u128 {
        self.first_odd
    }

    /// Whether every board that has a key is solvable.
    #[inline]
    pub fn decides_solvability(&self) -> bool {
        self.decides_solvability
    }
}

/// A [`KeySpace`] with the tables that compute its keys.
#[derive(Debug)]
pub struct Encoding {
    space: KeySpace,
    method: Method,
}

/// Every method gives the same keys. The first that fits a puzzle is the fastest.
#[derive(Debug)]
enum Method {
    TwoKinds(Kernels<two_kinds::TwoKinds>),
    EightDistinct(Kernels<distinct::EightDistinct>),
    FewDistinct(Kernels<distinct::FewDistinct>),
    ManyDistinct(Kernels<distinct::ManyDistinct>),
    Quads(Kernels<quads::Quads>),
    FewKinds(Kernels<general::FewKinds>),
    Arithmetic(Kernels<general::Arithmetic>),
}

macro_rules! run {
    ($encoding:expr, $kernel:ident($($argument:expr),*)) => {
        dispatch!(cpu::level(), simd => match &$encoding.method {
            Method::TwoKinds(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::EightDistinct(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::FewDistinct(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::ManyDistinct(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::Quads(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::FewKinds(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
            Method::Arithmetic(kernels) => kernels.$kernel(simd, &$encoding.space, $($argument),*),
        })
    };
}

impl std::ops::Deref for Encoding {
    type Target = KeySpace;

    #[inline]
    fn deref(&self) -> &KeySpace {
        &self.space
    }
}

impl Encoding {
    pub fn new(space: KeySpace) -> Self {
        let method = (Kernels::new(&space).map(Method::TwoKinds))
            .or_else(|| Kernels::new(&space).map(Method::EightDistinct))
            .or_else(|| Kernels::new(&space).map(Method::FewDistinct))
            .or_else(|| Kernels::new(&space).map(Method::ManyDistinct))
            .or_else(|| Kernels::new(&space).map(Method::Quads))
            .or_else(|| Kernels::new(&space).map(Method::FewKinds))
            .or_else(|| Kernels::new(&space).map(Method::Arithmetic))
            .expect("arithmetic fits every puzzle");
        Self { space, method }
    }

    /// Fills `keys` with the keys of the boards from `first` on.
    pub fn keys<K: Key>(&self, boards: &Boards, first: usize, keys: &mut [K]) {
        let padded = boards.padded(first..first + keys.len());
        run!(self, keys(padded, boards.stride(), keys));
    }

    pub fn goal_key<K: Key>(&self) -> K {
        let mut key = [K::NONE];
        self.keys(self.model.goal().as_batch(), 0, &mut key);
        key[0]
    }

    /// Appends, board by board, the key after each of its moves, in the order of [`Puzzle::neighbours`].
    pub fn neighbour_keys<K: Key>(&self, boards: &Boards, range: Range<usize>, keys: &mut Vec<K>) {
        run!(self, neighbour_keys(boards.padded(range), boards.stride(), keys));
    }

    /// Appends the board that each key stands for. Keys must be less than [`KeySpace::count`].
    pub fn boards<K: Key>(&self, keys: &[K], boards: &mut Boards) {
        let stride = boards.stride();
        let padded = boards.grow(keys.len());
        run!(self, boards(keys, padded, stride));
    }

    /// How many boards these keys stand for.
    pub fn count_boards<K: Key>(&self, keys: &[K]) -> u64 {
        let mut count = keys.len() * self.symmetries.len();
        self.small_classes(keys, |_, size| count -= self.symmetries.len() - size);
        count as u64
    }

    /// Visits the index and [`class_size`](Self::class_size) of each key whose board is its own image in some way.
    pub fn small_classes<K: Key>(&self, keys: &[K], mut visit: impl FnMut(usize, usize)) {
        const TILE: usize = 256;
        // Only a symmetry that keeps the blank in place can map a board to itself.
        let stays =
            |slot: &Slot| self.symmetries[1..].iter().any(|other| other.cells[slot.blank.index()] == slot.blank.0);
        let suspect: Vec<bool> = self.slots.iter().map(stays).collect();
        let mut boards = Boards::new(&self.model);
        for (tile, keys) in keys.chunks(TILE).enumerate().take_while(|_| suspect.contains(&true)) {
            let (mut suspects, mut indices, mut len) = ([K::zero(); TILE], [0; TILE], 0);
            for (index, &key) in keys.iter().enumerate() {
                (suspects[len], indices[len]) = (key, index as u8);
                len += usize::from(suspect[(key / K::narrow(self.sequences)).wide() as usize]);
            }
            boards.clear();
            self.boards(&suspects[..len], &mut boards);
            for (size, &index) in boards.iter().map(|board| self.class_size(board)).zip(&indices) {
                if size < self.symmetries.len() {
                    visit(tile * TILE + usize::from(index), size);
                }
            }
        }
    }

    /// How many distinct symmetric images a board has, itself included.
    #[inline]
    pub fn class_size(&self, pieces: &[Piece]) -> usize {
        match self.symmetries[1..].iter().filter(|symmetry| symmetry.fixes(pieces)).count() {
            0 => self.symmetries.len(),
            fixing => self.symmetries.len() / (fixing + 1),
        }
    }

    /// The symmetries that give a board an image that no earlier one gives it.
    pub fn distinct_images(&self, pieces: &[Piece]) -> Vec<u8> {
        let mut images = vec![pieces.to_vec(); self.symmetries.len()];
        self.symmetries.iter().zip(&mut images).for_each(|(symmetry, image)| symmetry.apply(pieces, image));
        (0..images.len()).filter(|&at| !images[..at].contains(&images[at])).map(|at| at as u8).collect()
    }
}

#[cfg(test)]
mod tests;
