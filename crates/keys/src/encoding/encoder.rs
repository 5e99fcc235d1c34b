//! Picks the method that computes a puzzle's keys, and runs it on batches.

use std::ops::Range;

use fearless_simd::dispatch;
use retrotable_model::{Boards, RawBoards};
use retrotable_platform::cpu;

use super::kernels::Kernels;
use super::key::Key;
use super::ranker::Ranker;
use super::space::KeySpace;
use super::{distinct, general, quads, two_kinds};

/// A [`KeySpace`] with the tables that compute its keys.
#[derive(Debug)]
pub struct Encoding {
    space: KeySpace,
    pub(super) method: Method,
}

/// Every method gives the same keys. The first that fits a puzzle is the fastest.
#[derive(Debug)]
pub(super) enum Method {
    TwoKinds(Kernels<two_kinds::TwoKinds>),
    EightDistinct(Kernels<distinct::EightDistinct>),
    FewDistinct(Kernels<distinct::FewDistinct>),
    ManyDistinct(Kernels<distinct::ManyDistinct>),
    Quads(Kernels<quads::Quads>),
    FewKinds(Kernels<general::FewKinds>),
    Arithmetic(Kernels<general::Arithmetic>),
    Wider(super::wider::WiderKernels),
}

fn kernels<R: Ranker>(space: &KeySpace) -> Option<Kernels<R>> {
    let ranker = R::new(space.sequence_counts())?;
    Some(Kernels::new(ranker, space.model().one_blank()?, space))
}

/// Calls a kernel of the encoding's method, compiled for this processor's vectors.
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
            Method::Wider(_) => unreachable!(),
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
    /// Builds the tables of the fastest method that fits.
    pub fn new(space: KeySpace) -> Self {
        let method = kernels(&space)
            .map(Method::TwoKinds)
            .or_else(|| kernels(&space).map(Method::EightDistinct))
            .or_else(|| kernels(&space).map(Method::FewDistinct))
            .or_else(|| kernels(&space).map(Method::ManyDistinct))
            .or_else(|| kernels(&space).map(Method::Quads))
            .or_else(|| kernels(&space).map(Method::FewKinds))
            .or_else(|| kernels(&space).map(Method::Arithmetic))
            .unwrap_or_else(|| Method::Wider(super::wider::WiderKernels::new(&space)));
        Self { space, method }
    }

    /// Fills `keys` with the keys of the boards from `first` on.
    pub fn keys<K: Key>(&self, boards: &Boards, first: usize, keys: &mut [K]) {
        let padded = boards.padded(first..first + keys.len());
        if let Method::Wider(wider) = &self.method {
            return wider.keys(self, padded, boards.stride(), keys);
        }
        run!(self, keys(padded, boards.stride(), keys));
    }

    /// The goal's key.
    pub fn goal_key<K: Key>(&self) -> K {
        let mut key = [K::NONE];
        self.keys(self.model().goal().as_batch(), 0, &mut key);
        key[0]
    }

    /// The key of every solved board, in no order and perhaps more than once.
    pub fn goal_keys<K: Key>(&self) -> impl Iterator<Item = K> {
        let mut board = Boards::new(self.model());
        self.model().goal_boards().map(move |pieces| {
            board.clear();
            board.push_pieces(&pieces);
            let mut key = [K::NONE];
            self.keys(&board, 0, &mut key);
            key[0]
        })
    }

    /// Appends, board by board, the key after each of its moves, in the order of the model's moves.
    pub fn neighbour_keys<K: Key>(&self, boards: &Boards, range: Range<usize>, keys: &mut Vec<K>) {
        if let Method::Wider(wider) = &self.method {
            return wider.neighbour_keys(self, &boards.slice(range), keys);
        }
        run!(self, neighbour_keys(boards.padded(range), boards.stride(), keys));
    }

    /// Appends the board that each key stands for. Keys must be less than [`KeySpace::count`].
    pub fn boards<K: Key>(&self, keys: &[K], boards: &mut Boards) {
        let stride = boards.stride();
        let padded = boards.grow(keys.len());
        if let Method::Wider(wider) = &self.method {
            return wider.boards(self, keys, padded, stride);
        }
        run!(self, boards(keys, padded, stride));
    }
}
