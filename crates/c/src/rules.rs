//! What needs no table: boards as text, and legal moves.

use std::ffi::c_char;

use retrotable_binding::Move;

use crate::memory::{In, Out, Text};
use crate::opening::{Solver, ask};
use crate::status::Status;

/// The cells of a board, which is at most 256. It is 0 for a null solver.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_cells(solver: Option<&Solver>) -> usize {
    solver.map_or(0, |solver| solver.0.puzzle().cells())
}

/// A capacity that is enough for any board's legal moves or hints. It is 0 for a null solver.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_most_moves(solver: Option<&Solver>) -> usize {
    solver.map_or(0, |solver| solver.0.puzzle().most_moves())
}

/// The puzzle's rows, holes, labels, moves and goals as JSON, as `retrotable info --format json` gives them.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_geometry(
    solver: Option<&Solver>,
    text: Out<c_char>,
    capacity: usize,
    length: Out<usize>,
) -> Status {
    ask(solver, |solver| text.fill_text(capacity, length, &retrotable_render::geometry(solver.0.puzzle()).to_string()))
}

/// The label of the pieces with this code.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_label(
    solver: Option<&Solver>,
    code: u8,
    text: Out<c_char>,
    capacity: usize,
    length: Out<usize>,
) -> Status {
    ask(solver, |solver| text.fill_text(capacity, length, solver.plain().label(code)?))
}

/// A solved board.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_goal(solver: Option<&Solver>, board: Out<u8>) -> Status {
    ask(solver, |solver| solver.write(solver.0.puzzle().goal().as_batch(), board))
}

/// Reads one board, in any form that the command reads. `blank` is another spelling of the blank, or null.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_parse(solver: Option<&Solver>, text: Text, blank: Text, board: Out<u8>) -> Status {
    ask(solver, |solver| board.fill(solver.plain().parse(text.needed()?, blank.optional()?)?.into_iter()))
}

/// A board as one line.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_text(
    solver: Option<&Solver>,
    board: In<u8>,
    text: Out<c_char>,
    capacity: usize,
    length: Out<usize>,
) -> Status {
    ask(solver, |solver| text.fill_text(capacity, length, &solver.0.puzzle().text(solver.board(board)?.pieces())))
}

/// A board's legal moves, and their number.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_moves(
    solver: Option<&Solver>,
    board: In<u8>,
    moves: Out<Move>,
    capacity: usize,
    found: Out<usize>,
) -> Status {
    retrotable_all_moves(solver, board, 1, moves, capacity, found)
}

/// The same for a batch.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_all_moves(
    solver: Option<&Solver>,
    boards: In<u8>,
    count: usize,
    moves: Out<Move>,
    capacity: usize,
    found: Out<usize>,
) -> Status {
    ask(solver, |solver| {
        let boards = solver.boards(boards, count)?;
        let lists: Vec<_> = (0..count).map(|index| solver.0.puzzle().moves(&boards.board(index))).collect();
        found.fill(lists.iter().map(Vec::len))?;
        moves.fill_rows(capacity, lists.iter().map(|list| list.iter().map(|&step| solver.plain().move_of(step))))
    })
}

/// The board after `count` moves, which must be legal. `after` may be `board` itself.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_play(
    solver: Option<&Solver>,
    board: In<u8>,
    moves: In<Move>,
    count: usize,
    after: Out<u8>,
) -> Status {
    ask(solver, |solver| {
        let played = solver.plain().played(&solver.board(board)?, moves.items(count)?)?;
        solver.write(played.as_batch(), after)
    })
}

/// `count` legal moves as the command writes them.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_moves_text(
    solver: Option<&Solver>,
    board: In<u8>,
    moves: In<Move>,
    count: usize,
    text: Out<c_char>,
    capacity: usize,
    length: Out<usize>,
) -> Status {
    ask(solver, |solver| {
        let written = solver.plain().moves_text(&solver.board(board)?, moves.items(count)?)?;
        text.fill_text(capacity, length, &written)
    })
}
