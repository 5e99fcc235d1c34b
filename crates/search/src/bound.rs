//! What all lower bounds on the moves left have in common.

use retrotable_model::Piece;
use retrotable_query::TableError;

use crate::nodes::{Link, Nodes};

/// The bound of a board that is shown to have no solution.
pub const UNSOLVABLE: u32 = u32::MAX;
/// Lets every other bound pass.
pub const NO_LIMIT: u32 = UNSOLVABLE - 1;

/// A lower bound, kept up to date as pieces move. It weighs many moves at once, so that its lookups overlap.
pub trait Bound: Sync {
    /// The words of its memo in each node.
    fn memo_words(&self) -> usize;

    /// The bound of a board, whose memo it fills in.
    fn start(&self, pieces: &[Piece], memo: &mut [u64]) -> Result<u32, TableError>;

    /// Fills in the change of each candidate that is still kept.
    fn weigh(&self, trial: Trial, changes: &mut [Change]) -> Result<(), TableError>;
}

/// Moves that are to be weighed.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub nodes: &'a Nodes,
    pub candidates: &'a [Link],
    /// The places of those that no bound has ruled out yet.
    pub kept: &'a [u32],
    /// Where this bound's memo starts in a node.
    pub memo: usize,
    /// Those with a greater bound will be dropped.
    pub limit: u32,
}

impl<'a> Trial<'a> {
    /// Each candidate that is kept, with its place.
    #[inline(always)]
    pub fn each(self) -> impl Iterator<Item = (usize, &'a Link)> {
        self.kept.iter().map(|&place| (place as usize, &self.candidates[place as usize]))
    }
}

/// What a move does to one bound.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub bound: u32,
    /// Two words of the memo, which may be the same one, and their new values. With no memo they mean nothing.
    pub places: [u16; 2],
    pub words: [u64; 2],
}
