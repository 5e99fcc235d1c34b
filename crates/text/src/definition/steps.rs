//! The keys that say where a piece can go: `moves`, `wrap` and `walls`, or `edges`.

use std::collections::{BTreeMap, BTreeSet};

use retrotable_model::rules::{Route, ends};
use retrotable_model::{Cell, MAX_CELLS};

use super::entry::Entry;
use super::error::Result;
use crate::parts::{Parts, check_edge};

type Step = [i64; 2];

const STRAIGHT: [Step; 2] = [[0, 1], [1, 0]];
const DIAGONAL: [Step; 2] = [[1, 1], [1, -1]];
const KNIGHT: [Step; 4] = [[1, 2], [2, 1], [1, -2], [2, -1]];
const EXPECTED: &str = r#""slide", "knight", "king", "rook", "bishop", "queen" or a list of [rows, columns] steps"#;

/// How a kind of piece moves.
pub(super) struct Stride {
    steps: BTreeSet<Step>,
    /// Whether it takes any number of steps in one direction.
    pub rides: bool,
}

impl Stride {
    pub fn slide() -> Self {
        Self { steps: STRAIGHT.into(), rides: false }
    }

    pub fn read(entry: Entry) -> Result<Self> {
        let Ok(name) = entry.string() else {
            let mut steps = BTreeSet::new();
            for (item, step) in entry.pairs(EXPECTED)? {
                if step == [0, 0] {
                    return Err(item.error("[0, 0] is no step"));
                }
                steps.insert(step);
            }
            return Ok(Self { steps, rides: false });
        };
        let (steps, rides) = match name.trim().to_ascii_lowercase().as_str() {
            "slide" => (STRAIGHT.to_vec(), false),
            "knight" => (KNIGHT.to_vec(), false),
            "king" => ([STRAIGHT, DIAGONAL].concat(), false),
            "rook" => (STRAIGHT.to_vec(), true),
            "bishop" => (DIAGONAL.to_vec(), true),
            "queen" => ([STRAIGHT, DIAGONAL].concat(), true),
            "pawn" => return Err(entry.error("a pawn cannot go back, and every move must be one that can be undone")),
            "peg" | "jump" | "checkers" | "draughts" => {
                return Err(entry.error(format!("\"{name}\" would capture a piece, and captures are not supported")));
            }
            _ => return Err(entry.error(format!("\"{name}\" is unknown; it must be {EXPECTED}"))),
        };
        Ok(Self { steps: steps.into_iter().collect(), rides })
    }
}

/// The cells as a piece finds them.
pub(super) struct Terrain {
    cells: BTreeMap<[i64; 2], Cell>,
    /// For the row and for the column: the number at which it starts again from 0.
    wraps: [Option<i64>; 2],
    walls: BTreeSet<(Cell, Cell)>,
}

impl Terrain {
    pub fn open(parts: &Parts) -> Self {
        let places = parts.places().into_iter().map(|(row, column)| [row as i64, column as i64]);
        Self { cells: places.zip(Cell::first(MAX_CELLS)).collect(), wraps: [None; 2], walls: BTreeSet::new() }
    }

    /// A wall that is in the way of none of the `strides` is taken for a slip.
    pub fn read(parts: &Parts, strides: &[Stride], wrap: Option<Entry>, walls: Option<Entry>) -> Result<Self> {
        let mut terrain = Self::open(parts);
        if let Some(wrap) = wrap {
            let side = |axis: usize| terrain.cells.keys().map(|place| place[axis] + 1).max();
            // A step off the end of a row changes the column.
            terrain.wraps = match wrap.string().map(str::to_ascii_lowercase).as_deref() {
                Ok("rows") => [None, side(1)],
                Ok("columns") => [side(0), None],
                Ok("both") => [side(0), side(1)],
                _ => return Err(wrap.error(r#"must be "rows", "columns" or "both""#)),
            };
        }
        if let Some(walls) = walls {
            let routes = strides.iter().flat_map(|stride| terrain.routes(stride, 1));
            let steps: BTreeSet<_> = routes.map(|route| ends(&route)).collect();
            terrain.walls = pairs_of_cells(walls, terrain.cells.len())?;
            if let Some((a, b)) = terrain.walls.difference(&steps).next() {
                return Err(walls.error(format!("no piece steps between cells {a} and {b}; cells count from 0")));
            }
        }
        Ok(terrain)
    }

    /// Every route of a stride. One that rides takes at most `longest` steps.
    pub fn routes(&self, stride: &Stride, longest: usize) -> Vec<Route> {
        let most_steps = if stride.rides { longest } else { 1 };
        let mut routes = BTreeSet::new();
        for (&start, &first) in &self.cells {
            for &step in &stride.steps {
                let mut place = start;
                let mut route = vec![first];
                while route.len() <= most_steps
                    && let Some((next, cell)) = self.after(place, step)
                    && !route.contains(&cell)
                {
                    place = next;
                    route.push(cell);
                    routes.insert(if first < cell { route.clone() } else { route.iter().rev().copied().collect() });
                }
            }
        }
        routes.into_iter().collect()
    }

    /// Where one step leads, unless it is off the board or through a wall.
    fn after(&self, place: [i64; 2], step: Step) -> Option<([i64; 2], Cell)> {
        let along = |axis: usize| match self.wraps[axis] {
            Some(side) => Some((place[axis] + step[axis].rem_euclid(side)) % side),
            None => place[axis].checked_add(step[axis]),
        };
        let next = [along(0)?, along(1)?];
        let from = self.cells[&place];
        let to = *self.cells.get(&next)?;
        (!self.walls.contains(&(from.min(to), from.max(to)))).then_some((next, to))
    }
}

/// Each with its lower cell first.
pub(super) fn pairs_of_cells(list: Entry, cells: usize) -> Result<BTreeSet<(Cell, Cell)>> {
    let mut pairs = BTreeSet::new();
    for (item, [a, b]) in list.pairs("a list of pairs of cell numbers, such as [[0, 1], [1, 2]]")? {
        check_edge([a, b], cells).map_err(|flaw| item.error(flaw))?;
        pairs.insert((Cell(a.min(b) as u8), Cell(a.max(b) as u8)));
    }
    Ok(pairs)
}
