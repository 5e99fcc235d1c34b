//! Boards for other programs to read: with the blank as `--blank` says, and on one line or row by row.

use retrotable::{BLANK, Piece, Puzzle, printable};

use crate::failure::Usage;
use crate::record::Format;

pub struct Spelling {
    /// With the blank's new label, unless that is a gap, which no label can be.
    puzzle: Puzzle,
    /// By piece, safe to print.
    labels: Vec<String>,
    separator: &'static str,
    is_gap: bool,
}

impl Spelling {
    pub fn new(puzzle: &Puzzle, blank: Option<&str>, format: Format) -> Result<Self, Usage> {
        let gap = blank.filter(|blank| blank.trim().is_empty());
        if gap.is_some() && format != Format::Plain {
            return Err(Usage("--blank: a gap or an empty field can only be written with --format plain".into()));
        }
        let puzzle = match blank {
            Some(label) if gap.is_none() => relabelled(puzzle, label)?,
            _ => puzzle.clone(),
        };
        let mut labels: Vec<String> = puzzle.parts().labels.iter().map(|label| printable(label).into()).collect();
        let is_spaced = puzzle.text(puzzle.goal().pieces()).contains(' ');
        let mut separator = if is_spaced { " " } else { "" };
        if let Some(gap) = gap {
            labels[usize::from(BLANK)] = gap.into();
            // Without commas, nothing would show where the blank is.
            if is_spaced || gap.is_empty() {
                separator = ",";
            }
        }
        Ok(Self { puzzle, labels, separator, is_gap: gap.is_some() })
    }

    /// The puzzle that writes CSV and JSON. It does not take the solver's boards, only their pieces.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Appends a board as one line, without its end.
    #[inline]
    pub fn write(&self, board: &[Piece], out: &mut Vec<u8>) {
        if self.is_gap {
            self.write_places(board.iter().copied().map(Some), out);
        } else {
            self.puzzle.write_printable(board, out);
        }
    }

    /// Appends a line for each row, holes included.
    pub fn write_rows(&self, mut board: &[Piece], out: &mut Vec<u8>) {
        for row in self.puzzle.grid().iter().filter(|row| !row.is_empty()) {
            let cells = row.iter().flatten().count();
            let pieces = board.split_off(..cells).expect("the rows make a board");
            if cells == row.len() {
                self.write(pieces, out);
            } else {
                let mut pieces = pieces.iter().copied();
                self.write_places(row.iter().map(|place| place.and_then(|_| pieces.next())), out);
            }
            out.push(b'\n');
        }
    }

    /// `None` is a hole.
    fn write_places(&self, places: impl Iterator<Item = Option<Piece>>, out: &mut Vec<u8>) {
        for (at, place) in places.enumerate() {
            if at > 0 {
                out.extend_from_slice(self.separator.as_bytes());
            }
            let label = place.map_or("#", |piece| &self.labels[usize::from(piece)]);
            out.extend_from_slice(label.as_bytes());
        }
    }
}

fn relabelled(puzzle: &Puzzle, blank: &str) -> Result<Puzzle, Usage> {
    let mut parts = puzzle.parts().clone();
    parts.labels[usize::from(BLANK)] = blank.into();
    let refusal = || Usage(format!("--blank: `{}` cannot be a label of this puzzle", printable(blank)));
    Puzzle::from_parts(parts).ok_or_else(refusal)
}
