//! Whether a board has the puzzle's pieces.

use retrotable_model::{BLANK, Piece};

use super::error::Cause;
use crate::labels::printable;
use crate::legend::Legend;

pub(super) fn check_pieces(legend: &Legend, pieces: &[Piece]) -> Result<(), Cause> {
    let Some((piece, found)) = legend.miscount(pieces) else {
        return Ok(());
    };
    let label = printable(legend.label(piece));
    let expected = legend.counts()[usize::from(piece)];
    let name = if piece == BLANK { format!("the blank (`{label}`)") } else { format!("`{label}`") };
    let cause = Cause::PieceCount { piece: name, found, expected };
    let lacks_blank = legend.blanks() > 0 && !pieces.contains(&BLANK);
    Err(if lacks_blank { cause.hint("it has no blank") } else { cause })
}
