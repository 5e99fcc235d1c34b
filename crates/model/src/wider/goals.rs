use crate::counting::{arrangements, next_sequence, tally};
use crate::piece::Piece;
use crate::rules::Goal;

/// The patterns that a solved board matches.
#[derive(Debug)]
pub struct Goals {
    patterns: Vec<Goal>,
    /// For each pattern, the pieces that its free cells share, in order.
    spare: Vec<Vec<Piece>>,
}

impl Goals {
    pub(crate) fn new(patterns: Vec<Goal>, counts: &[usize]) -> Self {
        let spare_of = |pattern: &Goal| {
            let wanted = tally(pattern.iter().flatten().copied(), counts.len());
            let repeated = |kind: usize| std::iter::repeat_n(kind as Piece, counts[kind] - wanted[kind]);
            (0..counts.len()).flat_map(repeated).collect()
        };
        Self { spare: patterns.iter().map(spare_of).collect(), patterns }
    }

    /// In the order of the definition.
    pub fn patterns(&self) -> &[Goal] {
        &self.patterns
    }

    /// Whether a board matches a pattern.
    #[inline]
    pub fn hold(&self, pieces: &[Piece]) -> bool {
        let fits = |(wanted, piece): (&Option<Piece>, &Piece)| wanted.is_none_or(|wanted| wanted == *piece);
        self.patterns.iter().any(|pattern| pattern.iter().zip(pieces).all(fits))
    }

    /// How many boards [`boards`](Self::boards) lists, or `u128::MAX` if more.
    pub fn count(&self) -> u128 {
        let count = |spare: &Vec<Piece>| arrangements(&tally(spare.iter().copied(), 256)).unwrap_or(u128::MAX);
        self.spare.iter().map(count).fold(0, u128::saturating_add)
    }

    /// Every solved board. One that matches several patterns comes once for each.
    pub fn boards(&self) -> impl Iterator<Item = Vec<Piece>> {
        self.patterns.iter().zip(&self.spare).flat_map(|(pattern, spare)| {
            let next = |order: &Vec<Piece>| {
                let mut order = order.clone();
                next_sequence(&mut order).then_some(order)
            };
            std::iter::successors(Some(spare.clone()), next).map(|order| filled(pattern, order))
        })
    }

    /// The solved board, if there is only one.
    pub fn sole(&self) -> Option<Vec<Piece>> {
        self.boards().next().filter(|_| self.count() == 1)
    }
}

fn filled(pattern: &Goal, spare: Vec<Piece>) -> Vec<Piece> {
    let mut spare = spare.into_iter();
    pattern.iter().filter_map(|wanted| wanted.or_else(|| spare.next())).collect()
}
