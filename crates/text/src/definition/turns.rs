//! The table `[turns]`: named permutations, each a list of cycles.

use retrotable_model::Cell;
use retrotable_model::rules::{MAX_TURNS, inverse};

use super::entry::Entry;
use super::error::Result;
use super::keys::KEYS;
use crate::parts::{PartsFlaw, is_turn_name};

/// Each turn's name, and the cell that each cell's piece comes from. A reverse that is implied follows its turn.
pub(super) fn read(table: Entry, cells: usize) -> Result<(Vec<String>, Vec<Vec<Cell>>)> {
    let entries = table.fields().ok_or_else(|| table.error("must be a table of names, each with a list of cycles"))?;
    if !(1..=MAX_TURNS).contains(&entries.len()) {
        return Err(table.error(format!("must have 1 to {MAX_TURNS} turns, with their reverses")));
    }
    let listed: Vec<Vec<Cell>> = entries.iter().map(|&entry| sources(entry, cells)).collect::<Result<_>>()?;
    let mut names = Vec::new();
    let mut turns = Vec::new();
    for (entry, turn) in entries.iter().zip(&listed) {
        names.push(entry.key.to_owned());
        turns.push(turn.clone());
        let reverse = inverse(turn);
        if listed.contains(&reverse) {
            continue;
        }
        let name = format!("{}'", entry.key);
        if let Some(other) = entries.iter().find(|other| other.key == name) {
            return Err(
                other.error(format!("this is the name of the reverse of `{}`, but does not undo it", entry.key))
            );
        }
        names.push(name);
        turns.push(reverse);
    }
    Ok((names, turns))
}

fn sources(turn: Entry, cells: usize) -> Result<Vec<Cell>> {
    if !is_turn_name(turn.key) || turn.key.len() >= 100 {
        return Err(turn.error(PartsFlaw::TurnNames));
    }
    let wrong = |entry: Entry| match KEYS.contains(&turn.key) {
        true => turn.error("below `[turns]` this is the name of a turn; move it above"),
        false => entry.error("must be a list of cycles of cell numbers, such as [[0, 1, 2], [3, 4]]"),
    };
    let mut sources: Vec<Cell> = Cell::first(cells).collect();
    let mut is_used = vec![false; cells];
    for cycle in turn.items().ok_or_else(|| wrong(turn))? {
        let mut members = Vec::new();
        for cell in cycle.integers().ok_or_else(|| wrong(cycle))? {
            if !(0..cells as i64).contains(&cell) {
                return Err(cycle.error(PartsFlaw::NoSuchCell { cell, last: cells - 1 }));
            }
            if std::mem::replace(&mut is_used[cell as usize], true) {
                return Err(cycle.error(format!("cell {cell} comes twice, but a turn takes each piece to one place")));
            }
            members.push(Cell(cell as u8));
        }
        for (&from, to) in members.iter().zip(members.iter().cycle().skip(1)) {
            sources[to.index()] = from;
        }
    }
    Ok(sources)
}
