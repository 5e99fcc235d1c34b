//! Paths of the one blank that need not be tried, because one that is shorter, or comes first, does the same.
//!
//! Such a *detour* is found by playing all short paths from every cell, the shorter first and then in order, on a board
//! whose pieces all differ. The first of a board's shortest solutions holds no detour, so the search still finds it.
//!
//! An automaton tells which moves would end one. Its state is the longest end of the path so far that a detour starts
//! with, as in Aho and Corasick's search for words. Taylor and Korf used the idea in 1993.

use retrotable_model::{BLANK, Cell, Move, OneBlank, Piece};
use rustc_hash::FxHashSet;
use twox_hash::XxHash3_128;

use crate::nodes::{Link, Nodes};

/// In place of the path that a move leads to, if that holds a detour.
const BARRED: u32 = u32::MAX;
/// Listing this many moves at a time, wanted or not, avoids most mispredictions.
const AT_ONCE: usize = 4;
/// A state is where its moves start, and below that how many they are.
const COUNT_BITS: u32 = 8;

pub struct Detours {
    /// By the blank's cell.
    first_states: Vec<u32>,
    /// The moves of each state, with the states that they lead to.
    moves: Vec<(Move, u32)>,
    most_moves: usize,
}

/// A path with no detour.
#[derive(Clone, Copy)]
struct Path {
    end: Cell,
    /// The path without its last move, and without its first.
    head: u32,
    tail: u32,
    /// Where the paths that are one move longer start among the `children`, once it has been extended.
    first_child: u32,
    starts_detour: bool,
}

/// All short paths. Those of no moves come first, one for each cell.
struct Paths<'a> {
    rules: &'a OneBlank,
    paths: Vec<Path>,
    children: Vec<u32>,
    /// The [`fingerprint`] of each board that a path has led to.
    seen: FxHashSet<u128>,
}

impl Detours {
    /// From about `budget` paths. `None` if those do not get past the first move.
    pub fn new(rules: &OneBlank, budget: usize) -> Option<Self> {
        let paths = Paths::explore(rules, budget)?;
        let cells = rules.goal().len();
        let is_state = |path: u32| (path as usize) < cells || paths.paths[path as usize].starts_detour;
        let mut states = vec![0; paths.paths.len()];
        let mut moves = Vec::new();
        for path in (0..paths.paths.len() as u32).filter(|&path| is_state(path)) {
            let first = moves.len();
            for (step, mut next) in paths.moves_of(path).filter(|&(_, next)| next != BARRED) {
                while !is_state(next) {
                    next = paths.paths[next as usize].tail;
                }
                moves.push((step, next));
            }
            states[path as usize] = (first << COUNT_BITS | (moves.len() - first)) as u32;
        }
        for (_, next) in &mut moves {
            *next = states[*next as usize];
        }
        assert!(moves.len() < 1 << (u32::BITS - COUNT_BITS), "the budget is too large");
        moves.extend([(Move::default(), 0); AT_ONCE]);
        Some(Self { first_states: states[..cells].to_vec(), moves, most_moves: rules.graph().most_neighbours() })
    }

    pub fn first_state(&self, pieces: &[Piece]) -> u32 {
        self.first_states[pieces.iter().position(|&piece| piece == BLANK).expect("there is one blank")]
    }

    /// Replaces `candidates` with the moves of some nodes that end no detour.
    #[inline(always)]
    pub fn list(&self, nodes: &Nodes, parents: impl ExactSizeIterator<Item = u32>, candidates: &mut Vec<Link>) {
        candidates.resize(parents.len() * self.most_moves + AT_ONCE, Link::default());
        let mut end = 0;
        for parent in parents {
            let state = nodes.links[parent as usize].state as usize;
            let first = state >> COUNT_BITS;
            let count = state % (1 << COUNT_BITS);
            let mut done = 0;
            loop {
                let moves = &self.moves[first + done..][..AT_ONCE];
                for (candidate, &(step, state)) in candidates[end + done..][..AT_ONCE].iter_mut().zip(moves) {
                    *candidate = Link { parent, step, state, bound: 0, score: 0 };
                }
                done += AT_ONCE;
                if done >= count {
                    break;
                }
            }
            end += count;
        }
        candidates.truncate(end);
    }
}

impl<'a> Paths<'a> {
    fn explore(rules: &'a OneBlank, budget: usize) -> Option<Self> {
        let cells = rules.goal().len();
        let at_rest =
            |end: Cell| Path { end, head: end.0.into(), tail: end.0.into(), first_child: 0, starts_detour: false };
        let paths = rules.graph().cells().map(at_rest).collect();
        let mut explored = Self { rules, paths, children: Vec::new(), seen: FxHashSet::default() };
        // The boards of the longest paths.
        let mut boards: Vec<u8> = Vec::new();
        for start in rules.graph().cells() {
            boards.extend(rules.graph().cells().map(|cell| cell.0));
            explored.seen.insert(fingerprint(start, &boards[boards.len() - cells..]));
        }
        let mut longest = 0..cells;
        let mut length = 0;
        while !longest.is_empty() && explored.paths.len() + explored.count_moves(longest.clone()) <= budget {
            let mut longer_boards = Vec::new();
            for (path, board) in longest.clone().zip(boards.chunks_exact_mut(cells)) {
                explored.extend(path, board, &mut longer_boards);
            }
            longest = longest.end..explored.paths.len();
            boards = longer_boards;
            length += 1;
        }
        (length >= 2).then_some(explored)
    }

    fn count_moves(&self, paths: std::ops::Range<usize>) -> usize {
        self.paths[paths].iter().map(|path| self.rules.moves_to(path.end).len()).sum()
    }

    /// Adds the paths that are one move longer, and appends their boards to `longer_boards`.
    fn extend(&mut self, index: usize, board: &mut [u8], longer_boards: &mut Vec<u8>) {
        let Path { end, tail, .. } = self.paths[index];
        let is_at_rest = index < board.len();
        self.paths[index].first_child = self.children.len() as u32;
        for (nth, step) in self.rules.moves_to(end).iter().enumerate() {
            let new_tail = match is_at_rest {
                true => step.from.0.into(),
                false => self.children[self.paths[tail as usize].first_child as usize + nth],
            };
            if new_tail == BARRED {
                self.children.push(BARRED);
                continue;
            }
            board.swap(step.from.index(), end.index());
            if self.seen.insert(fingerprint(step.from, board)) {
                self.children.push(self.paths.len() as u32);
                self.paths.push(Path {
                    end: step.from,
                    head: index as u32,
                    tail: new_tail,
                    first_child: 0,
                    starts_detour: false,
                });
                longer_boards.extend_from_slice(board);
            } else {
                self.children.push(BARRED);
                self.mark_start_of_detour(index);
            }
            board.swap(step.from.index(), end.index());
        }
    }

    fn mark_start_of_detour(&mut self, mut index: usize) {
        while !std::mem::replace(&mut self.paths[index].starts_detour, true) {
            index = self.paths[index].head as usize;
        }
    }

    /// The moves after a path that has been extended, and the paths that they make.
    fn moves_of(&self, path: u32) -> impl Iterator<Item = (Move, u32)> {
        let Path { end, first_child, .. } = self.paths[path as usize];
        self.rules.moves_to(end).iter().copied().zip(self.children[first_child as usize..].iter().copied())
    }
}

/// Each cell holds the number of the cell where its piece started, so with the blank's cell this tells the blank's start.
fn fingerprint(blank: Cell, board: &[u8]) -> u128 {
    XxHash3_128::oneshot(board) ^ u128::from(blank.0)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use retrotable_model::Model;
    use retrotable_model::rules::Rules;

    use super::*;

    /// Every path of some length that the automaton lets by, in order.
    fn paths(detours: &Detours, state: u32, length: usize) -> Vec<Vec<Move>> {
        if length == 0 {
            return vec![Vec::new()];
        }
        let moves = &detours.moves[state as usize >> COUNT_BITS..][..state as usize % (1 << COUNT_BITS)];
        let longer = |&(step, next): &(Move, u32)| {
            paths(detours, next, length - 1).into_iter().map(move |rest| [vec![step], rest].concat())
        };
        moves.iter().flat_map(longer).collect()
    }

    /// The first of the shortest paths to each board, by a breadth-first search that takes moves in order.
    fn first_paths(rules: &OneBlank, start: &[Piece], length: usize) -> Vec<Vec<Move>> {
        let mut seen = BTreeSet::from([start.to_vec()]);
        let mut level = vec![(start.to_vec(), Vec::new())];
        for _ in 0..length {
            let mut next = Vec::new();
            for (board, path) in level {
                let blank = board.iter().position(|&piece| piece == BLANK).unwrap();
                for &step in rules.moves_to(Cell(blank as u8)) {
                    let mut after = board.clone();
                    after.swap(step.from.index(), blank);
                    if seen.insert(after.clone()) {
                        next.push((after, [&path[..], &[step]].concat()));
                    }
                }
            }
            level = next;
        }
        level.into_iter().map(|(_, path)| path).collect()
    }

    #[test]
    fn only_later_paths_to_a_board_are_barred() {
        let grid = (0..9)
            .flat_map(|cell| [(cell % 3 < 2).then_some((cell, cell + 1)), (cell < 6).then_some((cell, cell + 3))]);
        let grid: Vec<(u8, u8)> = grid.flatten().collect();
        for (chord, short, long) in [(None, 9, 15), (Some((0, 4)), 7, 11)] {
            let mut edges: Vec<_> = grid.iter().copied().chain(chord).map(|(a, b)| (Cell(a), Cell(b))).collect();
            edges.sort_unstable();
            let model = Model::new((0..9).collect(), Rules::OneBlank { edges }, &[]);
            let rules = model.one_blank().unwrap();
            let detours = Detours::new(rules, 12_000).unwrap();
            for blank in rules.graph().cells() {
                let start = rules.goal_with_blank_on(blank);
                let state = detours.first_state(&start);
                assert_eq!(paths(&detours, state, short), first_paths(rules, &start, short));
                let allowed = paths(&detours, state, long);
                assert!(first_paths(rules, &start, long).iter().all(|path| allowed.binary_search(path).is_ok()));
            }
        }
    }
}
