//! Tells apart the pieces of a puzzle with one blank, by giving each a home of its own. The moves stay the same.

use retrotable_model::rules::Rules;
use retrotable_model::{BLANK, Cell, Model, OneBlank, Piece};

/// The same puzzle with distinct pieces, and a solvable board of it whose solutions solve `pieces`. `None` if no such
/// board is found.
pub fn named(rules: &OneBlank, pieces: &[Piece]) -> Option<(Model, Vec<Piece>)> {
    let graph = rules.graph();
    let mut names = 1..=Piece::MAX;
    let name = |&piece: &Piece| if piece == BLANK { Some(BLANK) } else { names.next() };
    let goal: Vec<Piece> = rules.goal().iter().map(name).collect::<Option<_>>()?;
    let model = Model::new(goal.clone(), Rules::OneBlank { edges: graph.edges().to_vec() }, &[]);

    let steps: Vec<_> = graph.cells().map(|cell| graph.steps_from([cell])).collect();
    let cost = |cell: usize, home: Cell| steps[cell][home.index()].map_or(1 << 20, |steps| u32::from(steps).pow(2));
    let alike: Vec<(usize, usize)> =
        (0..pieces.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|&(a, b)| pieces[a] == pieces[b]).collect();
    let mut homes = in_reading_order(rules.goal(), pieces);
    let loss = |homes: &[Cell], (a, b): (usize, usize)| {
        i64::from(cost(a, homes[b]) + cost(b, homes[a])) - i64::from(cost(a, homes[a]) + cost(b, homes[b]))
    };
    // Each exchange shortens the ways, so this ends.
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for &pair in &alike {
            if loss(&homes, pair) < 0 {
                homes.swap(pair.0, pair.1);
                is_settled = false;
            }
        }
    }

    let mut board: Vec<Piece> = homes.iter().map(|home| goal[home.index()]).collect();
    if model.is_proven_unsolvable(&board) {
        let &(a, b) = alike.iter().min_by_key(|&&pair| loss(&homes, pair))?;
        board.swap(a, b);
    }
    (!model.is_proven_unsolvable(&board)).then_some((model, board))
}

/// By cell: a home for its piece, with those of one kind in the same order as the pieces.
fn in_reading_order(goal: &[Piece], pieces: &[Piece]) -> Vec<Cell> {
    let mut free: Vec<Cell> = Cell::first(goal.len()).collect();
    let mut take_home = |&piece: &Piece| {
        free.remove(free.iter().position(|home| goal[home.index()] == piece).expect("the goal has the same pieces"))
    };
    pieces.iter().map(&mut take_home).collect()
}
