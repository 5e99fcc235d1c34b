//! A row as it looks on the page.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::read::line::Token;

const TAB_STOP: usize = 8;

/// A label or a hole, and the columns of the page that it covers.
#[derive(Clone, Debug)]
pub(super) struct Written {
    bytes: Range<usize>,
    pub left: usize,
    pub right: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    text: &'a str,
    /// The row's part of the text, without row marks.
    extent: Range<usize>,
    pub cells: Vec<Written>,
    pub follows_id: bool,
}

/// The column that is reached by writing `text` from `column` on.
pub(super) fn advance(mut column: usize, text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return column + text.len();
    }
    for (index, part) in text.split('\t').enumerate() {
        if index > 0 {
            column = (column + 1).next_multiple_of(TAB_STOP);
        }
        column += part.width();
    }
    column
}

impl<'a> Row<'a> {
    /// Columns count from the byte `origin`.
    pub fn new(text: &'a str, origin: usize, extent: Range<usize>, tokens: &[Token]) -> Self {
        let mut cells = Vec::with_capacity(tokens.len());
        let mut end = origin;
        let mut right = 0;
        for Token { bytes, .. } in tokens {
            let left = advance(right, &text[end..bytes.start]);
            right = advance(left, &text[bytes.clone()]);
            end = bytes.end;
            cells.push(Written { bytes: bytes.clone(), left, right });
        }
        Self { text, extent, cells, follows_id: false }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The text before a cell. Place `len()` is the text after the last.
    pub fn gap(&self, place: usize) -> &'a str {
        let start = if place == 0 { self.extent.start } else { self.cells[place - 1].bytes.end };
        let end = self.cells.get(place).map_or(self.extent.end, |cell| cell.bytes.start);
        &self.text[start..end]
    }

    /// The text between each cell and the next.
    pub fn inner_gaps(&self) -> impl Iterator<Item = &'a str> {
        (1..self.len()).map(|place| self.gap(place))
    }

    /// The columns between a cell and the one before it.
    pub fn gap_width(&self, place: usize) -> usize {
        self.cells[place].left - self.cells[place - 1].right
    }

    pub fn indent(&self) -> usize {
        self.cells[0].left
    }

    pub fn widest(&self) -> usize {
        self.cells.iter().map(|cell| cell.right - cell.left).fold(1, usize::max)
    }

    /// Moves the row along the page, but not off it.
    pub fn shift(&mut self, columns: isize) {
        for cell in &mut self.cells {
            cell.left = cell.left.saturating_add_signed(columns);
            cell.right = cell.right.saturating_add_signed(columns);
        }
    }
}
