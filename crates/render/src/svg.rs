//! Frames in rows on a page, as SVG.

use std::fmt::{self, Write};

use retrotable_model::{BLANK, Cell, Piece};
use retrotable_text::{Puzzle, printable};
use unicode_width::UnicodeWidthStr;

use crate::replay::{Frame, Replay};

/// The most frames that a front end puts in one picture.
pub const MAX_FRAMES: usize = 2000;
const PAGE_WIDTH: usize = 920;
const CELL: usize = 36;
const GAP: usize = 24;
const CAPTION: usize = 22;
const ACCENT: &str = "#d9480f";
const INK: &str = "#24292f";
/// For kinds of piece.
const PAINTS: [Paint; 8] = [
    Paint { fill: INK, ink: "#ffffff" },
    Paint { fill: "#ffffff", ink: INK },
    Paint { fill: "#74c0fc", ink: INK },
    Paint { fill: "#8ce99a", ink: INK },
    Paint { fill: "#ffd43b", ink: INK },
    Paint { fill: "#faa2c1", ink: INK },
    Paint { fill: "#b197fc", ink: INK },
    Paint { fill: "#63e6be", ink: INK },
];
const TILE: Paint = Paint { fill: "#fff4d6", ink: INK };
/// A horse's head on a base, in a square of 100.
const KNIGHT: &str = "M24 90V82H30C31 66 45 61 47 47C39 53 33 54 28 60C22 65 12 58 15 51C25 36 28 25 39 19L45 7L51 18\
                      C76 24 80 56 77 82H82V90Z";

/// A fill, and the ink that shows on it.
#[derive(Clone, Copy)]
struct Paint {
    fill: &'static str,
    ink: &'static str,
}

/// The steps of each solution, from a new row on. An unsolvable board is followed by the goals that it cannot reach.
pub fn solutions_svg(puzzle: &Puzzle, replays: &[Replay]) -> String {
    let goals = Frame::goals(puzzle, "cannot reach:");
    let mut strips = Vec::new();
    for replay in replays {
        let unreached = if replay.solvable { &[][..] } else { &goals };
        strips.push(replay.frames.iter().chain(unreached).collect());
    }
    page(puzzle, "the solution", &strips).expect("a string takes any text")
}

/// Boards side by side.
pub fn boards_svg(puzzle: &Puzzle, frames: &[Frame]) -> String {
    page(puzzle, "boards", &[frames.iter().collect()]).expect("a string takes any text")
}

fn escape(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(allowed).into_owned()
}

/// Each strip of frames starts a row.
fn page(puzzle: &Puzzle, subject: &str, strips: &[Vec<&Frame>]) -> Result<String, fmt::Error> {
    /// Room for any caption but those with long labels.
    const LEAST_COLUMNS: usize = 3;
    const CHARACTER: usize = 8;
    let columns = puzzle.grid().iter().map(Vec::len).fold(LEAST_COLUMNS, usize::max);
    let captions = strips.iter().flatten().map(|frame| frame.caption.width() * CHARACTER);
    let step_x = captions.fold(columns * CELL, usize::max) + GAP;
    let step_y = puzzle.grid().len() * CELL + CAPTION + GAP;
    let across = (PAGE_WIDTH / step_x).max(1);
    let mut body = String::new();
    let mut rows = 0;
    let mut widest = 0;
    for frames in strips {
        for (index, frame) in frames.iter().enumerate() {
            let x = GAP + index % across * step_x;
            let y = GAP + (rows + index / across) * step_y + CAPTION - 8;
            writeln!(body, r#"<g transform="translate({x} {y})">"#)?;
            draw_frame(puzzle, frame, &mut body)?;
            writeln!(body, "</g>")?;
        }
        rows += frames.len().div_ceil(across);
        widest = widest.max(frames.len().min(across));
    }
    let width = GAP + widest * step_x;
    let height = GAP + rows * step_y - 8;
    let title = escape(puzzle.name());
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">
<title>{title}: {subject}</title>
<defs>
<g id="knight" transform="scale({scale})"><path d="{KNIGHT}" stroke="#24292f" stroke-width="4" stroke-linejoin="round"/><circle cx="40" cy="32" r="4" fill="currentColor"/></g>
<marker id="head" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L6 3L0 6Z" fill="{ACCENT}"/></marker>
</defs>
<rect width="100%" height="100%" fill="#ffffff"/>
{body}</svg>
"##,
        scale = CELL as f64 / 100.0,
    ))
}

fn corner(puzzle: &Puzzle, cell: Cell) -> (usize, usize) {
    let (row, column) = puzzle.place(cell);
    (column * CELL, row * CELL)
}

fn draw_frame(puzzle: &Puzzle, frame: &Frame, out: &mut String) -> fmt::Result {
    writeln!(out, r##"<text y="-7" font-size="14" fill="#24292f">{}</text>"##, escape(&frame.caption))?;
    let is_chequered = puzzle.kinds().any(|piece| is_knight(puzzle, piece));
    for (cell, &piece) in puzzle.all_cells().zip(&frame.pieces) {
        let (x, y) = corner(puzzle, cell);
        let shade = match (is_chequered, (x + y) / CELL % 2) {
            _ if frame.marks(cell) => "#ffa94d",
            (true, 0) => "#e9dfc8",
            (true, _) => "#bfae8c",
            (false, _) => "#ced4da",
        };
        write!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{shade}"/>"#)?;
        match piece {
            Some(BLANK) => {}
            Some(piece) => draw_piece(puzzle, piece, (x, y), out)?,
            None => draw_label(puzzle.pattern_label(None), 17, INK, (x + CELL / 2, y + CELL / 2), out)?,
        }
        writeln!(out)?;
    }
    // A turn's arrows would cross each other and hide the labels.
    if puzzle.turn_names().is_empty() {
        for &(from, to) in &frame.carried {
            let starts_empty = frame.pieces[from.index()] == Some(BLANK);
            draw_arrow(puzzle, from, to, starts_empty, out)?;
        }
    }
    Ok(())
}

fn is_knight(puzzle: &Puzzle, piece: Piece) -> bool {
    piece != BLANK && puzzle.kind_moves_by(piece, 1, 2)
}

/// From the middle of an empty cell to the edge of the piece on another. Between two pieces it keeps to their edges,
/// and to one side, which leaves room for the labels and for an arrow the other way.
fn draw_arrow(puzzle: &Puzzle, from: Cell, to: Cell, starts_empty: bool, out: &mut String) -> fmt::Result {
    let centre = |cell| <[usize; 2]>::from(corner(puzzle, cell)).map(|at| (at + CELL / 2) as f64);
    let [from_x, from_y] = centre(from);
    let [to_x, to_y] = centre(to);
    let [across, down] = [to_x - from_x, to_y - from_y];
    let one_cell = CELL as f64 / across.hypot(down);
    // In cells.
    let (before, after, aside) = if starts_empty { (0.0, 0.55, 0.0) } else { (0.3, 0.42, 0.25) };
    let side = aside * one_cell;
    let point = |part: f64| [from_x + across * part - down * side, from_y + down * part + across * side];
    let [x1, y1] = point(before * one_cell).map(f64::round);
    let [x2, y2] = point(1.0 - after * one_cell);
    writeln!(
        out,
        r#"<line x1="{x1}" y1="{y1}" x2="{x2:.1}" y2="{y2:.1}" stroke="{ACCENT}" stroke-width="3" stroke-linecap="round" marker-end="url(#head)"/>"#
    )
}

fn paint(puzzle: &Puzzle, piece: Piece) -> Paint {
    let kinds = puzzle.counts().len() - 1;
    if puzzle.is_distinct() && kinds > 2 {
        return TILE;
    }
    // By label, so that a piece keeps its colour under another goal. Black comes first, for the contest's 1.
    let rank = (1..=kinds).filter(|&other| puzzle.label(other as Piece) > puzzle.label(piece)).count();
    let first = if kinds > 2 { 2 } else { 0 };
    PAINTS[(first + rank) % PAINTS.len()]
}

fn draw_piece(puzzle: &Puzzle, piece: Piece, (x, y): (usize, usize), out: &mut String) -> fmt::Result {
    let label = puzzle.label(piece);
    let kinds = puzzle.counts().len() - 1;
    let knight = is_knight(puzzle, piece);
    let Paint { fill, ink } = paint(puzzle, piece);
    if knight {
        write!(out, r##"<use href="#knight" x="{x}" y="{y}" fill="{fill}" color="{ink}"/>"##)?;
    } else {
        let [x, y] = [x + 3, y + 3];
        let side = CELL - 6;
        write!(
            out,
            r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="5" fill="{fill}" stroke="#6c757d"/>"##
        )?;
    }
    if knight && kinds <= 2 {
        return Ok(());
    }
    let (largest, x, y) =
        if knight { (11, x + CELL * 3 / 5, y + CELL * 2 / 3) } else { (17, x + CELL / 2, y + CELL / 2) };
    draw_label(label, largest, ink, (x, y), out)
}

fn draw_label(label: &str, largest: usize, ink: &str, (x, y): (usize, usize), out: &mut String) -> fmt::Result {
    let size = (largest * 5 / 2 / printable(label).width().max(1)).clamp(1, largest);
    write!(
        out,
        r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" text-anchor="middle" fill="{ink}">{}</text>"#,
        escape(label)
    )
}
