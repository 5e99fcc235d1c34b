//! Picks the ranker for a puzzle's sequences.

use retrotable_model::{LANES, Piece};

use super::kernels::Kernels;
use super::ranker::Ranker;
use super::space::KeySpace;
use super::{arithmetic, distinct, general, quads, two_kinds};

/// Every method gives the same keys. The first that fits a puzzle is the fastest.
#[derive(Debug)]
pub(super) enum Method {
    TwoKinds(Kernels<two_kinds::TwoKinds>),
    EightDistinct(Kernels<distinct::EightDistinct>),
    FewDistinct(Kernels<distinct::FewDistinct>),
    ManyDistinct(Kernels<distinct::ManyDistinct>),
    Quads(Kernels<quads::Quads>),
    FewKinds(Kernels<general::FewKinds>),
    Arithmetic(Kernels<arithmetic::Arithmetic>),
}

/// Calls one of a method's kernels, compiled for this processor's vectors.
macro_rules! run {
    ($method:expr, $kernel:ident($($argument:expr),*)) => {
        fearless_simd::dispatch!(retrotable_platform::cpu::level(), simd => match $method {
            Method::TwoKinds(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::EightDistinct(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::FewDistinct(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::ManyDistinct(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::Quads(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::FewKinds(kernels) => kernels.$kernel(simd, $($argument),*),
            Method::Arithmetic(kernels) => kernels.$kernel(simd, $($argument),*),
        })
    };
}
pub(super) use run;

impl Method {
    pub fn fastest(space: &KeySpace) -> Self {
        kernels(space)
            .map(Self::TwoKinds)
            .or_else(|| kernels(space).map(Self::EightDistinct))
            .or_else(|| kernels(space).map(Self::FewDistinct))
            .or_else(|| kernels(space).map(Self::ManyDistinct))
            .or_else(|| kernels(space).map(Self::Quads))
            .or_else(|| kernels(space).map(Self::FewKinds))
            .or_else(|| kernels(space).map(Self::Arithmetic))
            .expect("arithmetic fits every puzzle")
    }

    /// Adds each sequence's rank to its key. Sequences are padded with zeros, as boards are.
    pub fn add_ranks(&self, sequences: &[Piece], stride: usize, keys: &mut [u128]) {
        run!(self, add_ranks(sequences, stride, keys));
    }

    /// Writes the sequence of each rank, and leaves its padding zero.
    pub fn sequences(&self, ranks: &[u128], sequences: &mut [Piece], stride: usize) {
        run!(self, sequences(ranks, sequences, stride));
    }
}

fn kernels<R: Ranker>(space: &KeySpace) -> Option<Kernels<R>> {
    // With one blank a ranker reads whole boards. Otherwise it sees only their sequences.
    let reads_boards = space.model().one_blank().is_some();
    if R::ONE_VECTOR && reads_boards && space.model().cells() > LANES {
        return None;
    }
    Some(Kernels::new(R::new(space.sequence_counts())?, space))
}
