//! What a move does to the *order* of a pattern's pieces: their rank, read in cell order.
//!
//! A rank has a digit for each position, in a base that falls by one from each to the next. A piece that moves from one
//! position to another changes only the digits of that stretch. So a table of those is enough, and stays in the cache.

use super::sequences::Sequences;

/// A pattern's orders fit one block.
pub const MAX_PATTERN_PIECES: usize = 8;
/// A move is numbered `from * MAX_PATTERN_PIECES + to`, by its positions.
pub(super) const MOVES: usize = MAX_PATTERN_PIECES * MAX_PATTERN_PIECES;

#[derive(Debug)]
pub(super) struct Reorders {
    /// By move.
    stretches: [Stretch; MOVES],
    /// For each stretch, by its digits: what the move adds to the rank, modulo 2^16.
    changes: Vec<u16>,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// What its last digit is worth, and the digit before its first.
    below: Divisor,
    above: Divisor,
    /// How many values its digits have.
    values: u32,
    first_change: u32,
}

/// Divides numbers of 16 bits by a multiplication.
#[derive(Clone, Copy, Debug)]
struct Divisor(u64);

impl Divisor {
    fn new(divisor: usize) -> Self {
        Self((1u64 << 32).div_ceil(divisor as u64))
    }

    #[inline(always)]
    fn divide(self, number: u16) -> u32 {
        ((u64::from(number) * self.0) >> 32) as u32
    }
}

impl Reorders {
    /// For `size` pieces, none of which moves `reach` positions or more.
    pub fn new(size: usize, reach: usize) -> Self {
        let unchanged = Stretch { below: Divisor::new(1), above: Divisor::new(1), values: 1, first_change: 0 };
        let mut reorders = Self { stretches: [unchanged; MOVES], changes: vec![0] };
        for first in 0..size {
            for last in first + 1..size.min(first + reach) {
                let starts = Sequences::new(&vec![1; size - first], last - first + 1);
                let worth: usize = (1..size - last).product();
                for (from, to) in [(first, last), (last, first)] {
                    reorders.stretches[from * MAX_PATTERN_PIECES + to] = Stretch {
                        below: Divisor::new(worth),
                        above: Divisor::new(worth * starts.len()),
                        values: starts.len() as u32,
                        first_change: reorders.changes.len() as u32,
                    };
                    let change =
                        |(after, before): (u32, u32)| after.wrapping_sub(before).wrapping_mul(worth as u32) as u16;
                    reorders.changes.extend(starts.moved(from - first, to - first).into_iter().zip(0..).map(change));
                }
            }
        }
        reorders
    }

    /// The order after a move.
    #[inline(always)]
    pub fn after(&self, order: u16, number: usize) -> u16 {
        let Stretch { below, above, values, first_change } = self.stretches[number % MOVES];
        let digits = below.divide(order) - above.divide(order) * values;
        order.wrapping_add(self.changes[(first_change + digits) as usize])
    }
}
