//! Reads a puzzle from TOML.

use std::collections::BTreeSet;
use std::ops::Range;

use retrotable_model::{BLANK, MAX_CELLS, MAX_DISTANCE, Piece};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_segmentation::UnicodeSegmentation;

use crate::labels::number;
use crate::puzzle::{Parts, number_in};
use crate::{Puzzle, printable};

/// The longest definition that is read.
pub const MAX_DEFINITION_BYTES: usize = 1 << 20;

pub(crate) const HOLE: char = '#';
const MAX_LABEL_BYTES: usize = 100;
/// The most rows, and the most columns, holes included.
const MAX_SIDE: usize = 256;
const KEYS: [&str; 6] = ["name", "goal", "blank", "moves", "edges", "depth"];
const SLIDE: [[i64; 2]; 2] = [[0, 1], [1, 0]];
const KNIGHT: [[i64; 2]; 4] = [[1, 2], [2, 1], [1, -2], [2, -1]];
const KING: [[i64; 2]; 4] = [[0, 1], [1, 0], [1, 1], [1, -1]];

/// What is wrong with a definition, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}{}", affix("line ", .line, ": "), affix("`", .key, "`: "), printable(.cause))]
pub struct DefinitionError {
    /// The line, counted from 1, if one is at fault.
    pub line: Option<usize>,
    /// The key, if one is at fault.
    pub key: Option<String>,
    /// What is wrong.
    pub cause: String,
}

fn affix(before: &str, value: &Option<impl ToString>, after: &str) -> String {
    value.as_ref().map_or_else(String::new, |value| format!("{before}{}{after}", printable(&value.to_string())))
}

type Result<T> = std::result::Result<T, DefinitionError>;

fn error(cause: String) -> DefinitionError {
    DefinitionError { line: None, key: None, cause }
}

fn line_of(text: &str, span: Range<usize>) -> usize {
    text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
}

/// A value, or an item of one, that knows where it stands.
#[derive(Clone, Copy)]
struct Entry<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    fn error(self, cause: impl Into<String>) -> DefinitionError {
        let line = Some(line_of(self.text, self.value.span()));
        DefinitionError { line, key: Some(self.key.into()), cause: cause.into() }
    }

    fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.error("must be text in quotes"))
    }

    fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn items(self) -> Option<impl Iterator<Item = Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    fn pairs(self, expected: &str) -> Result<Vec<(Self, [i64; 2])>> {
        let pair = |item: Self| item.items()?.map(Self::integer).collect::<Option<Vec<_>>>()?.try_into().ok();
        let wrong = |entry: Self| entry.error(format!("must be {expected}"));
        let items = self.items().ok_or_else(|| wrong(self))?;
        items.map(|item| Ok((item, pair(item).ok_or_else(|| wrong(item))?))).collect()
    }
}

impl Puzzle {
    /// Reads a definition: the keys `name`, `goal`, `blank`, `moves` or `edges`, and `depth`.
    pub fn from_toml(text: &str) -> Result<Self> {
        if text.len() > MAX_DEFINITION_BYTES {
            return Err(error("a definition can be at most 1 MiB long".into()));
        }
        let table = DeTable::parse(text).map_err(|fault| DefinitionError {
            line: fault.span().map(|span| line_of(text, span)),
            ..error(format!("not valid TOML: {}", fault.message()))
        })?;
        let entries: Vec<_> =
            table.get_ref().iter().map(|(key, value)| Entry { text, key: key.get_ref(), value }).collect();
        if let Some(unknown) = entries.iter().find(|entry| !KEYS.contains(&entry.key)) {
            return Err(unknown.error(format!("unknown key; the keys are {}", KEYS.join(", "))));
        }
        let get = |key| entries.iter().copied().find(|entry| entry.key == key);
        let need = |key| get(key).ok_or_else(|| error(format!("the key `{key}` is missing")));

        let mut parts = goal(need("goal")?, need("blank")?)?;
        parts.name = get("name").map_or(Ok("unnamed"), Entry::string)?.into();
        parts.depth = get("depth").map(depth).transpose()?;
        let (source, edges) = match (get("moves"), get("edges")) {
            (Some(moves), None) => (moves, stepped(&parts, &steps(moves)?)),
            (None, Some(edges)) => (edges, listed(edges, parts.places().len())?),
            (Some(_), Some(edges)) => return Err(edges.error("give `moves` or `edges`, not both")),
            (None, None) => return Err(error("the key `moves` (or `edges`) is missing".into())),
        };
        if edges.is_empty() {
            return Err(source.error("no two cells are joined, so nothing can move"));
        }
        Ok(Self::from_parts(Parts { edges, ..parts }).expect("every rule was checked"))
    }

    /// The sliding puzzle of this size, with the goal `1 2 … 0`.
    pub fn sliding(rows: usize, columns: usize) -> Result<Self> {
        let cells = rows.saturating_mul(columns);
        if !(2..=MAX_CELLS).contains(&cells) {
            return Err(error(format!("a puzzle has 2 to {MAX_CELLS} cells, and {rows}x{columns} has {cells}")));
        }
        let row = |row| (0..columns).map(|column| Some(((row * columns + column + 1) % cells) as Piece)).collect();
        let parts = Parts {
            name: format!("{rows}x{columns}"),
            labels: (0..cells).map(|tile| tile.to_string()).collect(),
            grid: (0..rows).map(row).collect(),
            edges: Vec::new(),
            depth: None,
        };
        Ok(Self::from_parts(Parts { edges: stepped(&parts, &SLIDE), ..parts }).expect("a grid is well formed"))
    }
}

fn goal(goal: Entry, blank: Entry) -> Result<Parts> {
    let lines = || goal.string().map(|text| text.trim().lines().map(str::trim));
    let spaced = lines()?.any(|line| line.contains(char::is_whitespace));
    let rows: Vec<Vec<&str>> = lines()?
        .map(|line| if spaced { line.split_whitespace().collect() } else { line.graphemes(true).collect() })
        .collect();
    if let Some(cause) = board_text_habit(&rows, spaced) {
        return Err(goal.error(cause));
    }
    let cells: Vec<&str> = rows.iter().flatten().copied().filter(|label| !is_hole(label)).collect();
    if !(2..=MAX_CELLS).contains(&cells.len()) {
        return Err(goal.error(format!("a puzzle has 2 to {MAX_CELLS} cells, and this has {}", cells.len())));
    }
    if rows.len() > MAX_SIDE || rows.iter().any(|row| row.len() > MAX_SIDE) {
        return Err(goal.error(format!("can have at most {MAX_SIDE} rows and {MAX_SIDE} columns")));
    }
    if cells.iter().any(|label| label.len() > MAX_LABEL_BYTES) {
        return Err(goal.error(format!("a label can be at most {MAX_LABEL_BYTES} bytes long")));
    }

    let label = blank.integer().map_or_else(|| blank.string().map(String::from), |number| Ok(number.to_string()))?;
    match cells.iter().filter(|&&cell| cell == label).count() {
        1 => {}
        _ if is_hole(&label) => return Err(blank.error("`#` is a hole, so it cannot be the blank")),
        0 => return Err(blank.error(format!("the goal has no cell labelled `{label}`"))),
        many => return Err(goal.error(format!("has {many} blanks (`{label}`), and a puzzle has exactly one"))),
    }

    let mut labels = vec![label.as_str(); usize::from(BLANK) + 1];
    let grid = rows
        .iter()
        .map(|row| row.iter().map(|&label| (!is_hole(label)).then(|| number_in(&mut labels, label))).collect())
        .collect();
    let labels = labels.into_iter().map(String::from).collect();
    Ok(Parts { name: String::new(), labels, grid, edges: Vec::new(), depth: None })
}

fn is_hole(label: &str) -> bool {
    label.chars().eq([HOLE])
}

/// A goal has no row marks, commas or comments, as boards may. Taken for pieces, they would make another puzzle.
fn board_text_habit(rows: &[Vec<&str>], spaced: bool) -> Option<&'static str> {
    let all_equal = |lengths: Vec<usize>| lengths.len() > 1 && lengths.iter().all(|&length| length == lengths[0]);
    let cells_in = |part: &str| if spaced { part.split_whitespace().count() } else { part.graphemes(true).count() };
    let has_commas = |row: &Vec<&str>| {
        let text = row.join(if spaced { " " } else { "" });
        let fields: Vec<&str> = text.split_terminator(',').map(str::trim).collect();
        fields.len() > 1 && fields.iter().all(|field| cells_in(field) == 1 || number(field).is_some())
    };
    let before_hole = |row: &Vec<&str>| row.iter().take_while(|label| !label.starts_with(HOLE)).count();
    if let [row] = rows
        && row.len() > 3
        && all_equal(row.join(if spaced { " " } else { "" }).split('/').map(cells_in).collect())
    {
        Some("has slashes between its rows; write each row on a line of its own")
    } else if rows.concat().concat().matches(',').count() > 1 && rows.iter().all(has_commas) {
        Some("has commas between its cells; run the labels together, or set them apart by spaces alone")
    } else if spaced
        && !all_equal(rows.iter().map(Vec::len).collect())
        && all_equal(rows.iter().map(before_hole).collect())
        && rows.iter().any(|row| !row[before_hole(row)..].iter().all(|label| is_hole(label)))
    {
        Some("seems to hold a comment, but here `#` is a hole")
    } else {
        None
    }
}

fn depth(depth: Entry) -> Result<u16> {
    let moves = depth.integer().and_then(|moves| u16::try_from(moves).ok()).filter(|&moves| moves <= MAX_DISTANCE);
    moves.ok_or_else(|| depth.error(format!("must be a whole number from 0 to {MAX_DISTANCE}")))
}

fn steps(moves: Entry) -> Result<Vec<[i64; 2]>> {
    const EXPECTED: &str = r#""slide", "knight", "king" or a list of [rows, columns] steps"#;
    let Ok(name) = moves.string() else {
        let step =
            |(item, step): (Entry, _)| if step == [0, 0] { Err(item.error("[0, 0] is no step")) } else { Ok(step) };
        return moves.pairs(EXPECTED)?.into_iter().map(step).collect();
    };
    match name.trim().to_ascii_lowercase().as_str() {
        "slide" => Ok(SLIDE.into()),
        "knight" => Ok(KNIGHT.into()),
        "king" => Ok(KING.into()),
        _ => Err(moves.error(format!("\"{name}\" is unknown; it must be {EXPECTED}"))),
    }
}

/// The pairs of cells that lie one of `steps`, or its reverse, apart.
fn stepped(parts: &Parts, steps: &[[i64; 2]]) -> Vec<(u8, u8)> {
    let steps: BTreeSet<_> = steps.iter().collect();
    let places = parts.places();
    let mut edges = Vec::new();
    for (a, from) in places.iter().enumerate() {
        for (b, to) in places.iter().enumerate().skip(a + 1) {
            let [rows, columns] = [to.0 as i64 - from.0 as i64, to.1 as i64 - from.1 as i64];
            if steps.contains(&[rows, columns]) || steps.contains(&[-rows, -columns]) {
                edges.push((a as u8, b as u8));
            }
        }
    }
    edges
}

fn listed(edges: Entry, cells: usize) -> Result<Vec<(u8, u8)>> {
    let mut unique = BTreeSet::new();
    for (item, [a, b]) in edges.pairs("a list of pairs of cell numbers, such as [[0, 1], [1, 2]]")? {
        if let Some(outside) = [a, b].into_iter().find(|cell| !(0..cells as i64).contains(cell)) {
            return Err(item.error(format!("there is no cell {outside}; the cells are 0 to {}", cells - 1)));
        }
        if a == b {
            return Err(item.error(format!("[{a}, {b}] joins a cell to itself")));
        }
        unique.insert((a.min(b) as u8, a.max(b) as u8));
    }
    Ok(unique.into_iter().collect())
}
