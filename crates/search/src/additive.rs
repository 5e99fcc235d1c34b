//! A bound that is the sum of several tables' bounds. Each counts other moves than the rest, so a move changes only one.

use fearless_simd::dispatch;
use retrotable_model::{Move, Piece};
use retrotable_platform::cpu;
use retrotable_query::TableError;

use crate::bound::{Bound, Change, Trial};

/// The low bits of a table's word in a memo are how it sees the board, and the rest its bound.
const SEEN_BITS: u32 = 48;

/// Tables that share out the moves. Each *sees* a board as a number of up to 48 bits.
pub trait Terms: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// How one table sees a board, and its bound.
    fn start(&self, table: usize, pieces: &[Piece]) -> Result<(u64, u16), TableError>;

    /// The table whose bound a move of `piece` may change.
    fn table_of(&self, piece: Piece, step: Move) -> usize;

    /// How that table sees the board after the move, and a *lead* to its key. It starts to load what that leads to.
    fn moved(&self, table: usize, seen: u64, piece: Piece, step: Move) -> (u64, u32);

    /// The key that follows from those two. It starts to load the entry.
    fn key(&self, table: usize, seen: u64, lead: u32) -> u32;

    /// The bound at a key, which is one move from a key whose bound is `before`.
    fn bound(&self, table: usize, key: u32, before: u16) -> u16;
}

/// Its memo is the sum, and then a word for each table.
pub struct Additive<T>(pub T);

impl<T: Terms> Bound for Additive<T> {
    fn memo_words(&self) -> usize {
        1 + self.0.count()
    }

    fn start(&self, pieces: &[Piece], memo: &mut [u64]) -> Result<u32, TableError> {
        for table in 0..self.0.count() {
            let (seen, bound) = self.0.start(table, pieces)?;
            memo[0] += u64::from(bound);
            memo[1 + table] = u64::from(bound) << SEEN_BITS | seen;
        }
        Ok(memo[0] as u32)
    }

    fn weigh(&self, trial: Trial, changes: &mut [Change]) -> Result<(), TableError> {
        dispatch!(cpu::level(), _ => {
            self.find_leads(trial, changes);
            self.find_keys(trial, changes);
            self.look_up(trial, changes);
        });
        Ok(())
    }
}

impl<T: Terms> Additive<T> {
    /// Leaves each change with its lead in place of the bound, and with the old bounds in its words.
    #[inline(always)]
    fn find_leads(&self, trial: Trial, changes: &mut [Change]) {
        for (place, link) in trial.each() {
            let node = trial.nodes.words(link.parent);
            let piece = bytemuck::cast_slice(node)[link.step.from.index()];
            let table = self.0.table_of(piece, link.step);
            let word = node[trial.memo + 1 + table];
            let (seen, lead) = self.0.moved(table, word % (1 << SEEN_BITS), piece, link.step);
            let words = [node[trial.memo], word >> SEEN_BITS << SEEN_BITS | seen];
            changes[place] = Change { bound: lead, places: [0, 1 + table as u16], words };
        }
    }

    /// Replaces each lead with the key.
    #[inline(always)]
    fn find_keys(&self, trial: Trial, changes: &mut [Change]) {
        for &place in trial.kept {
            let Change { bound, places, words } = &mut changes[place as usize];
            *bound = self.0.key(usize::from(places[1]) - 1, words[1] % (1 << SEEN_BITS), *bound);
        }
    }

    #[inline(always)]
    fn look_up(&self, trial: Trial, changes: &mut [Change]) {
        for &place in trial.kept {
            let Change { bound, places, words: [sum, word] } = &mut changes[place as usize];
            let before = (*word >> SEEN_BITS) as u16;
            let after = self.0.bound(usize::from(places[1]) - 1, *bound, before);
            *sum = *sum - u64::from(before) + u64::from(after);
            *word = u64::from(after) << SEEN_BITS | (*word % (1 << SEEN_BITS));
            *bound = *sum as u32;
        }
    }
}
