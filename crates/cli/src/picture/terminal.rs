use std::io::{self, IsTerminal};

use indicatif::HumanCount;
use retrotable::{Cell, Piece, Puzzle, printable};
use unicode_width::UnicodeWidthStr;

use super::Replay;

const GAP: usize = 3;

fn page_width() -> usize {
    console::Term::stdout().size_checked().map_or(80, |(_, columns)| columns.into())
}

fn label_width(puzzle: &Puzzle) -> usize {
    puzzle.goal().pieces().iter().map(|&piece| printable(puzzle.label(piece)).width()).max().unwrap_or(1)
}

fn columns(puzzle: &Puzzle) -> usize {
    puzzle.grid().iter().map(Vec::len).max().unwrap_or(1)
}

/// A board's rows, all of one width, with the piece on `marked` in brackets.
pub fn board_lines(puzzle: &Puzzle, pieces: &[Piece], marked: Option<Cell>) -> Vec<String> {
    let colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let (open, close) = if colour { ("\x1b[1;33m[", "]\x1b[0m") } else { ("[", "]") };
    let (width, columns) = (label_width(puzzle), columns(puzzle));
    let mut rows = vec![vec![" ".repeat(width + 2); columns]; puzzle.grid().len()];
    for (cell, &piece) in puzzle.all_cells().zip(pieces) {
        let ((row, column), label) = (puzzle.place(cell), printable(puzzle.label(piece)));
        let (open, close) = if marked == Some(cell) { (open, close) } else { (" ", " ") };
        rows[row][column] = format!("{}{open}{label}{close}", " ".repeat(width - label.width()));
    }
    rows.iter().map(|row| row.concat()).collect()
}

/// Appends the steps of a solution, as many side by side as fit.
pub fn draw_steps(puzzle: &Puzzle, replay: &Replay, out: &mut Vec<u8>) {
    let board_width = (label_width(puzzle) + 2) * columns(puzzle);
    let width = replay.frames.iter().map(|frame| frame.caption.width() + 1).fold(board_width, usize::max) + GAP;
    for frames in replay.frames.chunks(((page_width() + GAP) / width).max(1)) {
        let mut lines = vec![String::new(); puzzle.grid().len() + 1];
        for frame in frames {
            lines[0] += &format!(" {}{}", frame.caption, " ".repeat(width - 1 - frame.caption.width()));
            for (line, row) in lines[1..].iter_mut().zip(board_lines(puzzle, frame.board.pieces(), frame.moved)) {
                *line += &(row + &" ".repeat(width - board_width));
            }
        }
        lines.iter().for_each(|line| out.extend(["\n", line.trim_end()].concat().bytes()));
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
    let line = |(distance, &boards): (usize, &u64)| {
        let eighths = (u128::from(boards) * longest * 8).div_ceil(most.into()) as usize;
        format!(
            "{distance:>8}  {:>width$}  {}{}\n",
            HumanCount(boards).to_string(),
            "█".repeat(eighths / 8),
            EIGHTHS[eighths % 8]
        )
    };
    std::iter::once(format!("distance  {:>width$}\n", "boards")).chain(histogram.iter().enumerate().map(line)).collect()
}
