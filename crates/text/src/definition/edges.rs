//! The keys `moves` and `edges`, which say what cells are joined.

use std::collections::BTreeSet;

use super::entry::Entry;
use super::error::Result;
use crate::parts::{Parts, check_edge};

pub(super) const SLIDE: [[i64; 2]; 2] = [[0, 1], [1, 0]];
const KNIGHT: [[i64; 2]; 4] = [[1, 2], [2, 1], [1, -2], [2, -1]];
const KING: [[i64; 2]; 4] = [[0, 1], [1, 0], [1, 1], [1, -1]];

pub(super) fn steps(moves: Entry) -> Result<Vec<[i64; 2]>> {
    const EXPECTED: &str = r#""slide", "knight", "king" or a list of [rows, columns] steps"#;
    let Ok(name) = moves.string() else {
        let mut steps = Vec::new();
        for (item, step) in moves.pairs(EXPECTED)? {
            if step == [0, 0] {
                return Err(item.error("[0, 0] is no step"));
            }
            steps.push(step);
        }
        return Ok(steps);
    };
    match name.trim().to_ascii_lowercase().as_str() {
        "slide" => Ok(SLIDE.into()),
        "knight" => Ok(KNIGHT.into()),
        "king" => Ok(KING.into()),
        _ => Err(moves.error(format!("\"{name}\" is unknown; it must be {EXPECTED}"))),
    }
}

/// The pairs of cells that lie one of `steps`, or its reverse, apart.
pub(super) fn stepped(parts: &Parts, steps: &[[i64; 2]]) -> Vec<(u8, u8)> {
    let steps: BTreeSet<_> = steps.iter().collect();
    let places = parts.places();
    let mut edges = Vec::new();
    for (a, from) in places.iter().enumerate() {
        for (b, to) in places.iter().enumerate().skip(a + 1) {
            let rows = to.0 as i64 - from.0 as i64;
            let columns = to.1 as i64 - from.1 as i64;
            if steps.contains(&[rows, columns]) || steps.contains(&[-rows, -columns]) {
                edges.push((a as u8, b as u8));
            }
        }
    }
    edges
}

pub(super) fn listed(edges: Entry, cells: usize) -> Result<Vec<(u8, u8)>> {
    let mut unique = BTreeSet::new();
    for (item, [a, b]) in edges.pairs("a list of pairs of cell numbers, such as [[0, 1], [1, 2]]")? {
        check_edge([a, b], cells).map_err(|flaw| item.error(flaw))?;
        unique.insert((a.min(b) as u8, a.max(b) as u8));
    }
    Ok(unique.into_iter().collect())
}
