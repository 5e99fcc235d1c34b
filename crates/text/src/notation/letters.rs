//! The directions of a sliding puzzle: as letters, as words, and in an order of preference.

use retrotable_model::{Cell, Move};

use crate::legend::Legend;

/// Up, left, right and down: the order of the cells that they lead to. Reversed, they are each other's opposites.
pub(super) const LETTERS: [u8; 4] = *b"ULRD";
const WORDS: [&str; 4] = ["up", "left", "right", "down"];
/// The most moves that repeat counts can make of a short text.
const MAX_MOVES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Letters {
    /// Each cell's row.
    rows: Box<[u8; 256]>,
    pub letters: [u8; 4],
}

impl Letters {
    pub fn new(legend: &Legend, letters: [u8; 4]) -> Self {
        let mut rows = Box::new([0; 256]);
        for cell in legend.all_cells() {
            rows[cell.index()] = legend.place(cell).0 as u8;
        }
        Self { rows, letters }
    }

    pub fn write(&self, mut blank: Cell, path: &[Cell], out: &mut Vec<u8>) {
        out.extend(path.iter().map(|&cell| self.of(std::mem::replace(&mut blank, cell), cell)));
    }

    #[inline]
    pub fn of(&self, from: Cell, to: Cell) -> u8 {
        // Up is back and vertical, left is back, right is forward, and down is forward and vertical.
        let forward = to > from;
        let vertical = self.rows[from.index()] != self.rows[to.index()];
        self.letters[2 * usize::from(forward) + usize::from(forward == vertical)]
    }

    /// `None` unless `text` has each direction once.
    pub fn order(&self, text: &str) -> Option<MoveOrder> {
        let mut wanted = Vec::new();
        for word in super::read::words(text) {
            spell_out(word, &mut wanted).ok()?;
        }
        let mut ranks = [0; 4];
        for (rank, letter) in ranks.iter_mut().zip(self.letters) {
            *rank = wanted.iter().position(|other| other.eq_ignore_ascii_case(&letter))? as u8;
        }
        (wanted.len() == 4).then(|| MoveOrder(Self { letters: ranks, ..self.clone() }))
    }
}

/// An order of the four directions, from [`Notation::order`](super::Notation::order).
#[derive(Clone, Debug)]
pub struct MoveOrder(Letters);

impl MoveOrder {
    /// The place of a move's direction in the order, from 0.
    #[inline]
    pub fn rank(&self, step: Move) -> u8 {
        self.0.of(step.to, step.from)
    }
}

/// Appends a capital for each move in a word such as `ulR2` or `Left`. Fails with the part that is no move.
pub(super) fn spell_out<'a>(word: &'a str, letters: &mut Vec<u8>) -> Result<(), &'a str> {
    let mut rest = word;
    while let Some(first) = rest.chars().next() {
        let known = LETTERS.iter().position(|&letter| first.eq_ignore_ascii_case(&letter.into()));
        let direction = known.ok_or(&rest[..first.len_utf8()])?;
        let name = WORDS[direction];
        let is_named = rest.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let after = &rest[if is_named { name.len() } else { 1 }..];
        rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &after[..after.len() - rest.len()] {
            "" => 1,
            digits => {
                let room = MAX_MOVES.saturating_sub(letters.len());
                digits.parse().ok().filter(|count| (1..=room).contains(count)).ok_or(word)?
            }
        };
        letters.resize(letters.len() + count, LETTERS[direction]);
    }
    Ok(())
}
