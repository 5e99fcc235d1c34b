use retrotable_model::{Move, Mover, Piece};
use retrotable_query::TableError;

/// A lower bound on the moves left, kept up to date as pieces move.
///
/// What bounds one kind of move need not bound another, so an estimate names the [`Mover`]s that it holds for.
pub trait Estimate<M: Mover>: Clone + Send + Sync {
    /// What one move changes.
    type Change: Copy + Default + Send + Sync;

    /// The bound of the board as it stands.
    fn value(&self) -> u32;

    /// Starts to work out a move of the board `pieces`, and to fetch the memory that it needs.
    fn prepare(&self, mover: &M, pieces: &[Piece], step: Move) -> Self::Change;

    /// The bound after a prepared move. The change is then ready to be made.
    fn bound(&self, change: &mut Self::Change) -> Result<u32, TableError>;

    /// Makes the change, and turns it into the one that undoes it.
    fn toggle(&mut self, change: &mut Self::Change);

    /// Whether a legal move need not be tried after those that were made, since an earlier sequence does the same.
    #[inline(always)]
    fn is_duplicate(&self, _: &M, _: Move) -> bool {
        false
    }

    /// Whether the board as it stands is shown to need more than `moves` by a bound too dear to take for every move.
    #[inline(always)]
    fn needs_more_than(&mut self, _moves: u32, _pieces: &[Piece]) -> Result<bool, TableError> {
        Ok(false)
    }
}
