//! A puzzle's cells, pieces, moves and goals as JSON, for programs that draw or play it.

use retrotable_model::rules::Moves;
use retrotable_model::{BLANK, Cell, Piece};
use retrotable_text::Puzzle;
use serde_json::{Value, json};

/// An object with the keys `cells`, `rows`, `holes`, `labels`, `blank`, `moves` and `goals`.
pub fn geometry(puzzle: &Puzzle) -> Value {
    json!({
        "cells": puzzle.cells(),
        "rows": rows(puzzle),
        "holes": holes(puzzle),
        "labels": labels(puzzle),
        "blank": (puzzle.blanks() > 0).then(|| puzzle.label(BLANK)),
        "moves": moves(puzzle),
        "goals": goals(puzzle),
    })
}

/// Each row, with the numbers of its cells and null for a hole.
fn rows(puzzle: &Puzzle) -> Value {
    let mut rows: Vec<Vec<Option<u8>>> = puzzle.grid().iter().map(|row| vec![None; row.len()]).collect();
    for cell in puzzle.all_cells() {
        let (row, column) = puzzle.place(cell);
        rows[row][column] = Some(cell.0);
    }
    json!(rows)
}

/// The row and column of each hole.
fn holes(puzzle: &Puzzle) -> Value {
    let mut holes = Vec::new();
    for (row, places) in puzzle.grid().iter().enumerate() {
        for (column, place) in places.iter().enumerate() {
            if place.is_none() {
                holes.push([row, column]);
            }
        }
    }
    json!(holes)
}

/// How many cells hold each label.
fn labels(puzzle: &Puzzle) -> Value {
    puzzle.kinds().map(|piece| (puzzle.label(piece), puzzle.counts()[usize::from(piece)])).collect()
}

/// Each goal's label for each cell, with null where anything will do.
fn goals(puzzle: &Puzzle) -> Value {
    let label = |wanted: &Option<Piece>| wanted.map(|piece| puzzle.label(piece));
    puzzle.goal_patterns().iter().map(|goal| goal.iter().map(label).collect::<Value>()).collect()
}

/// An object with one key, which names the kind of move.
fn moves(puzzle: &Puzzle) -> Value {
    match puzzle.move_rules() {
        Moves::Steps { gaits, gait_of } => {
            let mut labels = vec![Vec::new(); gaits.len()];
            for (piece, gait) in puzzle.kinds().filter(|&piece| piece != BLANK).zip(gait_of) {
                labels[usize::from(gait)].push(puzzle.label(piece));
            }
            let steps =
                labels.iter().zip(&gaits).map(|(labels, gait)| json!({ "labels": labels, "routes": routes(gait) }));
            json!({ "steps": steps.collect::<Value>() })
        }
        Moves::Pushes(lines) => json!({ "pushes": routes(&lines) }),
        Moves::Swaps(pairs) => {
            json!({ "swaps": pairs.iter().map(|&(low, high)| numbers(&[low, high])).collect::<Value>() })
        }
        Moves::Turns(turns) => {
            let named = puzzle.turn_names().iter().zip(&turns);
            let turns = named.map(|(name, sources)| json!({ "name": name, "sources": numbers(sources) }));
            json!({ "turns": turns.collect::<Value>() })
        }
    }
}

fn routes(routes: &[Vec<Cell>]) -> Value {
    routes.iter().map(|route| numbers(route)).collect()
}

fn numbers(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| cell.0).collect()
}
