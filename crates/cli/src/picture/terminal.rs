use indicatif::HumanCount;
use retrotable::{Puzzle, printable};
use retrotable_render::{Frame, Replay};
use unicode_width::UnicodeWidthStr;

const GAP: usize = 3;

fn page_width() -> usize {
    console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into())
}

fn label_width(puzzle: &Puzzle) -> usize {
    puzzle.kinds().map(|piece| printable(puzzle.label(piece)).width()).fold(1, usize::max)
}

fn columns(puzzle: &Puzzle) -> usize {
    puzzle.grid().iter().map(Vec::len).max().unwrap_or(1)
}

/// A board's rows, all of one width, with the pieces that moved in brackets.
pub fn board_lines(puzzle: &Puzzle, frame: &Frame) -> Vec<String> {
    let width = label_width(puzzle);
    let mut rows = vec![vec![" ".repeat(width + 2); columns(puzzle)]; puzzle.grid().len()];
    for (cell, &piece) in puzzle.all_cells().zip(&frame.pieces) {
        let label = printable(puzzle.pattern_label(piece));
        let padding = " ".repeat(width - label.width());
        let (row, column) = puzzle.place(cell);
        rows[row][column] = match frame.marks(cell) {
            true => format!("{padding}{}", console::style(format!("[{label}]")).yellow().bold()),
            false => format!("{padding} {label} "),
        };
    }
    rows.iter().map(|row| row.concat()).collect()
}

/// Appends the steps of a solution, as many side by side as fit.
pub fn draw_steps(puzzle: &Puzzle, replay: &Replay, out: &mut Vec<u8>) {
    let board_width = (label_width(puzzle) + 2) * columns(puzzle);
    let width = replay.frames.iter().map(|frame| frame.caption.width() + 1).fold(board_width, usize::max) + GAP;
    let side_by_side = ((page_width() + GAP) / width).max(1);
    for frames in replay.frames.chunks(side_by_side) {
        let mut lines = vec![String::new(); puzzle.grid().len() + 1];
        for frame in frames {
            lines[0] += &format!(" {}{}", frame.caption, " ".repeat(width - 1 - frame.caption.width()));
            for (line, row) in lines[1..].iter_mut().zip(board_lines(puzzle, frame)) {
                *line += &row;
                *line += &" ".repeat(width - board_width);
            }
        }
        for line in lines {
            out.push(b'\n');
            out.extend_from_slice(line.trim_end().as_bytes());
        }
        out.push(b'\n');
    }
    out.push(b'\n');
}

/// A histogram, with a bar for each distance.
pub fn bars(histogram: &[u64]) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = histogram.iter().copied().fold(1, u64::max);
    let width = HumanCount(most).to_string().len().max("boards".len());
    let longest = page_width().saturating_sub(width + 13).clamp(1, 50) as u128;
    let mut text = format!("distance  {:>width$}\n", "boards");
    for (distance, &boards) in histogram.iter().enumerate() {
        let eighths = (u128::from(boards) * longest * 8).div_ceil(most.into()) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        text += &format!("{distance:>8}  {:>width$}  {bar}\n", HumanCount(boards).to_string());
    }
    text
}
