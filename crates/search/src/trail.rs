//! The moves that led to the boards of a beam. Boards share the start of their way, and most ways die out.

use retrotable_model::Move;

/// A shorter trail is not worth tidying.
const LEAST_TIDIED: usize = if cfg!(test) { 16 } else { 1 << 18 };

/// The end of a way: one more than the place of its last move.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(u32);

impl Mark {
    pub const START: Self = Self(0);
}

#[derive(Default)]
pub struct Trail {
    /// Each move, after the way that it goes on from.
    steps: Vec<(Mark, Move)>,
    /// How many were left by the last tidying.
    kept: usize,
}

impl Trail {
    #[inline]
    pub fn add(&mut self, before: Mark, step: Move) -> Mark {
        self.steps.push((before, step));
        Mark(self.steps.len() as u32)
    }

    pub fn moves(&self, end: Mark) -> Vec<Move> {
        let mut moves: Vec<Move> = self.places_back(end).map(|place| self.steps[place].1).collect();
        moves.reverse();
        moves
    }

    /// Now and then drops the moves that lead to none of `ends`, and renumbers those.
    pub fn tidy(&mut self, ends: &mut [Mark]) {
        if self.steps.len() < LEAST_TIDIED.max(4 * self.kept) {
            return;
        }
        let mut is_needed = vec![false; self.steps.len()];
        let mut places = Vec::new();
        for &end in ends.iter() {
            places.extend(self.places_back(end).take_while(|&place| !std::mem::replace(&mut is_needed[place], true)));
        }
        let mut renumbered = vec![Mark::START; self.steps.len() + 1];
        places.sort_unstable();
        for (new, &old) in places.iter().enumerate() {
            let (before, step) = self.steps[old];
            self.steps[new] = (renumbered[before.0 as usize], step);
            renumbered[old + 1] = Mark(new as u32 + 1);
        }
        self.kept = places.len();
        self.steps.truncate(self.kept);
        for end in ends {
            *end = renumbered[end.0 as usize];
        }
    }

    fn places_back(&self, end: Mark) -> impl Iterator<Item = usize> {
        let last_place = |mark: Mark| (mark.0 as usize).checked_sub(1);
        std::iter::successors(last_place(end), move |&place| last_place(self.steps[place].0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_keeps_the_ways_that_go_on() {
        let mut trail = Trail::default();
        let mut ends = vec![Mark::START; 3];
        let mut ways = vec![Vec::new(); 3];
        for level in 0..200 {
            let parents = [level % 3, level % 2, level / 7 % 3];
            let steps = [0, 1, 2].map(|child| Move::of_turn(3 * level + child));
            ends = parents.iter().zip(steps).map(|(&parent, step)| trail.add(ends[parent], step)).collect();
            ways = parents.iter().zip(steps).map(|(&parent, step)| [&ways[parent][..], &[step]].concat()).collect();
            trail.tidy(&mut ends);
            assert!(ends.iter().map(|&end| trail.moves(end)).eq(ways.iter().cloned()));
        }
        assert!(trail.steps.len() < 600);
    }
}
