//! Draws equally many boards at each distance.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use retrotable_model::Boards;
use retrotable_query::QueryError;
use retrotable_query::internal::Random;

use super::Sampling;
use super::layers::Layers;
use crate::error::Result;
use crate::shelf::Shelf;
use crate::solver::Solver;

/// One distance, and what has been drawn there.
struct Level {
    distance: u16,
    seed: u64,
    /// It has no more boards than this. A draw that falls short shows the true number.
    room: u64,
    /// How many boards it is to give.
    share: usize,
    boards: Boards,
}

impl Solver {
    /// As many boards as `sampling` asks for, or all that there are, the nearest first.
    pub(super) fn spread(
        &self,
        shelf: &Shelf,
        layers: &Layers,
        wanted: &RangeInclusive<u16>,
        sampling: &Sampling,
    ) -> Result<Boards> {
        let mut levels = self.levels(layers, wanted, sampling.seed)?;
        share_out(&mut levels, sampling.count);
        while let Some(level) = next_to_draw(&mut levels) {
            let distance = level.distance..=level.distance;
            let request = Sampling { count: level.share, seed: level.seed, ..sampling.clone() };
            level.boards = match layers {
                // A table may still reach the nearer levels.
                Layers::Searched(_) => self.at_most(&self.layers_to(shelf, level.distance)?, &distance, &request)?,
                _ => self.at_most(layers, &distance, &request)?,
            };
            if level.boards.len() < level.share {
                level.room = level.boards.len() as u64;
                share_out(&mut levels, sampling.count);
            }
        }
        let mut boards = Boards::new(self.puzzle());
        for level in &levels {
            for at in 0..level.share {
                boards.push_from(&level.boards, at);
            }
        }
        Ok(boards)
    }

    fn levels(&self, layers: &Layers, wanted: &RangeInclusive<u16>, seed: u64) -> Result<Vec<Level>> {
        let sizes = match layers.histogram() {
            Some(histogram) => histogram,
            None if *wanted.end() == u16::MAX => return Err(QueryError::UnknownFarthest.into()),
            None => vec![u64::MAX; usize::from(*wanted.end()) + 1],
        };
        let mut random = Random::new(seed);
        let mut levels = Vec::new();
        for (room, distance) in sizes.into_iter().zip(0..=u16::MAX).filter(|(_, distance)| wanted.contains(distance)) {
            levels.push(Level { distance, seed: random.seed(), room, share: 0, boards: Boards::new(self.puzzle()) });
        }
        Ok(levels)
    }
}

/// The smallest level that lacks boards, since it is the likeliest to fall short and so change the others' shares.
/// Of equals it is the farthest, whose table also holds the rest.
fn next_to_draw(levels: &mut [Level]) -> Option<&mut Level> {
    let lacking = levels.iter_mut().filter(|level| level.boards.len() < level.share);
    lacking.min_by_key(|level| (level.room, Reverse(level.distance)))
}

/// Deals `count` boards to the levels in rounds, while they have room.
fn share_out(levels: &mut [Level], count: usize) {
    for level in levels.iter_mut() {
        level.share = 0;
    }
    let mut left = count;
    while left > 0 {
        let mut open: Vec<&mut Level> = levels.iter_mut().filter(|level| (level.share as u64) < level.room).collect();
        if open.is_empty() {
            return;
        }
        let each = left / open.len();
        if each == 0 {
            for place in evenly_spaced(left, open.len()) {
                open[place].share += 1;
            }
            return;
        }
        for level in open {
            let dealt = (level.room - level.share as u64).min(each as u64) as usize;
            level.share += dealt;
            left -= dealt;
        }
    }
}

/// `count` of the places below `len`, with the first and the last among them. A single one is in the middle.
fn evenly_spaced(count: usize, len: usize) -> Vec<usize> {
    if count == 1 {
        return vec![len / 2];
    }
    (0..count).map(|index| index * (len - 1) / (count - 1)).collect()
}
