//! Distances, solutions, hints and random boards.

use std::num::NonZero;

use retrotable::{Pool, Quick, Sampling};
use retrotable_binding::{BEYOND, Hint, Move, UNSOLVABLE, number_of};

use crate::memory::{In, Out};
use crate::opening::{Solver, ask};
use crate::status::Status;

/// As the greatest distance of a sample, it is no limit.
pub const ANY_DISTANCE: u16 = 65535;

/// The moves of a shortest solution, `RETROTABLE_BEYOND` or `RETROTABLE_UNSOLVABLE`.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_distance(solver: Option<&Solver>, board: In<u8>, distance: Out<i32>) -> Status {
    ask(solver, |solver| distance.set(number_of(solver.0.distance(&solver.board(board)?)?)))
}

/// The same for a batch, which is several times faster for each board.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_distances(
    solver: Option<&Solver>,
    boards: In<u8>,
    count: usize,
    distances: Out<i32>,
) -> Status {
    ask(solver, |solver| {
        let found = solver.0.distances_of_codes_as(solver.codes(&boards, count)?, number_of)?;
        distances.fill(found.into_iter())
    })
}

/// A shortest solution, whatever the depth. `distance` gets the number of its moves, or `RETROTABLE_UNSOLVABLE`.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_solve(
    solver: Option<&Solver>,
    board: In<u8>,
    moves: Out<Move>,
    capacity: usize,
    distance: Out<i32>,
) -> Status {
    retrotable_solutions(solver, board, 1, moves, capacity, distance)
}

/// The same for a batch.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_solutions(
    solver: Option<&Solver>,
    boards: In<u8>,
    count: usize,
    moves: Out<Move>,
    capacity: usize,
    distances: Out<i32>,
) -> Status {
    ask(solver, |solver| {
        let solutions = solver.0.solutions(&solver.boards(boards, count)?)?;
        distances.fill(solutions.distances().iter().copied().map(number_of))?;
        let row = |index| solutions.moves(index).into_iter().flatten().map(|step| solver.plain().move_of(step));
        moves.fill_rows(capacity, (0..count).map(row))
    })
}

/// A short solution within about a second, of a board that may be too hard for a shortest one. `length` gets the number
/// of its moves, `RETROTABLE_UNSOLVABLE`, or `RETROTABLE_BEYOND` if none was found. No solution is shorter than
/// `bound`, so it is a shortest one if the two are equal. An `effort` above 1 multiplies the work.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_solve_quickly(
    solver: Option<&Solver>,
    board: In<u8>,
    effort: u16,
    moves: Out<Move>,
    capacity: usize,
    length: Out<i32>,
    bound: Out<i32>,
) -> Status {
    ask(solver, |solver| {
        let effort = NonZero::new(effort).unwrap_or(NonZero::<u16>::MIN);
        let quick = solver.0.solve_quickly(&solver.board(board)?, effort)?;
        let steps = quick.moves().unwrap_or_default();
        length.set(match quick {
            Quick::Unsolvable => UNSOLVABLE,
            Quick::NotFound { .. } => BEYOND,
            Quick::Shortest(_) | Quick::Found { .. } => steps.len() as i32,
        })?;
        bound.set(quick.bound().map_or(UNSOLVABLE, i32::from))?;
        moves.fill_rows(capacity, [steps.iter().map(|&step| solver.plain().move_of(step))].into_iter())
    })
}

/// Each legal move with the distance after it, whatever the depth, and their number. The best comes first.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_hints(
    solver: Option<&Solver>,
    board: In<u8>,
    hints: Out<Hint>,
    capacity: usize,
    found: Out<usize>,
) -> Status {
    retrotable_all_hints(solver, board, 1, hints, capacity, found)
}

/// The same for a batch.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_all_hints(
    solver: Option<&Solver>,
    boards: In<u8>,
    count: usize,
    hints: Out<Hint>,
    capacity: usize,
    found: Out<usize>,
) -> Status {
    ask(solver, |solver| {
        let lists = solver.0.all_hints(&solver.boards(boards, count)?)?;
        found.fill(lists.iter().map(Vec::len))?;
        hints.fill_rows(capacity, lists.iter().map(|list| list.iter().map(|hint| solver.plain().hint_of(hint))))
    })
}

/// Draws `count` distinct boards uniformly from those that lie `least` to `most` moves from the goal. From 0 to
/// `RETROTABLE_ANY_DISTANCE` is all solvable boards. A seed gives the boards that it gives the command.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_sample(
    solver: Option<&Solver>,
    least: u16,
    most: u16,
    seed: u64,
    boards: Out<u8>,
    count: usize,
) -> Status {
    let pool = if (least, most) == (0, ANY_DISTANCE) { Pool::Solvable } else { Pool::Distances(least..=most) };
    draw(solver, pool, seed, boards, count)
}

/// The same from the ends of walks of so many random moves from the goal, which needs no table.
#[unsafe(no_mangle)]
pub extern "C" fn retrotable_scramble(
    solver: Option<&Solver>,
    moves: u32,
    seed: u64,
    boards: Out<u8>,
    count: usize,
) -> Status {
    draw(solver, Pool::Walk(moves), seed, boards, count)
}

fn draw(solver: Option<&Solver>, pool: Pool, seed: u64, boards: Out<u8>, count: usize) -> Status {
    let mut sampling = Sampling::new(count, seed);
    sampling.pool = pool;
    ask(solver, |solver| solver.write(&solver.0.draw(&sampling)?, boards))
}
