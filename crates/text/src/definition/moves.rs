//! From the keys that describe moves to the moves.

use retrotable_model::rules::{Moves, Route, ends};
use retrotable_model::{BLANK, MAX_CELLS};

use super::entry::Entry;
use super::error::Result;
use super::keys::Keys;
use super::steps::{Stride, Terrain, pairs_of_cells};
use super::turns;
use crate::parts::Parts;

/// The moves, and the key that gave them. It gives `parts` the names of any turns.
pub(super) fn read<'a>(keys: &Keys<'a>, parts: &mut Parts) -> Result<(Moves, Entry<'a>)> {
    let cells = parts.pieces().len();
    if let Some(table) = keys.get("turns") {
        let (names, turns) = turns::read(table, cells)?;
        parts.turn_names = names;
        return Ok((Moves::Turns(turns), table));
    }
    if let Some(list) = keys.get("edges") {
        let routes = pairs_of_cells(list, cells)?.into_iter().map(|(a, b)| vec![a, b]).collect();
        return Ok((for_all_pieces(keys, parts, routes), list));
    }
    let entry = keys.need("moves", " (or `edges`)")?;
    let terrain_for = |strides: &[Stride]| Terrain::read(parts, strides, keys.get("wrap"), keys.get("walls"));
    let blanks = parts.pieces().iter().filter(|&&piece| piece == BLANK).count();
    if let Some(by_label) = entry.fields() {
        if let Some(switch) = keys.get("push").or(keys.get("swap")) {
            return Err(switch.error("this moves several pieces at once, so they cannot have moves by label"));
        }
        let strides = strides_by_piece(entry, &by_label, parts)?;
        let terrain = terrain_for(&strides)?;
        let gaits = strides.iter().map(|stride| terrain.routes(stride, blanks)).collect();
        return Ok((Moves::Steps { gaits, gait_of: (0..strides.len() as u8).collect() }, entry));
    }

    let mut stride = Stride::read(entry)?;
    let terrain = terrain_for(std::slice::from_ref(&stride))?;
    if let Some(swap) = keys.get("swap").filter(|_| stride.rides) {
        return Err(swap.error("a swap is between neighbours, and a rook, bishop or queen needs empty cells to cross"));
    }
    if let Some(push) = keys.get("push") {
        if blanks != 1 {
            return Err(push.error(format!("a push needs exactly one blank, and there are {blanks}")));
        }
        stride.rides = true;
        return Ok((Moves::Pushes(terrain.routes(&stride, MAX_CELLS)), push));
    }
    Ok((for_all_pieces(keys, parts, terrain.routes(&stride, blanks)), entry))
}

fn for_all_pieces(keys: &Keys, parts: &Parts, routes: Vec<Route>) -> Moves {
    if keys.has("swap") {
        return Moves::Swaps(routes.iter().map(|route| ends(route)).collect());
    }
    Moves::Steps { gaits: vec![routes], gait_of: vec![0; parts.labels.len() - 1] }
}

/// From piece 1 on.
fn strides_by_piece(table: Entry, by_label: &[Entry], parts: &Parts) -> Result<Vec<Stride>> {
    let (blank, labels) = parts.labels.split_first().expect("the blank has a label");
    if let Some(stray) = by_label.iter().find(|entry| !labels.iter().any(|label| label == entry.key)) {
        let why = if stray.key == blank { "the blank has no moves of its own" } else { "no piece has this label" };
        return Err(stray.error(why));
    }
    let stride = |label: &String| match by_label.iter().find(|entry| entry.key == label) {
        Some(&entry) => Stride::read(entry),
        None => Err(table.error(format!("says nothing of `{label}`; give it moves, or [] if it stays put"))),
    };
    labels.iter().map(stride).collect()
}
